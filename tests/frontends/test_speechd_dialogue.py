import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.frontends.speechd import dialogue
from utterd.frontends.speechd.dialogue import Dialogue, Message
from utterd.frontends.speechd.translate import ScreenReaderOptions, translate
from utterd.text.items import Prosody

LINES = [
    b"SPEAK",
    b"SET",
    b"KEY",
    b"CHAR",
    b"AUDIO",
    b"STOP",
    b".",
    b"..",
    b"rate=9",
    b"LIST VOICES",
]
conversations = st.lists(st.sampled_from(LINES) | st.binary(max_size=5)).map(b"\n".join)


def steps(*chunks):
    talk = Dialogue(lambda: [("anna", "da-DK"), ("bo", "en-US")])
    return [step for chunk in chunks for step in talk.feed(chunk)]


@given(conversations, st.integers(1, 7))
def test_any_input_however_cut_gives_the_same_well_formed_steps(data, size):
    whole = steps(data)
    assert steps(*(data[i : i + size] for i in range(0, len(data), size))) == whole
    for step in whole:
        if isinstance(step, bytes):
            assert step.splitlines()[-1][3:4] == b" "
        elif isinstance(step, Message):
            assert translate(step, ScreenReaderOptions())[1].prosody.rate > 0


def test_a_message_has_its_settings_and_its_dots_undoubled():
    *_, message = steps(b"SET\nrate=5\nnew=x=y\n.\nSPEAK\n..a\nSTOP\n.\n")
    assert message == Message("SPEAK", ".a\nSTOP", {"rate": "5", "new": "x=y"})


def test_voices_can_be_listed_by_language():
    (reply,) = steps(b"LIST VOICES da none\n")
    assert reply == b"200-(automatic)\tda\tnone\n200-anna\tda-DK\tnone\n200 OK VOICE LIST SENT\n"
    assert steps(b"LIST VOICES dan\n") == [b"200 OK VOICE LIST SENT\n"]


def test_nothing_that_is_sent_can_break_the_framing():
    assert b"\0\x7d\x5d\x7d\x2a\n" in dialogue.audio(b"\x7d\n", 8000)
    assert dialogue.index_mark("a\n702 END").count(b"\n") == 2


@pytest.mark.parametrize(
    ("kind", "text", "markup", "spell"),
    [
        ("SPEAK", "<speak>$5 .20 and 1 .2 .3</speak>", "<speak>$5.20 and 1.2.3</speak>", False),
        (
            "SPEAK",
            '<speak><mark name="0:1"/>b </speak>',
            '<speak><mark name="0:1"/>b</speak>',
            True,
        ),
        ("CHAR", "<", "&lt;", True),
        ("CHAR", "space", " ", True),
        ("KEY", "kp-enter", 'keypad<break time="30ms"/>enter', False),
    ],
)
def test_translation(kind, text, markup, spell):
    translated, delivery = translate(Message(kind, text, {}), ScreenReaderOptions())
    assert (translated, delivery.verbosity.spell) == (markup, spell)


def test_odd_settings_mean_the_default():
    settings = {"rate": "fast", "volume": "900", "language": "NULL", "punctuation_mode": "?"}
    _, delivery = translate(Message("SPEAK", "hi", settings), ScreenReaderOptions())
    assert (delivery.prosody, delivery.language) == (Prosody(), None)
