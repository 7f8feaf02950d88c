"""The page's routes that show how a text will be read, and how one of its words will sound."""

import asyncio
from dataclasses import replace

from utterd.errors import TooLong
from utterd.frontends.http.access import Role
from utterd.frontends.http.routes import Answer, Call
from utterd.speech.selection import SelectedVoice
from utterd.speech.sentences import reader_for
from utterd.text.items import Sentence
from utterd.text.pronounce.lexicon import Lexicon
from utterd.web.page_routes import delivery_from
from utterd.web.running_daemon import RunningDaemon

_MAX_CHARS = 5000


class ReadingRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._reading = asyncio.Lock()

    async def reading(self, call: Call) -> Answer:
        selected, sentences, _ = await self._read(call)
        return {"language": selected.voice.language, "sentences": [s.shown for s in sentences]}

    async def sounds(self, call: Call) -> Answer:
        """Return the written word at an offset in a text, and its IPA in that sentence."""
        selected, sentences, offset = await self._read(call)
        for sentence in sentences:
            for written in (word.written for word in sentence.words):
                if written.start <= offset <= written.end:
                    language = sentence.speaker.language or selected.voice.language
                    said = await self._daemon.pipeline.transcribe(sentence, selected)
                    pairs = zip(sentence.words, said, strict=True)
                    ipa = " ".join(ipa for word, ipa in pairs if ipa and word.written == written)
                    return {"word": written.text, "ipa": ipa, "language": language}
        return {"word": None}

    async def _read(self, call: Call) -> tuple[SelectedVoice, list[Sentence], int]:
        """Return a call's voice, sentences and offset. Only the owner gets the lexicon."""
        fields = await call.fields()
        text, delivery = fields.text("text"), delivery_from(fields)
        offset = int(fields.number("offset", 0, _MAX_CHARS, 0))
        del fields  # free the body, which may be large, before waiting for the lock
        if len(text) > _MAX_CHARS:
            raise TooLong(f"The words are shown for up to {_MAX_CHARS} characters. Send less.")
        pipeline = self._daemon.pipeline
        selected, options = await pipeline.select(delivery), pipeline.options
        if call.role is not Role.OWNER:
            options = replace(options, lexicon=Lexicon())

        def read() -> list[Sentence]:
            passages = reader_for(delivery, selected.voice.language, options).read([text])
            return [passage for passage in passages if isinstance(passage, Sentence)]

        async with self._reading:  # one at a time, so that clients cannot use up the threads
            return selected, await asyncio.to_thread(read), offset
