"""Rate, pitch, echo, verbosity and the fallback, at the pipeline's own interface."""

import asyncio
import signal
from dataclasses import replace

import numpy as np
import psutil
import pytest

from tests.support.hum import RATE
from tests.support.speech import gaps, hear, speak
from utterd.audio.samples import from_pcm
from utterd.engines.protocol import Timing
from utterd.speech.cache import PhraseCache, in_growing_slices
from utterd.speech.options import Gaps, NamedVoice, SpeechOptions, WorkerOptions
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Audio, Priority
from utterd.text.items import Mark, Prosody
from utterd.text.verbosity import CAPITAL, Verbosity

NOW = Priority.INTERACTIVE


@pytest.fixture
async def pipeline(home):
    home.add_hum()
    options = SpeechOptions("hum", workers=WorkerOptions(step_seconds=3))
    async with Pipeline(home.store, options) as pipeline:
        await pipeline.warm("hum")
        home.forget()
        yield pipeline


def hertz(samples):
    return np.abs(np.fft.rfft(samples, 4 * RATE)).argmax() / 4


async def voice_of(events):
    started = await anext(events)
    assert np.abs(await hear(events)).max() > 0.1
    return started.voice


@pytest.mark.parametrize("rate", [0.5, 2, 5])
async def test_gaps_shrink_with_the_rate(pipeline, rate):
    samples = await hear(speak(pipeline, "One. Two. Three.", prosody=Prosody(rate)))
    assert gaps(samples) == pytest.approx([0.28 / rate] * 2, rel=0.25)


@pytest.mark.parametrize("rate", [0.5, 1, 5])
async def test_every_word_once_at_any_rate(pipeline, home, rate):
    samples = await hear(speak(pipeline, "Room 4417, row 12, seat 12", prosody=Prosody(rate)))
    assert home.hummed() == ["Room four four one seven, row twelve, seat twelve."]
    assert len(samples) / RATE == pytest.approx(9 * 0.2 / rate, rel=0.04)


async def test_a_silent_lead_in_and_tail(pipeline):
    pipeline.configure(replace(pipeline.options, gaps=Gaps(lead_in=0.3, tail=0.5)))
    samples = await hear(speak(pipeline, "Okay."))
    loud = np.flatnonzero(samples) / RATE
    assert (loud[0], len(samples) / RATE - loud[-1]) == pytest.approx((0.3, 0.5), abs=0.04)


async def test_a_long_message_starts_before_the_rest_is_read(pipeline, home):
    events = speak(pipeline, "Here are five more words. " * 600)
    while not isinstance(await anext(events), Audio):
        pass
    assert len(home.hummed()) == 1
    await events.aclose()


async def test_a_letter_is_its_name_and_a_capital_can_be_higher(pipeline, home):
    small = await hear(speak(pipeline, "a"))
    capital = await hear(speak(pipeline, "A", prosody=Prosody(pitch=1.25)))
    assert (home.hummed(), home.hummed("clear")) == (["A.", "A."], [True, True])
    assert hertz(capital) / hertz(small) == pytest.approx(1.25, abs=0.03)


async def test_short_messages_have_trimmed_ends(pipeline):
    messages = [
        await hear(speak(pipeline, t, priority=NOW)) for t in ("Mute", "check box", "not checked")
    ]
    assert max(gaps(np.concatenate(messages)), default=0) < 0.04


async def test_echoes_are_ready_before_they_are_asked_for_and_phrases_are_kept(pipeline, home):
    await hear(speak(pipeline, "Save file", priority=NOW))
    while pipeline.status().rehearsing:
        await asyncio.sleep(0.02)
    home.forget()
    for text in ("q", "7", "left shift", "Check box", "Save file"):
        assert len(await hear(speak(pipeline, text, priority=NOW, prosody=Prosody(3, 1.2))))
    assert len(await hear(speak(pipeline, "(", verbosity=Verbosity(spell=True), priority=NOW)))
    assert home.hummed() == []


def test_a_cached_phrase_comes_back_whole_with_a_small_first_slice():
    samples = np.arange(RATE, dtype=np.float32)
    timing, *slices = in_growing_slices([Timing((0,)), samples[:9000], samples[9000:]])
    assert (timing, len(slices[0])) == (Timing((0,)), 1024)
    assert np.array_equal(np.concatenate(slices), samples)


def test_the_cache_is_bounded():
    cache, second = PhraseCache(150_000), [np.zeros(RATE, np.float32)]
    cache.put("a", second)
    cache.put("b", second)
    cache.get("a")
    cache.put("c", second)
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


