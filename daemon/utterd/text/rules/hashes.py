"""Finds hashes, UUIDs and serial numbers, which the faithful reading gives character by character.

Their digits are no amounts and their letters are no words. Names such as `sha256` are left alone.
"""

import re

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.numerals import name_of

_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_DECIMALS = r"(?<=\d[.,])\d+(?:[eE]\d{0,3}|[fFdD])(?![^\W_])"  # as in 6.022e23 and 3.141592f
_CANDIDATE = rf"(?<![^\W_])(?!{_DECIMALS})(?:(?P<uuid>{_UUID})|[0-9a-zA-Z]{{3,}}+)(?![^\W_])"
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]{6,}")
_PREFIXED = re.compile(r"0x[0-9a-fA-F]+")
# 1920x1080x24, 1h30m15s, 86400d, 100000f and 524288B
_MEASURE = re.compile(r"(?:\d+x)+\d+|(?:\d{1,2}[dhms])+\d{0,2}|\d{1,5}[a-z]|\d+000[a-z]|\d+B")
_FEWEST_SERIAL_RUNS, _LONGEST_SERIAL_LETTERS = 5, 3


def hash_rule(language: Language | None) -> Rule:
    def spell(match: Match) -> str | None:
        if not (match["uuid"] or _is_hash(match[0])):
            return None
        # A comma keeps a letter apart from the next, and "A" from being read as the article.
        names = (
            "," if char == "-" else name_of(char, language) + "," * char.isalpha()
            for char in match[0]
        )
        return f" {' '.join(names)} "

    return Rule(_CANDIDATE, spell, r"\d[a-zA-Z]|[a-zA-Z]\d")


def _is_hash(word: str) -> bool:
    if _PREFIXED.fullmatch(word):
        return True
    if word.isdigit() or word.isalpha() or _MEASURE.fullmatch(word):
        return False
    runs = re.findall(r"\d+|\D+", word)
    if _HEXADECIMAL.fullmatch(word):  # but "added12" and "face2face" are words
        digits = sum(map(str.isdigit, word))
        return word[0].isdigit() or digits > 2 or (digits == 2 and len(runs) > 2)
    longest = max(len(run) for run in runs if run.isalpha())
    return len(runs) >= _FEWEST_SERIAL_RUNS and longest <= _LONGEST_SERIAL_LETTERS
