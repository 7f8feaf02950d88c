"""speech-dispatcher's module protocol, without I/O: bytes in, replies and commands out.

Every command is answered at once, since the server and all of its clients wait meanwhile.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from utterd.frontends.screen_reader import AUTOMATIC, NATURAL, offered_names, voice_and_faithfulness
from utterd.speech import base_language, canonical_tag

MAX_BLOCK_BYTES = 4 << 20

BEGIN, END, STOPPED, PAUSED = b"701 BEGIN\n", b"702 END\n", b"703 STOP\n", b"704 PAUSE\n"

_MESSAGES = ("SPEAK", "CHAR", "KEY", "SOUND_ICON")
_WORD_MARK = re.compile(r'<mark name="\d+:\d+"')
_REMEMBERED_VOICES = 1000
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
        self._first_languages: dict[tuple[str, bool], str] = {}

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
            yield self._list_voices(*line.lower().split()[2:4])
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
            text = "\n".join(self._block)
            yield Message(command, text, self._settings, self._language_is_newer(command, text))
        elif command == "SET":
            self._settings = self._settings | pairs
            yield b"203 OK SETTINGS RECEIVED\n"
        elif command == "LOGLEVEL":
            yield b"203 OK LOGLEVEL SET\n"
        elif pairs.get("audio_output_method") == "server":
            yield b"203 OK AUDIO INITIALIZED\n"
        else:
            yield b"300-utterd needs speech-dispatcher 0.11 or newer.\n300 MODULE ERROR\n"

    def _language_is_newer(self, kind: str, text: str) -> bool:
        """Say whether the language differs from the one that came with this voice at first.

        The server does not say which client a message is from, and clients take turns. So the
        previous message tells nothing. The voice's name stands for the client instead. A screen
        reader, known by its letters and word marks, is kept apart from programs like spd-say.
        """
        is_screen_reader = kind != "SPEAK" or bool(_WORD_MARK.search(text, 0, 200))
        client = self._settings.get("synthesis_voice", "NULL")[:100], is_screen_reader
        language = base_language(self._settings.get("language", "")[:40])
        if len(self._first_languages) > _REMEMBERED_VOICES:
            self._first_languages.clear()
        return self._first_languages.setdefault(client, language) != language

    def _list_voices(self, language: str = "", variant: str = "") -> bytes:
        voices = list(self._voices())
        rows = [
            f"200-{_one_line(name)}\t{tag}\t{_variant(name)}\n"
            for name, tag in (_for_language(voices, language) if language else voices)
            if variant in ("", _variant(name))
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


def _for_language(voices: list[tuple[str, str]], language: str) -> list[tuple[str, str]]:
    """Return the voices of one language, after an entry that leaves the choice to utterd.

    For foreign text, Orca takes the first voice whose tag is exactly the text's. Without that
    entry it would take eSpeak NG's `de` rather than an installed `de-DE` voice.
    """
    asked = canonical_tag(language) or language
    related = [(name, tag) for name, tag in voices if base_language(tag) == base_language(asked)]
    exact = [(name, tag) for name, tag in related if f"{tag}-".startswith(f"{asked}-")]
    return [(name, asked) for name in offered_names(AUTOMATIC) if related] + exact


def _variant(name: str) -> str:
    return "none" if voice_and_faithfulness(name)[1] else NATURAL


def _one_line(text: str) -> str:
    return re.sub(r"[\0-\x1f]", " ", text)
