"""One request, from its text to its samples. All policy on fallback and pre-buffering is here."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncGenerator, Iterator
from dataclasses import replace

from utterd.audio.loudness import gain_to_target
from utterd.audio.samples import Samples, silence, to_pcm
from utterd.engines import FALLBACK, manifest
from utterd.engines.protocol import Traits
from utterd.errors import UtterdError
from utterd.speech.chimes import ChimeCache, RequestChimes
from utterd.speech.options import SpeechOptions
from utterd.speech.phrasing import phrase, within_limits
from utterd.speech.render import SentenceRenderer, converting, finishing
from utterd.speech.request import Audio, Priority, Request, SpeechEvent, Started
from utterd.speech.selection import SelectedVoice, VoiceSelector
from utterd.speech.sentences import passages_of
from utterd.speech.synthesizer import Synthesizer
from utterd.speech.workers.scheduler import PlaybackClock
from utterd.tasks import TimeSlice
from utterd.text.items import Chime, Mark, Pause, Prosody, Sentence, Speaker
from utterd.text.tags import base_language, canonical_tag
from utterd.voices.builtin import espeak_voice

_log = logging.getLogger(__name__)
_BLANK_SECONDS = 0.05  # players reject a file with no samples
_SLUGGISH_SECONDS = 0.5
_PATIENCE_SECONDS = 2.0
_LEAD_SECONDS = 3
_WHOLE_SENTENCE_SECONDS = 25

_Sounds = AsyncGenerator[Samples | Mark, None]


class SpeechJob:
    """Speaks one request with the voice that was selected for it.

    An interactive request falls back to eSpeak, from the sentence that its voice cannot give in
    time. Others wait for their voice, and fail with it: Home Assistant would cache the fallback.
    """

    def __init__(
        self,
        request: Request,
        selected: SelectedVoice,
        synthesizer: Synthesizer,
        options: SpeechOptions,
        chimes: ChimeCache,
        selector: VoiceSelector | None = None,
    ) -> None:
        """`selector` finds the voices that the text's own markup asks for."""
        self.sample_rate = request.delivery.sample_rate or selected.voice.model.info.sample_rate
        self.clock = PlaybackClock(request.delivery.priority, time.monotonic())
        self.lead_seconds = _LEAD_SECONDS
        """How far the work should run ahead of its reader."""
        self.fell_back = False
        self._request, self._delivery = request, request.delivery
        self._selected = self._usual = selected
        self._selector, self._speaker = selector, Speaker()
        self._synthesizer, self._pool = synthesizer, synthesizer.pool
        self._options = options
        self._chimes = RequestChimes(options.chimes, chimes)
        self._interactive = request.delivery.priority is Priority.INTERACTIVE
        self._time_slice = TimeSlice()

    async def events(self) -> AsyncGenerator[SpeechEvent, None]:
        if self._can_fall_back:
            self._synthesizer.prerender(self._selected)
        await self._fall_back_unless_fit()
        yield Started(self.sample_rate, self._selected.voice.name)
        async with contextlib.aclosing(self._sounds()) as sounds:
            async for sound in sounds:
                if isinstance(sound, Mark):
                    yield sound
                elif len(sound):
                    self.clock.hear(len(sound) / self.sample_rate, time.monotonic())
                    yield Audio(to_pcm(sound))
                await self._time_slice.check()
        if self.clock.runs_dry is None:
            yield Audio(to_pcm(silence(round(_BLANK_SECONDS * self.sample_rate))))

    @property
    def _can_fall_back(self) -> bool:
        return self._interactive and self._selected.voice.model.engine != FALLBACK

    def _fall_back(self) -> None:
        self.fell_back = True
        fallback = espeak_voice(self._selected.voice.language)
        self._selected = SelectedVoice(fallback, prosody=self._selected.prosody)

    async def _fall_back_unless_fit(self) -> None:
        """Pass over a voice that is not ready for a screen reader, or is slow and unasked for.

        One that replaces a missing voice is waited for, since Home Assistant caches the answer.
        """
        voice = self._selected.voice
        if self._interactive:
            self._fall_back_unless_prompt()
        elif (
            self._selected.by_language
            and not (self._delivery.voice and self._selected.warning)
            and not manifest(voice.model.engine).chosen_if_slow
            and not (await self._traits()).keeps_up()
        ):
            _log.warning("%s cannot keep up here. Name it, to hear it all the same.", voice.name)
            self._fall_back()

    def _fall_back_unless_prompt(self) -> None:
        """Fall back if the voice could not speak right now. It is then at least on its way."""
        if self._can_fall_back:
            self._pool.load(espeak_voice(None))
            worker = self._pool.load(self._selected.voice, self._selected.alias)
            is_quick = worker and worker.ready.traits.keeps_up()
            if not (worker and is_quick and worker.unanswered_seconds < _SLUGGISH_SECONDS):
                self._fall_back()

    async def _switch_to(self, speaker: Speaker) -> None:
        """Change to the voice or language that markup asks for, or back to the request's."""
        self._speaker, self._selected = speaker, self._usual
        if self._selector and speaker != Speaker():
            usual = self._usual.alias or self._usual.voice.name
            name = speaker.voice if speaker.voice and self._language_of(speaker.voice) else usual
            wish = replace(self._delivery, voice=name, speaker=None, strict=False)
            found = self._selector.select(
                replace(wish, language=speaker.language, language_first=True)
            )
            if (found.alias, found.voice.name) != (self._usual.alias, self._usual.voice.name):
                self._selected = replace(found, prosody=self._prosody_for(found, self._selector))
        await self._fall_back_unless_fit()

    def _prosody_for(self, other: SelectedVoice, selector: VoiceSelector) -> Prosody:
        """Return the prosody of a voice that markup switches to.

        A named voice's rate and volume suit a room or a listener, so they hold for the whole
        request. Where it sets none, another named voice keeps its own.
        """
        named = selector.find_intact(self._usual.alias) if self._usual.alias else None
        if not named:
            return other.prosody
        held, own = self._usual.prosody, other.prosody
        return Prosody(
            own.rate if other.alias and named.prosody.rate == 1 else held.rate,
            own.pitch,
            own.volume if other.alias and named.prosody.volume == 1 else held.volume,
        )

    def _language_of(self, voice: str) -> str | None:
        found = self._selector.find_intact(voice) if self._selector else None
        return found.voice.language if found else None

    def _text_language(self) -> str:
        """Return the language that the request names, or else the voice's.

        A screen reader always names one, if only its locale's, so there the voice decides.
        """
        named, own = canonical_tag(self._delivery.language or ""), self._selected.voice.language
        return own if not named or self._interactive or named == base_language(own) else named

    async def _traits(self) -> Traits:
        return (await self._pool.worker(self._selected.voice, self._selected.alias)).ready.traits

    async def _sounds(self) -> _Sounds:
        gaps, padded = self._options.gaps, not (self._interactive or self._delivery.raw)
        traits = await self._traits()
        if traits.by_sentence or not traits.keeps_up():
            self.lead_seconds = _WHOLE_SENTENCE_SECONDS  # the next is made while this one plays
        language = self._text_language()
        passages = passages_of(
            self._request,
            language,
            traits.max_chars,
            self._options,
            self._language_of,
            self._chimes,
        )
        lead_in = gaps.lead_in if self._usual.lead_in is None else self._usual.lead_in
        tail = gaps.tail if self._usual.tail is None else self._usual.tail
        for quiet in self._silence(lead_in * padded):
            yield quiet
        owes_gap = False
        async for passage in passages:
            if isinstance(passage, Sentence) and passage.speaker != self._speaker:
                await self._switch_to(passage.speaker)
            prosody = self._selected.prosody
            if isinstance(passage, Mark):
                yield passage
            elif isinstance(passage, Pause):
                owes_gap = False
                for quiet in self._silence(passage.seconds / within_limits(prosody).rate):
                    yield quiet
            elif isinstance(passage, Chime):
                for quiet in self._silence(owes_gap * gaps.clause):
                    yield quiet
                owes_gap = True
                volume = within_limits(prosody).volume
                for samples in await self._chimes.samples(passage.name, self.sample_rate, volume):
                    yield samples
            else:
                rate = within_limits(prosody * passage.prosody).rate
                for quiet in self._silence(owes_gap * gaps.at(passage.boundary) / rate):
                    yield quiet
                owes_gap = True
                async with contextlib.aclosing(self._say_or_fall_back(passage, rate)) as sounds:
                    async for sound in sounds:
                        yield sound
        for quiet in self._silence(tail * padded):
            yield quiet

    async def _say_or_fall_back(self, sentence: Sentence, rate: float) -> _Sounds:
        while True:
            try:
                async with asyncio.timeout(self._patience()):
                    if self._can_fall_back and not (await self._traits()).keeps_up(rate):
                        self._fall_back()
                async with contextlib.aclosing(self._say_prebuffered(sentence, rate)) as sounds:
                    while (sound := await _next(sounds, self._patience())) is not None:
                        if isinstance(sound, Mark):  # a second try must not repeat it
                            sentence = replace(sentence, anchors=sentence.anchors[1:])
                        yield sound
                return
            except (UtterdError, TimeoutError) as error:
                if not self._can_fall_back:
                    raise
                reason = str(error) or "It took too long."
                _log.warning("eSpeak takes over from %s. %s", self._selected.voice.name, reason)
                self._fall_back()

    def _patience(self) -> float | None:
        """Return how long to wait for a sound, counted from when the listener has none left."""
        in_hand = self.clock.seconds_in_hand(time.monotonic())
        return in_hand + _PATIENCE_SECONDS if self._can_fall_back else None

    async def _say_prebuffered(self, sentence: Sentence, rate: float) -> _Sounds:
        """Hold back the start of a slow model's sentence, which would otherwise stutter."""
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
        selected, delivery = self._selected, self._delivery
        if delivery.temperature is None and selected.temperature is not None:
            delivery = replace(delivery, temperature=selected.temperature)
        voice_rate, language = selected.voice.model.info.sample_rate, selected.voice.language
        traits = await self._traits()
        if sentence.written and not traits.takes_ipa:
            sentence = sentence.as_written()
            if not any(map(str.isalnum, sentence.text)):
                for anchor in sentence.anchors:
                    yield anchor.mark
                return
        phrasing = phrase(sentence, selected.prosody, delivery, language, traits)
        if sentence.written:
            phrasing = replace(phrasing, utterance=replace(phrasing.utterance, phonetic=True))
        if delivery.raw:
            stage = converting(voice_rate, self.sample_rate)
        else:
            gain = gain_to_target(await self._synthesizer.level_db(selected, self.clock.priority))
            stage = finishing(voice_rate, self.sample_rate, gain, phrasing)
        renderer = SentenceRenderer(sentence, voice_rate, phrasing.utterance.speed, stage)
        pieces = self._synthesizer.pieces(selected, phrasing.utterance, self.clock)
        async with contextlib.aclosing(pieces):
            async for piece in pieces:
                for sound in renderer.push(piece):
                    yield sound
        for sound in renderer.flush():
            yield sound

    def _silence(self, seconds: float) -> Iterator[Samples]:
        """Yield a second at a time, so that a long pause takes no more memory than a short one."""
        total = round(seconds * self.sample_rate)
        for start in range(0, total, self.sample_rate):
            yield silence(min(self.sample_rate, total - start))


async def _next(sounds: _Sounds, patience: float | None) -> Samples | Mark | None:
    async with asyncio.timeout(patience):  # wait_for would start a task, and so lose our turn
        return await anext(sounds, None)
