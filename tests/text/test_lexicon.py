import pytest

from utterd.errors import UtterdError
from utterd.text.pronounce.lexicon import parse_lexicon
from utterd.text.reader import ReadingOptions, read_whole

LEXICON = """\
version: 1
all:
  Zigbee2MQTT: zigbee to em cue tee tee
  Siobhan: wrong
en:
  Siobhan: shivawn
  New York: the big apple
  US: the states
  C++: see plus plus
  Zoë: zo-ee
en_GB:
  Siobhan: shivorn
no:
  on: yes
"""


def say(text, language, content=LEXICON.encode()):  # noqa: B008
    return " ".join(read_whole(text, language, ReadingOptions(parse_lexicon(content, "lexicon"))))


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en-US", "Siobhan is home.", "shivawn is home."),
        ("en-GB", "**SIOBHAN's** in new  york.", "shivorn's in the big apple."),
        (
            "en-US",
            "Tell us of Siobhans, US and C++.",
            "Tell us of Siobhans, the states and see plus plus.",
        ),
        ("en-US", "Zoe\u0308.", "zo-ee."),
        ("de", "Zigbee2MQTT.", "zigbee to em cue tee tee."),
        ("nb-NO", "on.", "yes."),
    ],
)
def test_respelling(language, text, expected):
    assert say(text, language) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows(encoding):
    assert say("Zoë.", "en", LEXICON.replace("\n  ", "\r\n\t").encode(encoding)) == "zo-ee."


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"Siobhan: shivawn", "not a language"),
        (b"- a", "not a lexicon"),
        (b"en:\n  a: [b]", "one respelling"),
        (b"en:\n  a: b: c", "line 2"),
        (b"en:\n  \0: b", "UTF-8"),
        (b"version: 3", "version 3"),
        (b"en:\n  a: {ipa: '123'}", "not IPA"),
        (b"en:\n  a: {sound: b}", "not an entry"),
        (b"en:\n  (a: {pattern: true, say: b}", "missing"),
        (b"en:\n  (?<=a)b: {pattern: true, say: b}", "RE2"),
        (b"en:\n  a: {pattern: true, say: \\1}", "no group 1"),
        (b"en:\n  '\\pL{900}': {pattern: true, say: b}", "intricate|too large"),
    ],
)
def test_mistakes_are_explained(content, advice):
    with pytest.raises(UtterdError, match=advice):
        parse_lexicon(content, "lexicon")


VERSION_2 = r"""
version: 2
all:
  café: kaffay
  Zoe: zo ee
  resume: rezoom
  résumé: rezoomay
  mal: mahl
en:
  Acme Co. Ltd: acme
  Siobhan: {ipa: "/ʃɪ'vɔ:n/"}
  Niamh: [[ nˈiːv ]]
  Saoirse: "[[ sˈɪɹʃə ]]"
  'INC-(\d+)': {pattern: true, say: incident \1}
  INC-7: the big one
  '(a+)+$': {pattern: yes, say: boom}
""".encode()


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "A cafe for Zoë.", "A kaffay for zo ee."),
        ("en", "Resume the résumé.", "rezoom the rezoomay."),
        ("da", "Mal et mål på cafe.", "mahl et mål på kaffay."),
        ("en", "Ask Acme Co. Ltd now.", "Ask acme now."),
        ("en", "Siobhan's, Niamh and Saoirse", "[[ʃɪˈvɔːn]]'s, [[nˈiːv]] and [[sˈɪɹʃə]]."),
        ("en", "Zoë: INC-42, INC-7.", "zo ee: incident forty-two, the big one."),
        ("en", "a" * 60 + "!", "a" * 60 + "!"),  # would take a backtracking engine for ever
    ],
)
def test_accents_phrases_sounds_and_patterns(language, text, expected):
    assert say(text, language, VERSION_2) == expected


@pytest.mark.parametrize("version", ["", "version: 1\n"])
def test_version_1_has_no_special_strings(version):
    content = f"{version}en:\n  a.c: '[[ bee ]]'\n".encode()
    assert say("abc a.c", "en", content) == "abc bee."


def test_an_emoji_in_an_entry_leaves_nothing_behind():
    content = "en:\n  Rover \N{DOG}: the dog \N{DOG}\n".encode()
    assert say("Feed Rover", "en", content) == "Feed the dog."


def test_odd_entries_cannot_break_or_swamp_a_sentence():
    with pytest.raises(UtterdError, match="half of a letter"):
        parse_lexicon(rb"all: {'a\C': {pattern: true, say: x}}", "test")
    source = f"all: {{a \u0301 b: c, '.': {{pattern: true, say: {'long ' * 39}}}}}"
    spoken = read_whole("x" * 300, "en", ReadingOptions(parse_lexicon(source.encode(), "test")))
    assert 1000 < len(" ".join(spoken)) < 2500


@pytest.mark.parametrize("null", ["", "~", "null", "NULL"])
def test_a_language_or_the_whole_file_may_be_null(null):
    assert say("Zoe", "en", f"en: {null}\nall: {{Zoe: zo ee}}".encode()) == "zo ee."
    assert say("Zoe", "en", null.encode()) == "Zoe."


def test_a_null_entry_is_silent_but_the_word_null_is_said():
    assert say("Oh um nil", "en", b"en: {um: ~, nil: null}") == "Oh null."


@pytest.mark.parametrize("section", ["da", "base"])
def test_a_section_may_be_merged_into_another(section):
    content = f"{section}: &base {{Zoe: zo ee, Sean: shawn}}\nen:\n  <<: *base\n  Sean: shaun\n"
    assert say("Zoe and Sean", "en", content.encode()) == "zo ee and shaun."


def test_a_misspelt_language_is_still_refused():
    with pytest.raises(UtterdError, match="'english' is not a language"):
        parse_lexicon(b"english: {Zoe: zo ee}\nen: {Sean: shawn}", "lexicon")


def test_quoted_sounds_need_no_version():
    assert say("Niamh", "en", 'en: {Niamh: "[[ nˈiːv ]]"}'.encode()) == "[[nˈiːv]]."
