"""Turns one written sentence into the words to say, in one language and one way of reading.

    prepare -> find the lexicon's entries -> expand -> apply the entries and markup's hints -> tidy

The entries are applied after the rules that expand, so an entry changes no other word. Only one
that a rule reads together with its neighbours, as `kW` in "5 kW", is applied before them.

A rule that raises must not leave the listener in silence. The sentence is then read in a plainer
way: as in literal mode, or else just as it is written.
"""

import logging
import re
from collections.abc import Iterator, Sequence

from utterd.text.alignment import spoken_words
from utterd.text.detect.scripts import foreign_phrases
from utterd.text.items import SpokenWord
from utterd.text.languages import find_language
from utterd.text.pronounce.hints import RuleFailed, apply_rules
from utterd.text.pronounce.ipa import stand_in
from utterd.text.pronounce.lexicon import Lexicon
from utterd.text.pronounce.respelling import Respelling
from utterd.text.rule import Rule, Rules
from utterd.text.rules.faithful import faithful_rules
from utterd.text.rules.natural import rules_for
from utterd.text.rules.say_as import say_as
from utterd.text.scan.characters import clean
from utterd.text.sounds import Borrowed, Hint, Ipa
from utterd.text.spans import Text, narrowed
from utterd.text.tags import base_language
from utterd.text.verbosity import Verbosity, punctuation_rule

_log = logging.getLogger(__name__)

_AS_WRITTEN = Rules([], [], [], [Rule(r"[\s\[\]]+", " "), Rule(r"^ | $", "")])
_PLAIN_WORDS = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_NOT_BORROWED = " .,;:!?\"'()"


