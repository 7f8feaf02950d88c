"""SSML's `say-as`. What cannot be read as asked is returned as it is, for the usual rules."""

import re

from utterd.text.languages import Language
from utterd.text.rules.codes import read_groups
from utterd.text.rules.dates import read_date
from utterd.text.rules.numerals import MAX_DIGITS, name_of, number_pattern, read_digits, read_number


def say_as(language: Language | None, text: str, kind: str, form: str) -> str:
    written = text.strip()
    if kind in ("characters", "spell-out", "verbatim", "letters"):
        return spell(written, language)
    if not language:
        return " ".join(written) if kind in ("digits", "telephone") else text
    is_whole = written.isascii() and written.isdigit() and len(written) <= MAX_DIGITS
    match kind:
        case "digits":
            return re.sub("[0-9]+", lambda match: f" {read_digits(match[0], language)} ", written)
        case "telephone" if re.fullmatch(r"[-+(). 0-9]+", written):
            return read_groups(written, language)
        case "cardinal" | "number" if re.fullmatch(number_pattern(language), written):
            return read_number(written, language)
        case "ordinal" if is_whole:
            return language.grammar.ordinal(int(written))
        case "date" if is_whole and len(written) == 4:
            return language.grammar.year(int(written))
        case "date":
            return _read_date(written, form, language) or text
    return text


def spell(text: str, language: Language | None) -> str:
    return ", ".join(name_of(char, language) for char in text if not char.isspace())


def _read_date(written: str, form: str, language: Language) -> str | None:
    order, parts = "".join(dict.fromkeys(re.findall("[dmy]", form))), re.findall("[0-9]+", written)
    if len(order) != len(parts) or not {"d", "m"} <= set(order) or max(map(len, parts)) > 4:
        return None
    fields = dict(zip(order, parts, strict=True))
    return read_date(language, int(fields["d"]), int(fields["m"]), fields.get("y"))
