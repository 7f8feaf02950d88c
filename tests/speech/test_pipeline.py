import asyncio
import contextlib

import psutil
import pytest

from tests.support.hum import RATE, WORD_SAMPLES
from tests.support.speech import first_audio, gaps, hear, speak
from utterd.audio.loudness import TARGET_DB, speech_level_db
from utterd.errors import UtterdError
from utterd.speech.options import SpeechOptions, WorkerOptions
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Priority, Request, Started, TextStream
from utterd.speech.synthesizer import Synthesizer
from utterd.text.items import Mark, Pause, Prosody


@pytest.fixture
async def pipeline(home):
    home.add_hum()
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        yield pipeline


@pytest.fixture
async def impatient(home):
    home.add_hum()
    options = SpeechOptions("hum", workers=WorkerOptions(step_seconds=2))
    async with Pipeline(home.store, options) as pipeline:
        yield pipeline


async def settle(pipeline):
    """Wait until no request wants the model: only then does one of the lowest priority get it."""
    await hear(speak(pipeline, "idle " * 15, priority=Priority.IDLE))


def words_hummed(home):
    return [word for word in home.hummed("word") if not word.startswith("idle")]


async def interrupt(pipeline, home, text, **delivery):
    """Ask for interactive speech while the model is held at the gate."""
    events = speak(pipeline, text, priority=Priority.INTERACTIVE, **delivery)
    await anext(events)
    await asyncio.to_thread(home.open_gate)
    await hear(events)


async def test_sentences_are_trimmed_and_joined_without_clicks(pipeline, home):
    samples = await hear(speak(pipeline, "One. Two. Three."))
    assert home.hummed() == ["One.", "Two.", "Three."]
    assert gaps(samples) == pytest.approx([0.28, 0.28], abs=0.02)
    assert len(samples) / RATE == pytest.approx(3 * 0.2 + 2 * 0.28, abs=0.05)


async def test_a_pause_replaces_the_gap(pipeline):
    samples = await hear(speak(pipeline, "Ready", Pause(1.0), "go"))
    assert gaps(samples) == pytest.approx([1.03], abs=0.02)


@pytest.mark.parametrize("speaker", [None, "quiet", "nobody"])
async def test_every_speaker_is_equally_loud(pipeline, speaker):
    samples = await hear(speak(pipeline, "Some words here.", speaker=speaker))
    assert speech_level_db(samples, RATE) == pytest.approx(TARGET_DB, abs=0.5)


async def test_raw_is_the_engines_own_samples(pipeline, home):
    samples = await hear(speak(pipeline, "One. 2.", raw=True))
    assert home.hummed() == ["One. 2."]
    assert (len(samples), samples.max()) == (3 * WORD_SAMPLES, 0.5)


@pytest.mark.parametrize("text", ["", " \n", "...", "***", "🙂"])
async def test_nothing_to_say_is_a_short_silence(pipeline, home, text):
    samples = await hear(speak(pipeline, text))
    assert len(samples) == RATE // 20
    assert not samples.any()
    assert not home.hummed()


async def test_a_finished_sentence_does_not_wait_for_the_next(pipeline, home):
    text = TextStream()
    text.put("Let me check that. ")
    async with contextlib.aclosing(pipeline.speak(Request(text))) as events:
        await asyncio.wait_for(first_audio(events), 10)
        assert len(await hear(speak(pipeline, "Others are served.")))
        text.put("Done")
        text.close()
        await hear(events)
    assert home.hummed() == ["Let me check that.", "Others are served.", "Done."]


async def test_a_mark_between_sentences_is_delivered(pipeline):
    events = [event async for event in speak(pipeline, Mark("a"), "One. ", Mark("b"))]
    assert events[0] == Started(RATE, "hum")
    assert [event for event in events if isinstance(event, Mark)] == [Mark("a"), Mark("b")]


