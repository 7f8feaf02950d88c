"""Faithful reading, for a screen reader: what is written, with nothing guessed and nothing lost.

Numbers and signs become words where they stand. The punctuation level decides which punctuation is
named, but a silent sign must not change the meaning: `!=` is not "equals", nor `20:5` twenty-five.
"""

import functools
import re
import unicodedata
from collections.abc import Iterator

from utterd.text.items import Boundary
from utterd.text.languages import find_language
from utterd.text.languages.basic import find_basic_language
from utterd.text.languages.unicode_names import emoji_names, load_emoji, unicode_name
from utterd.text.languages.unspaced import find_wording
from utterd.text.rule import Match, Rule, Rules
from utterd.text.rules.cleanup import COMPOSED
from utterd.text.rules.context import END, START
from utterd.text.rules.hashes import hash_rule
from utterd.text.rules.numerals import number_pattern, read_digits, read_number, read_whole
from utterd.text.scan.characters import MINUS_SIGN, UNUSUAL
from utterd.text.scan.unspaced import is_unspaced
from utterd.text.scan.words import Word
from utterd.text.spans import Edit, Text
from utterd.text.tags import base_language
from utterd.text.verbosity import Verbosity, named_punctuation, naming_language

_SPELLINGS = {"'": "‘’‚‛ʼ", '"': "“”„‟«»", "-": "‐‑", "\n": "\v\f\x85\u2028\u2029", "...": "…"}
_SPELLED = {char: spelling for spelling, chars in _SPELLINGS.items() for char in chars}
_JOINERS = "\u200c\u200d"
_STOPS = ".,!?:;"
_OTHER_STOPS = "。！？，：；、؟،؛।॥։¿¡"
_ALWAYS_NAMED = "$%&+/<=>@§‰"
_PROSE = _STOPS + "'\"()- "
_KNOWN_TO_ESPEAK = "%&+=@/°$€£¥§±×÷"
_BETWEEN_NUMBERS = "-–*^"
_CLOSES = re.compile(r"""[.,!?:;]*["')\]}]*(?: |$)""")
_BEFORE_MINUS = re.compile(r"(?:^|[ (\[=]|(?<![\w-])\d[eE]|\d[.,]\d+[eE])$")  # or in 1e-5
_MANY_REPEATS = 4
_MAX_UNGROUPED_DIGITS = 9
_YEAR = re.compile(r"(?:1[1-9]|20)\d\d")
_MAX_WORD_CHARS = 50  # eSpeak drops the end of a much longer word
# A lone letter A gets a comma, because engines read it as the article before another word.
_LETTER_A = Rule(r"(?<=\d)[aA]\b(?![.,'])|\b[aA](?= ?[!=<>+*/^]=?[ =])", " A,", "[aA]")


def clean_faithfully(text: Text) -> Text:
    """Give look-alikes one spelling, and keep every character that can be seen."""
    return text.sub(UNUSUAL, _spelling)


@functools.lru_cache(4096)
def _spelling(char: str) -> str:
    if char == "\r\n":
        return " \n"
    category = unicodedata.category(char)
    if char in _SPELLED or char in _OTHER_STOPS or char in "ºª":
        return _SPELLED.get(char, char)
    if category == "Cf":  # joiners and tags are parts of emoji
        return char if char in _JOINERS or char >= "\U000e0020" else ""
    if category == "Nd":
        return str(unicodedata.digit(char))
    plain = unicodedata.normalize("NFKC", char)
    if category[0] in "LP" and plain.isascii():
        return plain
    return " " if category[0] in "CZ" else char


class Lines:
    """A layout in which every line ends a sentence, and no marker is taken away."""

    held_text = ""

    def feed(self, word: Word) -> Iterator[Word | Boundary]:
        if word.newlines:
            yield Boundary.PARAGRAPH if word.newlines > 1 else Boundary.SENTENCE
        yield word

    def flush(self) -> Iterator[Word]:
        yield from ()


def faithful_rules(tag: str, verbosity: Verbosity) -> Rules:
    reading = _Reading(tag, verbosity)
    codes = [] if find_wording(tag) else [hash_rule(find_language(tag))]
    first = _FirstOf(_Emoji(base_language(tag)), *codes, _LETTER_A, reading.rule)
    expanding = [first, reading.in_names]
    tidying = [
        Rule(rf"[^ ]{{{_MAX_WORD_CHARS}}}(?=\w)", r"\g<0> "),
        Rule(r"(?: *,)* *([.!?:;]+|,)(?: *,)*(?= |$)", r"\1", "[ ,][,.!?:;]"),
        Rule(r"^[ ,.!?:;]+(?!\d)|^ +|[ ,]+$| (?= )", ""),
    ]
    if wording := find_wording(tag):
        from utterd.text.rules.unspaced.prose import tidying_rules

        tidying = [*tidying[1:], *tidying_rules(wording), tidying[0]]
    return Rules([COMPOSED], expanding, [reading.in_names], tidying)


