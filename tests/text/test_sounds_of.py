"""Which source gives a word its sounds, and that the voices and `normalize` get them."""

import pytest

from tests.support.peer import Peer, samples_of
from utterd.text.pronounce.lexicon import parse_lexicon
from utterd.text.pronounce.sentence import sounds_of
from utterd.text.reader import Reader, ReadingOptions
from utterd.text.sounds import Ipa, Sound
from utterd.text.verbosity import Verbosity
from utterd.voices import DEFAULT_VOICE


def sounds(text, language="en-US", lexicon="", faithful=False):
    options = ReadingOptions(parse_lexicon(lexicon.encode(), "x"), Verbosity(faithful=faithful))
    (sentence,) = Reader(language, options=options).read([text])
    return [sound for sound in sounds_of(sentence, language) if sound]


@pytest.mark.parametrize("faithful", [False, True])
@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Close garage door", "en-US", [Sound(Ipa("klˈoʊz"))]),
        ("Close garage door", "en-GB", [Sound(Ipa("klˈəʊz"))]),
        ("Ask Niamh's son", "en-US", [Sound(Ipa("nˈiːv"), after="'s")]),
        ("Un testament.", "fr-FR", [Sound(Ipa("tɛstamˈɑ̃"), after=".")]),
        ("Close testament quinoa", "de-DE", []),
        ("The door is open", "en-US", []),
    ],
)
def test_words_that_espeak_misreads_get_their_sounds(text, language, expected, faithful):
    assert sounds(text, language, faithful=faithful) == expected


def test_markup_beats_the_lexicon_which_beats_the_rest():
    lexicon = "en: {close: {ipa: ʃʌt}, quinoa: {ipa: ɹaɪs}}"
    found = sounds("Close [quinoa](/kɔːn/) quinoa now", lexicon=lexicon)
    assert [sound.pronunciation.ipa for sound in found] == ["ʃʌt", "kɔːn", "ɹaɪs"]


def test_normalize_reads_a_file_as_for_a_voice(home):
    (file := home.root / "text").write_text("\ufeffLe testament a 2 pages.\r\n")
    arguments = "normalize", "--voice", "espeak-fr", "--file", str(file)
    assert home.run(*arguments) == "Le testament a deux pages.\n"
    assert "tɛstamˈɑ̃" in home.run(*arguments, "--phonemes")


def test_a_voice_that_reads_letters_is_shown_its_words(home):
    home.add_hum()
    assert home.run("normalize", "--voice", "hum", "--phonemes", "Close 2") == "Close two.\n"


def test_piper_is_given_what_normalize_shows(piper_home):
    shown = piper_home.run("normalize", "--voice", DEFAULT_VOICE, "--phonemes", "Close quinoa jar")
    assert shown == "[[ klˈəʊz kˈiːnwˌɒ dʒˈɑː. ]]\n"  # American, in British signs
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        right, wrong = (f"[[ {ipa} kˈiːnwˌɒ ]] jar" for ipa in ("klˈəʊz", "klˈəʊs"))
        said = samples_of(peer.say("Close quinoa jar")).tobytes()
        assert (
            samples_of(peer.say(right)).tobytes() == said != samples_of(peer.say(wrong)).tobytes()
        )
