"""Changes the audio in a stream of events, where a front end needs more than `Delivery` offers."""

from collections.abc import AsyncGenerator, AsyncIterable, Callable
from dataclasses import replace

from utterd.audio.resample import Resampler
from utterd.audio.samples import Stage, from_pcm, to_pcm
from utterd.audio.stretch import Stretcher
from utterd.speech.request import Audio, SpeechEvent, Started, Word


def resampled(
    events: AsyncIterable[SpeechEvent], choose_rate: Callable[[int], int]
) -> AsyncGenerator[SpeechEvent, None]:
    """Convert speech to another sample rate, which `choose_rate` picks given the present one."""

    def start(started: Started) -> tuple[Started, Stage | None]:
        old, new = started.sample_rate, choose_rate(started.sample_rate)
        return replace(started, sample_rate=new), Resampler(old, new) if new != old else None

    return _processed(events, start)


def slowed(events: AsyncIterable[SpeechEvent], speed: float) -> AsyncGenerator[SpeechEvent, None]:
    """Multiply the speed of speech by a factor below 1, and keep its pitch."""
    return _processed(
        events, lambda started: (started, Stretcher(started.sample_rate, speed)), speed
    )


async def _processed(
    events: AsyncIterable[SpeechEvent],
    start: Callable[[Started], tuple[Started, Stage | None]],
    speed: float = 1.0,
) -> AsyncGenerator[SpeechEvent, None]:
    """Run the audio through the stage that `start` makes, once the sample rate is known.

    `speed` is the factor by which the stage hastens speech, which it must do evenly.
    """
    stage = None
    async for event in events:
        if isinstance(event, Started):
            event, stage = start(event)
        elif isinstance(event, Word):
            event = replace(event, start=event.start / speed, end=event.end / speed)
        if not stage or not isinstance(event, Audio):
            yield event
        elif pcm := to_pcm(stage.push(from_pcm(event.pcm))):
            yield Audio(pcm)
    if stage and (pcm := to_pcm(stage.flush())):
        yield Audio(pcm)
