"""Ticks, crosses and arrows, where they carry the message. As decoration they are dropped."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import text_after, text_before, word_before
from utterd.text.scan.characters import STATUS_SIGNS

_SIGN = f"[{STATUS_SIGNS}]"
_ARROWS, _MARKS, _STAR = "↑↓", "✓✗", "★"
_VERDICTS = "✓🟢🟡🟠🔴"


def rules(language: Language | None) -> Iterator[Rule]:
    names = language.tables.status_signs if language else {}

    def carries_the_message(match: Match) -> bool:
        sign, before, after = (
            match[1],
            text_before(match).rstrip(" *"),
            text_after(match).strip(" *"),
        )
        ends_clause = not after or after[0] in ".,;|()"
        if language and ends_clause and word_before(match) in language.cues.link:
            return before[-1].isalpha()
        if sign in _ARROWS:
            return bool(re.match(r"[-+]?[$£€]?\d", after) or (before and ends_clause))
        if sign == "✗":  # never mere decoration: it turns what it marks into its opposite
            return True
        if sign == "✓" and "✗" in match.string:
            return True
        if before.endswith((":", "|", "=", "-", "–", "—")):
            return ends_clause or (sign in _MARKS and before[-1] == ":")
        return (
            sign in _VERDICTS
            and ends_clause
            and 0 < len(before.split(",")[-1].split()) <= 2
            and before[-1].isalnum()
        )

    def read(match: Match) -> str:
        if (
            match[1] == "✗"
            and re.search(r"\d ?$", text_before(match))
            and re.match(r" ?\d", text_after(match))
        ):
            return "×"
        name = names.get(match[1])
        if not name:
            return " "
        if match[1] == _STAR:
            if text_before(match).rstrip()[-1:].isdigit() and match[0].count(_STAR) == 1:
                return f" {name} "
            stars = match[0].count(_STAR)
            return f" {stars} {name} " if stars > 1 and carries_the_message(match) else " "
        if not carries_the_message(match):
            return " "
        return (
            f" {name} "
            if match[1] in _ARROWS or not text_after(match)[1:2].isalnum()
            else f" {name}, "
        )

    yield Rule(r"→(?=[ .,;!?]*$)|^→", " ", "→")  # it leads from or to nothing
    yield Rule(rf"({_SIGN})(?: ?\1)*", read, _SIGN)
