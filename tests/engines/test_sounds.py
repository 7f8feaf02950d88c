"""Words that come with their sounds, in the engines that read eSpeak's phonemes."""

import itertools
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.peer import Peer, samples_of
from tests.support.sounds import utterance_of
from utterd.engines.espeak.library import espeak
from utterd.engines.espeak.markup import marked_up
from utterd.engines.espeak.model import EspeakVoice
from utterd.engines.espeak.phonemes import plain_ipa
from utterd.engines.piper.phonemes import to_ipa
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.splitting import in_parts
from utterd.text.reader import Reader
from utterd.text.sounds import Borrowed, Ipa, Sound, Stressed

CORPUS = Path(__file__).parents[1] / "text/corpus/readings.jsonl"


def pieces(utterance, language="en-US"):
    espeak().set_language(language)
    return to_ipa(utterance)


def ipa(utterance, language="en-US"):
    return "".join(pieces(utterance, language))


def all_as(text, pronunciation):
    return Utterance(text, sounds=(Sound(pronunciation),) * len(text.split(" ")))


@pytest.mark.parametrize(
    "text", ["Ask the {apple}, then go.", "It is {Max}'s turn?", "{cat}'s and the {dog}'s."]
)
@pytest.mark.parametrize("form", ["[[{}]]", '<phoneme ph="{}">tiff</phoneme>'])
def test_the_words_around_sound_as_they_would_have(text, form):
    words = {word: word for word in ("apple", "Max", "cat", "dog")}
    sounds = {word: form.format(ipa(Utterance(word))) for word in words}
    assert ipa(utterance_of(text.format(**sounds))) == ipa(Utterance(text.format(**words)))


def test_giving_a_word_its_own_ipa_changes_no_other_word():
    cases = [json.loads(line) for line in CORPUS.read_text(encoding="utf-8").splitlines()]
    tried = 0
    for case in cases[::6]:
        for sentence in Reader(case["lang"]).read([case["text"]]):
            words = sentence.text.split(" ")
            plain = pieces(Utterance(sentence.text, timed=True), case["lang"])
            assert "".join(plain) == ipa(Utterance(sentence.text), case["lang"])
            for index, word in enumerate(words):
                letters, at = word.rstrip(".,;:?!"), 2 * index + 1
                sound = Sound(Ipa(plain[at]), after=word.removeprefix(letters))
                sounds = tuple(sound if other == index else None for other in range(len(words)))
                assert pieces(Utterance(sentence.text, sounds=sounds), case["lang"]) == plain
                tried += 1
    assert tried > 300


@pytest.mark.parametrize(
    ("language", "markup", "expected"),
    [
        ("en-GB", '<phoneme ph="fˈɑː">Far</phoneme> off.', "fˈɑːɹ ˈɒf."),
        ("en-US", 'A <phoneme ph="ˈæks">big old cat</phoneme>\'s toy.', "ɐ ˈæksᵻz tˈɔɪ."),
        ("en-US", 'See <phoneme ph="nˈuː jˈɔːɹk">it</phoneme>!', "sˈiː nˈuː jˈɔːɹk!"),
    ],
)
def test_a_sound_may_be_more_or_fewer_words_and_keeps_its_links(language, markup, expected):
    assert ipa(utterance_of(markup), language) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One of the 21 cats", "wˈʌn|ʌv|ðə|twˈɛnti wˈʌn|kˈæts"),
        ("Wait for a while", "wˈeɪt|fɚɹ|ə|wˈaɪl"),
        ("Yes , - no", "jˈɛs|||nˈoʊ"),
    ],
)
def test_words_are_found_where_espeak_joins_and_splits_them(text, expected):
    assert "|".join(pieces(Utterance(text, timed=True))[1::2]) == expected


@pytest.mark.parametrize(
    ("voice", "language", "text", "expected"),
    [
        ("en-US", "fr", "les amis", "leɪz ɑːmˈiː"),
        ("en-US", "fr", "rue", "ɹˈuː"),
        ("en-US", "de", "Bach", "bˈɑːk"),
        ("en-GB", "de", "schön", "ʃˈɜːn"),
        ("es", "de", "Hut", "xˈut"),
    ],
)
def test_a_borrowed_word_has_the_voices_sounds(voice, language, text, expected):
    assert ipa(all_as(text, Borrowed(language)), voice) == expected
    assert espeak().language == voice.lower()


def test_a_language_that_espeak_lacks_leaves_the_word_to_the_voice():
    assert ipa(all_as("the table", Borrowed("zxx"))) == ipa(Utterance("the table"))


