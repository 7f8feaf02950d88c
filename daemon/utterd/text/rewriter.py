"""Turns one written sentence into the words to say, in one language and one way of reading.

A rule that raises must not leave the listener in silence. The sentence is then read in a plainer
way: as in literal mode, or else just as it is written.
"""

import logging
from collections.abc import Iterator

from utterd.text.languages import find_language
from utterd.text.marked import MarkedText, Rule
from utterd.text.pronounce.ipa import Pronunciations
from utterd.text.pronounce.lexicon import Lexicon
from utterd.text.rules.faithful import faithful_rules
from utterd.text.rules.natural import rules_for
from utterd.text.rules.say_as import say_as
from utterd.text.scan.characters import clean
from utterd.text.verbosity import Verbosity, announce_inner_capitals, punctuation_rule

_log = logging.getLogger(__name__)

_AS_WRITTEN = [
    Rule(r"[\s\[\]]+", " "),  # an engine would take brackets for IPA
    Rule(r"^ | $", ""),
]


class Rewriter:
    def __init__(
        self, tag: str, lexicon: Lexicon, verbosity: Verbosity, pronunciations: Pronunciations
    ) -> None:
        self._language, self._capitals = find_language(tag), verbosity.capitals
        self._tag, self._verbosity, self._pronunciations = tag, verbosity, pronunciations
        self._lexicon = lexicon.rule(tag, pronunciations.placeholder)

        def rules(lexicon: Rule | None) -> list[Rule]:
            if verbosity.faithful:
                return faithful_rules(tag, lexicon, verbosity)
            punctuation = punctuation_rule(verbosity.punctuation, self._language)
            return rules_for(self._language, lexicon, punctuation, verbosity.literal, tag)

        self._rules = rules(self._lexicon)
        self._rules_without_lexicon = rules(None) if self._lexicon else self._rules

    def rewrite(self, text: MarkedText, *, is_whole: bool) -> list[str]:
        """Change the text in place. Return the written form of each word that is given in IPA."""
        announce_inner_capitals(text, self._capitals, self._language)
        if text.text:
            self._apply(self._rules, self._lexicon, text)
        if is_whole and text.text[-1:].isalnum():
            text.text += "."  # models mumble or run on without one
        return self._pronunciations.restore(text, self._read_written)

    def say_as(self, text: str, kind: str, form: str) -> str:
        """Read what SSML's `say-as` encloses, or else leave it for the usual rules."""
        try:
            return say_as(self._language, text, kind, form)
        except Exception as error:
            self._report("say-as", error)
            return text

    def _read_written(self, written: str) -> str:
        text = MarkedText(" ".join(clean(written).split()), [])
        self._apply(self._rules_without_lexicon, None, text)
        return text.text

    def _apply(self, usual: list[Rule], lexicon: Rule | None, text: MarkedText) -> None:
        for rules in self._ways_to_read(usual, lexicon):
            draft = MarkedText(text.text, text.marks)
            try:
                for rule in rules:
                    draft.apply(rule)
            except Exception as error:
                self._report(rule.name, error)
            else:
                text.text, text.marks = draft.text, draft.marks
                return

    def _ways_to_read(self, usual: list[Rule], lexicon: Rule | None) -> Iterator[list[Rule]]:
        yield usual
        if not (self._verbosity.faithful or self._verbosity.literal):
            yield rules_for(self._language, lexicon, None, True, self._tag)
        yield _AS_WRITTEN

    def _report(self, rule: str, error: Exception) -> None:
        """Log the error's type alone, since its message may quote the text."""
        _log.error(
            "The reading rule %s failed with %s, so a sentence was read plainly. Please report it.",
            rule,
            type(error).__name__,
        )
