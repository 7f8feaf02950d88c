"""The pipeline, and the way of a request through it.

1. `selection` chooses from the voices in `voice_index`, and `Started` announces the sample rate.
2. `sentences` turns the text stream into sentences as the text arrives.
3. `phrasing` makes an utterance of each, and the `synthesizer` gets its chunks: from the cache,
   or from one of the `workers`, taking turns with other requests.
4. `render` trims, stretches and levels them, and puts in the marks. `timing` and `words` say
   when each word is heard.
5. `read_ahead` hands them to the front end.

A `job` ties steps 2 to 4 together, and `voice_choice` tells it when to change voice. All of it runs
on the event loop, and each step pulls from the one before. So a reader that stalls, or a text that
pauses, holds no worker, and closing the events cancels everything.
"""

import asyncio
import contextlib
import logging
import re
import statistics
import time
from collections import deque
from collections.abc import AsyncGenerator, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from utterd import paths
from utterd.engines import manifest
from utterd.engines.protocol import Utterance
from utterd.errors import UnknownVoice, UtterdError
from utterd.limited_log import LimitedLog
from utterd.speech.chimes import ChimeCache
from utterd.speech.job import SpeechJob
from utterd.speech.options import SpeechOptions
from utterd.speech.outcomes import Outcomes
from utterd.speech.read_ahead import read_ahead
from utterd.speech.request import PCM_WIDTH, Audio, Delivery, Priority, Request, SpeechEvent
from utterd.speech.selection import SelectedVoice, VoiceSelector
from utterd.speech.sentences import compile_rules, load_detector
from utterd.speech.synthesizer import Synthesizer
from utterd.speech.voice_choice import VoiceChoice
from utterd.speech.voice_index import VoiceIndex, VoiceList
from utterd.speech.workers.pool import WorkerPool
from utterd.text.items import Sentence
from utterd.text.pronounce.sentence import sounds_of
from utterd.text.verbosity import Verbosity
from utterd.voices.builtin import espeak_voice
from utterd.voices.store import InstalledVoice, Store

_log = logging.getLogger(__name__)
_REMEMBERED_REQUESTS = 50
_LIKE_A_NAME = re.compile(r"[\w.+()-]{0,80}")
_EVENT_BYTES = 256  # what a mark or a tiny chunk really takes while it waits for its reader


@dataclass(frozen=True)
class Status:
    models: list[str]
    requests: int
    rehearsing: bool
    """Whether letters and keys are being prerendered."""
    first_audio_ms: float | None
    """The median over recent requests."""
    missed_chimes: int = 0
    """How many `<audio>` tags have named a chime that is unknown, gone or damaged."""


