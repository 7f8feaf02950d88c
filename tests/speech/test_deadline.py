"""eSpeak takes over from a late voice. A busy machine only makes the voice later."""

import asyncio

import pytest

from tests.support.speech import hear, speak
from utterd.speech.options import DEADLINE_SECONDS, SpeechOptions
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Delivery, Priority
from utterd.speech.synthesizer import Synthesizer
from utterd.speech.workers import timeliness
from utterd.text.items import Mark

NOW = Priority.INTERACTIVE


@pytest.fixture
def longest_deadline():
    """These tests have the real one."""


@pytest.fixture
def said_by_espeak(monkeypatch):
    texts, pieces = [], Synthesizer.pieces

    def noting(self, selected, utterance, *rest):
        if selected.voice.name.startswith("espeak"):
            texts.append(utterance.text)
        return pieces(self, selected, utterance, *rest)

    monkeypatch.setattr(Synthesizer, "pieces", noting)
    return texts


@pytest.fixture
async def start(home, monkeypatch):
    """Return a function that gives a pipeline whose voice has had its trials."""
    monkeypatch.setattr(Synthesizer, "prerender", lambda *_: None)
    monkeypatch.setattr(timeliness, "_TRIAL_SECONDS", 0.02)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:

        async def started(**settings):
            home.add_hum(**settings)
            for name in ("hum", "espeak"):
                await pipeline.warm(name)
            await hear(speak(pipeline, "", priority=NOW))
            worker = await pipeline.pool.worker((await pipeline.select(Delivery())).voice)
            await until(lambda: worker.timeliness.allowance == DEADLINE_SECONDS)
            return pipeline, worker

        yield started


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def voice_for(pipeline, text):
    events = speak(pipeline, text, priority=NOW)
    started = await anext(events)
    assert (await hear(events)).any()
    return started.voice


@pytest.mark.parametrize(
    ("delivery", "expected"),
    [({"priority": NOW}, ["Crawl on."]), ({}, []), ({"priority": NOW, "queued": True}, [])],
)
async def test_only_a_waiting_screen_reader_has_a_deadline(
    start, said_by_espeak, delivery, expected
):
    pipeline, _ = await start()
    said_by_espeak.clear()
    assert (await hear(speak(pipeline, "Crawl on.", **delivery))).any()
    assert said_by_espeak == expected


@pytest.mark.parametrize(
    ("timing", "rest"),
    [("starts", "four hang six seven."), ("none", "One two three four hang six seven.")],
)
async def test_espeak_goes_on_from_the_word_before_a_stall(start, said_by_espeak, timing, rest):
    pipeline, worker = await start(timing=timing)
    worker.timeliness = timeliness.Timeliness()  # so that nothing but the stall can be late
    pipeline.configure(SpeechOptions("hum", deadline_seconds=2))
    said_by_espeak.clear()
    items = ["One ", Mark("a"), "two three ", Mark("b"), "four hang ", Mark("c"), "six seven. Go."]
    events = [event async for event in speak(pipeline, *items, priority=NOW)]
    assert said_by_espeak == [rest, "Go."]
    assert [event.name for event in events if isinstance(event, Mark)] == ["a", "b", "c"]


async def test_a_voice_that_is_late_twice_is_left_until_it_is_quick(start, home, monkeypatch):
    pipeline, worker = await start()
    monkeypatch.setattr(timeliness, "_SHORTEST_SUSPENSION", 0)
    with monkeypatch.context() as busy:
        busy.setattr(timeliness, "_GOOD_SHARE", 0)
        for text in ("Crawl once.", "Crawl twice."):
            await until(lambda: not worker.is_busy)
            assert await voice_for(pipeline, text) == "hum"
        home.forget()
        await until(lambda: len(home.hummed()) > 4)
        assert await voice_for(pipeline, "Quick now.") == "espeak-en-US"
        await hear(speak(pipeline, "For the kitchen."))
        assert "For the kitchen." in home.hummed()
    await until(lambda: not (worker.timeliness.is_suspended or worker.is_busy))
    assert await voice_for(pipeline, "Back again.") == "hum"
