"""No text makes a rule fail. `conftest.py` turns off the plain reading that would cover for one."""

import random
import sys
import unicodedata

import pytest

from utterd.text.reader import ReadingOptions, read_whole
from utterd.text.verbosity import Verbosity

LANGUAGES = ["en-US", "da", "de", "fr", "es", "it", "nl", "pt"]
READINGS = {"natural": Verbosity(), "faithful": Verbosity(faithful=True)}
NUMBERS = "0 00 1 2 5 07 12 31 60 100 1.234 1,234 0.5 2025 1000000000000000".split()
SIGNS = [*".,:-–/⁄^%°$€'()+= ½⅒⅟↉²⁻〇〥㊾ↀºİı", *r"\pi \frac{ }{ } x n m h kWh juli th".split()]


def say(text, language="en", reading="natural"):
    return " ".join(read_whole(text, language, ReadingOptions(verbosity=READINGS[reading])))


@pytest.fixture(scope="module")
def by_category():
    characters = {}
    for char in map(chr, range(sys.maxunicode + 1)):
        characters.setdefault(unicodedata.category(char), []).append(char)
    return characters


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Room 3〇5", "Room three hundred and five."),
        ("en", "〥㊾", "five forty-nine."),
        ("en", "5ᛮ", "five seventeen."),
        ("ja", "二〇二四年の3〇5", "二〇二四年の305."),
        ("en", r"½.5n\pi", "one half, point five n pi."),
        ("en", "$½2x^2$", "one half, two x squared."),
        ("en", "½2 or ⅒2", "one half, two or one tenth, two."),
        ("en", "APRİL 1998", "April nineteen ninety-eight."),
        ("en", "$5 mıllıon", "five million dollars."),
    ],
)
def test_odd_numerals_and_letters_are_spoken(language, text, expected):
    assert say(text, language) == expected


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_characters_of_every_category_beside_digits(language, reading, by_category):
    choose = random.Random(language + reading)
    for category, characters in by_category.items():
        for char in choose.choices(characters, k=12 if category in ("Nl", "No") else 2):
            assert say(f"3{char}5 {char}7 2{char}", language, reading), ascii(char)


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_any_run_of_numbers_and_signs(language, reading):
    choose = random.Random(language + reading)
    for _ in range(100):
        text = "".join(choose.choices(NUMBERS + SIGNS, k=choose.randint(2, 8)))
        assert "piano" in say(f"piano {text}", language, reading), text


def test_a_language_whose_number_words_have_no_minus():
    assert "3" in say("-3", "zu")
