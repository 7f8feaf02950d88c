"""The answers of Kokoro-FastAPI's `/dev/captioned_speech`: audio in base64, with word times."""

import base64
import json
import math
import re
import zlib
from collections.abc import Callable, Iterator

from utterd.frontends.http.downloads import attachment
from utterd.frontends.http.framing import Framing
from utterd.frontends.limits import Account
from utterd.speech import Word

_SIGNS = r""",.;:!?"()\[\]{}¿¡«»“”„…—–"""
_UNSPOKEN = re.compile(rf"\.+|[{_SIGNS}]|[^\s{_SIGNS}]+")
_BLOCK_BYTES = 16 << 10

VoiceOf = Callable[[Word], str | None]
"""Returns the voice that a word's entry names, or None if it names none."""


class _Captioned(Framing):
    def __init__(self, format_name: str) -> None:
        super().__init__("application/json")
        self.headers |= attachment(f"speech.{format_name}")
        self.voice_of: VoiceOf = lambda word: None
        media_type = "audio/mpeg" if format_name == "mp3" else f"audio/{format_name}"
        self._after_audio = f'","audio_format":"{media_type}","timestamps":'.encode()


class CaptionedLines(_Captioned):
    """A line of JSON for each piece of audio, with the words that were timed since the last."""

    def __init__(self, format_name: str) -> None:
        super().__init__(format_name)
        self._waiting: list[bytes] = []

    def audio(self, encoded: bytes) -> bytes:
        entries, self._waiting = b",".join(self._waiting), []
        return b'{"audio":"%b%b[%b]}\n' % (base64.b64encode(encoded), self._after_audio, entries)

    def word(self, word: Word) -> bytes:
        self._waiting.append(_entries(word, self.voice_of(word)))
        return b""

    def end(self, samples: int) -> Iterator[bytes]:
        if self._waiting:
            yield self.audio(b"")


class CaptionedDocument(_Captioned):
    """One JSON object, which is written a piece at a time, so that no audio is copied whole.

    The times have to wait until the audio's string ends. They take ten times the room of their
    text, so they are kept compressed, and are charged to the client's account.
    """

    def __init__(self, format_name: str, account: Account, *, has_times: bool) -> None:
        super().__init__(format_name)
        self._account, self._has_times = account, has_times
        self._opening = b'{"audio":"'
        self._odd_bytes = b""
        self._blocks: list[bytes] = []
        self._latest = bytearray()
        self._comma = b""
        self._times_bytes = 0

    def audio(self, encoded: bytes) -> bytes:
        ready = self._odd_bytes + encoded
        whole = len(ready) - len(ready) % 3  # or base64 would put padding inside the string
        opening, self._opening, self._odd_bytes = self._opening, b"", ready[whole:]
        return opening + base64.b64encode(ready[:whole])

    def word(self, word: Word) -> bytes:
        entries = self._comma + _entries(word, self.voice_of(word))
        self._latest += entries
        self._times_bytes += len(entries)
        self._comma = b","
        if len(self._latest) >= _BLOCK_BYTES:
            self._blocks.append(zlib.compress(self._latest))
            self._account.charge(len(self._blocks[-1]))
            self._latest.clear()
        return b""

    def length(self, audio_bytes: int) -> int:
        times = len(b"[]}") + self._times_bytes if self._has_times else len(b"null}")
        return len(self._opening) + 4 * math.ceil(audio_bytes / 3) + len(self._after_audio) + times

    def end(self, samples: int) -> Iterator[bytes]:
        yield self._opening + base64.b64encode(self._odd_bytes) + self._after_audio
        if not self._has_times:
            yield b"null}"
            return
        yield b"["
        yield from map(zlib.decompress, self._blocks)
        yield bytes(self._latest) + b"]}"


def _entries(word: Word, voice: str | None) -> bytes:
    """Return a word's entry, and one that takes no time for each punctuation mark beside it.

    They are in ASCII, because clients split the answer at every kind of line break in Unicode.
    """
    start, end = round(word.start, 3), round(word.end, 3)
    timed = [
        *((sign, start, start) for sign in _UNSPOKEN.findall(word.before)),
        (word.text, start, end),
        *((sign, end, end) for sign in _UNSPOKEN.findall(word.after)),
    ]
    named = {"voice": voice} if voice else {}
    entries = [{"word": text, "start_time": a, "end_time": b, **named} for text, a, b in timed]
    return json.dumps(entries, separators=(",", ":"))[1:-1].encode()
