"""YAML's `<<: *base` and `~`, when a file is read and when the page edits it."""

from collections import ChainMap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.config.editing import rewrite
from utterd.config.settings import check_config
from utterd.errors import UtterdError
from utterd.user_text import parse_yaml

CONFIG = """\
named_voices:
  calm: &calm {voice: hum, rate: 0.8}
  night:
    volume: 0.3
    <<: *calm
  quick: {Rate: 2, <<: *calm}
"""


def parsed(text):
    return parse_yaml(text.encode(), "config.yaml")


def test_a_named_voice_inherits_and_its_own_keys_win():
    voices = check_config(parsed(CONFIG), "config.yaml").named_voices
    assert (voices["night"].voice, voices["night"].rate, voices["night"].volume) == (
        "hum",
        0.8,
        0.3,
    )
    assert (voices["quick"].voice, voices["quick"].rate) == ("hum", 2)


@given(
    st.lists(st.tuples(st.sets(st.sampled_from("abcd")), st.lists(st.integers(0, 5))), max_size=6)
)
def test_own_keys_win_and_then_the_first_base(sections):
    text, meant = "first: x\n", {"first": "x"}
    for place, (keys, bases) in enumerate(sections):
        entries = [f"{key}: v{place}" for key in sorted(keys)]
        names = [f"s{base}" for base in bases if base < place]
        aliases = ", ".join(f"*{name}" for name in names)
        meant[f"s{place}"] = dict(
            ChainMap(dict.fromkeys(keys, f"v{place}"), *map(meant.get, names))
        )
        entries.insert(len(entries) // 2, f"<<: [{aliases}]")
        text += f"s{place}: &s{place} {{{', '.join(entries)}}}\n"
    assert parsed(text) == meant


def test_other_uses_of_the_sign_are_words_and_a_loop_is_an_error():
    assert parsed("a: {<<: less}\nb: {'<<': {say: less}}") == {
        "a": {"<<": "less"},
        "b": {"<<": {"say": "less"}},
    }
    with pytest.raises(UtterdError, match="not valid YAML"):
        parsed("a: &a {<<: *a}")


def test_an_empty_entry_is_no_entry():
    config = check_config(parsed("languages: {de: ~, da: , en: x}\nnamed_voices: {a: null}"), "")
    assert (config.languages, config.named_voices) == ({"en": "x"}, {})


def test_the_page_keeps_merges():
    wanted = parsed(CONFIG)
    wanted["voice"] = "night"
    wanted["named_voices"]["night"]["rate"] = "1"
    wanted["named_voices"]["quick"]["pitch"] = "2"
    edited = CONFIG.replace("*calm\n", "*calm\n    rate: 1\n").replace("*calm}", "*calm, pitch: 2}")
    assert rewrite(CONFIG, wanted) == f"{edited}voice: night\n"
    del wanted["named_voices"]["night"]["voice"]
    with pytest.raises(UtterdError, match="cannot keep"):
        rewrite(CONFIG, wanted)
