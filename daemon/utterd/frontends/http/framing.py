"""How audio and word times are laid out in the body of an answer."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any

from utterd.frontends.encoders import SAMPLE_RATE
from utterd.frontends.http.errors import HttpError
from utterd.speech import Word

_SAMPLES_PER_TOKEN = SAMPLE_RATE // 20


class Framing:
    """Sends the audio file alone. Each method returns the bytes to send now, which may be none."""

    def __init__(self, content_type: str) -> None:
        self.headers = {"Content-Type": content_type}

    def audio(self, encoded: bytes) -> bytes:
        return encoded

    def word(self, word: Word) -> bytes:
        return b""

    def end(self, samples: int) -> Iterator[bytes]:
        """Yield what follows the last audio, given how much there was."""
        yield from ()

    def length(self, audio_bytes: int) -> int:
        """Return the whole body's length, once every word has been given and no audio has."""
        return audio_bytes

    def failure(self, error: HttpError) -> bytes:
        """Return what tells of a failure after the body has begun."""
        return b""


class ServerSentEvents(Framing):
    """OpenAI's events, and one of our own for each word if word times were asked for."""

    def __init__(self, input_chars: int) -> None:
        super().__init__("text/event-stream")
        self._input_chars = input_chars

    def audio(self, encoded: bytes) -> bytes:
        return _event("speech.audio.delta", audio=base64.b64encode(encoded).decode())

    def word(self, word: Word) -> bytes:
        times = {"start": round(word.start, 3), "end": round(word.end, 3)}
        return _event("speech.word", offset=word.offset, end_offset=word.end_offset, **times)

    def end(self, samples: int) -> Iterator[bytes]:
        # There are no tokens here, so characters and twentieths of a second stand for them.
        read, made = self._input_chars, math.ceil(samples / _SAMPLES_PER_TOKEN)
        usage = {"input_tokens": read, "output_tokens": made, "total_tokens": read + made}
        yield _event("speech.audio.done", usage=usage)

    def failure(self, error: HttpError) -> bytes:
        return _event("error", **error.document)


def _event(kind: str, **fields: Any) -> bytes:
    return f"data: {json.dumps({'type': kind, **fields})}\n\n".encode()
