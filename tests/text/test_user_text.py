import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.text.pronounce.lexicon import Lexicon
from utterd.text.reader import ReadingOptions, read_whole
from utterd.user_text import decode, to_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "a", "é", "21 °C", "“€5” – Zoë", '<meta charset="koi8-r">é'])
def test_text_as_people_save_it(encoding, text):
    assert to_text(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.integers(1, 5))
def test_a_stream_may_be_cut_anywhere(text, size):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        content = text.encode(encoding)
        chunks = [content[start : start + size] for start in range(0, len(content), size)]
        assert "".join(decode(chunks)) == text


def test_a_stream_is_given_as_it_arrives():
    pieces = decode(iter([b"Hej p\xc3", b"\xa5 dig"]))
    assert (next(pieces), next(pieces)) == ("Hej p", "å dig")


def test_first_use_of_a_large_lexicon_is_no_more_work_than_of_a_small_one():
    def calls(entries):
        options = ReadingOptions(Lexicon({"en": {f"word{n}": "x" for n in range(entries)}}))
        count = []
        sys.setprofile(lambda *_: count.append(1))
        try:
            assert read_whole("Say word1 now.", "en", options) == ["Say x now."]
        finally:
            sys.setprofile(None)
        return len(count)

    calls(2)
    assert calls(20_000) < 2 * calls(2)
