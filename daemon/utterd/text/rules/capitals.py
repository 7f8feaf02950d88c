"""Tells initialisms, which keep their capitals, from shouting, which engines would spell out."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.numerals import as_letters

_CAPITALS = "A-ZÆØÅÄÖÜÉ"
_VOWELS = "AEIOUYÆØÅÄÖÜÉ"
_ONSET = (
    "[BCFGP][LR]|[DT]R|[DST]W|[CGPSTW]H|S[CKLMNPTV]|S[CKPT]R|SPL|[ST]HR|KN|KL|KR|KV|WR|H[JV]|.?"
)
# One consonant cluster that a word can start with, and then a vowel.
_SAYABLE = re.compile(rf"(?:{_ONSET})[{_VOWELS}]")
_SHORT_WORD = re.compile(rf"(?:{_ONSET})(?<![{_VOWELS}])[{_VOWELS}]+[^{_VOWELS}]+|.[EO][EO]")
_SHOUTING = re.compile(rf"\b([{_CAPITALS}]{{2,}})[,:]? (?=([{_CAPITALS}]{{2,}})\b)")


def rules(language: Language) -> Iterator[Rule]:
    tables = language.tables

    known = tables.initialisms | tables.spelled_initialisms

    def read(match: Match) -> str | None:
        word, ending = match[1], match[2] or ""
        common = word.lower() in tables.function_words | tables.sentence_openers
        nearby = match.string[max(0, match.start() - 12) : match.end() + 12]
        shouted = not re.search("[a-zæøå]{2} [a-zæøå]{2}", match.string) and any(
            not known.issuperset(pair) for pair in _SHOUTING.findall(nearby)
        )
        if shouted and (common or word == "US") and word not in ("AM", "PM"):
            return match[0].lower()
        if word in tables.spelled_initialisms:
            return as_letters(word) + ending
        if word in tables.initialisms or ending == "s":
            return None
        sayable = _SAYABLE.match(word) and (len(word) > 3 or shouted or _SHORT_WORD.fullmatch(word))
        return match[0].lower() if common or sayable else None

    yield Rule(
        rf"(?<![\w.])([{_CAPITALS}]{{2,}})(s|'[A-Z]{{1,2}})?(?!\w)", read, f"[{_CAPITALS}]{{2}}"
    )
