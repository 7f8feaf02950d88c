"""Quantities: a number and its unit."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.languages.tables import Noun
from utterd.text.rule import Match, Rule
from utterd.text.rules.arithmetic import in_equation
from utterd.text.rules.context import (
    DIGIT,
    START,
    any_of,
    is_last,
    text_after,
    text_before,
    word_after,
    word_before,
    words_around,
    words_before,
)
from utterd.text.rules.numerals import (
    FRACTION,
    SIGN,
    count,
    is_attribute,
    number_pattern,
    read_number,
    split_number,
    spoken_sign,
)
from utterd.text.rules.unit_names import unit_names

_PRODUCT = re.compile(r"(?:[a-z] [A-Z]|\b[a-z]+[A-Z])[a-z]+ $")
"""Matches a product's name, after which "5s" or "747s" is a model and not seconds."""
_UNMISTAKABLE = ("kWh", "MWh", "kW", "km/h", "hPa", "°C", "°F", "m²", "km²", "m³")
_RATES = ("min", "kg", "km", "cm²", "m²", "km²", "cm³", "m³")
"""These are units after a bare number and a slash, as in "60/min"."""
_NAMED_VALUE = re.compile(r"\b[^\W\d]+ ?= ?$")
"""What stands before the amount in "voltage = 12V"."""
_SCREEN_LINES = {"240", "360", "480", "720", "1080", "1440", "2160"}


def rate_rules(language: Language) -> Iterator[Rule]:
    """Read the unit of "56 /km²", before it can pass for a path."""
    names = unit_names(language)
    yield Rule(
        rf"(?<=\d) ?/({any_of(filter(names.find, _RATES))})(?![\w/]|\.\w)",
        lambda match: f" {language.phrases.per} {names[match[1]].one}",
        r"\d ?/",
    )


