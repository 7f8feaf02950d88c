"""Turns one written sentence into the words to say, in one language and one way of reading."""

from utterd.text.characters import clean
from utterd.text.faithful import faithful_rules
from utterd.text.languages import find_language
from utterd.text.lexicon import Lexicon
from utterd.text.marked import MarkedText, Rule
from utterd.text.pronunciation import Pronunciations
from utterd.text.rules import rules_for
from utterd.text.verbosity import Verbosity, announce_inner_capitals, punctuation_rule


class Rewriter:
    def __init__(
        self, tag: str, lexicon: Lexicon, verbosity: Verbosity, pronunciations: Pronunciations
    ) -> None:
        self._language, self._capitals = find_language(tag), verbosity.capitals
        self._pronunciations = pronunciations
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
        for rule in self._rules if text.text else ():
            text.apply(rule)
        if is_whole and text.text[-1:].isalnum():
            text.text += "."  # models mumble or run on without one
        return self._pronunciations.restore(text, self._read_written)

    def _read_written(self, written: str) -> str:
        text = MarkedText(" ".join(clean(written).split()), [])
        for rule in self._rules_without_lexicon:
            text.apply(rule)
        return text.text
