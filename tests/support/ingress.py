"""A stand-in for Home Assistant's ingress, with the habits of the Supervisor's that a page meets.

It strips its prefix, connects from an address of its own, passes on the browser's Host and Origin,
drops the charset of a reply, and ends a reply that was cut off as if it were whole. While
the app is down, it answers 502.
"""

import contextlib
import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.web import INGRESS_PEER, Web

PREFIX = "/api/hassio_ingress/Zm9yIHRlc3Rz"
_REFRAMED = ("content-length", "content-type", "transfer-encoding", "date", "server")


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if self.path == "/panel":
            self._start(200, "text/html", [])
            frame = f'<iframe title="utterd" src="{PREFIX}/" width="900" height="700"></iframe>'
            self.wfile.write(f'<link rel="icon" href="data:,">{frame}'.encode())
        elif self.path.startswith(f"{PREFIX}/"):
            with contextlib.suppress(ConnectionError):  # the browser has gone
                self._forward()
        else:
            self.server.strays.append(self.path)
            self.send_error(404)

    do_POST = do_GET

    def _forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
        headers = dict(self.headers) | {"X-Ingress-Path": PREFIX}
        with contextlib.ExitStack() as stack:
            try:
                path = self.path.removeprefix(PREFIX)
                reply = stack.enter_context(self.server.app.open(path, body, headers))
            except ConnectionError:
                self.send_error(502)
                return
            kept = [pair for pair in reply.headers.items() if pair[0].lower() not in _REFRAMED]
            self._start(reply.status, reply.headers.get_content_type(), kept)
            with contextlib.suppress(http.client.IncompleteRead, ConnectionError):
                while piece := reply.read1():
                    self.wfile.write(piece)

    def _start(self, status, media_type, headers):
        self.send_response(status)
        for name, value in [("Content-Type", media_type), *headers]:
            self.send_header(name, value)
        self.end_headers()


@contextlib.contextmanager
def ingress_to(web):
    """Yield the proxy. `/panel` frames the page, and `strays` lists what missed the prefix."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as proxy:
        proxy.app, proxy.strays = Web(web.port, source=INGRESS_PEER), []
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
