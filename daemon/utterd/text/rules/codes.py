"""Numbers that are names rather than amounts: phone numbers, codes and versions."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.arithmetic import in_equation
from utterd.text.rules.context import (
    DIGIT,
    END,
    START,
    text_before,
    word_after,
    word_before,
    words_before,
)
from utterd.text.rules.numerals import name_of, read_digits, read_groups_of, read_whole

_PHONE_SHAPES = [
    r"\+\d{1,3}(?:[ .-]{0,2}\(?\d\)?){6,14}",
    r"(?:1[ .-])?(?:\(\d{3}\)[ -]?|\d{3}[./-])\d{3}[ .-]\d{4}",
    r"\d{3} \d{3} \d{4}",
    r"1-8\d\d(?=-[A-Z])",
    r"\(?0\d{2,4}\)?(?:[ -]\d{2,6}){1,3}",
    r"\d\d(?: \d\d){3,4}|0\d(?:\.\d\d){4}",
    r"\d{4}(?: \d{4}){2,}",
    r"\d{2,}(?:-\d{2,}){2,}",
]
_LEADING_GROUPS = re.compile(r"(?<![\d+])[1-9]\d{0,2}(?: \d{3})* $")
_YEARS = re.compile(r"(?:1\d|20)\d\d-(?:1\d|20)\d\d")
_EMERGENCY = {"911", "999", "112", "111", "101", "114", "988", "311", "411", "211", "1813"}


def read_groups(written: str, language: Language) -> str:
    """Read a phone number or the like, with a pause between its groups."""
    groups = re.findall(r"\d+", written)
    spoken = [read_groups_of(breath, language) for breath in language.grammar.phone_groups(groups)]
    return f"{language.phrases.plus} " * written.startswith("+") + ", ".join(spoken)


def rules(language: Language) -> Iterator[Rule]:
    cues, phrases, grammar = language.cues, language.phrases, language.grammar

    code_cues = cues.code | cues.weak_code

    def read_phone_shape(match: Match) -> str | None:
        """Leave the end of "1 034 068", which looks like an area code and a number."""
        in_threes = re.fullmatch(r"\d{3}(?: \d{3})+", match[0])
        if in_threes and _LEADING_GROUPS.search(text_before(match)):
            return None
        return read_groups(match[0], language)

    def is_amount(match: Match) -> bool:
        if grammar.looks_plural(word_after(match)) and word_before(match) not in code_cues:
            return True
        return bool(re.match(r" ?[%°]| (?:k?W|k?m)", match.string[match.end() :]))

    def read_cued_phone(match: Match) -> str | None:
        digits = re.sub(r"\D", "", match[0])
        is_dialled = len(digits) >= 7 or digits in _EMERGENCY
        if not is_dialled or cues.phone.isdisjoint(words_before(match, 5)) or is_amount(match):
            return None
        return read_digits(digits, language) if len(digits) < 4 else read_groups(match[0], language)

    def read_cued_code(match: Match) -> str | None:
        before, digits = words_before(match, 5), re.sub(r"\D", "", match[0])
        if is_amount(match):
            return None
        cue = next((i for i, word in reversed(list(enumerate(before))) if word in code_cues), None)
        if cue is not None and before[cue] in cues.weak_code and _YEARS.fullmatch(match[0]):
            return None  # "Law & Order (1990-2010)"
        if cue is None or not _names_the_number(before[cue], before[cue + 1 :], digits, language):
            return None
        return ", ".join(read_digits(group, language) for group in re.findall(r"\d+", match[0]))

    def read_local_number(match: Match) -> str | None:
        return (
            None
            if int(match[1]) % 50 == 0 and int(match[2]) % 50 == 0
            else read_groups(match[0], language)
        )

    def read_version(match: Match) -> str | None:
        parts = match[2].split(".")
        cued = match[1] or word_before(match) in cues.version
        grouped = grammar.group_mark == "." and all(len(part) == 3 for part in parts[1:])
        is_time = language.formats.dotted_times and word_before(match) in cues.clock
        is_time &= all(len(part) == 2 for part in parts[1:])
        if not cued and (len(parts) < 3 or grouped or is_time):
            return None
        if len(parts) == 1 and (match[1] != "v" or in_equation(match)):
            return None
        spoken = [
            grammar.year(int(part)) if re.fullmatch(r"20\d\d", part) else read_whole(part, language)
            for part in parts
        ]
        words = f"{phrases.version} " * bool(match[1]) + f" {phrases.version_dot} ".join(spoken)
        return words + f" {language.tables.symbol_names['-']} " * bool(match[3])

    yield Rule(
        rf"{START}(?<![+-])(?:{'|'.join(_PHONE_SHAPES)}){END}",
        read_phone_shape,
        DIGIT,
    ).about("phone numbers")
    groups = rf"{START}(?<![$£€¥-])\d{{3,}}(?:[ -]\d{{3,}})*{END}"
    yield Rule(groups, read_cued_phone, r"\d{3}").about("phone numbers")
    yield Rule(groups, read_cued_code, r"\d{3}")
    yield Rule(
        rf"{START}0x[0-9A-Fa-f]+\b",
        lambda match: " ".join(name_of(c, language) for c in match[0]),
        "0x",
    )
    yield Rule(rf"{START}([2-9]\d\d)-(\d{{4}}){END}", read_local_number, "-").about("phone numbers")
    yield Rule(
        rf"(?:{START}|(?<=\b\d:)(?=\d\.\d+\.\d))([vV])?(\d+(?:\.\d+)*)(?![\d,]\d|\d)(-(?=\d+(?!\d|\.\d)))?",
        read_version,
        DIGIT,
    )


def _names_the_number(cue: str, between: list[str], digits: str, language: Language) -> bool:
    """Tell "the code for the door is 4821" from "your order comes to 450"."""
    if not between:
        return len(digits) > 3 or cue not in language.cues.label
    if between[-1] not in language.cues.link:
        return False
    if cue in language.cues.weak_code:
        return len(between) == 1 and len(digits) > 3
    return True
