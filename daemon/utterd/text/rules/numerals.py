"""Reads a written number aloud. The other rule modules build on this."""

import re

from utterd.text.languages import Language
from utterd.text.languages.tables import Noun
from utterd.text.rule import Match
from utterd.text.rules.context import word_after, words_before
from utterd.text.scan.characters import VULGAR_SLASH

MAX_DIGITS = 15
DOUBTFUL_DOT = "\N{ONE DOT LEADER}"
"""Takes the place of a dot that may mark decimals or thousands. It is said as "dot"."""
SIGN = r"(?:(?<![^\s(\[:=~\"])(?P<sign>[-–+]))?"
_FRACTION = re.compile(rf"(?:(\d+)[ -])?(\d+)[/{VULGAR_SLASH}](\d+)")
FRACTION = (
    rf"(?:\d{{1,3}}[ -])?(?:\d{{1,2}}{VULGAR_SLASH}[1-9]\d?"
    r"|(?:1/2|[12]/3|[1-3]/4|[1-4]/5|[15]/6|[1357]/8|\d{1,2}/(?:16|32|64))(?![\d/]))"
)
"""Matches the fractions that are unlikely to be anything else."""


def number_pattern(language: Language) -> str:
    group, decimal = map(re.escape, (language.grammar.group_mark, language.grammar.decimal_mark))
    # Sensors write a decimal point in every language.
    marks = "[.]" if group == "," else f"[.,{DOUBTFUL_DOT}]"
    return (
        rf"(?:[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?!\d)(?:{decimal}\d+)?"
        rf"|\d+(?:{marks}\d+)?|(?<![\w.])\.\d+)"
    )


def whole_pattern(language: Language) -> str:
    return rf"\d{{1,3}}(?:{re.escape(language.grammar.group_mark)}\d{{3}}){{1,3}}|\d{{1,12}}"


def spoken_sign(sign: str | None, language: Language) -> str:
    if not sign:
        return ""
    return f"{language.phrases.plus if sign == '+' else language.phrases.minus} "


def split_number(written: str, language: Language) -> tuple[str, str]:
    """Return the digits before and after the decimal mark."""
    group = language.grammar.group_mark
    if re.match(rf"[1-9]\d{{0,2}}(?:{re.escape(group)}\d{{3}})+(?!\d)", written):
        written = written.replace(group, "")
    whole, _, decimals = written.replace(",", ".").replace(DOUBTFUL_DOT, ".").partition(".")
    return whole, decimals


def value_of(written: str, language: Language) -> float:
    return float("0{}.{}".format(*split_number(written, language)))


def read_digits(digits: str, language: Language) -> str:
    return " ".join(language.grammar.digit(int(digit)) for digit in digits if digit.isdigit())


def read_whole(digits: str, language: Language, noun: str = "", before: str = "") -> str:
    if len(digits) > MAX_DIGITS or (len(digits) > 1 and digits[0] == "0"):
        return read_digits(digits, language)
    return language.grammar.cardinal(int(digits), noun, before)


def read_groups_of(groups: list[str], language: Language) -> str:
    """Read each group of digits as a number. A group of one digit is read as that digit."""
    return " ".join(
        (read_digits if len(group) == 1 else read_whole)(group, language) for group in groups
    )


def read_number(written: str, language: Language, noun: str = "", before: str = "") -> str:
    """Read a number. It agrees with `noun` and `before`, as the `grammar` module describes."""
    if fraction := _FRACTION.fullmatch(written):
        whole_part, numerator, denominator = (int(part or 0) for part in fraction.groups())
        return language.grammar.fraction(whole_part, numerator, denominator, noun)
    whole, decimals = split_number(written, language)
    if not decimals:
        return read_whole(whole, language, noun, before)
    start = read_whole(whole, language) if whole else ""
    end = read_groups_of(language.grammar.decimal_groups(decimals), language)
    mark = language.phrases.dot if DOUBTFUL_DOT in written else language.phrases.point
    return f"{start} {mark} {end}".lstrip()


def count(
    written: str, noun: Noun, language: Language, *, singular: bool = False, before: str = ""
) -> str:
    """Read a number and what it counts."""
    grammar = language.grammar
    if fraction := _FRACTION.fullmatch(written):
        whole, numerator, denominator = (int(part or 0) for part in fraction.groups())
        if words := grammar.counted_fraction(whole, numerator, denominator, noun.one, noun.many):
            return words
        singular |= not whole
    else:
        written = re.sub(r"^0(?=\d$)", "", written)  # a display's "05 min"
        singular |= grammar.plural_category(*split_number(written, language)) == "one"
    amount = read_number(written, language, noun.one, before)
    return grammar.counted(amount, noun.one if singular else noun.many, before)


def is_attribute(match: Match, language: Language) -> bool:
    """Tell "a 10 kWh battery" from "used 10 kWh today"."""
    cues, following, function_words = (
        language.cues,
        word_after(match),
        language.tables.function_words,
    )
    if not cues.attribute or not following:
        return False
    if following.lower() in function_words or language.grammar.looks_adverbial(following):
        return False
    *_, earlier, nearest = ["", "", *words_before(match, 2)]
    if nearest in cues.attribute:
        return True
    return (
        earlier in cues.article
        and nearest not in function_words
        and not language.grammar.looks_plural(nearest)
    )


def as_letters(letters: str) -> str:
    """Join letters with dots, which makes every engine say their names."""
    return ".".join(letters.upper())


def name_of(char: str, language: Language | None) -> str:
    if not language or char.isalpha():
        return char.upper()
    if char in "0123456789":
        return read_digits(char, language)
    return language.tables.symbol_names.get(char) or language.tables.symbols.get(char, char)
