"""Encodes and decodes Wyoming's events, with size limits and without I/O.

An event is a line of JSON, then `data_length` bytes of JSON that are merged into its `data`, then
`payload_length` bytes of payload. The `wyoming` library's reader is not used, because it puts no
limit on those lengths.
"""

import json
from typing import Any

from wyoming.event import Event

from utterd.frontends.limits import Limits, has_too_many_values
from utterd.speech import BadRequest


class ProtocolError(BadRequest):
    """The peer broke the protocol. Nothing more can be read from this connection."""

    code = "bad_event"


class EventDecoder:
    def __init__(
        self, max_header_bytes: int = Limits.header_bytes, max_body_bytes: int = Limits.body_bytes
    ) -> None:
        self._max_header_bytes = max_header_bytes
        self._max_body_bytes = max_body_bytes
        self._buffer = bytearray()
        self._searched = 0
        self._header: dict[str, Any] | None = None

    @property
    def unread_bytes(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_event(self) -> Event | None:
        """Return the next whole event, or None if more bytes are needed."""
        header = self._header = self._header or self._read_header()
        if not header:
            return None
        data_end = header.get("data_length") or 0
        end = data_end + (header.get("payload_length") or 0)
        if len(self._buffer) < end:
            return None
        data = header.get("data") or {}
        if data_end:
            data |= _parse_object(self._buffer[:data_end], "data")
        payload = bytes(self._buffer[data_end:end])
        del self._buffer[:end]
        self._header = None
        return Event(header["type"], data, payload or None)

    def _read_header(self) -> dict[str, Any] | None:
        while (end := self._buffer.find(b"\n", self._searched, self._max_header_bytes + 1)) >= 0:
            line = self._buffer[:end]
            del self._buffer[: end + 1]
            self._searched = 0
            if line.strip():
                return self._checked(_parse_object(line, "header"))
        self._searched = len(self._buffer)
        if self._searched > self._max_header_bytes:
            raise ProtocolError(
                f"The event's header is over {self._max_header_bytes} bytes. End it with a newline."
            )
        return None

    def _checked(self, header: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(header.get("type"), str):
            raise ProtocolError('The event\'s header needs a "type" string.')
        if not isinstance(header.get("data") or {}, dict):
            raise ProtocolError('The event\'s "data" must be a JSON object.')
        lengths = [header.get(key) or 0 for key in ("data_length", "payload_length")]
        if any(type(length) is not int or length < 0 for length in lengths):
            raise ProtocolError("The event's lengths must be whole numbers, 0 or more.")
        if sum(lengths) > self._max_body_bytes:
            raise ProtocolError(
                f"The event announces more than {self._max_body_bytes} bytes. Send smaller events."
            )
        return header


def encode_event(event: Event) -> bytes:
    header: dict[str, Any] = {"type": event.type}
    data = json.dumps(event.data).encode() if event.data else b""
    if data:
        header["data_length"] = len(data)
    if event.payload:
        header["payload_length"] = len(event.payload)
    return b"".join([json.dumps(header).encode(), b"\n", data, event.payload or b""])


def _parse_object(source: bytearray, part: str) -> dict[str, Any]:
    if has_too_many_values(source):
        raise ProtocolError(f"The event's {part} has too many values, or is nested too deeply.")
    try:
        parsed = json.loads(source.decode("utf-8-sig"))
    except RecursionError:
        raise ProtocolError(f"The event's {part} is nested too deeply.") from None
    except ValueError:
        parsed = None
    if not isinstance(parsed, dict):
        raise ProtocolError(f"The event's {part} must be a JSON object in UTF-8.")
    return parsed
