"""Short ways to use a pipeline."""

import numpy as np

from tests.support.hum import RATE
from utterd.audio.samples import from_pcm
from utterd.speech.request import Audio, Delivery, Request, TextStream


def speak(pipeline, *items, **delivery):
    return pipeline.speak(Request(TextStream.of(*items), Delivery(**delivery)))


async def hear(events):
    return from_pcm(b"".join([event.pcm async for event in events if isinstance(event, Audio)]))


async def first_audio(events):
    while not isinstance(await anext(events), Audio):
        pass


def gaps(samples):
    distances = np.diff(np.flatnonzero(np.abs(samples) > 0.01)) / RATE
    return list(distances[distances > 0.02])
