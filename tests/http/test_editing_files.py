"""Edits to a user's YAML keep all that they do not mean to change."""

import codecs
import copy
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.home import REPOSITORY
from utterd.config.editing import rewrite
from utterd.errors import UtterdError
from utterd.user_text import parse_yaml
from utterd.web import user_file
from utterd.web.lexicon_entries import Entry, put, rows
from utterd.web.user_file import UserFile, revision_of

LEXICON = """\
# Our names
en:   # English
    Siobhan:   shivawn  # a neighbour
    "Niamh": {ipa: nˈiːv}

    # Work
    Aoife: [[ ˈiːfə ]]
    'INC-(\\d+)':
        # tickets
        pattern: true
        say: 'incident # \\1'
    Long: >
        folded
        words
da: {Bo: bo,  # short
     Åse: åse}
de:  # none yet
fr:
\tPaul: pol # tabs
no: {}
# The end"""
OWN_COMMENTS = {
    ("en", "Siobhan"): "# a neighbour",
    ("en", r"INC-(\d+)"): "# tickets",
    ("da", "Bo"): "# short",
    ("fr", "Paul"): "# tabs",
}


def parsed(text):
    def tidy(value):  # an empty section reads as no value
        return {k: tidy(v) for k, v in value.items()} or "" if isinstance(value, dict) else value

    return tidy(parse_yaml(text.encode(), "test") if isinstance(text, str) else text) or {}


def comments(text):
    return sorted(re.findall(r"# (?:[A-Za-z]+ ?)+(?=\r?$)", text, re.M))


def edit(file, change):
    file.replace(*file.draft(revision_of(file.read()), change))


@pytest.mark.parametrize(
    ("text", "wanted", "result"),
    [
        ("", {"a": {"b": "c"}}, "a:\n  b: c\n"),
        ("# only this", {"a": "b"}, "# only this\na: b\n"),
        ("---\n", {"a": "b"}, "---\na: b\n"),
        ("a:   x  # why\nb: y\n", {"a": "z", "b": "y"}, "a:   z  # why\nb: y\n"),
        ("a: x  # why\nb: y\n", {"c": "x", "b": "y"}, "c: x  # why\nb: y\n"),
        ("a: x  # why\nb: y\n", {"b": "y"}, "b: y\n"),
        ("a:  # one\n  # two\n  c: d # three\n# on b\nb: y\n", {"b": "y"}, "# on b\nb: y\n"),
        ("# above\r\na: x\r\nb: y\r\n", {"b": "y"}, "# above\r\n\r\nb: y\r\n"),
        ("# above\na: x\n\nb: y\n", {"b": "y"}, "# above\n\nb: y\n"),
        ("{a: x,  # why\n b: y}", {"b": "y"}, "{b: y}"),
        ("{a: x,  # why\n b: y}", {"a": "x"}, "{a: x # why\n  }"),
        ("{a: x, b: y,  # both\n c: z}", {"a": "x", "c": "z"}, "{a: x,  # both\n c: z}"),
        ("a:\r\n\tb: c", {"a": {"b": "c", "d": "e"}}, "a:\r\n\tb: c\r\n\td: e\r\n"),
        ("a: {b: c}\n", {"a": {"b": "c", "d": "e, f"}}, "a: {b: c, d: 'e, f'}\n"),
        ("a: # soon\n", {"a": {"b": "c: #d"}}, "a: # soon\n  b: 'c: #d'\n"),
    ],
)
def test_only_what_differs_is_rewritten(text, wanted, result):
    assert rewrite(text, wanted) == result


@pytest.mark.parametrize("text", ["en:\n  ? a\n  : b\n", "en:\n  ? a\n"])
def test_a_value_under_an_explicit_key_is_left_to_its_author(text):
    with pytest.raises(UtterdError, match="cannot keep"):
        rewrite(text, {"en": {"a": "c"}})


WORDS = st.text(min_size=1, max_size=8) | st.sampled_from(["no", "- a", "a: b", "*x", "? ", "---"])
READINGS = WORDS | st.dictionaries(st.sampled_from(["say", "ipa", "pattern"]), WORDS, min_size=1)


@settings(max_examples=150)
@given(st.data(), st.sampled_from(["\n", "\r\n"]))
def test_any_edits_give_what_was_wanted_and_keep_the_other_entries_comments(data, newline):
    text, may_go = LEXICON.replace("\n", newline), set()
    for _ in range(2):
        wanted = copy.deepcopy(parsed(text))
        language = data.draw(st.sampled_from([*wanted, "sv"]))
        words = wanted[language] = wanted.get(language) or {}
        word = data.draw(st.sampled_from([*words, "new"]) | WORDS)
        if word in words and data.draw(st.booleans()):
            del words[word]
            may_go.add(OWN_COMMENTS.get((language, word)))
        else:
            words[word] = data.draw(READINGS)
        text = rewrite(text, wanted)
        assert parsed(text) == parsed(wanted)
        assert set(comments(LEXICON)) - may_go <= set(comments(text))
        assert len(comments(text)) == len(set(comments(text)))
        assert set(re.findall(r"\r?\n", text)) == {newline}