def rules(language: Language) -> Iterator[Rule]:
    tables, names, number = language.tables, unit_names(language), number_pattern(language)
    scales = any_of(scale for scale in tables.scales if len(scale) > 2)

    temperatures, spans, imperial = (
        [names.find(symbol) for symbol in symbols if names.find(symbol)]
        for symbols in (("°", "°C", "°F"), ("s", "min", "h", "d"), ("oz", "fl oz", "lb", "ft"))
    )

    def read_divisor(written: str) -> str:
        symbol = written.lstrip("0123456789 ")
        amount = written.removesuffix(symbol).strip()
        unit = names.find(symbol) or Noun(symbol, symbol)
        return count(amount, unit, language) if amount else unit.one

    def divides(written: str, unit: Noun) -> bool:
        """Tell "6 L/100 km" from "200 g/7 oz" and "180 °C/gas 4", which give one amount twice."""
        symbol = written.lstrip("0123456789 ")
        if symbol == written:
            return bool(names.find(symbol)) or unit not in temperatures
        divisor = names.find(symbol)
        is_hundred = written.removesuffix(symbol).strip() == "100" and unit not in imperial
        return divisor in spans or (is_hundred and divisor not in temperatures)

    def read(match: Match) -> str | None:
        if not match["per"] and not _is_unit(match, language):
            return None
        symbol = match["unit"]
        if symbol == "m" and not (match["per"] or match["scale"]):
            symbol = _metres_or_minutes(match, language)
        if not symbol:
            return None
        unit = names[symbol]
        divisors = re.findall(r"[^/()·]+", match["per"] or "")
        is_rate = all(divides(divisor, unit) for divisor in divisors)
        if divisors and not is_rate and not _is_unit(match, language):
            return None
        if is_rate:
            unit = names.per(unit, [read_divisor(divisor) for divisor in divisors])
        else:
            slash = tables.symbols["/"]
            tail = "".join(f" {slash} {read_divisor(divisor)}" for divisor in divisors)
            unit = Noun(unit.one + tail, unit.many + tail)
        singular = (match["gap"] == "-" and bool(language.cues.attribute)) or is_attribute(
            match, language
        )
        if match["scale"]:
            scaled = count(match["amount"], tables.scales[match["scale"]], language)
            words = language.grammar.counted(scaled, unit.many)
        else:
            words = count(
                match["amount"], unit, language, singular=singular, before=text_before(match)
            )
        goes_on = word_after(match).islower() or language.may_be_a_noun(word_after(match))
        keeps_dot = match["dot"] and (is_last(match) or not goes_on)
        return spoken_sign(match["sign"], language) + words + "." * bool(keeps_dot)

    def read_height(match: Match) -> str:
        feet = f"{read_number(match[1], language)} {language.phrases.feet}"
        return f"{feet} {read_number(match[2], language)}"

    def read_inches(match: Match) -> str | None:
        if re.search(
            r'(?<!\d)"[^ "][^"]*$', match.string[: match.start()]
        ):  # it closes a quotation
            return None
        if re.match(r"\d{3}", match[1]) and not word_after(
            match
        ):  # or one from an earlier sentence
            return None
        singular = is_attribute(match, language)
        return count(match[1], tables.units["in"], language, singular=singular)

    def read_lone(match: Match) -> str | None:
        unit = names[match[2]]
        if match[1]:
            return f" {language.phrases.per} {unit.one}"
        return unit.one if word_before(match) == language.phrases.per else unit.many

    yield Rule(r"(?<=\d)/(?=\d+ ?mmHg)", f" {language.phrases.over} ", "mmHg")
    divisor = r"(?:\d{1,4} ?)?[^\W\d_]+[²³23]?"
    if language.phrases.feet:
        yield Rule(rf"""{START}(\d)' ?(\d\d?)(?:"|'')?(?!\w)""", read_height, "'")
    yield Rule(rf"""{START}({FRACTION}|{number})(?:"|''| "(?= [^"]*$))""", read_inches, "[\"']")
    yield Rule(
        rf"{SIGN}{START}(?P<amount>{FRACTION}|{number})(?: (?P<scale>{scales})(?![^\W_]))?"
        rf"(?P<gap>[ -]?)(?P<unit>{any_of(names.symbols)})"
        rf"(?P<per>(?:/(?:{divisor}|\({divisor}·{divisor}\)))+)?"
        r"(?:(?<=[%°])|(?![\w'&]|\.[A-Z]\b))(?P<dot>\.(?!\.))?",
        read,
        DIGIT,
    )
    unmistakable = [s for s in _UNMISTAKABLE if names.find(s)]
    yield Rule(rf"(/)?(?<![^\W_])({any_of(unmistakable)})(?!\w)", read_lone, "[WP°²³/]")


def _metres_or_minutes(match: Match, language: Language) -> str | None:
    """Return the unit that "5m" has, if anything shows it. It can be millions too."""
    cues = language.cues
    if word_after(match) in cues.length:
        return "m"
    opens_a_clause = text_before(match).endswith(", ")
    nearest = [word_after(match).lower()] if opens_a_clause else words_around(match, 2, 1)
    if not cues.minutes.isdisjoint(nearest):
        return "min"
    if match["gap"] and not _may_be_minutes(match, language):
        return "m"
    sized = language.phrases.by in words_around(match, 1, 1)
    return "m" if sized or not cues.length.isdisjoint(words_before(match, 3)) else None


def _may_be_minutes(match: Match, language: Language) -> bool:
    """Tell "the commute is 25 m" from "2.5 m", "300 m" and "3 m from the wall"."""
    if not language.formats.short_minutes or not re.fullmatch(r"\d\d?", match["amount"]):
        return False
    nearby = words_around(match, 8, 4)
    if not nearby or not nearby.isdisjoint(language.cues.length) or in_equation(match):
        return False
    _, *rest = text_after(match).split()[:2] or [""]
    leads_to_a_thing = not language.cues.determiner.isdisjoint(rest)
    return not (leads_to_a_thing and word_after(match) in language.cues.dangling)


def _beside_an_operator(match: Match, language: Language) -> bool:
    operator = f" (?:[+×÷]|{language.phrases.minus}) "
    return bool(
        re.match(operator, text_after(match)) or re.search(rf"\d\w?{operator}$", text_before(match))
    )


