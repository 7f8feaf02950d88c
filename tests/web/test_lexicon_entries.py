"""Which of a lexicon's entries wins, and the quick reading of a long file."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from utterd.errors import UtterdError
from utterd.text.pronounce.lexicon import parse_lexicon, tidy
from utterd.user_text import parse_yaml
from utterd.web.lexicon_entries import Place, overriding

DIGITS = r"'INC-\d+': {pattern: true, say: x}"


@pytest.mark.parametrize(
    ("text", "example", "winners"),
    [
        ("en: {Niamh: a}\nen-GB: {Niamh: b}\nda: {Niamh: c}", "", [("en-GB", "Niamh")]),
        ("all: {Bo: a}\nen: {Bo: b}\nda: {Bo: c}", "", [("en", "Bo"), ("da", "Bo")]),
        ("en: {Bo: a}\nall: {Bo: b}", "", []),
        ("all: {Nice: a}\nen: {nice: b, Nic: c}", "", []),
        ("en: {O’Neill: a, O'Neill: b}", "", [("en", "O'Neill")]),
        ("en: {Bo: a}\nEN: {Bo: b}", "", [("EN", "Bo")]),
        ("en: {New York: a, York: b, 'N.*': {pattern: true, say: c}}", "", []),
        (f"en: {{{DIGITS}, INC: b}}", "see INC-7", [("en", "INC")]),
        (f"en: {{{DIGITS}, see: b}}", "see INC-7", []),
        (f"all: {{{DIGITS}}}\nen: {{{DIGITS}}}", "", [("en", r"INC-\d+")]),
    ],
)
def test_the_entries_that_override_the_first_are_named(text, example, winners):
    lexicon = parse_yaml(text.encode(), "lexicon")
    language, words = next(iter(lexicon.items()))
    found = overriding(lexicon, Place(language, next(iter(words))), example)
    assert [(entry["language"], entry["word"]) for entry in found] == winners


def test_an_emoji_is_refused_for_what_it_is():
    with pytest.raises(UtterdError, match="'😀' could never match, since emoji") as raised:
        parse_lexicon("en:\n  😀: smile\n".encode(), "lexicon")
    assert "indented" not in str(raised.value)


def test_no_letter_is_spared_the_tidying_that_it_needs():
    for letter in map(chr, range(0x250)):
        assert tidy(f"a{letter}b") == tidy(f" a{letter}b")  # a space rules out the short cut


PIECES = ["a", "é", "😀", ": ", ":", "\n", "\r\n", "\n  ", " #", "'", '"', "- ", ", ", *"{}[]|>? "]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(lambda pieces: "k: " + "".join(pieces)))
def test_libyaml_reads_whatever_pyyaml_reads_alike(text):
    def read(parse):
        try:
            return parse()
        except (yaml.YAMLError, UtterdError) as error:
            return None if "twice" not in str(error) else yaml.load(text, yaml.BaseLoader)

    plainly = read(lambda: yaml.load(text, yaml.BaseLoader))
    assert plainly is None or read(lambda: parse_yaml(text.encode(), "file")) == plainly


def test_deep_nesting_is_an_error_and_no_crash():
    with pytest.raises(UtterdError, match="not plain YAML"):
        parse_yaml(b"[" * 500_000, "file")
