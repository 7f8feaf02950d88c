"""Markup, signs and punctuation in text that has no spaces."""

import re
from collections.abc import Iterator

from utterd.text.languages.unspaced.wording import Wording
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import any_of, text_after, text_before
from utterd.text.scan.unspaced import CLOSERS, COMMAS, LETTERS, OPENERS, STOPS

_LETTER = f"[{LETTERS}]"
_LATIN = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_PAUSES = f"{STOPS}{COMMAS}.,;:!?"
_FULL_WIDTH = {".": "。", "!": "！", "?": "？", ":": "：", ";": "；"}
_ONLY_BESIDE_NUMBERS = "<>#×"
_LONGEST_SPOKEN_PATH = 20


def markup_rules() -> Iterator[Rule]:
    """Yield what the rules of other languages miss, because they expect a space before it."""
    yield Rule(rf"(?<={_LETTER})~~[^ ~{STOPS}{COMMAS}][^~{STOPS}{COMMAS}]*~~(?= ?\w)", "", "~~")
    yield Rule(rf"^~~[^ ~][^~]*~~(?={_LETTER}|\d)", "", "~~")
    yield Rule(r"^(?:\[\d{1,3}\](?!\())+", "", r"^\[")  # of the sentence before


def spelling_rules(wording: Wording) -> Iterator[Rule]:
    """Give the signs inside numbers one spelling."""
    yield Rule("〜", "~")
    yield Rule(r"(?<=\d)：(?=\d)", ":", "：")
    yield Rule(r"(?<=\d)ー(?=\d)", "-", "ー")
    yield Rule(r"(?<=\d)・(?=\d+[%ァ-ヺ])", ".", "・")  # a newspaper's decimal point
    yield Rule(r"(?<=率)\.(?=\d)", "0.", "率")  # a batting average
    yield Rule(r"(?<=[ァ-ー])=(?=[ァ-ー])", " ", "=")  # between the parts of a name
    if wording.comma != "，":  # where that is the comma of prose, it may part two numbers
        yield Rule(r"(?<=\d)，(?=\d{3}(?!\d))", ",", "，")


def address_rules(wording: Wording) -> Iterator[Rule]:
    def read(match: Match) -> str:
        path = match["path"] or ""
        is_short = len(path) <= _LONGEST_SPOKEN_PATH and "?" not in path
        return match["site"] + path.rstrip("/") * is_short

    yield Rule(r"https?://(?P<site>[-.:\dA-Za-z]+)(?P<path>[/?][!#-'*-~]*(?<![.,]))?", read, "://")
    yield Rule(r"(?<=[A-Za-z\d]{2})\.(?=[a-z]{2})", wording.dot, r"\.[a-z]")


def sign_rule(wording: Wording, *, literal: bool) -> Rule:
    def read(match: Match) -> str | None:
        sign, before, after = match[1], text_before(match)[-1:], text_after(match)[:1]
        if literal:
            return wording.signs[sign]
        if sign == "/" and not (before + after).isascii():
            return wording.comma
        if sign in _ONLY_BESIDE_NUMBERS and not after.isdigit():
            return None
        return wording.signs[sign]

    return Rule(f" ?({any_of(wording.signs)}) ?", read)


def quote_rules(wording: Wording) -> Iterator[Rule]:
    """Drop quotes and the like without the space that other languages would put there."""
    yield Rule(rf"(?<={_LETTER})-|-(?={_LETTER})", lambda m: None if "--" in m.string else " ", "-")
    yield Rule(rf"(?<=\w)[{CLOSERS}\"][{OPENERS}\"]|(?<=\w)】(?=\w)", wording.comma)
    yield Rule(rf"(?<=\d)[{OPENERS}{CLOSERS}\"・]+(?=\d)", wording.comma)
    yield Rule(
        rf"(?<={_LETTER})[{OPENERS}{CLOSERS}\"'_]+|[{OPENERS}{CLOSERS}\"'_]+(?={_LETTER})", ""
    )


def tidying_rules(wording: Wording) -> Iterator[Rule]:
    """Leave one mark for each pause, and spaces between clauses and around Latin words.

    Those spaces make the words that are timed, and the places where a long sentence can be cut.
    """

    def strongest(match: Match) -> str | None:
        run = match[0]
        if run.isascii() and (text_before(match)[-1:] + text_after(match)[:1]).isascii():
            return None
        marks = [_FULL_WIDTH.get(mark, mark) for mark in re.sub(r"\.{2,}", ",", run)]
        if not text_after(match) and ".." in run:
            marks.append("。")
        if run == "." and text_after(match):  # between the parts of a name
            return " "
        return next((mark for mark in "？！。：；，、" if mark in marks), wording.comma)

    yield Rule(rf"^[{STOPS}{COMMAS} ]+|[、， ]+$", "")
    yield Rule(rf" ?[{_PAUSES}](?: ?[{_PAUSES}])* ?", strongest)
    yield Rule(
        rf"(?<=[{STOPS}{COMMAS}])(?=[^ ])|(?<={_LETTER})(?={_LATIN})|(?<={_LATIN})(?={_LETTER})",
        " ",
    )