@pytest.mark.parametrize(
    ("parts", "stress", "expected"),
    [
        ("wah keen", 1, "wɑːkˈiːn"),
        ("wah keen", 0, "wˈɑːkiːn"),
        ("a bout", 1, "əbˈaʊt"),
        ("her my uh nee", 1, "hɜːmˈaɪəniː"),
    ],
)
def test_a_respelling_is_one_word_with_one_stress(parts, stress, expected):
    assert ipa(all_as("word", Stressed(tuple(parts.split()), stress))) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [("en-US", "umbrella"), ("en-GB", "car"), ("de", "Bücher"), ("fr", "chanson"), ("ru", "дом")],
)
def test_espeak_is_given_the_sounds_as_its_own_phonemes(language, text):
    own = ipa(Utterance(text), language)
    assert plain_ipa(*marked_up(all_as("other", Ipa(own)))).replace("¦", "") == own


def test_espeak_never_takes_text_for_phonemes():
    def length(text):
        sounds = (Sound(Ipa("ə")), None)
        return sum(map(len, EspeakVoice("en").speak(Utterance(f"a {text}", sounds=sounds))))

    for text in "[[dZdZ]]", "[\x02dZdZ]]":
        assert length(text) > 0.9 * length("dZdZ")  # as phonemes it is a third as long


def test_espeak_times_joined_words_and_pauses():
    timing, *_ = EspeakVoice("en-US").speak(utterance_of("Out of the [[ˈæpəl]], go", timed=True))
    starts, ends = timing.word_starts, timing.word_ends
    assert all(start < end for start, end in zip(starts, ends, strict=True))
    assert ends[:3] == starts[1:4]
    assert ends[3] + 2000 < starts[4]


def test_a_text_leaves_nothing_behind_for_the_next():
    before = ipa(Utterance("cat"))
    ipa(Utterance("Well.."))
    assert ipa(Utterance("cat")) == before


def test_espeak_takes_a_very_long_sound_in_parts():
    utterance = replace(all_as("a", Ipa("ba" * 150)), timed=True, speed=2.5)
    timings = [
        piece for piece in EspeakVoice("en-US").speak(utterance) if isinstance(piece, Timing)
    ]
    assert len(timings) > 1
    assert {timing.word_starts for timing in timings} == {timings[0].word_starts}
    assert timings[-1].word_ends > timings[0].word_ends


LETTERS = st.text("ab1 ,.'[]\x01é水", max_size=5).map(lambda text: text.replace(" ", ""))
PRONUNCIATIONS = st.one_of(
    st.builds(Ipa, st.text("ˈˌaəʁyǃç̃ː tʃ.]|", max_size=8)),
    st.builds(Borrowed, st.sampled_from(["fr", "zxx"])),
    st.just(Stressed(("n", "ß", "水"), 1)),
)


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(LETTERS, LETTERS, LETTERS, st.none() | PRONUNCIATIONS), min_size=1, max_size=4
    )
)
def test_any_sounds_give_each_word_a_place_in_order(words):
    text = " ".join("".join(word[:3]) for word in words)
    sounds = tuple(how and Sound(how, before, after) for before, _, after, how in words)
    utterance = Utterance(text, sounds=sounds, timed=True, speed=2.5)
    assert len(pieces(utterance)) == 2 * len(words) + 1
    *_, timing = (p for p in EspeakVoice("en-US").speak(utterance) if isinstance(p, Timing))
    times = list(itertools.chain(*zip(timing.word_starts, timing.word_ends, strict=True)))
    assert len(times) == 2 * len(words)
    assert times == sorted(times)


@pytest.mark.parametrize("limit", [6, 12, 30])
def test_parts_keep_each_sound_with_its_word(limit):
    whole = utterance_of("Go [[ ˈæbəkədˈæbɹəkədˈæb ]], to [[ ˈiːt ]] it.", timed=True)
    said = []

    def speak(part):
        said.append(ipa(part))
        count = len(part.text.split(" "))
        yield Timing(tuple(range(count)), tuple(range(1, count + 1)))
        yield np.zeros(count, np.float32)

    *_, timing, _ = in_parts(whole, lambda part: len(ipa(part)) <= limit, speak)
    assert max(map(len, said)) <= limit
    assert "ˈæbəkədˈæbɹəkədˈæb," in "".join(said)
    assert timing.word_starts[1:] == timing.word_ends[:-1]
    assert len(timing.word_starts) == 5


def test_piper_speaks_the_sounds(piper_home):
    with piper_home.daemon() as daemon, Peer(daemon.port) as peer:
        expected = samples_of(peer.say("Take one umbrella."))
        for hint in ("[[ ʌmbɹˈɛlə ]]", '<phoneme ph="ʌmbɹˈɛlə">coat</phoneme>'):
            np.testing.assert_array_equal(samples_of(peer.say(f"Take one {hint}.")), expected)
