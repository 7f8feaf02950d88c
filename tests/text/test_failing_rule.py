"""What is heard and logged if a rule raises after all."""

import pytest

from utterd.text import rewriter
from utterd.text.items import Mark
from utterd.text.languages import find_language
from utterd.text.reader import Reader, ReadingOptions, read_whole
from utterd.text.verbosity import Verbosity


@pytest.fixture
def failing_rules_raise():
    """Replace the fixture that turns the plain reading off."""


def fail(*arguments, **keywords):
    raise ValueError("secret")


def break_grammar(monkeypatch, method):
    monkeypatch.setattr(type(find_language("en").grammar), method, fail)


def test_only_that_sentence_is_read_literally_and_the_log_names_the_rule(monkeypatch, caplog):
    break_grammar(monkeypatch, "year")
    assert read_whole("The secret was 5 kg in 1998. It is 6 kg.", "en", ReadingOptions()) == [
        "The secret was five kg in one thousand nine hundred and ninety-eight.",
        "It is six kilograms.",
    ]
    [record] = caplog.records
    assert "rules.numbers.rules.read_plain failed with ValueError" in record.getMessage()
    assert "secret" not in caplog.text and "1998" not in caplog.text


@pytest.mark.parametrize("faithful", [False, True])
def test_it_is_read_as_written_if_numbers_fail_too(monkeypatch, caplog, faithful):
    break_grammar(monkeypatch, "cardinal")
    reader = Reader("en", options=ReadingOptions(verbosity=Verbosity(faithful=faithful)))
    [sentence] = reader.read(["The [[secret]] is ", Mark("here"), "42"])
    assert sentence.text == "The secret is 42."
    assert [anchor.mark for anchor in sentence.anchors] == [Mark("here")]
    assert caplog.records and "secret" not in caplog.text


def test_say_as_leaves_its_text_to_the_usual_rules(monkeypatch, caplog):
    monkeypatch.setattr(rewriter, "say_as", fail)
    text = '<say-as interpret-as="digits">42</say-as>'
    assert read_whole(text, "en", ReadingOptions()) == ["forty-two."]
    assert "say-as" in caplog.text and "secret" not in caplog.text
