"""A language's tables and grammar, with the look-ups that several stages share."""

import re
from collections.abc import Iterable

import msgspec

from utterd.text.languages.grammar import Grammar
from utterd.text.languages.tables import Tables


class Language:
    def __init__(self, tables: Tables, grammar: Grammar) -> None:
        regional = [
            msgspec.structs.replace(currency, signs=sign)
            for sign, code in grammar.regional_signs.items()
            for currency in tables.currencies
            if code in currency.signs.split()
        ]
        self.tables = msgspec.structs.replace(tables, currencies=[*tables.currencies, *regional])
        self.grammar = grammar
        self.phrases = msgspec.structs.replace(tables.phrases, **grammar.regional_phrases)
        self.formats, self.cues = tables.formats, tables.cues
        self.dotted_ordinals = bool(re.match(tables.formats.ordinal, ". a"))
        """Whether "3." can mean third."""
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
        regions = {short.lower() for short in tables.short_regions} - tables.also_words
        self.trailing_abbreviations |= {f"{short}." for short in regions}
        self._leading = {spelling.lower() for spelling in tables.leading_abbreviations}
        halves = [
            spelling.lower() for spelling in tables.leading_abbreviations | tables.abbreviations
        ]
        self._unfinished = {
            " ".join(parts[:count][-2:])
            for parts in map(str.split, halves)
            for count in range(1, len(parts))
        }
        self._leading |= {" ".join(spelling.split()[-2:]) for spelling in self._leading}

    def leads_on(self, word: str, previous: str) -> bool:
        """Say whether a dotted word leads up to more, as "e.g." and each half of "z. B." do."""
        spellings = {word.lower(), f"{previous} {word}".lower()}
        is_no_initial = word.islower() or (word.isupper() and len(word) > 2)
        is_half = is_no_initial and not spellings.isdisjoint(self._unfinished)
        return is_half or not spellings.isdisjoint(self._leading)

    def looks_like_a_name(self, word: str) -> bool:
        """Say whether a word's capital tells that it is no ordinary noun."""
        return word.istitle() and not self.tables.capitalised_nouns

    def may_be_a_noun(self, word: str) -> bool:
        is_cased_so = word.islower() or (word.istitle() and self.tables.capitalised_nouns)
        return is_cased_so and word not in self.tables.function_words

    def short_forms(self, spellings: Iterable[str]) -> list[str]:
        """Return the ways to write those months or weekdays that are abbreviated."""
        forms = {form for s in spellings for form in (s, s.title(), s.upper())}
        return sorted(filter(self.is_short_calendar_word, forms))

    def is_calendar_word(self, word: str) -> bool:
        """Say whether a word is a month or a weekday, or a time zone, which follows a time too."""
        return word.rstrip(".") in self._calendar_words or (word.isupper() and word[-1:] == "T")

    def is_short_calendar_word(self, word: str) -> bool:
        spellings = {word, word.title()} if word.isupper() else {word, word[:1].lower() + word[1:]}
        return not spellings.isdisjoint(self._short_calendar_words)

    def is_title(self, word: str, previous: str) -> bool:
        if word.islower() and previous[-1:].isdigit():  # a unit, as in "30 ms."
            return False
        return word in self.tables.titles or (word.isupper() and word.title() in self.tables.titles)

    def is_saint(self, title: str, following: str) -> bool:
        """Tell "Practice St. Mary's" from "Oak St. Parking is free"."""
        if title.rstrip(".") not in self.tables.saint_titles or self.opens_sentences(following):
            return False
        name, possessive, _ = following.rstrip(".,;:!?").partition("'")
        return name in self.tables.saints or bool(possessive and name.istitle())

    def follows_ordinal(self, word: str) -> bool:
        if re.fullmatch(r"(?:1[0-2]|0?[1-9])\.(?:\d{4}\W*)?", word):  # the month of "26. 10. 2015"
            return self.dotted_ordinals
        word = word.rstrip(".,;:!?").lower()
        known = word in self.month_numbers or word in self.cues.ordinal_noun
        return known and self.dotted_ordinals

    def opens_sentences(self, word: str) -> bool:
        first = word.partition("'")[0].lower()
        return word[:1].isupper() and (
            first in self.tables.function_words or first in self.tables.sentence_openers
        )