def _stands_alone(stops: str, before: str, language_code: str) -> bool:
    """Tell the "." of "git add ." and the "?" of "$?" from the end of a sentence.

    Orca's Say All cuts "x != 1" after the "!". Only French puts a space before one in prose.
    """
    if stops in (".", ".."):
        return before[-1:] in (" ", "/")
    if stops == "!" and before.endswith(" ") and language_code != "fr":
        return True
    return stops in ("?", "!") and before[-2:].strip() == "$"


class _FirstOf(Rule):
    """Applies several rules at once, so that none reads what another has written."""

    def __init__(self, *rules: Rule) -> None:
        self._rules = rules

    def edits(self, text: str) -> list[Edit]:
        edits: list[Edit] = []
        for rule in self._rules:
            for start, end, _ in (found := rule.edits(text)):
                text = text[:start] + "x" * (end - start) + text[end:]
            edits += found
        return sorted(edits)


class _Emoji(Rule):
    def __init__(self, language_code: str) -> None:
        self._language_code = language_code
        load_emoji(language_code)

    def edits(self, text: str) -> list[Edit]:
        return [] if text.isascii() else list(emoji_names(text, self._language_code))


class _Reading:
    """Reads the numbers and signs of one language, at one punctuation level."""

    def __init__(self, tag: str, verbosity: Verbosity) -> None:
        self._language = language = find_language(tag)
        self._basic = None if language else find_basic_language(tag)
        self._wording = find_wording(tag)
        self._naming = naming_language(language)
        self._code = base_language(tag)
        self._is_english = self._naming is not language or self._code == "en"
        self._level, self._literal = verbosity.punctuation, verbosity.literal
        self._named = named_punctuation(self._level) + _ALWAYS_NAMED
        numbers = r"(?P<kept>\d+(?:[.,]\d+)*)"
        if language:
            suffix = "(?!)" if language.dotted_ordinals else language.formats.ordinal
            numbers = (
                rf"{START}(?P<ordinal>[1-9]\d{{0,8}})(?P<suffix>{suffix}){END}"
                rf"|{START}(?P<decade>[12]\d\d0){language.formats.decade}{END}"
                rf"|(?P<dotted>\d+(?:\.\d+){{2,}})|(?P<number>{number_pattern(language)})"
            )
        self.rule = Rule(
            rf"{numbers}|(?P<sign>[^\w ]|_)(?P=sign)*|(?P<numeral>[^\0-~])", self._read
        )
        self.in_names = Rule(rf"{numbers}|(?P<sign>[#*])", self._read, r"[\d#*]")
        """Reads the digits that a respelling, or the name of an emoji or a sign, may have."""

    def _read(self, match: Match) -> str | None:
        if match["sign"]:
            return self._read_sign(match["sign"], match)
        if match.lastgroup == "numeral":
            is_numeral = unicodedata.category(match[0]) in ("No", "Nl")
            return f" {unicode_name(match[0], self._naming)} " if is_numeral else None
        before, after = match.string[: match.start()], match.string[match.end() :]
        gap = re.search(r"\d(\W*)$", before[-8:])
        runs_on = gap and not any(self._is_named(s) or s in _BETWEEN_NUMBERS for s in gap[1])
        if self._wording:
            runs_on = runs_on and not before.endswith(("~", "〜"))
            return ", " * bool(runs_on) + self._read_unspaced_number(match[0], before, after)
        words = self._read_number(match)
        return f"{',' * bool(runs_on)} {words}{' ' * after[:1].isalnum()}"

    def _read_unspaced_number(self, written: str, before: str, after: str) -> str:
        """Read a number without spaces around it, which would part it from its counter."""
        wording = self._wording
        assert wording
        if written.isdigit() and len(written) > _MAX_UNGROUPED_DIGITS:
            return wording.digits(written)
        if re.fullmatch(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?", written):
            is_padded = re.match(r"0\d", written)  # no digit may be dropped
            return wording.number(written, before, "" if is_padded else after)
        parts = re.sub(r"\d+", lambda digits: wording.number(digits[0], "", ""), written)
        return parts.replace(".", wording.dot).replace(",", wording.comma)

    def _read_number(self, match: Match) -> str:
        if not (language := self._language):
            point = self._basic.point if self._basic else None
            return re.sub(r"^(\d+)\.(\d\d?)$", rf"\1 {point} \2", match[0]) if point else match[0]
        if match["decade"]:
            return language.grammar.decade(int(match["decade"]))
        if match["ordinal"]:
            suffix, after = match["suffix"], match.string[match.end() :]
            words = language.grammar.ordinal(int(match["ordinal"]), after, suffix=suffix)
            agrees = not suffix.isascii() or words.endswith(suffix.lstrip(".").lower())
            return words if agrees else f"{read_whole(match['ordinal'], language)} {suffix}"
        if match["dotted"]:
            parts = (read_whole(part, language) for part in match[0].split("."))
            return f" {language.phrases.dot} ".join(parts)
        if match[0].isdigit() and len(match[0]) > _MAX_UNGROUPED_DIGITS:
            return read_digits(match[0], language)
        if _YEAR.fullmatch(match[0]):  # an amount is as clear this way, and shorter
            return language.grammar.year(int(match[0]))
        return read_number(match[0], language)

    def _read_sign(self, sign: str, match: Match) -> str | None:
        before, after = match.string[: match.start()], match.string[match.end() :]
        count, category = len(match[0]), unicodedata.category(sign)
        in_a_word = before[-1:].isalpha() and after[:1].isalpha() and count == 1
        if category[0] in "MC":
            shapes_a_word = (
                before[-1:].isalpha() or unicodedata.category(before[-1:] or " ")[0] == "M"
            )
            return None if shapes_a_word and sign < "\ufe00" else ""
        if in_a_word and sign == "'":
            return None
        if match[0] == "-" and after[:1].isdigit() and self._wording and is_unspaced(before[-1:]):
            is_minus = re.match(self._wording.before_minus, before[-1])
            return self._wording.minus if is_minus else self._name(sign)
        if match[0] == "-" and after[:1].isdigit() and _BEFORE_MINUS.search(before[-24:]):
            if self._wording:
                return self._wording.minus
            if self._language:
                return f" {self._language.phrases.minus} "
            return f" {(self._basic and self._basic.minus) or MINUS_SIGN} "
        pause = match[0][:3] if sign in _STOPS and _CLOSES.match(after) else ""
        if pause and _stands_alone(match[0], before, self._code):
            return f" {' '.join([self._name(sign)] * count)} "
        if self._is_named(sign) or (not pause and self._carries_meaning(sign, before, after)):
            name = self._name(sign)
            if count >= _MANY_REPEATS:
                phrases = self._naming.phrases
                times = read_whole(str(count), self._naming)
                return f" {name} {times} {phrases.repeats or phrases.times}, "
            return f" {' '.join([name] * count)}{pause[:1]} "
        if self._wording and sign in "!?":
            return sign
        if pause or sign in _OTHER_STOPS or (in_a_word and sign in "-."):
            return pause or sign
        return ", " if sign in "()[]{}|:;,–—" else " "

    def _is_named(self, sign: str) -> bool:
        if sign.isascii():
            return sign in self._named or (self._literal and sign not in _PROSE)
        if sign in _OTHER_STOPS:
            return self._level == "all"
        is_symbol = unicodedata.category(sign)[0] == "S" or sign in self._named
        return is_symbol or self._literal or self._level in ("most", "all")

    def _carries_meaning(self, sign: str, before: str, after: str) -> bool:
        """Say whether a sign that is not being named is part of a name or a sum."""
        if sign == ".":  # but "e.g." is a word
            is_initial = re.match(r"[^\W\d_]\.", after) and not before[-2:-1].isalnum()
            return after[:1] == "/" or (after[:1].isalnum() and not is_initial)
        between_numbers = before.rstrip()[-1:].isdigit() and after.lstrip()[:1].isdigit()
        if self._wording and sign in "!?":  # no space follows the end of a sentence
            return after[:1].isascii() and before[-1:].isascii()
        if self._wording and sign in "~〜":
            return after[:1].isdigit()
        return sign in "!?" or (sign in _BETWEEN_NUMBERS and between_numbers)

    def _name(self, sign: str) -> str:
        tables, wording = self._naming.tables, self._wording
        if wording and (name := wording.punctuation.get(sign) or wording.signs.get(sign)):
            return name
        if not self._language and sign in _KNOWN_TO_ESPEAK:
            return sign
        # The table's reading of an arrow or a root suits a sentence, but is not the sign's name.
        is_interpreted = self._is_english and sign >= "←"
        known = tables.symbol_names.get(sign) or (not is_interpreted and tables.symbols.get(sign))
        return known or unicode_name(sign, self._naming)
