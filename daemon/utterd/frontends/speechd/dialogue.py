"""speech-dispatcher's module protocol, without I/O: bytes in, replies and commands out.

Every command is answered at once, since the server and all of its clients wait meanwhile.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from utterd.frontends.screen_reader import NATURAL, voice_and_faithfulness

MAX_BLOCK_BYTES = 4 << 20

BEGIN, END, STOPPED, PAUSED = b"701 BEGIN\n", b"702 END\n", b"703 STOP\n", b"704 PAUSE\n"

_MESSAGES = ("SPEAK", "CHAR", "KEY", "SOUND_ICON")
_INVITATIONS = {
    "AUDIO": b"207 OK RECEIVING AUDIO SETTINGS\n",
    "LOGLEVEL": b"207 OK RECEIVING LOGLEVEL SETTINGS\n",
    "SET": b"203 OK RECEIVING SETTINGS\n",
    **dict.fromkeys(_MESSAGES, b"202 OK RECEIVING MESSAGE\n"),
}


@dataclass(frozen=True)
class Message:
    kind: str
    text: str
    settings: dict[str, str]
    language_is_newer: bool = False
    """Whether the language has changed since the voice was chosen."""


@dataclass(frozen=True)
class Control:
    verb: str
    """INIT, STOP, PAUSE or QUIT."""


class Dialogue:
    def __init__(self, voices: Callable[[], Iterable[tuple[str, str]]]) -> None:
        """`voices` gives names and languages."""
        self._voices = voices
        self._partial = b""
        self._command: str | None = None
        self._block: list[str] = []
        self._block_bytes = 0
        self._settings: dict[str, str] = {}
        self._language_is_newer = False

    def feed(self, data: bytes) -> Iterator[bytes | Message | Control]:
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[:MAX_BLOCK_BYTES]
        for line in lines:
            text = line[:MAX_BLOCK_BYTES].decode(errors="replace")
            yield from self._collect(text) if self._command else self._obey(text.strip())

    def _obey(self, line: str) -> Iterator[bytes | Control]:
        if line in _INVITATIONS:
            self._command, self._block, self._block_bytes = line, [], 0
            yield _INVITATIONS[line]
        elif line == "INIT":
            yield b"299-utterd is ready.\n299 OK LOADED SUCCESSFULLY\n"
            yield Control(line)
        elif line in ("STOP", "PAUSE"):
            yield Control(line)
        elif line == "QUIT":
            yield Control("STOP")
            yield b"210 OK QUIT\n"
            yield Control(line)
        elif line.startswith("LIST VOICES"):
            yield self._list_voices("".join(line.lower().split()[2:3]))
        elif line.startswith("DEBUG "):  # debug logs stay off: they would hold every keystroke
            yield b"200 OK DEBUGGING %s\n" % (b"ON" if line.startswith("DEBUG ON") else b"OFF")
        else:
            yield b"300 ERR UNKNOWN COMMAND\n"

    def _collect(self, line: str) -> Iterator[bytes | Message | Control]:
        if line != ".":
            if self._block_bytes < MAX_BLOCK_BYTES:
                self._block.append(line.removeprefix("."))
                self._block_bytes += len(line) + 1
            return
        command, self._command = self._command, None
        pairs = {key: value for key, _, value in (row.partition("=") for row in self._block)}
        if command in _MESSAGES:
            yield Control("STOP")  # any earlier message must get its closing event first
            yield b"200 OK SPEAKING\n"
            yield Message(command, "\n".join(self._block), self._settings, self._language_is_newer)
        elif command == "SET":
            changed = {key for key, value in pairs.items() if self._settings.get(key) != value}
            if changed & {"language", "synthesis_voice"}:
                self._language_is_newer = "synthesis_voice" not in changed
            self._settings = self._settings | pairs
            yield b"203 OK SETTINGS RECEIVED\n"
        elif command == "LOGLEVEL":
            yield b"203 OK LOGLEVEL SET\n"
        elif pairs.get("audio_output_method") == "server":
            yield b"203 OK AUDIO INITIALIZED\n"
        else:
            yield b"300-utterd needs speech-dispatcher 0.11 or newer.\n300 MODULE ERROR\n"

    def _list_voices(self, language: str) -> bytes:
        rows = [
            f"200-{_one_line(name)}\t{tag}\t{_variant(name)}\n"
            for name, tag in self._voices()
            if tag.lower().startswith(language)
        ]
        return "".join([*rows, "200 OK VOICE LIST SENT\n"]).encode(errors="replace")


def audio(pcm: bytes, sample_rate: int) -> bytes:
    escaped = pcm.replace(b"\x7d", b"\x7d\x5d").replace(b"\n", b"\x7d\x2a")
    return (
        b"705-bits=16\n705-num_channels=1\n705-sample_rate=%d\n705-num_samples=%d\n"
        b"705-big_endian=0\n705-AUDIO\0%b\n705 AUDIO\n" % (sample_rate, len(pcm) // 2, escaped)
    )


def index_mark(name: str) -> bytes:
    return f"700-{_one_line(name)}\n700 INDEX MARK\n".encode(errors="replace")


def icon(path: str) -> bytes:
    return f"706-{_one_line(path)}\n706 ICON\n".encode(errors="replace")


def _variant(name: str) -> str:
    return "none" if voice_and_faithfulness(name)[1] else NATURAL


def _one_line(text: str) -> str:
    return re.sub(r"[\0-\x1f]", " ", text)
