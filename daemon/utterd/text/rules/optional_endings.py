"""Endings that a template leaves open, as in "3 message(s)"."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.arithmetic import in_equation
from utterd.text.rules.context import any_of, text_before, words_before
from utterd.text.rules.numerals import split_number

_COUNT = re.compile(r"(?<![\w.,/])(\d+(?:[.,/⁄]\d+)?)(?: [^ \d.,;:]+){1,4}$")


def rules(language: Language) -> Iterator[Rule]:
    tables = language.tables

    def is_plural(match: Match) -> bool | None:
        """Return None if the brackets may be a function's, as in "len(s)"."""
        before = text_before(match) + match["stem"]
        if amount := _COUNT.search(before):
            if re.search("[/⁄]", amount[1]):
                return False
            return language.grammar.plural_category(*split_number(amount[1], language)) != "one"
        earlier = words_before(match, 3)
        in_prose = not tables.function_words.isdisjoint(earlier) or re.search(
            r"(?:^| )[A-ZÄÖÜ][a-zß-ÿ]+$", before
        )
        is_gendered = match["ending"] in tables.gender_endings
        return True if (in_prose or is_gendered) and not in_equation(match) else None

    def read(match: Match) -> str | None:
        stem, ending = match["stem"], match["ending"] or match["after_slash"]
        plural = is_plural(match)
        if plural is None:
            return None
        if not plural or ending not in tables.plural_endings:
            return stem
        return (stem.removesuffix("y") if ending == "ies" else stem) + ending

    yield Rule(r"(?<![^ ])\(([a-z]{2,6})\)(?=[a-z]{4})", r"\1", r"\)[a-z]")  # "(re)start"
    plurals = any_of(tables.plural_endings)
    endings = any_of(tables.plural_endings | tables.gender_endings)
    yield Rule(
        r"(?:(?<=[^\W\d_])|(?<=[a-z]\)))(?P<stem>[a-zß-ÿ]?)"
        rf"(?:\(-?(?P<ending>{endings})\)|(?<=[a-z]{{3}}e)/(?P<after_slash>(?=n){plurals}))"
        r"(?![\w/])",
        read,
        r"\(-?[a-z]{1,5}\)|/n\b",
    )
