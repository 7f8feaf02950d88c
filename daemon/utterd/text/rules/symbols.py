"""Signs that stand for words."""

from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import any_of
from utterd.text.rules.numerals import read_whole

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_PROSE = set(".,:;!?'\"()- ")


def number_signs(language: Language) -> Iterator[Rule]:
    """These go before any number is read, since they show what it is."""
    phrases = language.phrases
    yield Rule(r"(?<!\w)#(?= ?\d)", f"{phrases.number} ", "#")
    yield Rule(r"(?<=\d)#", f" {language.tables.symbol_names['#']} ", "#")
    yield Rule(r"(?<=\d) ?[x×] ?(?=\d[\d.,]* ?=)", f" {phrases.times} ", "=")
    yield Rule(r"(?<=\d)(?<!\b0)[x×](?=\d)|(?<=\d) x (?=\d)", f" {phrases.by} ", "[x×]")


def rules_beside_numbers(language: Language) -> Iterator[Rule]:
    """Signs whose meaning depends on a neighbouring number, which must still be in digits."""
    phrases = language.phrases
    yield Rule(r"(?<![^\s(\[:=~\"])[-–](?=\.?\d)", f"{phrases.minus} ", "[-–]")
    yield Rule(r"(?<=\d) ?x\b|(?<![\w-])x(?=\d\b)", f" {phrases.times} ", "x")
    yield Rule(r"\b(\d(?:\.\d+)?)e([-+]?\d\d?)\b", rf"\1 {phrases.times} 10^\2", r"\de")
    yield from _powers(language)


def rules(language: Language) -> Iterator[Rule]:
    phrases, symbols, names = (
        language.phrases,
        language.tables.symbols,
        language.tables.symbol_names,
    )
    yield Rule(r"\+/-|\+-", "±", r"\+")
    yield Rule(r"[-=]+>", "→", ">")
    yield Rule(r"<=|>=|!=", lambda match: {"<": "≤", ">": "≥", "!": "≠"}[match[0][0]], "=")
    yield Rule(r"(?<![^ (])~ ?(?=\w)", f"{phrases.about} ", "~")
    yield Rule(r"\b([A-G])#(?!\w)", r"\1 sharp", "#")
    yield Rule(r"(?<!\w)#(?=\w)", f"{phrases.hashtag} ", "#")
    yield Rule(r"<(?![^<>]*\w>)", f" {names['<']} ", "<")
    yield Rule(r"(?<![^ ])>(?= ?\w)", f" {names['>']} ", ">")
    yield Rule(r"==+", "=", "==")
    yield Rule(any_of(symbols), lambda match: f" {symbols[match[0]]} ")


def literal_rules(language: Language) -> Iterator[Rule]:
    names = language.tables.symbols | language.tables.symbol_names
    yield from _powers(language)
    yield Rule(r"(?<![^ (])-(?=\d)", f"{language.phrases.minus} ", "-")
    yield Rule(any_of(names.keys() - _PROSE), lambda match: f" {names[match[0]]} ")


def _powers(language: Language) -> Iterator[Rule]:
    phrases = language.phrases

    def read(match: Match) -> str:
        exponent = match[0].translate(_SUPERSCRIPTS).lstrip("^+")
        if exponent in ("2", "3"):
            return f" {phrases.squared if exponent == '2' else phrases.cubed} "
        minus = f"{phrases.minus} " * exponent.startswith("-")
        return f" {phrases.power} {minus}{read_whole(exponent.lstrip('-'), language)} "

    yield Rule(r"⁻?[⁰¹²³⁴-⁹]+|(?<=\w)\^[-+]?\d+", read, r"[\^⁰¹²³⁴-⁹]")