class Pipeline:
    """Speaks requests with the voices of a store, by default the user's own.

    Use it as an asynchronous context manager, which stops its worker processes at the end.
    """

    def __init__(self, store: Store | None = None, options: SpeechOptions | None = None) -> None:
        self._index = VoiceIndex(store or Store(paths.data_folder()))
        self.options = options or SpeechOptions()
        self.pool = WorkerPool(self.options.workers)
        self.outcomes = Outcomes()
        self.observers = self.outcomes.observers
        """Each is called at the end of every request."""
        self._synthesizer = Synthesizer(self.pool)
        self._chimes = ChimeCache()
        self._selecting: tuple[VoiceList, VoiceSelector] | None = None
        self._default_languages: dict[str, str] = {}
        self._has_voices = asyncio.Event()
        self._has_voices.set()
        self._last_warning, self._warnings = "", LimitedLog(_log)
        self._open_requests = 0
        self._first_audio_seconds: deque[float] = deque(maxlen=_REMEMBERED_REQUESTS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        self._chimes.close()
        await self._synthesizer.close()

    def configure(self, options: SpeechOptions) -> None:
        """Apply options to later requests. The workers' options stay as they were at the start."""
        self.options, self._selecting = options, None

    @contextlib.contextmanager
    def installing(self) -> Iterator[None]:
        """Have background requests wait while their voices are being fetched."""
        self._has_voices.clear()
        try:
            yield
        finally:
            self._has_voices.set()

    async def list_voices(self) -> list[InstalledVoice]:
        """Return the voices to offer, the default first."""
        return self._selector_for(await self._index.fetch(thoroughly=True)).voices()

    async def select(self, delivery: Delivery) -> SelectedVoice:
        """Return the voice that would speak, or raise what `speak` would about the choice."""
        return (await self._ready_selector(delivery)).select(delivery)

    async def _ready_selector(self, delivery: Delivery) -> VoiceSelector:
        if delivery.priority is not Priority.INTERACTIVE:
            await self._has_voices.wait()
        return self._selector_for(await self._index.fetch())

    async def transcribe(self, sentence: Sentence, selected: SelectedVoice) -> list[str]:
        """Return each word's IPA. eSpeak NG makes it, so that no heavy model has to be loaded."""
        language, trained_on = sentence.speaker.language or selected.voice.language, None
        if not (sentence.speaker.language or manifest(selected.voice.model.engine).heavy):
            own = await self.pool.worker(selected.voice, selected.alias)
            trained_on = own.ready.traits.phoneme_language
        voice = espeak_voice(trained_on or language)
        sounds = sounds_of(sentence, language, trained_on)
        worker = await self.pool.worker(voice, None)
        pieces = await worker.transcribe(voice, Utterance(sentence.text, timed=True, sounds=sounds))
        return pieces[1::2]

    def status(self) -> Status:
        recent = self._first_audio_seconds
        return Status(
            self.pool.descriptions(),
            self._open_requests,
            self._synthesizer.is_prerendering,
            round(1000 * statistics.median(recent), 1) if recent else None,
            self._chimes.missed,
        )

    async def warm(self, name: str) -> None:
        """Load a voice and run it once, so that its first request is as quick as any other."""
        selector = self._selector_for(await self._index.fetch())
        if not (selected := selector.find(name)):
            raise UnknownVoice(f"{name} is not installed. Run: utterd voices install {name}")
        await asyncio.gather(
            self._synthesizer.warm(selected),
            compile_rules(selected.voice.language, Verbosity(literal=self.options.literal)),
            load_detector(selected.voice.language, selector.languages_for(Delivery())),
        )

    async def is_alive(self, within_seconds: float) -> bool:
        """Say whether the default voice has lately made sound, and if not, have it make some."""
        try:
            selected = await self.select(Delivery())
            worker = await self.pool.worker(selected.voice, selected.alias)
            if time.monotonic() - worker.last_sound > within_seconds:
                text = selected.voice.test_sentence[:12]
                pieces = self._synthesizer.try_out(selected, text, Priority.BACKGROUND)
                async with contextlib.aclosing(pieces):
                    await anext(pieces, None)
        except UtterdError as error:
            _log.warning("The default voice does not speak. %s", error)
            return False
        return True

    async def unload_idle(self, seconds: float, kept: Iterable[str]) -> None:
        """Unload the models that have been idle for this long, except those of the `kept` voices.

        One whose voices were removed or updated goes as soon as it is idle.
        """
        voices = await self._index.fetch()
        await self.pool.unload_idle(0, {voice.record.model for voice in voices.voices()})
        await self.pool.unload_idle(seconds, _models_of(self._selector_for(voices), kept))

    async def speak(self, request: Request) -> AsyncGenerator[SpeechEvent, None]:
        """Yield `Started`, then audio, marks and words. Close the generator to cancel."""
        with self.outcomes.observed(request) as outcome:
            selector = await self._ready_selector(request.delivery)
            selected = selector.select(request.delivery)
            if selected.warning and selected.warning != self._last_warning:  # not per keystroke
                self._last_warning = selected.warning
                self._warnings.warn(_loggable_warning(selected, request.delivery))
            choice = VoiceChoice(
                request.delivery, selected, selector, self._synthesizer, self.options
            )
            job = SpeechJob(request, choice, self._synthesizer, self.options, self._chimes)
            rate = job.sample_rate * PCM_WIDTH
            ahead = read_ahead(job.events(), _size, lambda: job.lead_seconds * rate)
            self._open_requests += 1
            try:
                async with contextlib.aclosing(ahead) as events:
                    async for event in events:
                        yield event
            finally:
                self._open_requests -= 1
                spoke = selected if choice.fell_back else choice.current
                outcome.voice, outcome.named_voice = spoke.voice.name, spoke.alias
                is_replaced = choice.fell_back or bool(selected.warning)
                outcome.fell_back = is_replaced and request.text.chars > 0
                if job.clock.first_heard and request.text.first_put:
                    began = max(job.clock.arrived, request.text.first_put)
                    outcome.first_audio_seconds = max(0.0, job.clock.first_heard - began)
                    self._first_audio_seconds.append(outcome.first_audio_seconds)

    def _selector_for(self, voices: VoiceList) -> VoiceSelector:
        """Return a selector over this list, and take note of what the list says of the default."""
        if not self._selecting or self._selecting[0] is not voices:
            name = self.options.default_voice
            selector = VoiceSelector(voices, self.options, self._default_languages.get(name))
            if default := selector.find_intact(name):
                self._default_languages[name] = default.voice.language
            self.pool.kept_models = _models_of(selector, [name, *self.options.preload])
            self._selecting = voices, selector
        return self._selecting[1]


def _loggable_warning(selected: SelectedVoice, delivery: Delivery) -> str:
    """A warning quotes the name that was asked for, and a client may have put its text there."""
    if all(_LIKE_A_NAME.fullmatch(name or "") for name in (delivery.voice, delivery.speaker)):
        return selected.warning
    return f"A request's voice or speaker is not a name; using {selected.voice.name}."


def _models_of(selector: VoiceSelector, names: Iterable[str]) -> set[str]:
    return {found.voice.record.model for name in names if (found := selector.find_intact(name))}


def _size(event: SpeechEvent) -> int:
    return max(len(event.pcm) if isinstance(event, Audio) else 0, _EVENT_BYTES)
