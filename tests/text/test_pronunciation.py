"""Words that are given in IPA."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.text.items import Anchor, Mark
from utterd.text.reader import Reader, ReadingOptions, read_whole


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Say [[ ˈniːv ]] now.", "Say [[ˈniːv]] now."),
        ("[[hɛlˈoʊ wˈɜːld]]", "[[hɛlˈoʊ]] [[wˈɜːld]]."),
        ("[[ kæt ]] and [[ tʰ ]]", "[[kæt]] and [[tʰ]]."),
        ("<PHONEME alphabet='ipa' ph=\"tə'mɑː.təʊ\">tomato</PHONEME>!", "[[təˈmɑːtəʊ]]!"),
        ("[Niamh](/nˈiːv/) and [Kokoro](/kˈOkəɹO/)", "[[nˈiːv]] and [[kˈoʊkəɹoʊ]]."),
        ('<phoneme alphabet="x-sampa" ph="t@mA:t@U">tomato</phoneme>', "tomato."),
        ('<phoneme ph="nˈiːv">Niamh is here', "Niamh is here."),
        ("[[garage]], [[Æbler]], [help](/faq/)", "garage, Æbler, help."),
        ("if [[ ok ]]", "if ok."),
    ],
)
def test_what_counts_as_sounds(text, expected):
    assert read_whole(text, "en", ReadingOptions()) == [expected]


def test_the_written_words_take_their_place_and_marks_follow():
    items = ['<phoneme ph="a b">No. 21</phoneme> [[ ˈniːv ]] ', Mark("m"), "now."]
    (sentence,) = Reader("en").read(items)
    written = sentence.as_written()
    assert (written.text, written.anchors) == ("number twenty-one now.", (Anchor(2, Mark("m")),))


PIECES = [
    "[[",
    "]]",
    "[",
    "](/",
    "/)",
    " ",
    "nˈiːv",
    "a",
    ". ",
    "<phoneme ph='ə'>",
    "</phoneme>",
    "<p",
]


@given(
    st.lists(st.sampled_from([*PIECES, "[[ ə ]]", "\U00010600"])).map("".join), st.integers(1, 7)
)
def test_any_chunking_gives_the_same_passages(text, size):
    chunks = [text[start : start + size] for start in range(0, len(text), size)]
    assert list(Reader("en").read(chunks)) == list(Reader("en").read([text]))


def test_normalize_shows_a_words_sounds(home):
    assert home.run("normalize", "--phonemes", "umbrella") == "[[ ʌmbɹˈɛlə ]]\n"


def test_an_engine_with_no_phoneme_input_says_the_written_word(home):
    home.add_hum()
    home.configure("en:\n  Niamh: {ipa: nˈiːv}", "lexicon.yaml")
    home.run("say", "-o", "-", "Niamh and [Sean](/ʃɔːn/). [[ ʃɔːn ]]")
    assert home.hummed() == ["Niamh and Sean."]
