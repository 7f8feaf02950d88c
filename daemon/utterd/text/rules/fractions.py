"""Numbers with a slash between: fractions, scores and pairs."""

from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import END, START, text_after, word_after, words_before
from utterd.text.rules.numerals import FRACTION, SIGN, number_pattern, read_number, spoken_sign

_MAX_DENOMINATOR = 12


def rules(language: Language) -> Iterator[Rule]:
    phrases, number = language.phrases, number_pattern(language)

    def is_score(match: Match) -> bool:
        return not language.cues.rating.isdisjoint([*words_before(match, 3), word_after(match)])

    def read_fraction(match: Match) -> str | None:
        written = match["fraction"]
        if is_score(match) and " " not in written and "/" in written:
            return None
        words = read_number(written, language, text_after(match))
        return spoken_sign(match["sign"], language) + words

    def read_pair(match: Match) -> str:
        left, right = match["left"], match["right"]
        first, second = read_number(left, language), read_number(right, language)
        following = word_after(match).lower()
        measured = language.grammar.looks_plural(following) or following in language.tables.units
        out_of_ten = right == "10" and not (measured and left == "1")
        if not right.isdigit() and "." in left and not is_score(match):  # "1.1/1.2"
            return f"{first} {language.tables.symbols['/']} {second}"
        if is_score(match) or not (left + right).isdigit() or out_of_ten:
            return f"{first} {phrases.out_of} {second}"
        top, bottom = int(left), int(right)
        if 0 < top < bottom and (bottom <= _MAX_DENOMINATOR or (top == 1 and bottom < 10**6)):
            return language.grammar.fraction(0, top, bottom, text_after(match))
        if top == bottom >= 20 or (top + bottom == 100 and top % 5 == 0):
            return f"{first} {second}"
        return f"{first} {phrases.over if top > bottom else phrases.out_of} {second}"

    def read_season(match: Match) -> str | None:
        first, second = int(match[1]), int(match[2])
        follows = second in (first + 1, (first + 1) % 100, (first + 1) % 10)
        return (
            f"{language.grammar.year(first)} {language.grammar.year(second)}" if follows else None
        )

    yield Rule(
        rf"{SIGN}{START}(?<!/)(?P<fraction>{FRACTION})(?:{language.formats.fraction})?{END}",
        read_fraction,
        "[/⁄]",
    )
    yield Rule(rf"{START}([12]\d{{3}})/(\d\d?|\d{{4}}){END}", read_season, "/")
    yield Rule(
        rf"{SIGN}{START}(?<!/)(?P<left>{number})[/⁄](?P<right>{number}){END}(?!/)",
        lambda match: spoken_sign(match["sign"], language) + read_pair(match),
        "[/⁄]",
    )
