import string

import numpy as np
import pytest

from tests.support.peer import Peer, samples_of
from utterd.frontends.speechd.dialogue import Message
from utterd.frontends.speechd.translate import ScreenReaderOptions, translate

SENTENCES = [
    "The front door is locked and the alarm is set.",
    "It will rain this afternoon, so take an umbrella.",
    "I have added milk and bread to your shopping list.",
    "The washing machine has finished.",
    "Would you like me to turn off the kitchen lights?",
    "Your next meeting is with the design team on Friday.",
    "Someone is waiting at the garden gate.",
    "The children left for school a little while ago.",
    "Please close the window before you go to bed.",
    "There are no new messages this morning.",
]


def test_whisper_hears_ordinary_sentences(piper_home, whisper):
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        clips = [samples_of(peer.say(sentence)) for sentence in SENTENCES]
    heard = heard_five_at_a_time(clips, whisper)
    errors = whisper.word_errors([" ".join(SENTENCES)], [heard])
    print(f"word errors: {errors:.1%}")
    assert errors <= 0.03, heard


def test_whisper_follows_fast_speech(piper_home, whisper):
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        clips = [samples_of(peer.say(sentence, utterd={"rate": 2.6})) for sentence in SENTENCES]
    heard, pace = heard_five_at_a_time(clips, whisper), words_a_minute(SENTENCES, clips)
    errors = whisper.word_errors([" ".join(SENTENCES)], [heard])
    print(f"word errors: {errors:.1%} at {pace:.0f} words a minute")
    assert pace >= 440
    assert errors <= 0.12, heard


@pytest.mark.heavy
def test_the_top_of_the_rate_scale(piper_home):
    text = " ".join(SENTENCES)
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        for boost, wanted in (False, 450), (True, 800):
            message = Message("SPEAK", text, {"rate": "100"})
            rate = translate(message, ScreenReaderOptions(boost))[1].prosody.rate
            assert (
                words_a_minute([text], [samples_of(peer.say(text, utterd={"rate": rate}))])
                >= wanted
            )


def test_whisper_tells_the_letters_apart(piper_home, whisper):
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        clips = [samples_of(peer.say(c, utterd={"spell": True})) for c in string.ascii_lowercase]
    heard = whisper.choose(clips, 22050, string.ascii_uppercase)
    right = sum(map(str.__eq__, heard, string.ascii_uppercase))
    print(f"letters: {right} of 26, {''.join(heard)}")
    assert right >= 23


def heard_five_at_a_time(clips, whisper):
    """Whisper pads each clip to 30 seconds, so a short one costs as much as a long one."""
    spaced = [np.pad(clip, (0, 22050 // 2)) for clip in clips]
    joined = [np.concatenate(spaced[start : start + 5]) for start in range(0, len(clips), 5)]
    return " ".join(whisper.transcribe(joined, 22050))


def words_a_minute(texts, clips):
    return len(" ".join(texts).split()) / sum(map(len, clips)) * 22050 * 60
