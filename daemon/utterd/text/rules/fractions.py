"""Numbers with a slash between: fractions, scores and pairs."""

from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.marked import Match, Rule
from utterd.text.rules.context import DIGIT, END, START, text_after, word_after, words_before
from utterd.text.rules.numerals import FRACTION, number_pattern, read_number

_MAX_DENOMINATOR = 12


def rules(language: Language) -> Iterator[Rule]:
    phrases, number = language.phrases, number_pattern(language)

    suffix = "(?!)" if language.grammar.dotted_ordinals else language.tables.ordinal_suffix

    def is_score(match: Match) -> bool:
        return not language.cues.rating.isdisjoint([*words_before(match, 3), word_after(match)])

    def read_fraction(match: Match) -> str | None:
        if is_score(match) and " " not in match[1] and "/" in match[1]:
            return None
        return read_number(match[1], language, text_after(match))

    def read_pair(match: Match) -> str:
        first, second = (read_number(side, language) for side in match.groups())
        if is_score(match) or not (match[1] + match[2]).isdigit() or match[2] == "10":
            return f"{first} {phrases.out_of} {second}"
        top, bottom = int(match[1]), int(match[2])
        if 0 < top < bottom and (bottom <= _MAX_DENOMINATOR or (top == 1 and bottom < 10**6)):
            return language.grammar.fraction(0, top, bottom, text_after(match))
        if top == bottom >= 20 or (top + bottom == 100 and top % 5 == 0):
            return f"{first} {second}"
        return f"{first} {phrases.over if top > bottom else phrases.out_of} {second}"

    def read_season(match: Match) -> str | None:
        first, second = int(match[1]), int(match[2])
        follows = second in (first + 1, (first + 1) % 100)
        return (
            f"{language.grammar.year(first)} {language.grammar.year(second)}" if follows else None
        )

    yield Rule(rf"{START}(?<!/)({FRACTION})(?:{suffix}s?)?{END}", read_fraction, DIGIT)
    yield Rule(rf"{START}([12]\d{{3}})/(\d\d|\d{{4}}){END}", read_season, "/")
    yield Rule(rf"{START}(?<!/)({number})[/⁄]({number}){END}(?!/)", read_pair, DIGIT)
