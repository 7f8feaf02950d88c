"""A stand-in for the Hugging Face hub, on loopback."""

import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    """Serves `files` by the end of their path. `fault` names a way to go wrong."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.fault = None
        self.downloaded = []
        self.stalling = threading.Event()
        self.closing = threading.Event()

    def handle_error(self, request, client_address):
        pass


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        hub = self.server
        content = next((c for name, c in hub.files.items() if self.path.endswith(name)), None)
        if hub.fault in ("gated", "refused") or content is None:
            self.send_response(403 if hub.fault else 404)
            if hub.fault == "gated":
                self.send_header("X-Error-Code", "GatedRepo")
            self.send_header("Content-Length", "0")
            self.end_headers()
            return None
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.path.split("/")[4])
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(10**15 if hub.fault == "huge" else len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        hub = self.server
        if (content := self.do_HEAD()) is None:
            return
        hub.downloaded.append(self.path)
        if hub.fault == "corrupt":
            content = content[:-1] + bytes([content[-1] ^ 1])
        self.wfile.write(content[:100] if hub.fault in ("cut", "stall") else content)
        if hub.fault == "stall":
            hub.stalling.set()
            hub.closing.wait(60)


@contextlib.contextmanager
def stand_in_hub(home, files):
    with Hub(files) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.02], daemon=True).start()
        home.variables["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        home.variables["HF_HOME"] = str(home.root / "hub")
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.shutdown()
