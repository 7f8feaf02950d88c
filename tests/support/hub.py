"""A stand-in for the Hugging Face hub and for GitHub, on loopback."""

import contextlib
import hashlib
import select
import socket
import socketserver
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub


class Hub(ThreadingHTTPServer):
    """Serves `files` by the end of their path. `fault` names a way to go wrong.

    It may also be a status with its headers. `script` has a fault for each of the next requests.
    """

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.fault = None
        self.script = {"HEAD": [], "GET": []}
        self.takes_ranges = True
        self.stall_at = 100
        self.downloaded = []
        self.starts = []
        self.logins = {}
        self.stalling = threading.Event()
        self.closing = threading.Event()

    def handle_error(self, request, client_address):
        pass


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self._answer()

    def do_GET(self):
        hub = self.server
        fault, content, start = self._answer()
        if content is None:
            return
        hub.downloaded.append(self.path)
        hub.starts.append(start)
        if fault == "corrupt":
            content = content[:-1] + bytes([content[-1] ^ 1])
        ends = {"cut": 100, "stall": hub.stall_at, "drop": start + 100}
        end = ends.get(fault, len(content))
        self.wfile.write(content[start:end])
        if fault == "stall" and end < len(content):
            hub.stalling.set()
            hub.closing.wait(60)

    def _answer(self):
        """Send the headers. Return the fault, the file if it is to follow, and its first byte."""
        hub = self.server
        hub.logins[self.command, self.path] = self.headers.get("Authorization")
        script = hub.script[self.command]
        fault = script.pop(0) if script else hub.fault
        content = next((c for name, c in hub.files.items() if self.path.endswith(name)), None)
        refusals = {"gated": (403, {"X-Error-Code": "GatedRepo"}), "refused": (403, {})}
        refusal = fault if isinstance(fault, tuple) else refusals.get(fault)
        if fault == "hang up":
            return fault, None, 0
        if refusal or content is None:
            status, headers = refusal or (404, {})
            self._send(status, headers | {"Content-Length": 0})
            return fault, None, 0
        asked = self.headers.get("Range") if hub.takes_ranges else None
        start = int(asked.removeprefix("bytes=").rstrip("-")) if asked else 0
        headers = {
            "X-Repo-Commit": self.path.split("/")[4],
            "ETag": f'"{hashlib.sha256(content).hexdigest()}"',
            "Content-Length": 10**15 if fault == "huge" else len(content) - start,
        }
        if asked:
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        self._send(206 if asked else 200, headers)
        return fault, content, start

    def _send(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()


@contextlib.contextmanager
def hub_for_this_process(home, files, monkeypatch):
    """The hub's library has read the environment already, so it is told directly."""
    with stand_in_hub(home, files) as hub:
        address = partial(huggingface_hub.hf_hub_url, endpoint=home.variables["HF_ENDPOINT"])
        monkeypatch.setattr(huggingface_hub, "hf_hub_url", address)
        monkeypatch.setenv("UTTERD_GITHUB_ENDPOINT", home.variables["UTTERD_GITHUB_ENDPOINT"])
        yield hub


@contextlib.contextmanager
def stand_in_hub(home, files):
    with Hub(files) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.02], daemon=True).start()
        home.variables["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        home.variables["UTTERD_GITHUB_ENDPOINT"] = f"{home.variables['HF_ENDPOINT']}/github"
        home.variables["HF_HOME"] = str(home.root / "hub")
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.shutdown()


class _SocksHandler(socketserver.StreamRequestHandler):
    """Takes a SOCKS 5 request for any IPv4 address, and connects it to the stand-in hub."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.server.asked_ports.append(int.from_bytes(self.rfile.read(10)[8:]))
        with socket.create_connection(self.server.hub.server_address) as hub:
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            other_end = {hub: self.request, self.request: hub}
            while data := (source := select.select(other_end, [], [])[0][0]).recv(65536):
                other_end[source].sendall(data)


@contextlib.contextmanager
def socks_proxy(hub):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _SocksHandler) as proxy:
        proxy.hub, proxy.asked_ports, proxy.daemon_threads = hub, [], True
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