async def test_work_stays_a_few_seconds_ahead_of_a_stalled_reader(pipeline, home):
    async with contextlib.aclosing(speak(pipeline, "and then " * 500)) as stalled:
        await first_audio(stalled)
        await settle(pipeline)
        assert 10 <= len(words_hummed(home)) <= 20
        assert len(await hear(speak(pipeline, "Hello.")))
        await hear(stalled)
    assert len(words_hummed(home)) == 1001


async def test_closing_the_events_stops_the_work(pipeline, home):
    async with contextlib.aclosing(speak(pipeline, "la gated " + "la " * 98)) as events:
        await first_audio(events)
        await asyncio.to_thread(home.wait_at_gate)
    home.open_gate()
    await hear(speak(pipeline, "Next."))
    await settle(pipeline)
    assert words_hummed(home) == ["la", "gated", "Next."]


async def test_interactive_speech_takes_over_inside_a_sentence(pipeline, home, monkeypatch):
    monkeypatch.setattr(Synthesizer, "prerender", lambda *_: None)
    long = speak(pipeline, "la gated " + "la " * 16)
    await first_audio(long)
    await asyncio.gather(hear(long), interrupt(pipeline, home, "b c d"))
    words = home.hummed("word")
    assert words.index("b") <= 2
    assert "".join(words).count("bcd") == 1
    assert len(words) == 21


async def test_a_model_that_cannot_pause_finishes_its_sentence_first(pipeline, home, monkeypatch):
    monkeypatch.setattr(Synthesizer, "prerender", lambda *_: None)
    home.add_hum("rigid", pausable=False)
    long = speak(pipeline, "la gated " + "la " * 17 + "end. Second.", voice="rigid")
    await first_audio(long)
    await interrupt(pipeline, home, "b", voice="rigid")
    await hear(long)
    assert home.hummed("word")[-3:] == ["end.", "B.", "Second."]


@pytest.mark.parametrize(("word", "reason"), [("crash", "died"), ("hang", "hung")])
async def test_a_broken_worker_is_replaced_and_harms_no_other(
    impatient, home, fork_server, word, reason
):
    home.add_hum("other", "da-DK")
    broken = asyncio.create_task(hear(speak(impatient, f"Now {word}.")))
    assert len(await hear(speak(impatient, "Hej.", voice="other")))
    with pytest.raises(UtterdError, match=reason):
        await broken
    assert len(await hear(speak(impatient, "Back again.")))
    assert len(fork_server.children()) == 2


async def test_an_engines_error_does_not_quote_it(pipeline):
    with pytest.raises(UtterdError, match="ValueError") as raised:
        await hear(speak(pipeline, "fail"))
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("delivery", "expected"),
    [
        ({}, "hum"),
        ({"voice": "BRIT"}, "brit"),
        ({"voice": "../../models"}, "hum"),
        ({"voice": "da_DK-gone-medium"}, "dane"),
        ({"voice": "gone", "language": "da"}, "dane"),
        *[({"language": tag}, "hum") for tag in ("en", "en-US", "en_US", "EN-us", "c", "xx", "")],
        ({"language": "en_gb.UTF-8"}, "brit"),
    ],
)
async def test_choice_of_voice(pipeline, home, caplog, delivery, expected):
    home.add_hum("brit", "en-GB")
    home.add_hum("dane", "da-DK")
    async with contextlib.aclosing(speak(pipeline, "Hi.", **delivery)) as events:
        assert (await anext(events)).voice == expected
    is_reported = "not installed" in caplog.text or "not a name" in caplog.text
    assert is_reported == (delivery.get("voice", "BRIT") != "BRIT")


async def test_raw_text_is_limited(pipeline):
    with pytest.raises(UtterdError, match="2000 characters"):
        await hear(speak(pipeline, "word " * 500, raw=True))


@pytest.mark.parametrize(("pace", "rate", "whole"), [(0.5, 1, True), (2, 1, False), (2, 3, True)])
async def test_a_model_that_cannot_keep_up_finishes_each_sentence_first(home, pace, rate, whole):
    home.add_hum(pace=pace)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        events = speak(pipeline, "Go " + "slow " * 15 + "end.", prosody=Prosody(rate))
        async with contextlib.aclosing(events):
            await first_audio(events)
            assert ("end." in home.hummed("word")) == whole


