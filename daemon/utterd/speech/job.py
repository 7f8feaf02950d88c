"""Speaks one request: its sentences, pauses, chimes and marks, in order."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncGenerator, Iterator

from utterd.audio.loudness import gain_to_target
from utterd.audio.samples import Samples, silence, to_pcm
from utterd.errors import UtterdError
from utterd.speech.chimes import ChimeCache, RequestChimes
from utterd.speech.deadline import SoundDeadline
from utterd.speech.options import SpeechOptions
from utterd.speech.phrasing import phrase, within_limits
from utterd.speech.progress import SentenceProgress
from utterd.speech.render import SentenceRenderer, converting, finishing
from utterd.speech.request import Audio, Priority, Request, SpeechEvent, Started, Word
from utterd.speech.sentences import passages_of
from utterd.speech.synthesizer import Synthesizer
from utterd.speech.timing import TimedWord, WordTimer
from utterd.speech.voice_choice import VoiceChoice
from utterd.speech.words import WordJoiner
from utterd.speech.workers.scheduler import PlaybackClock
from utterd.speech.workers.worker import Worker
from utterd.tasks import TimeSlice
from utterd.text.items import Chime, Mark, Pause, Sentence

_log = logging.getLogger(__name__)
_BLANK_SECONDS = 0.05  # players reject a file with no samples
_LEAD_SECONDS = 3
_WHOLE_SENTENCE_SECONDS = 25

_Sound = Samples | Mark | TimedWord | Word
_Sounds = AsyncGenerator[_Sound, None]


class SpeechJob:
    """Turns a request into events. `choice` says which voice speaks each sentence."""

    def __init__(
        self,
        request: Request,
        choice: VoiceChoice,
        synthesizer: Synthesizer,
        options: SpeechOptions,
        chimes: ChimeCache,
    ) -> None:
        self.sample_rate = request.delivery.sample_rate or choice.usual.voice.model.info.sample_rate
        self.clock = PlaybackClock(request.delivery.priority, time.monotonic())
        self.lead_seconds = _LEAD_SECONDS
        """How far the work should run ahead of its reader."""
        self._request, self._delivery = request, request.delivery
        self._choice, self._synthesizer, self._options = choice, synthesizer, options
        self._chimes = RequestChimes(options.chimes, chimes)
        self._time_slice = TimeSlice()
        self._words = WordJoiner(self.sample_rate)
        self._samples_sent = 0

    async def events(self) -> AsyncGenerator[SpeechEvent, None]:
        if self._choice.can_fall_back:
            self._synthesizer.prerender(self._choice.current)
        await self._choice.fall_back_unless_fit()
        yield Started(self.sample_rate, self._choice.current.voice.name)
        async with contextlib.aclosing(self._sounds()) as sounds:
            async for sound in sounds:
                if isinstance(sound, Mark | Word):
                    yield sound
                elif isinstance(sound, TimedWord):
                    for word in self._words.add(sound):
                        yield word
                elif len(sound):
                    self._samples_sent += len(sound)
                    self.clock.hear(len(sound) / self.sample_rate, time.monotonic())
                    yield Audio(to_pcm(sound))
                await self._time_slice.check()
        if self.clock.runs_dry is None:
            yield Audio(to_pcm(silence(round(_BLANK_SECONDS * self.sample_rate))))

    async def _sounds(self) -> _Sounds:
        choice, gaps = self._choice, self._options.gaps
        traits = (await choice.worker()).ready.traits
        if traits.by_sentence or not traits.keeps_up():
            self.lead_seconds = _WHOLE_SENTENCE_SECONDS  # the next is made while this one plays
        passages = passages_of(self._request, choice, traits.max_chars, self._options, self._chimes)
        padded = not (self._delivery.priority is Priority.INTERACTIVE or self._delivery.raw)
        lead_in = gaps.lead_in if choice.usual.lead_in is None else choice.usual.lead_in
        tail = gaps.tail if choice.usual.tail is None else choice.usual.tail
        for quiet in self._silence(lead_in * padded):
            yield quiet
        owes_gap = False
        async for passage in passages:
            for word in self._words.before(passage):
                yield word
            if isinstance(passage, Sentence):
                await choice.switch_to(passage.speaker)
            prosody = choice.current.prosody
            if isinstance(passage, Mark):
                yield passage
            elif isinstance(passage, Pause):
                owes_gap = False
                rate = 1 if passage.is_exact else within_limits(prosody).rate
                for quiet in self._silence(passage.seconds / rate):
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
        for word in self._words.finish():
            yield word
        for quiet in self._silence(tail * padded):
            yield quiet

    async def _say_or_fall_back(self, sentence: Sentence, rate: float) -> _Sounds:
        choice = self._choice
        if choice.can_fall_back:
            progress = SentenceProgress(sentence)
            try:
                in_hand = self.clock.seconds_in_hand(time.monotonic())
                async with asyncio.timeout(in_hand + self._options.deadline_seconds):
                    worker = await choice.worker()
                if worker.ready.traits.keeps_up(rate):
                    async with contextlib.aclosing(self._in_time(progress, worker, rate)) as sounds:
                        async for sound in sounds:
                            yield sound
                    return
            except (UtterdError, TimeoutError) as error:
                reason = str(error) or "It took too long."
                _log.warning("eSpeak takes over from %s. %s", choice.current.voice.name, reason)
            choice.fall_back()
            sentence = progress.rest()
        worker = await choice.worker()
        sounds = self._without_stutter(SentenceProgress(sentence), worker, rate)
        async with contextlib.aclosing(sounds):
            async for sound in sounds:
                yield sound

    async def _in_time(self, progress: SentenceProgress, worker: Worker, rate: float) -> _Sounds:
        """Yield a sentence's sounds, or raise TimeoutError if the listener waits too long."""
        deadline = SoundDeadline(self._choice.allowance(worker), self.clock, time.monotonic())
        async with contextlib.aclosing(self._without_stutter(progress, worker, rate)) as sounds:
            while True:
                try:  # wait_for would start a task, and so lose our turn
                    async with asyncio.timeout(deadline.due - time.monotonic()):
                        sound = await anext(sounds, None)
                except TimeoutError:
                    self._choice.note_miss(worker)
                    raise
                if sound is None:
                    return
                if not isinstance(sound, TimedWord | Word):
                    progress.note_sent(sound)
                offered = time.monotonic()
                yield sound
                deadline.note_sent(_length(sound) / self.sample_rate, offered, time.monotonic())

    def _without_stutter(self, progress: SentenceProgress, worker: Worker, rate: float) -> _Sounds:
        head_start = worker.ready.traits.head_start(rate) * self.sample_rate
        return _prebuffered(self._say(progress, worker), head_start)

    async def _say(self, progress: SentenceProgress, worker: Worker) -> _Sounds:
        sentence, selected, traits = progress.sentence, self._choice.current, worker.ready.traits
        voice_rate = selected.voice.model.info.sample_rate
        if any(word.sound for word in sentence.words) and not traits.takes_ipa:
            sentence = sentence.as_written()
            if not any(map(str.isalnum, sentence.text)):
                for anchor in sentence.anchors:
                    yield anchor.mark
                return
        urgency = self._synthesizer.urgency(selected, self.clock)
        phrasing = phrase(sentence, selected, self._delivery, traits, urgency)
        if self._delivery.raw:
            gain, stage = 1.0, converting(voice_rate, self.sample_rate)
        else:
            gain = gain_to_target(await self._synthesizer.level_db(selected, self.clock.priority))
            stage = finishing(voice_rate, self.sample_rate, gain, phrasing)
        timer = None
        if self._delivery.word_times:
            timer = WordTimer(sentence, voice_rate, gain, stage.locate, self._samples_sent)
        renderer = SentenceRenderer(sentence, voice_rate, phrasing.utterance.speed, stage, timer)
        progress.spoken, progress.locate = sentence.words, stage.locate
        pieces = self._synthesizer.pieces(selected, phrasing.utterance, self.clock, worker)
        async with contextlib.aclosing(pieces):
            async for piece in pieces:
                progress.note_computed(piece)
                for sound in renderer.push(piece):
                    yield sound
        for sound in renderer.flush():
            yield sound

    def _silence(self, seconds: float) -> Iterator[Samples]:
        """Yield a second at a time, so that a long pause takes no more memory than a short one."""
        total = round(seconds * self.sample_rate)
        for start in range(0, total, self.sample_rate):
            yield silence(min(self.sample_rate, total - start))


async def _prebuffered(sounds: _Sounds, samples_owed: float) -> _Sounds:
    """Hold back the first samples of a slow model's sentence, which would otherwise stutter."""
    held = []
    async with contextlib.aclosing(sounds):
        while samples_owed > 0 and (sound := await anext(sounds, None)) is not None:
            held.append(sound)
            samples_owed -= _length(sound)
        for sound in held:
            yield sound
        async for sound in sounds:
            yield sound


def _length(sound: _Sound) -> int:
    return 0 if isinstance(sound, Mark | TimedWord | Word) else len(sound)
