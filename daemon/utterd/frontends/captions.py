"""Writes the words of some speech, with their times, as JSON, SubRip (SRT) or WebVTT."""

import contextlib
import html
import json
import re
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Sequence
from pathlib import Path

from utterd.errors import UtterdError
from utterd.frontends.cues import Cue, cues_for
from utterd.frontends.wav import drafted
from utterd.speech import PCM_WIDTH, Audio, SpeechEvent, Started, Word

_JOINER = "\N{WORD JOINER}"
# Most players turn a cue into the ASS format, in which \N, \n and \h are a line break or a space.
_ASS_ESCAPE = re.compile(r"\\(?=[Nnh])")
_SRT_MARKUP = re.compile(r"<|&(?=#?\w+;)|--(?=>)")
_WIDE_BRACES = str.maketrans("{}", "｛｝")


def as_json(words: Sequence[Word], audio_seconds: float) -> str:
    entries = (
        {"text": w.text, "offset": w.offset, "start": round(w.start, 3), "end": round(w.end, 3)}
        for w in words
    )
    return "[" + ",".join(f"\n  {json.dumps(e, ensure_ascii=False)}" for e in entries) + "\n]\n"


def as_srt(words: Sequence[Word], audio_seconds: float) -> str:
    """SRT has no escapes, so an invisible character breaks up whatever looks like markup.

    Players hide anything between braces even then, so those become their full-width forms.
    """

    def escape(line: str) -> str:
        return _SRT_MARKUP.sub(rf"\g<0>{_JOINER}", line).translate(_WIDE_BRACES)

    cues = enumerate(cues_for(words, audio_seconds), 1)
    return "".join(f"{number}\n{_block(cue, ',', escape)}" for number, cue in cues)


def as_vtt(words: Sequence[Word], audio_seconds: float) -> str:
    def escape(line: str) -> str:
        return html.escape(line, quote=False)

    return "WEBVTT\n\n" + "".join(_block(c, ".", escape) for c in cues_for(words, audio_seconds))


def _block(cue: Cue, decimal_mark: str, escape: Callable[[str], str]) -> str:
    def clock(time: float) -> str:
        seconds, ms = divmod(round(time * 1000), 1000)
        return (
            f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimal_mark}{ms:03}"
        )

    text = _ASS_ESCAPE.sub(rf"\g<0>{_JOINER}", "\n".join(map(escape, cue.lines)))
    return f"{clock(cue.start)} --> {clock(cue.end)}\n{text}\n\n"


_FORMATS = {".json": as_json, ".srt": as_srt, ".vtt": as_vtt}


class _Discard(Exception):
    """Leaves a draft unused."""


class CaptionFile:
    """Collects the words of some speech, and writes them in the format that a path asks for."""

    def __init__(self, path: Path) -> None:
        """Raise `UtterdError` now if the file could not be written later."""
        if path.suffix.lower() not in _FORMATS:
            raise UtterdError(
                f"Captions cannot be written to {path}. End its name in .json, .srt or .vtt."
            )
        with contextlib.suppress(_Discard), drafted(path):
            raise _Discard
        self._path = path
        self._words: list[Word] = []
        self._seconds = 0.0

    async def noting(self, events: AsyncIterable[SpeechEvent]) -> AsyncGenerator[SpeechEvent, None]:
        """Pass the speech on, and keep its words."""
        async for event in events:
            if isinstance(event, Started):
                bytes_per_second = event.sample_rate * PCM_WIDTH
            elif isinstance(event, Audio):
                self._seconds += len(event.pcm) / bytes_per_second
            elif isinstance(event, Word):
                self._words.append(event)
            yield event

    def write(self) -> None:
        text = _FORMATS[self._path.suffix.lower()](self._words, self._seconds)
        with drafted(self._path) as draft:
            draft.write(text.encode(errors="replace"))
