"""Puts the rules for Japanese and Mandarin in order."""

import functools

from utterd.text.languages.unspaced.wording import Wording
from utterd.text.rule import Rule, Rules
from utterd.text.rules import cleanup
from utterd.text.rules.unspaced import amounts, calendar, prose


def rules(wording: Wording, preparing: list[Rule], *, literal: bool) -> Rules:
    """`preparing` are the rules that remove markup in every language."""
    expanding = _expansions(wording, literal)
    return Rules([*prose.markup_rules(), *preparing], expanding, expanding, _tidying(wording))


@functools.lru_cache(8)
def _expansions(wording: Wording, literal: bool) -> list[Rule]:
    shapes = (
        [
            *prose.address_rules(wording),
            *calendar.rules(wording),
            *amounts.code_rules(wording),
            *amounts.pair_rules(wording),
        ]
        if not literal
        else []
    )
    return [
        *prose.spelling_rules(wording),
        *shapes,
        *amounts.unit_rules(wording, literal=literal),
        prose.sign_rule(wording, literal=literal),
        amounts.number_rule(wording),
    ]


@functools.lru_cache(8)
def _tidying(wording: Wording) -> list[Rule]:
    return [*prose.quote_rules(wording), *cleanup.LAST, *prose.tidying_rules(wording)]