@pytest.mark.parametrize(
    ("verbosity", "text", "expected"),
    [
        (
            Verbosity(spell=True),
            "a1 ?é🎉",
            ["A.", "one.", "space.", "question mark.", "É.", "party popper."],
        ),
        (Verbosity(spell=True, capitals="spell"), "Ab", ["capital.", "A.", "B."]),
        (Verbosity(capitals="spell"), "ask Anna", ["ask capital Anna."]),
        (Verbosity(punctuation="some"), "# a_b (c).", ["hash a underscore b, c."]),
        (Verbosity(punctuation="most"), "(c); d.", ["left paren c right paren semicolon; d."]),
        (Verbosity(punctuation="all"), "It's 3.5, ok.", ["It's three point five comma, ok dot."]),
    ],
)
async def test_verbosity(pipeline, home, verbosity, text, expected):
    await hear(speak(pipeline, text, verbosity=verbosity))
    assert home.hummed() == expected


@pytest.mark.parametrize("rate", [1, 2.5])
async def test_marks_are_timed_to_their_words(pipeline, rate):
    items = ["one ", Mark("two"), "two three ", Mark("four"), "Four ", Mark("end")]
    played, times = 0, {}
    async for event in speak(
        pipeline, *items, prosody=Prosody(rate), verbosity=Verbosity(capitals="mark")
    ):
        if isinstance(event, Audio):
            played += len(from_pcm(event.pcm)) / RATE * rate
        elif isinstance(event, Mark):
            times[event.name] = played
    assert times == pytest.approx(
        {"two": 0.2, "four": 0.6, CAPITAL.name: 0.6, "end": 0.82}, abs=0.06
    )


async def test_a_named_voice_has_its_own_prosody(pipeline):
    named = {"squeaky": NamedVoice("hum", prosody=Prosody(2, 1.5, 0.5))}
    pipeline.configure(replace(pipeline.options, named_voices=named))
    assert "squeaky" in [voice.name for voice in await pipeline.list_voices()]
    plain, squeaky = [
        await hear(speak(pipeline, "la la la la", voice=v)) for v in ("hum", "squeaky")
    ]
    ratios = [len(plain) / len(squeaky), hertz(squeaky) / hertz(plain), squeaky.std() / plain.std()]
    assert ratios == pytest.approx([2, 1.5, 0.5], rel=0.05)


async def test_espeak_is_a_voice_in_any_language(pipeline):
    assert await voice_of(speak(pipeline, "Hello.", voice="espeak")) == "espeak-en-US"
    assert await voice_of(speak(pipeline, "Hej.", voice="espeak-da")) == "espeak-da"
    assert await voice_of(speak(pipeline, "Hei.", voice="espeak", language="xx")) == "espeak-xx"


async def test_a_screen_reader_gets_espeak_for_a_foreign_language(pipeline):
    assert await voice_of(speak(pipeline, "Hallo.", language="de", priority=NOW)) == "espeak-de"


async def test_espeak_speaks_while_a_voice_loads(pipeline, home):
    home.add_hum("late", "en-GB")
    assert await voice_of(speak(pipeline, "Hello.", voice="late", priority=NOW)) == "espeak-en-GB"
    assert await voice_of(speak(pipeline, "Hello.", voice="late")) == "late"
    assert await voice_of(speak(pipeline, "Hello.", voice="late", priority=NOW)) == "late"


@pytest.mark.parametrize("word", ["crash", "fail", "hang"])
async def test_espeak_finishes_what_a_voice_cannot(pipeline, caplog, word):
    items = [Mark("a"), "Now ", Mark("b"), f"{word}. And then ", Mark("c"), "some more words."]
    events = [event async for event in speak(pipeline, *items, priority=NOW)]
    assert [event.name for event in events if isinstance(event, Mark)] == ["a", "b", "c"]
    assert events[0].sample_rate == RATE
    assert 2 < sum(len(e.pcm) for e in events if isinstance(e, Audio)) / 2 / RATE < 3.5
    assert "eSpeak takes over" in caplog.text


async def test_a_frozen_worker_is_replaced_though_every_request_gives_up(pipeline, fork_server):
    (worker,) = fork_server.children()
    worker.send_signal(signal.SIGSTOP)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(hear(speak(pipeline, "Hello.")), 2.3)  # past the deadline
    assert await voice_of(speak(pipeline, "Hello.", priority=NOW)) == "espeak-en-US"
    await asyncio.to_thread(psutil.wait_procs, [worker], 10)
    assert await voice_of(speak(pipeline, "Hello.")) == "hum"


async def test_the_users_voice_for_a_language_beats_espeak(pipeline):
    pipeline.configure(replace(pipeline.options, language_voices={"nn": "hum"}))
    assert await voice_of(speak(pipeline, "Hei.", language="nn-NO", priority=NOW)) == "hum"
