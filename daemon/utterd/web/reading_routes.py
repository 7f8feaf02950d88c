"""The page's routes that show how a text will be read, and how one of its words will sound."""

import asyncio
import math
import threading
from dataclasses import replace

from utterd.errors import TooLong
from utterd.frontends.http.access import Role
from utterd.frontends.http.routes import Answer, Call
from utterd.speech import Delivery
from utterd.speech.selection import SelectedVoice
from utterd.speech.sentences import reader_for
from utterd.text.items import Chime, Passage, Sentence
from utterd.text.pronounce.lexicon import Lexicon
from utterd.web.page_routes import delivery_from
from utterd.web.running_daemon import RunningDaemon

_MAX_CHARS = 5000
_PIECE_CHARS = 1000


class ReadingRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._reading = asyncio.Lock()

    async def reading(self, call: Call) -> Answer:
        """Return the start of what will be spoken.

        The source is read only as far as that takes. It is never cut beforehand, since a cut could
        fall inside markup that hides its content.
        """
        fields = await call.fields()
        text, delivery = fields.text("text"), delivery_from(fields)
        del fields  # free the body, which may be large, before waiting for the lock
        call.admit(text)
        selected, passages, is_whole = await self._read(call, text, delivery, _MAX_CHARS)
        return {
            "language": selected.voice.language,
            "sentences": [each.shown for each in passages if isinstance(each, Sentence)],
            "has_sound": any(isinstance(each, Sentence | Chime) for each in passages),
            "is_whole": is_whole,
        }

    async def sounds(self, call: Call) -> Answer:
        """Return the written word at an offset in a text, and its IPA in that sentence."""
        fields = await call.fields()
        text, delivery = fields.text("text"), delivery_from(fields)
        offset = int(fields.number("offset", 0, _MAX_CHARS, 0))
        del fields
        if len(text) > _MAX_CHARS:
            raise TooLong(f"The sounds are shown for up to {_MAX_CHARS} characters. Send less.")
        selected, passages, _ = await self._read(call, text, delivery, math.inf)
        for sentence in (each for each in passages if isinstance(each, Sentence)):
            for written in (word.written for word in sentence.words):
                if written.start <= offset <= written.end:
                    language = sentence.speaker.language or selected.voice.language
                    said = await self._daemon.pipeline.transcribe(sentence, selected)
                    pairs = zip(sentence.words, said, strict=True)
                    ipa = " ".join(ipa for word, ipa in pairs if ipa and word.written == written)
                    return {"word": written.text, "ipa": ipa, "language": language}
        return {"word": None}

    async def _read(
        self, call: Call, text: str, delivery: Delivery, most_chars: float
    ) -> tuple[SelectedVoice, list[Passage], bool]:
        """Return the voice, the passages, and whether that is all of them.

        Only the owner gets the lexicon.
        """
        pipeline = self._daemon.pipeline
        selected, options = await pipeline.select(delivery), pipeline.options
        if call.role is not Role.OWNER:
            options = replace(options, lexicon=Lexicon())

        is_over = threading.Event()

        def read() -> tuple[list[Passage], bool]:
            passages, chars = list[Passage](), 0
            starts = range(0, len(text), _PIECE_CHARS)
            pieces = (text[at : at + _PIECE_CHARS] for at in starts if not is_over.is_set())
            for passage in reader_for(delivery, selected.voice.language, options).read(pieces):
                if isinstance(passage, Sentence):
                    if chars >= most_chars:
                        return passages, False
                    chars += len(passage.shown)
                passages.append(passage)
            return passages, True

        async with self._reading:  # one at a time, so that clients cannot use up the threads
            try:
                return selected, *await asyncio.to_thread(read)
            finally:
                is_over.set()  # the thread stops if the client has gone
