from tests.support import whisper
from tests.support.peer import Peer, samples_of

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


def test_whisper_hears_ordinary_sentences(piper_home):
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        clips = [samples_of(peer.say(sentence)) for sentence in SENTENCES]
    heard = whisper.transcribe(clips, 22050)
    errors = whisper.word_errors(SENTENCES, heard)
    print(f"word errors: {errors:.1%}")
    assert errors <= 0.03, heard