@pytest.mark.parametrize(("pace", "voice"), [(0.5, "espeak-en-US"), (2, "hum")])
async def test_a_screen_reader_does_not_wait_for_a_whole_sentence(home, pace, voice):
    """At this rate neither keeps up. The quicker one is chosen, and then passed over."""
    home.add_hum(pace=pace)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await pipeline.warm("hum")
        text, interactive = "Go " + "crawl " * 12 + "end.", Priority.INTERACTIVE
        events = speak(pipeline, text, prosody=Prosody(3), priority=interactive)
        assert (await anext(events)).voice == voice
        assert len(await hear(events)) > RATE / 2
        assert "crawl" not in home.hummed("word")


async def test_background_steps_are_short_once_a_screen_reader_uses_the_model(pipeline, home):
    await pipeline.warm("hum")
    for text, priority in zip("ABC", ("BACKGROUND", "INTERACTIVE", "BACKGROUND"), strict=True):
        await hear(speak(pipeline, f"Take {text}.", priority=Priority[priority]))
    yielding = dict(zip(home.hummed(), home.hummed("yielding"), strict=False))
    assert [yielding[f"Take {text}."] for text in "ABC"] == [False, False, True]


@pytest.mark.parametrize(("pace", "waits"), [(1.5, True), (2.5, False)])
async def test_a_model_that_barely_keeps_up_gets_a_head_start(home, pace, waits):
    home.add_hum(pace=pace, chunk_seconds=10 * pace * WORD_SAMPLES / RATE)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        events = speak(pipeline, "Go " + "slow " * 18 + "end.")
        async with contextlib.aclosing(events):
            await first_audio(events)
            assert (9 < len(home.hummed("word")) < 15) == waits
            await hear(events)
    assert home.hummed("word")[-1] == "end."


@pytest.mark.parametrize(("pace", "slow"), [(0.5, True), (2, False)])
def test_a_slow_model_is_reported(home, pace, slow):
    home.add_hum(pace=pace)
    with home.daemon() as daemon:
        assert ("too slow to stream on cpu, at 0.5 times real time" in daemon.log) == slow


@pytest.mark.parametrize("order", [("slow", "quick"), ("quick", "slow")])
async def test_a_slow_model_gives_way_only_once_a_quick_one_speaks_with_it(
    home, fork_server, order
):
    def priorities(worker):
        return {psutil.Process(thread.id).nice() for thread in worker.threads()}

    home.add_hum("slow", pace=0.5)
    home.add_hum("quick", pace=5)
    usual = {psutil.Process().nice()}
    others = set(fork_server.children())
    async with Pipeline(home.store, SpeechOptions("slow")) as pipeline:
        await hear(speak(pipeline, "Alone.", voice="slow"))
        (slow,) = set(fork_server.children()) - others
        await hear(speak(pipeline, "Alone.", voice="quick"))
        (quick,) = set(fork_server.children()) - others - {slow}
        assert priorities(slow) == priorities(quick) == usual

        first = asyncio.create_task(hear(speak(pipeline, "Gated.", voice=order[0])))
        await asyncio.to_thread(home.wait_at_gate)
        await hear(speak(pipeline, "Together.", voice=order[1]))
        await asyncio.to_thread(home.open_gate)
        await first
        assert (priorities(slow), priorities(quick)) == ({10}, usual)


@pytest.mark.parametrize("by_sentence", [False, True])
async def test_the_next_sentence_is_made_while_a_long_one_plays(home, by_sentence):
    home.add_hum(by_sentence=by_sentence)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        events = speak(pipeline, "Go " + "on " * 30 + "now. Next one.")
        async with contextlib.aclosing(events):
            await first_audio(events)
            await settle(pipeline)
            assert len(words_hummed(home)) > 15
            assert ("Next one." in home.hummed()) == by_sentence
