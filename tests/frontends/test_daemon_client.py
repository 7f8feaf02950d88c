"""A program gets the same from a daemon as from a pipeline of its own."""

import pytest

from tests.support.speech import speak
from utterd.frontends.wyoming.client import DaemonClient
from utterd.speech import Mark, Pause, Pipeline, SpeechOptions, UnknownVoice


async def test_the_same_events_and_errors(home):
    home.add_hum()
    items = [Mark("a"), "One ", Mark("é"), "two", Pause(1.5), "<b>three</b>.", Mark("")]

    async def events_of(source):
        events = speak(source, *items, sample_rate=8000, markup=False, word_times=True)
        return [event async for event in events]

    async with Pipeline(home.store, SpeechOptions("hum")) as own:
        expected = await events_of(own)
    assert [event.name for event in expected if isinstance(event, Mark)] == ["a", "é", ""]
    with home.daemon():
        assert await events_of(await DaemonClient.connect(home.socket)) == expected
        with pytest.raises(UnknownVoice):
            await anext(speak(await DaemonClient.connect(home.socket), voice="x", strict=True))
