"""Roman numerals, where the words around them leave no doubt."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import text_after, text_before, word_after, words_before

_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_NUMERAL = r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
_ALSO_LETTERS = {"IV", "VI", "XI", "XX", "XXX"}


def roman_value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def _follows_a_capitalised_word(match: Match) -> bool:
    word = re.search(r"\b(\w)\w+\.? $", text_before(match))
    return bool(word and word[1].isupper())


def rules(language: Language) -> Iterator[Rule]:
    cues, grammar = language.cues, language.grammar

    def read(match: Match) -> str | None:
        numeral = match[0]
        if not numeral:
            return None
        *_, earlier, previous = ["", "", *words_before(match, 2)]
        capitalised = _follows_a_capitalised_word(match)
        value, small = roman_value(numeral), set(numeral) <= set("IVX")
        titled = earlier in cues.ruler_title
        if numeral in language.tables.pronouns:
            stands_alone = not word_after(match) or word_after(match) in cues.after_numeral
            named = titled or f"{earlier}-{previous}" in cues.roman_pair
            if not capitalised or re.match(r"'[^s]", text_after(match)):
                return None
            if not (named or stands_alone or (previous in cues.roman and earlier)):
                return None
        if capitalised and small and (previous in cues.ruler or titled):
            return f"{language.phrases.the} {grammar.ordinal(value)}"
        if previous in cues.roman and (small or len(numeral) > 2 or previous in cues.any_roman):
            return grammar.cardinal(value) if len(numeral) > 1 or capitalised else None
        after_name = capitalised and previous not in language.tables.function_words
        if small and len(numeral) > 1 and (numeral not in _ALSO_LETTERS or after_name):
            return grammar.cardinal(value)
        return None

    def read_dotted(match: Match) -> str | None:
        if not match[1].istitle() or match[1].lower() not in cues.ruler:
            return None
        return f"{match[1]} {language.phrases.the} {grammar.ordinal(int(match[2]))}"

    if not cues.roman:  # eSpeak knows them, and when they are ordinals
        return
    yield Rule(rf"(?<![\w.-]){_NUMERAL}(?![\w-]|\.\w)", read, r"\b[MDCLXVI]+\b")
    if language.dotted_ordinals:
        yield Rule(r"\b(\w+) (\d\d?)\.(?!\d)", read_dotted, r"\d\.")
