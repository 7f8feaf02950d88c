"""The pause between messages. The clock is the tests' own, and moves only when the code waits."""

import asyncio
from types import SimpleNamespace

import pytest

from utterd.frontends.speechd import pauses
from utterd.frontends.speechd.dialogue import Message
from utterd.speech import Audio, Delivery, Prosody, Started

SENTENCE = "It was late. "


@pytest.fixture
def wait_before(monkeypatch):
    """Return a function that plays a message, and gives the seconds before its sound."""
    clock, between = SimpleNamespace(now=0.0), pauses.SentencePauses()

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(pauses, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pauses, "asyncio", SimpleNamespace(sleep=sleep))

    async def events():
        yield Started(8000, "hum")
        yield Audio(bytes(16000))

    async def play(text, kind="SPEAK", rate=1.0, language="en", after=0.01, cancelled=False):
        clock.now += after
        delivery, asked = Delivery(language=language, prosody=Prosody(rate)), clock.now
        held = between.before(Message(kind, text, {}), delivery, 0.25, events())
        async for event in held:
            if isinstance(event, Audio):
                sounded, clock.now = clock.now, clock.now + 1
                if cancelled:
                    await held.aclose()
        assert clock.now == sounded + 1  # nothing is added at the end
        return round(sounded - asked, 3)

    return lambda *arguments, **options: asyncio.run(play(*arguments, **options))


@pytest.mark.parametrize(
    "text",
    [
        SENTENCE,
        "We went home.",
        "Press the button.",
        '<speak><mark name="0:3"/>Why?<mark name="__spd_0"/></speak>',
        "He said “stop.”\n",
        "今日は晴れです。",
    ],
)
def test_sentences_are_kept_apart_by_a_pause_that_shrinks_with_the_rate(wait_before, text):
    waits = [wait_before(text), wait_before(text), wait_before(text, rate=2.5)]
    assert waits == [0, 0.25, 0.1]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A", {"kind": "CHAR"}),
        ("control_a", {"kind": "KEY"}),
        ("B. ", {}),
        ("left shift ", {}),
        ("Return ", {}),
        ("Cancel", {}),
        ("text.", {}),
        ("OK push button.", {}),
        ("Save as push button.", {}),
        ("Remember my password on this computer check box not checked.", {}),
        ("Speichern Knopf.", {"language": "de-de"}),
    ],
)
def test_a_key_or_a_label_neither_waits_nor_makes_others_wait(wait_before, text, options):
    wait_before(SENTENCE)
    assert [wait_before(text, **options), wait_before(SENTENCE)] == [0, 0]


def test_nothing_waits_after_a_cancel_an_unfinished_sentence_or_a_silence(wait_before):
    wait_before(SENTENCE, cancelled=True)
    assert wait_before("This line was wrapped before the end of its") == 0
    assert wait_before("sentence, which ends in the next line, here.") == 0
    assert wait_before(SENTENCE, after=0.2) == 0
    assert wait_before(SENTENCE, after=0.6) == 0
