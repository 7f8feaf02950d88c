"""What Orca 50 and later send, replayed as the module gets it from speech-dispatcher 0.12.

These versions switch language with the text. They ask for the voices of that language and take the
first whose tag is the same. They send no name for a voice that the user did not choose, so the
server goes on sending the previous one.
"""

import pytest

from utterd.frontends.screen_reader import offered_names
from utterd.frontends.speechd.dialogue import Dialogue
from utterd.frontends.speechd.translate import ScreenReaderOptions, translate
from utterd.speech import SpeechOptions, VoiceSelector

WORDS = 'SPEAK\n<speak><mark name="0:3"/>one <mark name="4:7"/>two</speak>\n.\n'
LETTER = "CHAR\nb\n.\n"
SPD_SAY = "SPEAK\n<speak>one two</speak>\n.\n"


class Module:
    def __init__(self, store, **options):
        self._selector = selector = VoiceSelector(store, SpeechOptions("english", **options))
        voices = [(n, v.language) for v in selector.voices() for n in offered_names(v.name)]
        voices += [(voice.name, voice.language) for voice in selector.other_languages()]
        self._talk = Dialogue(lambda: voices)

    def first_voice(self, language, variant=""):
        (reply,) = self._talk.feed(f"LIST VOICES {language} {variant}\n".encode())
        rows = [line[4:].split("\t") for line in reply.decode().splitlines()[:-1]]
        return next((name for name, tag, _ in rows if tag.lower() == language.lower()), None)

    def speaker(self, name, language, message=WORDS):
        """Return the name of the voice that speaks a message."""
        settings = f"SET\nlanguage={language.lower()}\nsynthesis_voice={name}\n.\n"
        *_, last = self._talk.feed((settings + message).encode())
        self.delivery = translate(last, ScreenReaderOptions())[1]
        selected = self._selector.select(self.delivery)
        assert not selected.warning  # which would count as a fallback
        return selected.voice.name


@pytest.fixture
def store(home):
    for name, language in {"english": "en-US", "anna": "de-DE", "bernd": "de-DE"}.items():
        home.add_hum(name, language)
    return home.store


@pytest.mark.parametrize(
    ("language", "voice"),
    [("de", "bernd"), ("de-AT", "bernd"), ("en-GB", "english"), ("fi", "espeak-fi")],
)
def test_foreign_text_gets_the_voice_that_utterd_would_choose(store, language, voice):
    module = Module(store, language_voices={"de": "bernd"})
    assert module.speaker(module.first_voice(language), language) == voice


def test_the_natural_variant_is_kept_and_an_unknown_language_has_no_voice(store):
    module = Module(store)
    assert module.speaker(module.first_voice("de", "natural"), "de") == "anna"
    assert not module.delivery.verbosity.faithful
    assert module.first_voice("tlh") is None


@pytest.mark.parametrize("message", [WORDS, LETTER])
def test_the_language_wins_over_a_voice_that_the_server_has_kept(store, message):
    module = Module(store)
    assert module.speaker("anna", "de") == "anna"
    assert module.speaker("anna", "en-US", message) == "english"


def test_orcas_label_for_the_default_voice_is_no_missing_voice(store):
    assert Module(store).speaker("utterd default voice", "en-US") == "english"


def test_orca_and_spd_say_do_not_change_each_others_voice(store):
    module = Module(store)
    for _ in range(2):
        assert module.speaker("anna", "en-US", SPD_SAY) == "anna"  # spd-say -y anna
        assert module.speaker("anna", "de") == "anna"
        assert module.speaker("anna", "en-US") == "english"
