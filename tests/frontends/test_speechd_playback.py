"""What the module sends of a message's audio."""

import asyncio
import re

import numpy as np
import pytest

from utterd.frontends.speechd import dialogue
from utterd.frontends.speechd.playback import Playback
from utterd.speech import Audio, Started

RATE = 16000


@pytest.mark.parametrize(("quiet", "dropped"), [(0, 0), (100, 100), (400, 128)])
async def test_only_the_short_lead_of_the_first_sound_is_dropped(quiet, dropped):
    pcm = np.array([20] * quiet + [1000] * 100, "<i2").tobytes()

    async def events():
        for event in Started(RATE, "hum"), Audio(pcm), Audio(pcm):
            yield event

    sent = asyncio.Queue()
    Playback(sent.put_nowait, events())
    samples = 0
    while (data := await sent.get()) != dialogue.END:
        samples += sum(map(int, re.findall(rb"num_samples=(\d+)", data)))
    assert samples == len(pcm) - dropped  # twice its samples, of two bytes each
