"""One request, from its text to its samples."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncGenerator
from dataclasses import replace

from utterd.audio.loudness import gain_to_target
from utterd.audio.samples import Chain, Samples, silence, to_pcm
from utterd.engines.protocol import Traits
from utterd.errors import UtterdError
from utterd.speech.casting import Role
from utterd.speech.options import SpeechOptions
from utterd.speech.phrasing import phrase, within_limits
from utterd.speech.render import SentenceRenderer, finishing
from utterd.speech.request import Audio, Priority, Request, SpeechEvent, Started
from utterd.speech.scheduler import Listener
from utterd.speech.sentences import read_passages, read_raw
from utterd.speech.synthesizer import Synthesizer
from utterd.text.items import Mark, Passage, Pause, Sentence
from utterd.text.reader import Reader, ReadingOptions
from utterd.text.speller import Speller
from utterd.voices.builtin import ESPEAK, espeak_voice

_log = logging.getLogger(__name__)
_BLANK_SECONDS = 0.05  # players reject a file with no samples
_PATIENCE_SECONDS = 2.0
_LEAD_SECONDS = 3
_WHOLE_SENTENCE_SECONDS = 25

_Sounds = AsyncGenerator[Samples | Mark, None]


class Performance:
    """eSpeak is the understudy of an interactive request's voice, from the sentence that fails.

    Other requests wait for their voice, and fail with it: Home Assistant would cache a stand-in.
    """

    def __init__(
        self, request: Request, role: Role, synthesizer: Synthesizer, options: SpeechOptions
    ) -> None:
        self.sample_rate = role.voice.model.info.sample_rate
        self.listener = Listener(request.delivery.priority, time.monotonic())
        self.lead_seconds = _LEAD_SECONDS
        """How far the work should run ahead of its reader."""
        self._text, self._delivery = request.text, request.delivery
        self._role = role
        self._synthesizer = synthesizer
        self._options = options
        self._interactive = request.delivery.priority is Priority.INTERACTIVE

    async def events(self) -> AsyncGenerator[SpeechEvent, None]:
        if self._has_understudy and not self._synthesizer.pool.is_prompt(self._role.voice):
            self._call_understudy()
        yield Started(self.sample_rate, self._role.voice.name)
        async with contextlib.aclosing(self._sounds()) as sounds:
            async for sound in sounds:
                if isinstance(sound, Mark):
                    yield sound
                elif len(sound):
                    self.listener.hear(len(sound) / self.sample_rate, time.monotonic())
                    yield Audio(to_pcm(sound))
        if self.listener.runs_dry is None:
            yield Audio(to_pcm(self._silence(_BLANK_SECONDS)))

    @property
    def _has_understudy(self) -> bool:
        return self._interactive and self._role.voice.model.engine != ESPEAK

    def _call_understudy(self) -> None:
        self._role = Role(espeak_voice(self._role.voice.language), None, self._role.prosody)

    async def _traits(self) -> Traits:
        return (await self._synthesizer.pool.worker(self._role.voice)).ready.traits

    async def _sounds(self) -> _Sounds:
        gaps, padded = self._options.gaps, not (self._interactive or self._delivery.raw)
        traits = await self._traits()
        if traits.by_sentence or not traits.keeps_up():
            self.lead_seconds = _WHOLE_SENTENCE_SECONDS  # the next is made while this one plays
        passages = self._passages(traits.max_chars)
        yield self._silence(gaps.lead_in * padded)
        owes_gap = False
        async for passage in passages:
            if isinstance(passage, Mark):
                yield passage
            elif isinstance(passage, Pause):
                owes_gap = False
                yield self._silence(passage.seconds / within_limits(self._role.prosody).rate)
            else:
                rate = within_limits(self._role.prosody * passage.prosody).rate
                yield self._silence(owes_gap * gaps.at(passage.boundary) / rate)
                owes_gap = True
                async with contextlib.aclosing(self._say_somehow(passage, rate)) as sounds:
                    async for sound in sounds:
                        yield sound
        yield self._silence(gaps.tail * padded)

    def _passages(self, max_chars: int) -> AsyncGenerator[Passage, None]:
        language, verbosity = self._role.voice.language, self._delivery.verbosity
        if self._delivery.raw:
            return read_raw(self._text)
        if verbosity.spell:
            return read_passages(self._text, Speller(language, verbosity.capitals))
        verbosity = replace(verbosity, literal=verbosity.literal or self._options.literal)
        reading = ReadingOptions(self._options.lexicon, verbosity)
        return read_passages(self._text, Reader(language, max_chars, reading))

    async def _say_somehow(self, sentence: Sentence, rate: float) -> _Sounds:
        while True:
            try:
                async with contextlib.aclosing(self._say_steadily(sentence, rate)) as sounds:
                    while (sound := await _next(sounds, self._patience())) is not None:
                        if isinstance(sound, Mark):  # a second try must not repeat it
                            sentence = replace(sentence, anchors=sentence.anchors[1:])
                        yield sound
                return
            except (UtterdError, TimeoutError) as error:
                if not self._has_understudy:
                    raise
                reason = str(error) or "It took too long."
                _log.warning("eSpeak takes over from %s. %s", self._role.voice.name, reason)
                self._call_understudy()

    def _patience(self) -> float | None:
        """It runs from when the listener has nothing left to hear."""
        in_hand = self.listener.seconds_in_hand(time.monotonic())
        return in_hand + _PATIENCE_SECONDS if self._has_understudy else None

    async def _say_steadily(self, sentence: Sentence, rate: float) -> _Sounds:
        """A wait before a sentence is easier to listen to than a stutter within it."""
        samples_owed = (await self._traits()).head_start(rate) * self.sample_rate
        held = []
        async with contextlib.aclosing(self._say(sentence)) as sounds:
            while samples_owed > 0 and (sound := await anext(sounds, None)) is not None:
                held.append(sound)
                samples_owed -= 0 if isinstance(sound, Mark) else len(sound)
            for sound in held:
                yield sound
            async for sound in sounds:
                yield sound

    async def _say(self, sentence: Sentence) -> _Sounds:
        role, synthesizer = self._role, self._synthesizer
        voice_rate = role.voice.model.info.sample_rate
        phrasing = phrase(
            sentence, role.prosody, self._delivery, role.voice.language, await self._traits()
        )
        gain = gain_to_target(await synthesizer.level_db(role, self.listener.priority))
        raw = self._delivery.raw and voice_rate == self.sample_rate
        stage = Chain() if raw else finishing(voice_rate, self.sample_rate, gain, phrasing)
        renderer = SentenceRenderer(sentence, voice_rate, phrasing.utterance.speed, stage)
        pieces = synthesizer.pieces(role, phrasing.utterance, self.listener)
        async with contextlib.aclosing(pieces):
            async for piece in pieces:
                for sound in renderer.push(piece):
                    yield sound
        for sound in renderer.flush():
            yield sound

    def _silence(self, seconds: float) -> Samples:
        return silence(round(seconds * self.sample_rate))


async def _next(sounds: _Sounds, patience: float | None) -> Samples | Mark | None:
    async with asyncio.timeout(patience):  # wait_for would start a task, and so lose our turn
        return await anext(sounds, None)
