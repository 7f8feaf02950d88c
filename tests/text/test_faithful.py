"""A screen reader hears what is on the screen. `faithful.jsonl` is model-labelled."""

import json
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from utterd.text.items import Mark, Sentence
from utterd.text.reader import Reader, ReadingOptions
from utterd.text.speller import Speller
from utterd.text.verbosity import CAPITAL, Verbosity

CORPUS = Path(__file__).with_name("faithful.jsonl").read_text(encoding="utf-8")
CASES = [json.loads(line) for line in CORPUS.splitlines()]
LEVELS = ["none", "some", "most", "all"]


def read(items, language="en-US", markup=False, **verbosity):
    options = ReadingOptions(verbosity=Verbosity(faithful=True, **verbosity), markup=markup)
    return list(Reader(language, options=options).read(items))


def said(text, *arguments, **options):
    return " ".join(p.text for p in read([text], *arguments, **options) if isinstance(p, Sentence))


def test_the_corpus_through_the_command(home):
    lines = "".join(json.dumps(case["text"]) + "\n" for case in CASES).encode()
    output = home.run(
        "normalize", "--screen-reader", "--punctuation", "most", "--jsonl", stdin=lines
    )
    for case, answer in zip(CASES, output.splitlines(), strict=True):
        spoken = "\n".join(json.loads(answer))
        assert all(re.search(pattern, spoken, re.I) for pattern in case["has"]), spoken
        assert not any(re.search(pattern, spoken, re.I) for pattern in case.get("lacks", ())), (
            spoken
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x = arr[0] + arr[12]", "x equals arr, zero, plus arr, twelve."),
        ("The sign shows ⠓⠊", "The sign shows dots one two five dots two four."),
        ("x != 20 5", "x exclamation mark equals twenty, five."),
        ("20:5 or 20-5 or -5", "twenty, five or twenty dash five or minus five."),
        ("Open .bashrc, e.g. a.txt!", "Open dot bashrc, e.g. a dot txt!"),
        ("git add .", "git add dot."),
        ("cd ../..", "cd dot dot slash dot dot."),
        ("echo $?", "echo dollar question mark."),
        ("www.x.org", "www dot x dot org."),
        ("2nd 2th 80s v1.2.3", "second two th eighty s v one dot two dot three."),
        (
            "👩‍🚒 🇩🇰 ½ x² →",
            "woman firefighter Denmark one half x superscript two rightwards arrow.",
        ),
        ("[[ nˈiːv ]] <think>", "nˈiːv, less than think greater than."),
    ],
)
def test_with_no_punctuation_named(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1987 or 1776", "nineteen eighty-seven or seventeen seventy-six."),
        ("2005 or 8080", "two thousand and five or eight thousand and eighty."),
        ("1,987", "one thousand nine hundred and eighty-seven."),
        ("628bb12", "six two eight B, B, one two."),
        ("at abc1234 now", "at A, B, C, one two three four now."),
        ("0x1F ff00aa", "zero X, one F, F, F, zero zero A, A."),
        ("Z9X44K1", "Z, nine X, four four K, one."),
        ("utf8 i18n decade1", "utf eight i eighteen n decade one."),
        ("1h30m15s 4k60fps", "one h thirty m fifteen s four k sixty fps."),
        ("6.022e23", "six point zero two two e twenty-three."),
        ("3.141592f", "three point one four one five nine two f."),
        ("131072B", "one hundred and thirty-one thousand and seventy-two B."),
        (
            "1e-5 or 2.50000e-10",
            "one e minus five or two point five zero zero zero zero e minus ten.",
        ),
        ("phase-5", "phase five."),
        ("x !", "x exclamation mark."),
    ],
)
def test_years_and_hashes(text, expected):
    assert said(text) == expected


def test_every_group_of_a_uuid_is_spelled():
    assert "four one D, four, A, seven one six," in said("550e8400-e29b-41d4-a716-446655440000")


def test_levels_repeats_and_literal():
    assert said("a_b (c) -----", punctuation="some") == "a underscore b, c."
    assert said("(c) -----", punctuation="most") == "left paren c right paren dash five times."
    assert said("a_b (c) 5 kg", literal=True) == "a underscore b, c, five kg."