class Rewriter:
    def __init__(
        self, tag: str, lexicon: Lexicon, verbosity: Verbosity, known: Sequence[str] = ()
    ) -> None:
        """`known` has the languages to prefer for a word in a script that several share."""
        self._known = known
        self._tag, self._lexicon, self._verbosity = tag, lexicon, verbosity
        self._language = language = find_language(tag)
        self._lookup = lexicon.lookup(tag)
        if verbosity.faithful:
            self._rules = faithful_rules(tag, verbosity)
        else:
            punctuation = punctuation_rule(verbosity.punctuation, language)
            rules = rules_for(language, punctuation, verbosity.literal, tag)
            self._rules = rules.without(verbosity.as_written)

    def rewrite(self, text: Text, *, is_whole: bool) -> list[SpokenWord]:
        written, read = self._read(text) if text else (text, text)
        if is_whole and read.string[-1:].isalnum():
            read = read.then(".")  # models mumble or run on without one
        return spoken_words(read, written, self._language)

    def say_as(self, text: str, kind: str, form: str) -> str:
        """Read what SSML's `say-as` encloses, or else leave it for the usual rules."""
        try:
            return say_as(self._language, text, kind, form)
        except Exception as error:
            self._report("say-as", error)
            return text

    def _read(self, text: Text) -> tuple[Text, Text]:
        """Return the text without its markup, and as it is to be said."""
        text = self._with_true_borrowings(text)
        for rules in self._ways_to_read():
            try:
                written, _ = apply_rules(rules.preparing, text)
                expanded = self._expand(rules, written)
                return written, apply_rules(rules.tidying, expanded)[0]
            except RuleFailed as failure:
                self._report(str(failure), failure.__cause__ or failure)
        return text, text

    def _ways_to_read(self) -> Iterator[Rules]:
        yield self._rules
        if not (self._verbosity.faithful or self._verbosity.literal):
            yield rules_for(self._language, None, True, self._tag)
        yield _AS_WRITTEN

    def _expand(self, rules: Rules, text: Text) -> Text:
        """Apply the rules that expand, and then every hint."""
        from_markup = {hint for *_, hint in text.hint_runs()}
        text = self._with_true_borrowings(self._lookup.hinted(text)) if self._lookup else text
        text = text.spliced(
            (start, end, text[start:end].hinted_where_free(Hint(Borrowed(language))))
            for start, end, language in sorted(foreign_phrases(text.string, self._tag, self._known))
        )
        if not (runs := text.hint_runs()):
            return apply_rules(rules.expanding, text)[0]
        originals = {hint: text[start:end] for start, end, hint in runs}
        respelled, clashes = self._read_respellings(rules, text, originals)
        early: set[Hint] = set()
        while True:
            early |= clashes
            draft = text.spliced(
                (start, end, self._before_the_rules(originals[hint], hint))
                for start, end, hint in runs
                if hint in early
            )
            draft, clashes = apply_rules(rules.expanding, draft, frozen=True)
            if not (clashes := clashes & originals.keys() - early):
                break

        def said(start: int, end: int, hint: Hint) -> Text:
            match hint.reading:
                case str():
                    return self._respelled(draft[start:end], hint, respelled.get(hint, ""))
                case Ipa() if hint.has_words:
                    return self._read_behind_ipa(originals[hint], hint, hint in from_markup)
                case Borrowed(language):
                    return self._borrowed(originals[hint], hint, language, hint in from_markup)
            return draft[start:end]

        return draft.spliced((run[0], run[1], said(*run)) for run in draft.hint_runs())

    def _read_respellings(
        self, rules: Rules, text: Text, originals: dict[Hint, Text]
    ) -> tuple[dict[Hint, str], set[Hint]]:
        """Return how each respelling is read in its place, and those that a neighbour affects."""
        respellings = {
            hint: self._respelling(original, hint).words
            for hint, original in originals.items()
            if isinstance(hint.reading, str)
        }
        if not respellings:
            return {}, set()
        draft = text.spliced(
            (start, end, _padded(text[start:end], text[start:end].replaced(respellings[hint])))
            for start, end, hint in text.hint_runs()
            if hint in respellings
        )
        draft, clashes = apply_rules(rules.respelling, draft)
        read = {hint: draft.string[start:end] for start, end, hint in draft.hint_runs()}
        return read, clashes & respellings.keys()

    def _before_the_rules(self, original: Text, hint: Hint) -> Text:
        """Return what the rules get in place of hinted words that they could not leave alone."""
        if isinstance(hint.reading, str):
            return self._respelled(original, hint, self._respelling(original, hint).words)
        return _padded(original, original.replaced(stand_in("")))

    def _respelling(self, original: Text, hint: Hint) -> Respelling:
        initialisms = self._language.tables.initialisms if self._language else frozenset()
        return Respelling(str(hint.reading), original.string, initialisms)

    def _respelled(self, original: Text, hint: Hint, words: str) -> Text:
        said = _changed(original.hinted(None), words)
        return _padded(original, self._respelling(original, hint).with_stress(said))

    def _read_behind_ipa(self, original: Text, hint: Hint, from_markup: bool) -> Text:
        """Return the words for an engine that cannot be given the IPA. They carry its hint."""
        plain = original.hinted(None)
        if from_markup:  # which left a single word in the text
            plain = _changed(plain, " ".join(clean(original.written).split()))
        if plain and not _PLAIN_WORDS.fullmatch(plain.string):
            plain = Rewriter(self._tag, Lexicon(), self._verbosity)._read(plain)[1]
        if words := re.search(r"[^\W_](?:.*[^\W_])?", plain.string):
            return _padded(original, plain[words.start() : words.end()].hinted(hint))
        only_sounds = Hint(hint.reading, has_words=False)
        return _padded(original, original.replaced(stand_in("")).hinted(only_sounds))

    def _borrowed(self, original: Text, hint: Hint, language: str, from_markup: bool) -> Text:
        """Read words by their own language's rules. Its lexicon's entries beat the borrowing."""
        read = original.hinted(None)
        if from_markup or not _PLAIN_WORDS.fullmatch(read.string):
            lexicon = self._lexicon if from_markup else Lexicon()  # or entries could form a loop
            read = Rewriter(language, lexicon, self._verbosity)._read(read)[1]
        return _padded(original, read.hinted_where_free(hint))

    def _with_true_borrowings(self, text: Text) -> Text:
        """Take the hint off words borrowed from this very language, and off outer punctuation."""
        edges = []
        for start, end, hint in text.hint_runs():
            if isinstance(hint.reading, Borrowed):
                is_own = hint.reading.language in (self._tag, base_language(self._tag))
                run = text.string[start:end]
                first = end if is_own else end - len(run.lstrip(_NOT_BORROWED))
                edges += [(start, first), (max(first, start + len(run.rstrip(_NOT_BORROWED))), end)]
        return text.spliced((start, end, text[start:end].hinted(None)) for start, end in edges)

    def _report(self, rule: str, error: BaseException) -> None:
        """Log the error's type alone, since its message may quote the text."""
        _log.error(
            "The reading rule %s failed with %s, so a sentence was read plainly. Please report it.",
            rule,
            type(error).__name__,
        )


def _changed(text: Text, string: str) -> Text:
    """Return a text rewritten as a string, in which the words that stay keep their origins."""
    return text.edited(narrowed(text.string, [(0, len(text), string)]))


def _padded(original: Text, said: Text) -> Text:
    """Set words apart that take the place of a sign, which may have touched its neighbours."""
    if original.string[0].isalnum():
        return said
    return original[:1].hinted(None).replaced(" ", "") + said + original[-1:].then(" ")[1:]
