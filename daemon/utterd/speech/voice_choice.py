"""Decides which voice speaks each part of a request: the selected one, another, or eSpeak."""

import logging
import time
from dataclasses import replace

from utterd.engines import FALLBACK, manifest
from utterd.speech.options import LONGEST_DEADLINE_SECONDS, SpeechOptions
from utterd.speech.request import Delivery, Priority
from utterd.speech.selection import SelectedVoice, VoiceSelector
from utterd.speech.synthesizer import Synthesizer
from utterd.speech.workers.worker import Worker
from utterd.text.items import Prosody, Speaker
from utterd.text.tags import base_language, canonical_tag
from utterd.voices.builtin import espeak_voice

_log = logging.getLogger(__name__)


class VoiceChoice:
    """The voice of one request, as it changes while the request is spoken.

    An interactive request falls back to eSpeak, from the word that its voice cannot give in
    time. Others wait for their voice, and fail with it: Home Assistant would cache the fallback.
    """

    def __init__(
        self,
        delivery: Delivery,
        usual: SelectedVoice,
        selector: VoiceSelector,
        synthesizer: Synthesizer,
        options: SpeechOptions,
    ) -> None:
        self.usual = usual
        """The voice that was selected for the request."""
        self.current = usual
        self.fell_back = False
        self._delivery, self._selector, self._pool = delivery, selector, synthesizer.pool
        self._trials, self._deadline_seconds = synthesizer.trials, options.deadline_seconds
        self.languages = selector.languages_for(delivery)
        self._speaker = Speaker()
        self._interactive = delivery.priority is Priority.INTERACTIVE

    @property
    def can_fall_back(self) -> bool:
        return self._interactive and self.current.voice.model.engine != FALLBACK

    def fall_back(self) -> None:
        self.fell_back = True
        fallback = espeak_voice(self.current.voice.language)
        self.current = SelectedVoice(fallback, prosody=self.current.prosody)

    def allowance(self, worker: Worker) -> float:
        """Return how many seconds of silence the current voice may cause before it falls back."""
        if self._delivery.queued or not self._pool.load(espeak_voice(None)):
            return LONGEST_DEADLINE_SECONDS  # nobody is waiting yet, or eSpeak would be no quicker
        return worker.timeliness.allowance

    def note_miss(self, worker: Worker) -> None:
        """Note that the current voice overran its allowance."""
        was_suspended = worker.timeliness.is_suspended
        worker.timeliness.note_miss(time.monotonic())
        if worker.timeliness.is_suspended and not was_suspended:
            name = self.current.voice.name
            _log.warning("%s was late again. Screen readers get eSpeak until it is quick.", name)
            self._trials.review(self.current, worker)

    async def worker(self) -> Worker:
        """Wait until the current voice's model is loaded."""
        return await self._pool.worker(self.current.voice, self.current.alias)

    async def fall_back_unless_fit(self) -> None:
        """Leave a voice that is not ready for a screen reader, or is slow and was not asked for.

        One that replaces a missing voice is waited for, since Home Assistant caches the answer.
        """
        voice = self.current.voice
        if self._interactive:
            self._fall_back_unless_ready()
        elif (
            self.current.by_language
            and not (self._delivery.voice and self.current.warning)
            and not manifest(voice.model.engine).chosen_if_slow
            and not (await self.worker()).ready.traits.keeps_up()
        ):
            _log.warning("%s cannot keep up here. Name it, to hear it all the same.", voice.name)
            self.fall_back()

    async def switch_to(self, speaker: Speaker) -> None:
        """Change to the voice or language that a sentence asks for, or back to the request's."""
        if speaker == self._speaker:
            return
        self._speaker, self.current = speaker, self.usual
        if speaker != Speaker():
            usual = self.usual.alias or self.usual.voice.name
            name = speaker.voice if speaker.voice and self.language_of(speaker.voice) else usual
            wish = replace(self._delivery, voice=name, speaker=None, strict=False)
            if speaker.language:
                wish = replace(wish, pronounced_as=None)
            found = self._selector.select(
                replace(wish, language=speaker.language, language_first=True)
            )
            if (found.alias, found.voice.name) != (self.usual.alias, self.usual.voice.name):
                self.current = replace(found, prosody=self._prosody_for(found))
        await self.fall_back_unless_fit()

    def language_of(self, voice: str) -> str | None:
        """Return the language that the voice with this name reads in, if there is one."""
        found = self._selector.find_intact(voice)
        return (self._delivery.pronounced_as or found.voice.language) if found else None

    def text_language(self) -> str:
        """Return the language that the request names, or else the voice's.

        A screen reader always names one, if only its locale's, so there the voice decides.
        """
        named, own = canonical_tag(self._delivery.language or ""), self.current.voice.language
        return own if not named or self._interactive or named == base_language(own) else named

    def _fall_back_unless_ready(self) -> None:
        """Fall back if the voice could not speak right now. It is loaded for the next request."""
        if self.can_fall_back:
            self._pool.load(espeak_voice(None))
            worker = self._pool.load(self.current.voice, self.current.alias)
            if not (worker and worker.ready.traits.keeps_up()):
                self.fall_back()
                return
            worker.timeliness.note_request(self._deadline_seconds, time.monotonic())
            self._trials.keep_going(self.current, worker)
            if not worker.timeliness.is_worth_waiting_for(worker.unanswered_seconds):
                self.fall_back()

    def _prosody_for(self, other: SelectedVoice) -> Prosody:
        """Return the prosody of a voice that the request switches to.

        A named voice's rate and volume suit a room or a listener, so they hold for the whole
        request. Where it sets none, another named voice keeps its own.
        """
        named = self._selector.find_intact(self.usual.alias) if self.usual.alias else None
        if not named:
            return other.prosody
        held, own = self.usual.prosody, other.prosody
        return Prosody(
            own.rate if other.alias and named.prosody.rate == 1 else held.rate,
            own.pitch,
            own.volume if other.alias and named.prosody.volume == 1 else held.volume,
        )
