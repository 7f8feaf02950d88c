"""A Wyoming client made of the `wyoming` library's own reader and writer."""

import socket

from wyoming.event import Event, read_event, write_event

from utterd.audio.samples import from_pcm


class Peer:
    def __init__(self, address):
        address = ("127.0.0.1", address) if isinstance(address, int) else address
        if isinstance(address, tuple):
            self.socket = socket.create_connection(address)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        else:
            self.socket = socket.socket(socket.AF_UNIX)
            self.socket.connect(str(address))
        self.socket.settimeout(60)
        self._file = self.socket.makefile("rwb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._file.close()
        self.socket.close()

    def send(self, kind, **data):
        write_event(Event(kind, data), self._file)

    def read(self):
        return read_event(self._file)

    def until(self, *kinds):
        events = []
        while not events or events[-1].type not in (*kinds, "error"):
            events.append(self.read())
            assert events[-1], "the connection closed"
        return events

    def ask(self, kind, **data):
        self.send(kind, **data)
        return self.read()

    def say(self, text, **data):
        self.send("synthesize", text=text, **data)
        return self.until("audio-stop")


def samples_of(events):
    assert events[-1].type != "error", events[-1].data
    return from_pcm(b"".join(event.payload for event in events if event.type == "audio-chunk"))
