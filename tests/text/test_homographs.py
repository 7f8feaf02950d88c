"""English homographs: the sense that is chosen, its sounds, and what finding it costs."""

import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.homographs import arrays
from utterd.text.pronounce import homographs
from utterd.text.pronounce.homographs import Homograph, find_homographs, phrases
from utterd.text.pronounce.homographs.grammar import CLASSES
from utterd.text.pronounce.homographs.senses import senses_by_word
from utterd.text.pronounce.homographs.weights import PATH, Layer, Table, Weights
from utterd.text.pronounce.ipa import tidy_ipa
from utterd.text.reader import ReadingOptions, read_whole


def senses_in(text, locale="en-US"):
    (sentence,) = read_whole(text, locale, ReadingOptions())
    return [found.sense for found in find_homographs(sentence.split(), locale).values()]


@pytest.mark.parametrize(
    ("text", "senses"),
    [
        ("Close garage door", ["close_vrb"]),
        ("The hotel is close to the beach.", ["close_adj-nou"]),
        ("Increase volume", ["increase_vrb"]),
        ("There was a 5% increase.", ["increase_nou"]),
        ("Lead levels in the water are high.", ["lead_nou"]),
        ("Spain lead by 2 goals.", ["lead_nou-vrb"]),
        ("Refuse collection is tomorrow.", ["refuse_nou"]),
        ("I read your message.", ["read_past"]),
        ("I will read your message.", ["read_present"]),
        ("We used to swim here.", ["used_to"]),
        ("A ladle is used to serve soup.", ["used_vrb"]),
        ("Please record the record.", ["record_vrb", "record_nou"]),
        ("He records his dreams.", ["record_vrb"]),
        ("Update the app when the update arrives.", ["update_vrb", "update_nou"]),
        ("You are excused.", ["excuse_vrb"]),
    ],
)
def test_the_context_chooses_the_sense(text, senses):
    assert senses_in(text) == senses


@pytest.mark.parametrize(
    ("word", "homograph"),
    [("lead-based", "lead"), ("record's", "record"), ("Close,", "Close"), ("re-read", "read")],
)
def test_the_range_covers_the_homograph_alone(word, homograph):
    found = find_homographs(["The", word, "thing."], "en")[1]
    assert word[found.start : found.end] == homograph


@pytest.mark.parametrize(
    ("locale", "ipa"),
    [("en", "klˈəʊz"), ("en-US", "klˈoʊz"), ("en_gb", "klˈəʊz"), ("en-AU", "klˈəʊz")],
)
def test_the_sounds_follow_the_accent(locale, ipa):
    found = find_homographs(["Close", "the", "door."], locale)
    assert found == {0: Homograph(0, 5, "close_vrb", ipa)}


def test_senses_that_sound_alike_in_an_accent_are_left_alone():
    assert senses_in("What is your address?", "en-US") == ["address_nou"]
    assert senses_in("What is your address?", "en-GB") == []


@pytest.mark.parametrize(
    ("sentence", "locale"),
    [
        ("Turn on the closet light.", "en-US"),
        ("Say [[lead]] now.", "en-US"),
        ("Send your résumé.", "en-US"),
        ("Der Wind ist kalt.", "de-DE"),
        ("Close it.", "C"),
        ("", "en"),
    ],
)
def test_without_an_english_homograph_the_classifier_is_not_asked(sentence, locale, monkeypatch):
    monkeypatch.delattr(homographs, "trained_classifier")
    assert find_homographs(sentence.split(), locale) == {}


def test_classifying_needs_no_numpy():
    code = (
        "import sys; from utterd.text.pronounce.homographs import find_homographs;"
        "assert find_homographs(['Close', 'it.'], 'en'); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_weights_are_under_a_megabyte():
    assert PATH.stat().st_size < 1_000_000


def test_every_sense_is_well_formed():
    for word, senses in senses_by_word().items():
        assert len({sense.key for sense in senses[1:]}) == len(senses) - 1, word
        assert len({sense.american for sense in senses}) == len(senses), word
        for sense in senses:
            assert set(sense.classes) <= set(CLASSES), sense
            for ipa in sense.american, sense.british:
                assert tidy_ipa(ipa) == ipa and ipa.count("ˈ") == 1, sense
            assert not set(sense.british) & set("æɚɾᵻ"), sense


def test_every_fixed_phrase_gives_a_sense_of_its_word():
    for sense, listed in phrases._PHRASES.items():
        for phrase in listed.split(", "):
            words = phrase.replace(" '", "'").split()
            at = next(index for index, word in enumerate(words) if "*" in word)
            assert find_homographs([w.strip("*") for w in words], "en")[at].sense == sense


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=6) | st.sampled_from(sorted(senses_by_word())), max_size=12))
def test_any_words_give_ranges_that_hold_a_homograph(words):
    for index, found in find_homographs(words, "en-US").items():
        senses = senses_by_word()[words[index][found.start : found.end].lower()]
        assert found.ipa in [sense.american for sense in senses]


def test_a_packed_layer_multiplies_as_numpy_does():
    chance = np.random.default_rng(0)
    matrix, bias = chance.integers(-127, 128, (300, 20)), chance.normal(size=20)
    inputs = chance.integers(-512, 512, 300)
    layer = Layer(Weights(arrays.pack(arrays.layer("layer", matrix, bias))), "layer")
    wanted = inputs @ matrix / 2 + bias
    assert layer.apply(inputs.tolist(), 0.5) == pytest.approx(wanted, abs=0.001)


def test_a_table_returns_each_row_and_nothing_for_other_keys():
    keys = [f"key {number}" for number in random.Random(0).sample(range(1000), 50)]
    rows = np.arange(100, dtype=np.int16).reshape(50, 2)
    table = Table(Weights(arrays.pack(arrays.table("table", keys, rows))), "table")
    assert [list(table.get(key)) for key in keys] == rows.tolist()
    assert not any(table.get(f"other {number}") for number in range(200))