def test_an_entry_takes_its_comments_to_another_section():
    text = "da:\n  Eg: eh\nen:\n  Bo: boh  # a friend\n  Al: al\n"
    wanted = {"da": {"Eg": "eh", "Boe": "bo"}, "en": {"Al": "al"}}
    moved = rewrite(text, wanted, move=(("en", "Bo"), ("da", "Boe")))
    assert moved == "da:\n  Eg: eh\n  # a friend\n  Boe: bo\nen:\n  Al: al\n"


def test_the_example_configuration_gains_only_the_new_lines():
    text = (REPOSITORY / "config/example.yaml").read_text()
    assert rewrite(text, parsed(text) | {"voice": "anna"}) == text + "voice: anna\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_keeps_its_encoding_mode_and_link(tmp_path, encoding):
    (real := tmp_path / "real").write_bytes("# Søren\r\nda:\r\n\tÅse: åse\r\n".encode(encoding))
    real.chmod(0o640)
    (tmp_path / "link").symlink_to(real)
    edit(UserFile(tmp_path / "link", "lexicon"), lambda words: words["da"].update(Bø="bøː"))
    sounds = r'"b\xF8\u02D0"' if encoding == "windows-1252" else "bøː"
    expected = f"# Søren\r\nda:\r\n\tÅse: åse\r\n\tBø: {sounds}\r\n"
    assert real.read_bytes() == expected.encode(encoding)
    assert real.stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]


def test_an_edit_made_meanwhile_is_kept(tmp_path):
    file = UserFile(tmp_path / "file", "lexicon")
    file.path.write_text("a: b\n")
    old, new = file.draft(revision_of(b"a: b\n"), lambda words: words.update(a="ours"))
    file.path.write_text("a: theirs\n")
    with pytest.raises(UtterdError, match="was changed since"):
        file.replace(old, new)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a: theirs\n"]


def test_a_full_disk_or_an_alias_leaves_the_file_whole(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, os.strerror(28))

    file, text = UserFile(tmp_path / "file", "lexicon"), "en: &both\n  a: b\nda: *both\n"
    file.path.write_text(text)
    with pytest.raises(UtterdError, match=r"aliases\. Edit it by hand"):
        edit(file, lambda words: words.update(da={"a": "c"}))
    monkeypatch.setattr(user_file.os, "fsync", fail)
    with pytest.raises(UtterdError, match="No space left"):
        edit(file, lambda words: words.update(sv={"a": "c"}))
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["", "a: b\n"])
def test_a_bom_is_kept_even_in_an_empty_file(tmp_path, encoding, text):
    file = UserFile(tmp_path / "file", "lexicon")
    file.path.write_bytes(f"\ufeff{text}".encode(encoding))
    edit(file, lambda words: words.update(c="ø"))
    assert file.read() == f"\ufeff{text}c: ø\n".encode(encoding)


@pytest.mark.parametrize("content", [b"# \x81\xe9\na: b\n", codecs.BOM_UTF8 + b"# \xe9\na: b\n"])
def test_a_file_in_no_known_encoding_is_not_changed(tmp_path, content):
    file = UserFile(tmp_path / "file", "lexicon")
    file.path.write_bytes(content)
    with pytest.raises(UtterdError, match="is not UTF-8"):
        edit(file, lambda words: words.update(c="d"))
    assert file.read() == content


def save_word(file):
    edit(file, lambda words: put(words, Entry("en", "Niamh", "neev", "neev", False), None))


def listed(file):
    return [(row["language"], row["word"]) for row in rows(file.document(file.read()))]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("en: ~\nda: ~\n", "en:\n  Niamh: neev\nda: ~\n"),
        ("en: NULL  # soon\r\n", "en:  # soon\r\n  Niamh: neev\r\n"),
        ("en:\n  null\n", "en:\n  Niamh: neev\n"),
        ("{en: ~}\n", "{en: {Niamh: neev}}\n"),
        ("# Mine\n~", "# Mine\nversion: 2\nen:\n  Niamh: neev\n"),
    ],
)
def test_a_word_is_saved_into_a_null_section(tmp_path, text, result):
    file = UserFile(tmp_path / "file", "lexicon")
    file.path.write_bytes(text.encode())
    assert listed(file) == []
    save_word(file)
    assert file.read() == result.encode()
    assert listed(file) == [("en", "Niamh")]


def test_shared_words_are_listed_under_the_languages_that_merge_them(tmp_path):
    file = UserFile(tmp_path / "file", "lexicon")
    text = "version: 2\nbase: &base\n  Bo: boh\nda:\n  <<: *base\nen:\n  <<: *base\n"
    file.path.write_text(text)
    save_word(file)
    assert file.path.read_text() == f"{text}  Niamh: neev\n"
    assert listed(file) == [("da", "Bo"), ("en", "Bo"), ("en", "Niamh")]
