"""A language's tables and grammar, with the look-ups that several stages share."""

from utterd.text.languages.grammar import Grammar
from utterd.text.languages.tables import Tables


class Language:
    def __init__(self, tables: Tables, grammar: Grammar) -> None:
        self.tables = tables
        self.grammar = grammar
        self.phrases = tables.phrases
        self.cues = tables.cues
        self.month_names = [month.split()[0] for month in tables.months]
        self.month_numbers = {
            spelling.lower(): number
            for number, month in enumerate(tables.months, 1)
            for spelling in month.split()
        }
        self.weekday_names = {
            spelling.lower(): day.split()[0] for day in tables.weekdays for spelling in day.split()
        }
        rows = [*tables.months, *tables.weekdays]
        self._calendar_words = {spelling for row in rows for spelling in row.split()}
        self._short_calendar_words = self._calendar_words - {row.split()[0] for row in rows}
        signs = [sign for currency in tables.currencies for sign in currency.signs.split()]
        self.trailing_abbreviations = {
            spelling.lower() for spelling in [*tables.abbreviations, *tables.scales, *signs]
        } | {"a.m.", "p.m."}

    def is_calendar_word(self, word: str) -> bool:
        """Include time zones, which follow a time as a weekday does."""
        return word.rstrip(".") in self._calendar_words or (word.isupper() and word[-1:] == "T")

    def is_short_calendar_word(self, word: str) -> bool:
        spellings = {word, word.title()} if word.isupper() else {word, word[:1].lower() + word[1:]}
        return not spellings.isdisjoint(self._short_calendar_words)

    def is_title(self, word: str, previous: str) -> bool:
        if word.islower() and previous[-1:].isdigit():  # a unit, as in "30 ms."
            return False
        return word in self.tables.titles or (word.isupper() and word.title() in self.tables.titles)

    def follows_ordinal(self, word: str) -> bool:
        word = word.rstrip(".,;:!?").lower()
        known = word in self.month_numbers or word in self.cues.ordinal_noun
        return known and self.grammar.dotted_ordinals

    def opens_sentences(self, word: str) -> bool:
        first = word.partition("'")[0].lower()
        return word[:1].isupper() and (
            first in self.tables.function_words or first in self.tables.sentence_openers
        )
