import pytest

from utterd.errors import UtterdError
from utterd.text.lexicon import parse_lexicon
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
        (b"version: 2", "version 2"),
    ],
)
def test_mistakes_are_explained(content, advice):
    with pytest.raises(UtterdError, match=advice):
        parse_lexicon(content, "lexicon")
