"""Requests share a model that has state, or speed, for only so many of them."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest

from tests.support.hum import RATE
from tests.support.speech import hear, speak
from utterd.engines.protocol import Traits
from utterd.engines.runtime.slots import MOST_SLOTS, Slots, fill_slots
from utterd.speech import Pipeline, Priority, Prosody, SpeechOptions

GB = 1 << 30


@pytest.mark.parametrize(
    ("free", "expected"), [(80 * GB, MOST_SLOTS), (3.6 * GB, 4), (1.2 * GB, 1)]
)
def test_slots_are_made_only_while_memory_is_left(free, expected):
    made = []
    runtime = SimpleNamespace(free_bytes=lambda: free - len(made) * GB // 4 - GB // 2)
    pools = [Slots(lambda: made.append(None)) for _ in range(2)]
    assert fill_slots(runtime, None, *pools) == expected == len(made) / 2


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        (Traits(1, True), None),
        (Traits(1, False), 1),
        (Traits(1, True, slots=1), 1),
        (Traits(1, True, slots=9), 8),
        (Traits(1, True, slots=9, pace=6), 5),
    ],
)
def test_no_more_begin_than_there_are_slots_and_speed_for(traits, expected):
    assert traits.most_at_once() == expected


async def test_requests_take_turns_queue_for_a_slot_and_leave_one_for_a_screen_reader(home):
    home.add_hum(slots=3)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await hear(speak(pipeline, "Ready."))
        home.forget()
        rooms = [
            asyncio.create_task(hear(speak(pipeline, f"{name} " + "slow " * 15 + f"gated {name}")))
            for name in ("hall", "attic", "porch")
        ]
        await asyncio.to_thread(home.wait_at_gate)
        assert len(home.hummed()) == 2
        key = speak(pipeline, "Pressed something.", priority=Priority.INTERACTIVE)
        assert (await anext(key)).voice == "hum"
        pressed = asyncio.create_task(hear(key))
        for _ in rooms:
            await asyncio.to_thread(home.open_gate)
        assert all(len(each) > 3 * RATE for each in await asyncio.gather(*rooms))
        await pressed
    words = [word.strip(".") for word in home.hummed("word")]
    starts = sorted(words.index(name) for name in ("hall", "attic", "porch"))
    assert starts[1] < words.index("gated") < words.index("Pressed") < starts[2]


async def test_a_chunk_counts_as_heard_before_the_next_turn_is_given(home):
    """Or each room would take two turns running, while the other ran dry."""
    home.add_hum(slots=3)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await hear(speak(pipeline, "Ready."))
        home.forget()
        await asyncio.gather(*(hear(speak(pipeline, word * 18)) for word in ("slow ", "Slow ")))
    once_level = home.hummed("word")[16:26]
    assert len(list(itertools.groupby(once_level))) == 10


async def test_a_screen_reader_that_is_too_fast_for_its_voice_gets_espeak_at_once(home):
    home.add_hum(pace=2, fastest=1.5)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await hear(speak(pipeline, "Ready."))
        for rate in 2, 3:
            delivery = {"priority": Priority.INTERACTIVE, "prosody": Prosody(rate)}
            assert (await hear(speak(pipeline, f"At rate {rate}.", **delivery))).any()
    assert [text for text in home.hummed() if "rate" in text] == ["At rate two."]


async def test_a_keystroke_does_not_wait_for_work_that_nobody_awaits(home, monkeypatch):
    home.add_hum()
    monkeypatch.setattr("utterd.speech.synthesizer.echo_vocabulary", lambda _: ["gated."])
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await hear(speak(pipeline, "Ready."))
        await hear(speak(pipeline, "First key.", priority=Priority.INTERACTIVE))
        await asyncio.to_thread(home.wait_at_gate)
        key = asyncio.create_task(hear(speak(pipeline, "Next key.", priority=Priority.INTERACTIVE)))
        await asyncio.sleep(0.3)
        await asyncio.to_thread(home.open_gate)
        await key
        await asyncio.to_thread(home.open_gate)
    assert home.hummed()[-3:] == ["gated.", "Next key.", "gated."]
