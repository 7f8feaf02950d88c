"""A plain HTTP client, which sends exactly what it is told to, and a daemon for it to ask."""

import contextlib
import http.client
import json
import re
import socket
import subprocess
import sys
from dataclasses import dataclass

from utterd.audio.samples import from_pcm

SPEECH = "/v1/audio/speech"
INGRESS_PEER = "127.0.0.2"
_AS_APP = (
    "from utterd.service.daemon import run_daemon;"
    "from utterd.config.settings import load_settings;"
    "import logging; logging.basicConfig(level=logging.INFO);"
    "flags = {'uri': ['tcp://127.0.0.1:0'], 'http': ['127.0.0.1:0']};"
    f"run_daemon(lambda: load_settings(None, flags), ingress_peer={INGRESS_PEER!r})"
)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        """Return the error, having checked that it has OpenAI's shape."""
        error = self.json["error"]
        assert set(error) == {"message", "type", "param", "code"}
        return error

    @property
    def events(self):
        blocks = self.body.decode().split("\n\n")
        assert blocks.pop() == "" and all(block.startswith("data: ") for block in blocks)
        return [json.loads(block.removeprefix("data: ")) for block in blocks]


@dataclass
class Web:
    port: int
    secret: str | None = None
    source: str = "127.0.0.1"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @contextlib.contextmanager
    def open(self, path, body=None, headers=None, method=None):
        """Yield the response with its body unread. Leaving hangs up."""
        usual = {"Authorization": f"Bearer {self.secret}"} if self.secret else {}
        if body is not None:
            usual["Content-Type"] = "application/json"
        method = method or ("GET" if body is None else "POST")
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        connection = http.client.HTTPConnection("127.0.0.1", self.port, 60, (self.source, 0))
        with contextlib.closing(connection):
            connection.request(method, path, body, usual | (headers or {}))
            with connection.getresponse() as response:
                yield response

    def ask(self, *request, **options):
        with self.open(*request, **options) as response:
            return Reply(response.status, response.headers, response.read())

    def json(self, path, body=None):
        reply = self.ask(path, body)
        assert reply.status == 200, reply.body
        return reply.json

    def say(self, text, **fields):
        return self.ask(SPEECH, {"input": text, "response_format": "pcm"} | fields)

    def socket(self):
        return socket.create_connection(("127.0.0.1", self.port), 60, (self.source, 0))

    def metric(self, name):
        found = re.search(
            rf"(?m)^utterd_{re.escape(name)} (\S+)$", self.ask("/metrics").body.decode()
        )
        return float(found[1]) if found else None


def speech_head(length, version="1.1"):
    """Return the head of a request for speech. With no length, its body comes in chunks."""
    size = "Transfer-Encoding: chunked" if length is None else f"Content-Length: {length}"
    lines = [f"POST {SPEECH} HTTP/{version}", "Host: localhost", "Content-Type: application/json"]
    return "\r\n".join([*lines, size, "", ""]).encode()


def raw_speech(version="1.1", **fields):
    body = json.dumps({"response_format": "pcm"} | fields).encode()
    return speech_head(len(body), version) + body


def read_reply(peer):
    response = http.client.HTTPResponse(peer)
    response.begin()
    return Reply(response.status, response.headers, response.read())


def web_of(daemon):
    return Web(int(re.search(r"http://[\d.]+:(\d+)", daemon.log)[1]))


def owner_of(home, web):
    return Web(web.port, (home.store.root / "owner-token").read_text().strip())


@contextlib.contextmanager
def serving(home, *arguments, as_app=False):
    """Yield a daemon with HTTP on, and a client of it that has no key."""
    prefix = [sys.executable, "-c", _AS_APP] if as_app else []
    with home.daemon("--http", "127.0.0.1:0", *arguments, prefix=prefix) as daemon:
        yield daemon, web_of(daemon)


def decoded(audio, name):
    """Return the samples that ffmpeg reads from a pipe, at the file's own rate, and that rate."""
    given = ["-f", "s16le", "-ar", "24000", "-ac", "1"] if name == "pcm" else []
    command = ["ffmpeg", "-hide_banner", *given, "-i", "-", "-f", "s16le", "-"]
    done = subprocess.run(command, input=audio, capture_output=True, check=True)
    codec, rate = re.search(
        r"Audio: (\w+).*?, (\d+) Hz, (?:mono|1 ch)", done.stderr.decode()
    ).groups()
    assert codec == {"wav": "pcm_s16le", "pcm": "pcm_s16le"}.get(name, name)
    assert not re.search(rb"(?i)error|invalid (sync|frame|data)", done.stderr), done.stderr
    return from_pcm(done.stdout), int(rate)
