"""Turns the dash of a range into a word. Later rules read each end."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import (
    END,
    START,
    any_of,
    text_after,
    text_before,
    word_after,
    word_before,
    words_around,
    words_before,
)
from utterd.text.rules.numerals import FRACTION, number_pattern, read_whole, value_of

_YEAR = re.compile(r"(?:1\d|20)\d\d")


def version_rules(language: Language) -> Iterator[Rule]:
    """Read "Python 3.9-3.12", whose ends are no decimals."""
    phrases = language.phrases

    def read(match: Match) -> str | None:
        if word_before(match) not in language.cues.version or int(match[2]) >= int(match[3]):
            return None
        major, first, last = (read_whole(part, language) for part in match.groups())
        series = f"{major} {phrases.version_dot}"
        return f"{series} {first} {phrases.to} {series} {last}"

    yield Rule(rf"{START}(\d{{1,3}})\.(\d\d?) ?[-–] ?\1\.(\d\d?){END}", read, "[-–]")


def rules(language: Language) -> Iterator[Rule]:
    to, number = language.phrases.to, number_pattern(language)
    calendar = rf"(?i:{any_of([*language.weekday_names, *language.month_numbers])})"

    units = language.tables.units.keys() | language.tables.unit_aliases.keys()
    degrees = language.tables.units["°"].many
    falling_unit = re.compile(rf"\d+(?: ?°| {degrees}\b|{language.formats.clock_word})")
    spans = [language.tables.units[unit].many for unit in ("s", "min", "h", "d")]
    span_of_time = re.compile(rf"(\d{{1,4}}) ?{any_of([*spans, 'min', 'mins', 'h'])}\b")
    counts_nothing = {"", *language.tables.function_words} - language.tables.units.keys()

    def read_years(match: Match) -> str | None:
        first, last = int(match[1]), int(match[2])
        counted = language.grammar.looks_plural(word_after(match)) or first % 100 == last % 100 == 0
        if counted or last <= (first if last > 99 else first % 100):
            return None
        return f"{language.grammar.year(first)} {to} {language.grammar.year(last)}"

    def falls(match: Match) -> bool:
        last = re.match(
            rf"(?:[$£€] ?)?({number})(?![\d:/]|[.,]\d| ?(?i:[ap]\.?m\b))", text_after(match)
        )
        if not last or text_before(match).endswith((":", "/", "-")):
            return False
        is_scaled = match[2].lower() in language.tables.scales
        if match[2] and not (is_scaled and text_after(match).startswith(match[2], last.end())):
            return False
        return value_of(last[1], language) < value_of(match[1], language)

    def is_identifier(match: Match) -> bool:
        """Tell a package's "3.4-2" and a part's "12-7-3" from a range."""
        if text_before(match)[-1:] in (":", "/"):
            return False
        chained = re.match(r"\d+-\d+(?![\d:])", text_after(match)) or re.search(
            r"(?:(?<![:\d])\d+|[a-z]{3})-$|[A-Z]\d+>$", text_before(match)
        )
        if re.search(r"[a-z][+~]$", text_before(match)):
            return True
        last = re.match(r"(\d+)(-[^\W\d]{2})?", text_after(match))
        in_a_name = last and (last[2] or re.search(r"[A-Z]{2}-$", text_before(match)))
        if last and in_a_name and match[1].isdigit() and int(last[1]) < int(match[1]):
            return True
        maker = re.search(r"[\w,] ([A-Z][a-z]+) $", text_before(match))
        if maker and re.fullmatch(r"\d{3}-\d{3}\D?", match[0] + text_after(match)[:4]):
            name = maker[1].lower()  # a model, unless the word is one like "Pages"
            if name not in language.cues.label and not language.grammar.looks_plural(name):
                return True
        if match[2].isupper() and re.match(r"\d{3,}\b(?![.,]\d| ?[A-Z°])", text_after(match)):
            return True
        if re.match(r"\d+[AC-JLN-Z]\b", text_after(match)) and falls(match):
            return True  # "district 8-4A"
        after_a_word = "." not in match[1] and re.search("[a-z]-$", text_before(match))
        if (chained and not after_a_word) or re.match(r"\d+[+~]?[a-z]+\d", text_after(match)):
            return True
        if "." not in match[1] or language.grammar.group_mark != ",":
            return False
        if re.match(rf"{_YEAR.pattern}\b(?![.,]\d| ?[^\W\d]{{1,3}}\b)", text_after(match)):
            return True  # a standard's edition
        revision = re.match(r"\d+(?: ([^\W\d]+)|[.,;)](?: |$)|$)", text_after(match))
        if revision and not match[2] and (revision[1] or "").lower() in counts_nothing:
            return True
        return falls(match) or not language.cues.version.isdisjoint(words_before(match, 3))

    def is_aside(match: Match) -> bool:
        """Say whether the dash is only a pause, as in "Day 2 - 30 minutes"."""
        labelled = word_before(match) in language.cues.label
        counts = re.match(r"[\d.,]+ ?[^\d\s.,]|[$£€]", text_after(match))
        if labelled and counts:
            return True
        noun = re.match(r"[$£€]?[\d.,]+\w{0,2} ([^\W\d]+)", text_after(match))
        has_a_noun = noun and noun[1].lower() not in counts_nothing
        if not falls(match) or word_before(match) in language.cues.arithmetic or may_fall(match):
            return False
        return bool(has_a_noun or _YEAR.fullmatch(match[1]))

    def may_fall(match: Match) -> bool:
        """Say whether a range may go down, as in "open 9 - 5" or "cooling 18 - 12 degrees"."""
        if value_of(match[1], language) > 24:
            return False
        return bool(falling_unit.match(text_after(match))) or any(
            word in language.cues.weak_clock or word in language.weekday_names
            for word in words_before(match, 4)
        )

    def read_pair(match: Match) -> str | None:
        """Read "5-3" or "2-2", which is no range. Return None for what may be one."""
        first = match[1]
        last = re.match(r"\d{1,9}(?![\w/]|[.,:]\d| ?(?i:[ap]\.?m\b))", text_after(match))
        if not last or not first.isdigit() or text_before(match).endswith((":", "/", "-")):
            return None
        if len(first) > 9 or re.match(language.formats.era, text_after(match)[last.end() :]):
            return None  # years before Christ go down
        scores, high, low = language.cues.score, int(first), int(last[0])
        following = text_after(match)[last.end() :].lower()
        is_scored = high < 200 and not scores.isdisjoint(words_around(match, 10, 6))
        if high < low:
            noun = re.match(r"[ -](\w+)", following)
            names_a_score = (
                noun and noun[1] in scores and not language.grammar.looks_plural(noun[1])
            )
            stands_alone = text_before(match).endswith("(") and following.startswith(")")
            if names_a_score or (is_scored and stands_alone and low < 10):
                return f"{first} "
            is_extension = 1 < high < 10 and len(last[0]) == 4 and low % 50 and not noun
            return f"{first} {language.tables.symbol_names['-']} " if is_extension else None
        is_spaced = " " in match[3]  # "game 3 - 2 tickets left" is no score
        if is_scored and not (is_spaced and re.match(r" \w", following)):
            return f"{first} "
        if is_spaced:
            return None
        if high == low or high + low == 100:  # "50-50", "a 60-40 split"
            return f"{first} "
        is_shortened = (
            high > 100 and len(last[0]) < len(first) and low > int(first[-len(last[0]) :])
        )
        may_be_hours = 6 < high <= 24 and 0 < low < 10 and may_fall(match)
        has_a_scale = following.strip().partition(" ")[0].strip(".,") in language.tables.scales
        if is_shortened or may_be_hours or has_a_scale or falling_unit.match(text_after(match)):
            return None  # "pages 123-45", "open 9-5", "900-1 million", "18-12 degrees"
        return f"{first} {language.tables.symbol_names['-']} "

    def read_between_units(match: Match) -> str | None:
        rises = value_of(match[1], language) < value_of(match[3], language)
        return f"{match[1]} {match[2]} {to} " if rises and match[2] in units else None

    def read_range(match: Match) -> str | None:
        first, suffix, dash = match.groups()
        if (
            re.match(FRACTION, text_after(match))
            and not suffix
            and not text_before(match).endswith("/")
        ):
            if dash in (" - ", " – ") and word_before(match) not in language.cues.label:
                return f"{first} {language.tables.symbol_names['-']} "  # a sum, or a mixed number
            return None  # "1-1/2"
        if language.cues.result.intersection(words_before(match, 3)) and first.isdigit():
            return f"{first}{suffix} "
        if dash == "-" and is_identifier(match):
            return f"{first}{suffix} {language.tables.symbol_names['-']} "
        if dash in ("-", "–", " - ", " – ") and not suffix and (pair := read_pair(match)):
            return pair
        if dash in (" - ", " – ") and is_aside(match):
            return None
        if dash in (" - ", " – ") and falls(match) and not may_fall(match):
            return f"{first}{suffix} {language.tables.symbol_names['-']} "  # a sum, or a score
        if re.search(r"\d:$", text_before(match)) and re.match(r"\d\d?:\d\d", text_after(match)):
            dash = "-"  # no time of day is negative
        if (span := span_of_time.match(text_after(match))) and first.isdigit() and not suffix:
            dash = "-" if value_of(first, language) < int(span[1]) else dash  # "40 -50 min"
        if dash in (" -", " –") or suffix in ("e", "E"):  # a negative number or exponent follows
            return None
        if re.search(rf"\b{calendar}-$", match.string[: match.start()]):  # "Jan-15-2020"
            return None
        is_between = word_before(match) in language.cues.between
        return f"{first}{suffix} {language.phrases.and_ if is_between else to} "

    def read_calendar(match: Match) -> str | None:
        ends = [match[1].rstrip("."), match[2]]
        if not any(language.is_calendar_word(end) for end in ends):
            return None
        return f"{match[1]} {to} "

    yield Rule(rf"\b({calendar}\.?) ?[-–] ?(?=({calendar})\b)", read_calendar, "[-–]")
    yield Rule(rf"\b({calendar}\.?)(?: [-–] |–)(?=\d\d?\.? ({calendar})\b)", read_calendar, "[-–]")
    yield Rule(
        rf"{START}(1\d{{3}}|20\d\d) ?[-–] ?(1\d{{3}}|20\d\d|\d\d)\b(?![-.,/]\d| ?[%°])",
        read_years,
        "[-–]",
    )
    yield Rule(
        rf"{START}({number}) ([^\W\d]{{1,12}})(?: [-–] |–)(?=({number}) \2\b)",
        read_between_units,
        "[-–]",
    )
    yield Rule(
        rf"(?<![^\W_])({number})((?: ?(?:[%°º][CF]?|(?i:[ap]\.?m\.?))|[a-zA-Z]{{1,3}}|\.)?)"
        rf"( ?[-–] ?)(?=-?(?:[$£€] ?)?\.?\d|{calendar}\.? \d)",
        read_range,
        "[-–]",
    )