def test_other_languages():
    assert said("1987", "de") == "neunzehnhundertsiebenundachtzig."
    assert said("Oui !", "fr") == "Oui!"
    assert said("x1 er 3,5 km", "da") == "x en er tre komma fem km."
    assert said("👍 नमस्ते।", "ru") == "большой палец вверх नमस्ते।"


def test_each_capital_inside_a_word_is_announced():
    assert said("getUserName", capitals="spell") == "get capital User capital Name."
    assert said("(HTTPServer)", capitals="spell") == "capital, HTTP capital Server."
    (sentence,) = read(["getUserName"], capitals="mark")
    assert [(a.word, a.mark) for a in sentence.anchors] == [(1, CAPITAL), (2, CAPITAL)]


@pytest.mark.parametrize(
    ("language", "char", "name"),
    [
        ("en", "a", "A."),
        ("en", "а", "cyrillic a."),
        ("ru", "а", "А."),
        ("en", "⠓", "dots one two five."),
    ],
)
def test_a_character_on_its_own(language, char, name):
    assert [sentence.text for sentence in Speller(language, "none").read([char])] == [name]


FRAGMENTS = [
    *"0 1 7 07 20 1998 3.5 1,000 1st 90s 1990s x dec km pm IV the Dr. é ﬁ 𝐀 ٣ ² 水 ж".split(),
    *"~~~ ``` -- [1] ]( [[ ]]".split(),
    *"""#*_-.,:;!?()[]{}<>|\\/&$%'"^=+""",
    *["<think>", "</think>", "<b>", "&amp;", "<!--", "-->", "http://", "\x1b[1m", "🎉", "⠓", "。"],
    *[" "] * 20,
    *["\n", "\r\n", "\t", "\u200d", "\u0301", "y" * 450, "word " * 70],
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)
verbosities = st.fixed_dictionaries(
    {
        "punctuation": st.sampled_from(LEVELS),
        "literal": st.booleans(),
        "capitals": st.sampled_from(["none", "spell", "mark"]),
    }
)


def letters_and_digits(text):
    return [char for char in unicodedata.normalize("NFKD", text).lower() if char.isalnum()]


def is_subsequence(wanted, found):
    found = iter(found)
    return all(item in found for item in wanted)


@settings(max_examples=300)
@given(texts, verbosities)
def test_no_letter_or_digit_is_lost(text, verbosity):
    """A language with no number words leaves digits as they are, so they can be followed."""
    text = text.replace("٣", "3").replace("²", "")
    spoken = said(text, "xx", **verbosity)
    assert is_subsequence(letters_and_digits(text), letters_and_digits(spoken)), spoken


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(0, 19), texts.map(lambda t: re.sub(r"\d", "", t)))), verbosities
)
def test_no_number_or_letter_is_lost_in_english(parts, verbosity):
    text = "".join(f" {number}q{rest} " for number, rest in parts[:4])
    wanted = "".join(said(str(number)) + f"q{rest}" for number, rest in parts[:4]).replace("²", "")
    spoken = said(text, **verbosity)
    assert is_subsequence(letters_and_digits(wanted), letters_and_digits(spoken)), spoken
    assert not re.search(r"[\d#*_<>\[\]|`\\]|  ", spoken)


@settings(max_examples=200)
@given(texts, st.integers(1, 9), verbosities)
def test_any_chunking_gives_the_same_passages(text, size, verbosity):
    chunks = [text[start : start + size] for start in range(0, len(text), size)]
    assert read(chunks, markup=True, **verbosity) == read([text], markup=True, **verbosity)


def test_marks_stay_with_their_words():
    words = ["cp", "$1", "a[0]", "end"]
    (sentence,) = read([i for w in words for i in (Mark(w), f"{w} ")], punctuation="most")
    spoken = sentence.text.split()
    assert [spoken[anchor.word] for anchor in sentence.anchors] == ["cp", "dollar", "a", "end."]
