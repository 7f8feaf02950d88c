"""Reads a dash as "minus" where a variable shows it to be one: "n - 1", "4x - 2x"."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import text_after, text_before

_POWER = r"(?:[²³]|\^\d)?"
_LETTER = r"(?:[b-z]|\d+[knxyz])"
"""A variable. After a number only k, n, x, y and z count, since most other letters are units."""
_TERM_BEFORE = re.compile(rf"(?:(?<![^ (\[|+*/=,`])(?<!\d )({_LETTER}){_POWER}|(\d|\)|\w\]))$")
_TERM_AFTER = re.compile(
    rf"(?:({_LETTER}){_POWER}|\d+(?:\.\d+)?|(?=\(-?\w\b))"
    r"(?:(?P<sign> ?[+*/×÷^(]|[)\]|`])|[.,;:?]?$|[.,;:?] |\.\)| (?P<word>[^\W\d]+|[-–<>]))"
)
_SUM_BEFORE = re.compile(r"\([^()]*[\w)] ?[+×÷] ?\d[^() ]*\)$")
_COUNTERS = frozenset("ijkmnx")
"""These letters are variables even in "n-1". With others, "v-8" and "b-2" are names."""


def rules(language: Language) -> Iterator[Rule]:
    function_words, cues = language.tables.function_words, language.cues

    def subtracts(match: Match) -> bool:
        before, after = text_before(match), text_after(match)
        left, right = _TERM_BEFORE.search(before), _TERM_AFTER.match(after)
        if not left or not right:
            return False
        first, second, word = left[1] or "", right[1] or "", right["word"] or ""
        if " " in match[0] and _SUM_BEFORE.search(before) and not first:
            return True
        if not (first or second) or not function_words.isdisjoint([first, second]):
            return False
        is_labelled = "".join(before[: left.start()].lower().split()[-1:]) in cues.label
        if is_labelled and first not in _COUNTERS:  # "plan b - 3 steps"
            return False
        if first[1:] and second[1:] and first[-1] == second[-1]:  # "2x - 3x faster", "5k - 10k"
            return first[-1] != "k" and (int(first[:-1]) > int(second[:-1]) or bool(right["sign"]))
        if not first and second[1:]:  # "2 - 3x"
            return False
        if " " in match[0]:
            return not word.isalpha() or word in function_words or len(first) == 1 == len(second)
        if re.match(r"[12]\b", after) and first[-1:] in _COUNTERS:
            return True
        if re.search(r"-\d+$", before):  # a name such as "ISO-639-x"
            return False
        has_a_power = bool(first) and left[0] != first
        goes_on = (right["sign"] or "").endswith(("+", "*", "^"))
        return has_a_power or goes_on or (not first and second in ("x", "n") and not word)

    yield Rule(  # where "(A-Z)" alone is a range
        r"(?<=\([A-Z])-(?=[A-Z]\) ?[/×÷^²] ?[\w(]\b)", f" {language.phrases.minus} ", r"-[A-Z]\)"
    )
    yield Rule(
        r"(?<=[\w)\]])(?: [-–] |[-–])(?=[\w(])",
        lambda match: f" {language.phrases.minus} " if subtracts(match) else None,
        "[-–]",
    )
