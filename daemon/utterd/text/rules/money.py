"""Amounts of money, with the sign before or after."""

import functools
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.languages.tables import Currency, Noun
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    DIGIT,
    END,
    START,
    any_of,
    lower_case,
    text_before,
    with_full_stop,
)
from utterd.text.rules.numerals import (
    SIGN,
    count,
    is_attribute,
    number_pattern,
    read_number,
    split_number,
    spoken_sign,
)
from utterd.text.rules.unit_names import unit_names


def rules(language: Language) -> Iterator[Rule]:
    tables, phrases, units = language.tables, language.phrases, unit_names(language)
    currencies = {sign: c for c in tables.currencies for sign in c.signs.split()}
    scales = {scale.lower(): noun for scale, noun in tables.scales.items()}
    currencies |= {sign.capitalize(): c for sign, c in currencies.items() if sign.islower()}
    sign, number = rf"(?P<currency>{any_of(currencies)})", number_pattern(language)
    amount = (
        rf"(?P<amount>{number})(?:[,.]-+)?(?: {phrases.to} (?P<upper>{number})(?![\d:]))?"
        rf"(?: ?(?P<scale>(?i:{any_of(tables.scales)}))(?![^\W_]))?"
    )
    per = r"(?: ?/ ?(?P<per>[^\W\d_]+[²³]?))?"

    def read(match: Match) -> str:
        currency = currencies[match["currency"]]
        written = match["upper"] or match["amount"]
        singular = is_attribute(match, language) and not match["per"]
        if match["scale"]:
            scale = count(written, scales[lower_case(match["scale"])], language)
            words = language.grammar.counted(scale, currency.one if singular else currency.many)
        else:
            words = _read_amount(written, currency, language, singular, text_before(match))
        if match["upper"]:
            words = f"{read_number(match['amount'], language)} {phrases.to} {words}"
        if match["per"]:
            unit = units.find(match["per"])
            words += " " + language.grammar.per(phrases.per, unit.one if unit else match["per"])
        written_sign = match["sign"] or match.groupdict().get("inner_sign")
        return with_full_stop(spoken_sign(written_sign, language) + words, match)

    if language.grammar.decimal_mark == ",":
        yield Rule(rf"{START}(\d+)€(\d\d){END}", r"\1,\2 €", "€")
    yield Rule(
        rf"{SIGN}(?<![^\W_])(?:(?<!\d )|(?=[$£€]\d)){sign} ?(?P<inner_sign>-)?{amount}{END}{per}",
        read,
        DIGIT,
    )
    yield Rule(rf"{SIGN}{START}{amount} ?{sign}(?![^\W_]){per}", read, DIGIT)


def _read_amount(
    written: str, currency: Currency, language: Language, singular: bool, before: str
) -> str:
    major = Noun(currency.one, currency.many)
    counted = functools.partial(count, language=language, singular=singular, before=before)
    whole, decimals = split_number(written, language)
    whole = whole.lstrip("0") or "0"
    if not decimals.strip("0"):
        return counted(whole, major)
    if len(decimals) != 2 or not currency.minor_one:
        return counted(written, major)
    minor = Noun(currency.minor_one, currency.minor_many)
    words = counted(decimals.lstrip("0"), minor)
    if whole == "0":
        return words
    return counted(whole, major) + language.phrases.minor_join + words
