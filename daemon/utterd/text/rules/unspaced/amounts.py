"""Codes, ranges, fractions, units and money. Only a code's reading has no digits left in it."""

import re
from collections.abc import Iterator

from utterd.text.languages.unspaced.wording import Wording
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import DIGIT, any_of, text_after, text_before
from utterd.text.rules.unspaced.calendar import is_score
from utterd.text.scan.characters import VULGAR_SLASH
from utterd.text.scan.unspaced import LETTERS, is_unspaced

NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_START = r"(?<!\d)(?<!\d[.,])"
_SCALE = "[百千万萬億亿兆]*"
_DAYS = "[月火水木金土日]曜日?|(?:星期|[周週])[一二三四五六日天]"
_BEFORE_A_TIME = "[上中下]午|午[前後]|[早晚]上|凌晨|次日|深?夜|翌?[朝日]|[翌昼前]|夕方"
_PHONE = (
    r"\+\d{1,3}(?:[- ]?\d){7,12}|\(0\d{1,4}\) ?\d{1,4}-?\d{4}|0\d{1,3}[- ]\d{6,8}"
    r"|\d{2,4}-\d{2,4}-\d{3,4}(?:-\d{1,4})?|(?:1[3-9]\d|0\d{1,3}) \d{3,4} \d{3,4}"
)
_COMMON_DENOMINATORS = ("2", "3", "4", "5", "8")


def code_rules(wording: Wording) -> Iterator[Rule]:
    counted = re.compile(rf" ?(?:{wording.counters}|{any_of(wording.units)})|[.,]\d")
    cue = re.compile(rf"(?<![\d第])(?:{wording.before_code})[はがを是为為：:. ]*$")

    def read(match: Match) -> str:
        groups = map(wording.digits, re.findall(r"\d+", match[0]))
        return wording.signs["+"] * match[0].startswith("+") + wording.comma.join(groups)

    def read_if_a_code(match: Match) -> str | None:
        before, written = text_before(match), match[0]
        if counted.match(text_after(match)) or before[-1:] in wording.currencies:
            return None
        is_long = len(written) >= 9 and written.isdigit() and not written.endswith("0000")
        is_postal = re.fullmatch(r"\d{3}-\d{4}", written) and not written.endswith("00")
        return read(match) if is_long or is_postal or cue.search(before) else None

    def read_dotted(match: Match) -> str:
        parts = match[0].split(".")
        return wording.dot.join(wording.digits(p) if len(p) > 2 else p for p in parts)

    yield Rule(rf"{_START}(?:{_PHONE})(?!\d)", read, DIGIT)
    yield Rule(
        rf"{_START}1?\d·[123]?\d(?!\d)", lambda m: wording.digits(m[0].replace("·", "")), "·"
    )
    yield Rule(rf"{_START}\d+(?:\.\d+){{2,}}", read_dotted, DIGIT)
    yield Rule(rf"{_START}\d{{3,}}(?:-\d+)*", read_if_a_code, DIGIT)


def pair_rules(wording: Wording) -> Iterator[Rule]:
    """Yield the rules for a sign between two numbers."""
    unit = any_of(wording.units)
    counted = re.compile(rf" ?(?:{wording.counters}|{unit})")
    repeated = re.compile(wording.repeated_counters)

    def read_fraction(match: Match) -> str | None:
        top, bottom = match["top"], match["bottom"]
        is_common = bottom in _COMMON_DENOMINATORS or (top == "1" and bottom.rstrip("0") == "1")
        if match["bar"] == "/" and not (is_common and int(top) < int(bottom)):
            return None
        return wording.fraction.format(top=top, bottom=bottom)

    def read_dash(match: Match) -> str:
        first, last, after = match["first"], match["last"], match.string[match.end("last") :]
        rises = float(first.replace(",", "")) < float(last.replace(",", ""))
        is_chain = re.match(r"-\d", after) or re.search(r"\d-$", text_before(match))
        if match["sign"] != "~":
            if re.match(r"[\d+×÷ .-]*=", after):
                return first + wording.subtract
            if not is_chain and is_score(text_before(match), after, wording):
                return first + wording.versus
            is_years = len(first) == 4 and (rises or len(last) == 2) and last[0] != "0"
            if is_chain or not (is_years or (rises and (counted.match(after) or len(last) > 1))):
                return first + wording.dash
        counter = repeated.match(after)
        return first + (counter[0] if counter else "") + wording.to

    yield Rule(
        rf"(?<![\d/.])(?P<top>\d{{1,3}})(?P<bar>[/{VULGAR_SLASH}])(?P<bottom>\d{{1,5}})(?![\d/]|\.\d)",
        read_fraction,
        DIGIT,
    )
    yield Rule(r"(?<=\d):(?=\d)", wording.versus, ":")
    yield Rule(
        rf"{_START}(?P<first>{NUMBER}) ?(?P<sign>[-–—~]) ?(?=(?P<last>{NUMBER}))", read_dash, DIGIT
    )
    money = any_of(wording.currencies)
    ends = rf"(?P<end>\d ?(?:{unit}|[{LETTERS}]{{1,2}}?(?:{_DAYS})?))"
    yield Rule(
        rf"{ends}(?:(?<![ぁ-ん是为為到至温溫])(?: [-–—] |[-–—]{{1,2}})| ?~ ?)"
        rf"(?=-?{money}?\d|(?:{_BEFORE_A_TIME})\d)",
        rf"\g<end>{wording.to}",
        "[-–—~]",
    )
    yield Rule(rf"(?<=\d) ?~ ?(?=-\d|{money}\d)|(?<=\d)-(?={money}\d)", wording.to, "[-~]")
    yield Rule(r"(?<=\d[円時分日])~(?![^ 、。()])", wording.to, "~")  # with no upper end
    yield Rule(rf"({_DAYS}) ?[-–~] ?(?={_DAYS})", rf"\1{wording.to}", "[-–~]")