def _is_unit(match: Match, language: Language) -> bool:
    """Tell "15 A" from "seat 15A", and "5 in" from "1 in 5"."""
    unit, gap, following = match["unit"], match["gap"], word_after(match)
    function_word = following.lower() in language.tables.function_words
    if unit == language.phrases.minus and re.match(r" ?[-(]?\d", text_after(match)):
        return False  # Dutch "5 min 3"
    if unit == "MM" and re.search("[a-z]", match.string):
        return False  # or millions
    if not gap and unit in ("d", "y", "w", "t") and following in language.cues.arithmetic:
        return False  # "3y is 6"
    if unit == "s" and not gap and _PRODUCT.search(text_before(match)):
        return not language.cues.duration.isdisjoint(words_before(match, 2))
    if not gap and match["amount"].endswith("1") and re.fullmatch(language.formats.ordinal, unit):
        return False  # "21st" is not stones
    if unit in language.tables.ambiguous_units:
        is_last_word = is_last(match) or bool(match["dot"])
        stops = text_after(match)[:1] in (",", ";", ")") and "." in match["amount"]
        return not gap or is_last_word or stops or following in language.cues.dimension
    if not gap and unit in language.tables.word_like_units and "." in match["amount"]:
        return len(unit) > 2  # "802.11ac"
    if unit == "TB" and language.cues.storage and re.match(r"\d(?![\d.])|\.", match["amount"]):
        nearby = words_around(match, 6, 4)
        return not nearby or not language.cues.storage.isdisjoint(nearby)
    if len(unit) > 1 or not unit.isalpha():
        return True
    if word_before(match) in language.cues.label or (gap == "-" and unit.isupper()):
        return False
    if not gap and unit.isupper() and language.cues.lettered.intersection(words_before(match, 3)):
        return False
    in_a_sum = not gap and (in_equation(match) or _beside_an_operator(match, language))
    if in_a_sum and (unit in "dhmstwyp" or not _NAMED_VALUE.search(text_before(match))):
        return False  # a variable
    if not gap and unit == "A" and word_before(match) == language.tables.symbol_names["-"]:
        return False  # the end of "8-4A"
    if not gap and re.match(r"0\d", match["amount"]) and unit not in "hms":
        return False  # a code, as in "%02d"
    if not gap and unit in "dACF" and re.search(r"[^\W\d]-$", text_before(match)):
        return False  # part of a name, as in "F-15A"
    if not gap and unit == "s" and match["amount"] in ("0", "1"):  # "a row of 1s"
        timed = language.cues.duration | language.cues.minutes
        counts_down = word_before(match) in language.cues.countdown
        return counts_down or not timed.isdisjoint(words_around(match, 2, 1))
    if not gap and unit == "s" and re.fullmatch(r"1[0,]+", match["amount"]):
        return following not in language.cues.dimension  # "100s of people"
    if gap and unit.isupper() and re.match(r"[-–][^\W\d](?:[^\W\d]|\.)", text_after(match)):
        return False  # "3 A-levels", "3 K.-o.-Spiele"
    whole = split_number(match["amount"], language)[0]
    match unit:
        case "K":
            return bool(gap) or len(whole) == 4
        case "p":
            may_be_a_time = re.fullmatch(r"[1-9]|1[0-2]", match["amount"])
            return not gap and whole not in _SCREEN_LINES and not may_be_a_time
        case "C" if following.islower() and not function_word and not re.match(r"\d\d", whole):
            return False  # a recipe's cups
        case "W" if gap and language.looks_like_a_name(following):  # a street
            return False
        case "A" if (
            not gap
            and _PRODUCT.search(text_before(match))
            and not language.tables.capitalised_nouns
        ):
            return False  # "from Launch Pad 39A"
        case "S":  # siemens come with a prefix or a divisor
            return False
        case "B" | "J":
            return bool(gap) and not language.looks_like_a_name(following)
        case "A" | "C" | "F" | "d" | "y" | "w" | "t":
            return not language.looks_like_a_name(following) and (
                bool(gap) or function_word or unit != "d" or not following
            )
    return True