def unit_rules(wording: Wording, *, literal: bool) -> Iterator[Rule]:
    """Yield the rules for a number's sign, unit and currency. With `literal`, only for its sign."""
    money = {} if literal else wording.currencies
    units = {} if literal else wording.units | money
    may_be_negative = re.compile(wording.before_minus)

    def signed(number: str, sign: str | None, is_cold: bool) -> str:
        return (wording.below_zero if is_cold else wording.minus) * bool(sign) + number

    def read(match: Match) -> str:
        symbol, after, previous = (
            match["money"] or match["unit"],
            text_after(match),
            text_before(match)[-1:],
        )
        if match["unit"] and not match["money"] and not _is_a_unit(match):
            symbol = None
        rest = (match["tail"] or "") if match["money"] or not symbol else ""
        is_cold = (symbol or "").startswith("°") or after.lstrip().startswith("度")
        sign, lost = match["sign"], ""
        follows_a_name = is_unspaced(previous) and not may_be_negative.match(previous)
        if sign and follows_a_name and not (symbol or is_cold):  # 歼-20
            sign, lost = None, " "
        pattern = units[symbol] if symbol else "{0}"
        prefix = pattern.partition("{")[0]
        if prefix and prefix in text_before(match)[-len(prefix) - 2 :]:  # 時速は60km/h
            pattern = pattern.removeprefix(prefix)
        if not match["last"]:
            if sign and pattern.startswith(("百分之", "千分之")):
                return wording.minus + pattern.format(signed(match["first"], None, False)) + rest
            return (
                lost + pattern.format(signed(match["first"], sign, is_cold) + match["scale"]) + rest
            )
        first = signed(match["first"], sign, is_cold) + match["scale"]
        last = signed(match["last"], match["last_sign"], is_cold)
        if sign and symbol:  # or the minus would seem to cover both ends
            return pattern.format(first) + wording.to + pattern.format(last) + rest
        return lost + pattern.format(first + wording.to + last) + rest

    if not literal:
        yield Rule(  # a sensor's 21.299999999999997
            rf"{_START}\d{{1,9}}\.\d{{10,}}(?= ?(?:度|{any_of(units)}))",
            lambda match: f"{float(match[0]):.2f}".rstrip("0").rstrip("."),
            r"\d{10}",
        )
    yield Rule(
        rf"(?:(?<![A-Za-z\d%)])(?<!\d )(?P<sign>[-–]))?"
        rf"(?:(?<![A-Za-z\d])(?P<money>{any_of(money)}) ?)?"
        rf"{_START}(?P<first>{NUMBER})(?P<scale>{_SCALE})"
        rf"(?:{wording.to}(?P<last_sign>-)?(?P<last>{NUMBER}{_SCALE}))?"
        rf"(?P<tail> ?(?P<unit>{any_of(units)})(?:(?<=[%°])|(?![A-Za-z\d²³])))?",
        read,
        DIGIT,
    )
    if not literal:
        names = {s: p.format("") for s, p in wording.units.items() if p.startswith("{0}")}
        yield Rule(
            rf"(?P<amount>\d ?[{LETTERS}]{{1,8}}) ?/ ?"
            rf"(?:(?P<unit>{any_of(names)})(?![A-Za-z\d])|(?={wording.counters}))",
            lambda match: match["amount"] + wording.per + names.get(match["unit"], ""),
            "/",
        )


def _is_a_unit(match: Match) -> bool:
    """Tell a unit from the letter of a name, as in RX100V, 1990s, 5A级 and 3年A組."""
    unit, before = match["unit"], text_before(match)
    if not unit.isalpha():
        return True
    if re.search(r"[A-Za-z]-?$", before) and not re.search(r"\d ?x$", before):
        return False
    if unit == "A":
        return "." in match["first"] or bool(re.search("[电電]流|\\dV", before))
    return unit != "s" or not (len(match["first"]) == 4 or re.search(r"[A-Za-z] $", before))


def number_rule(wording: Wording) -> Rule:
    def read(match: Match) -> str:
        after = match.string[match.end(1) :]
        words = wording.number(match[1], text_before(match), after)
        if match[2] and after[1:2].isdigit():  # or the two would be heard as one
            return words + wording.comma
        gap = " " * bool(re.search("[周週期][一二三四五六]$", text_before(match)))
        return gap + words + match[2] * (not re.match(wording.counters, after.lstrip()))

    return Rule(rf"({NUMBER})( ?)", read, DIGIT)
