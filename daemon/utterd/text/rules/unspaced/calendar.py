"""Dates, weekdays in brackets, and times. Their readings keep digits for the later rules."""

import re
from collections.abc import Iterator

from utterd.text.languages.unspaced.wording import Wording
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import DIGIT, text_after, text_before

_MONTH = r"(?P<month>1[0-2]|0?[1-9])"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?!\d|[-/.]\d(?!\d?[-/.]\d|\d{3}[-/.]))"
_HALF = r"[AaPp]\.?[Mm](?![A-Za-z])"
_CLOCK = (
    rf"(?:(?<![A-Za-z])(?P<early>{_HALF}) ?)?(?<![\d:])(?<!\d\.)(?P<hour>[01]?\d|2[0-4])"
    rf":(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?(?!:?\d)(?: ?(?P<late>{_HALF}))?"
    r"(?:[分時点點](?![間钟鐘]))?"
)


def is_score(before: str, after: str, wording: Wording) -> bool:
    """Say whether the words beside a pair of numbers show a score or a ratio."""
    leads = re.search(f"(?<![可所])(?:{wording.before_score})[はがをもの是为為：: ]*$", before)
    return bool(leads or re.match(f" ?(?:{wording.after_score})", after))


def rules(wording: Wording) -> Iterator[Rule]:
    def read_date(match: Match) -> str:
        year = f"{match['year']}年" if "year" in match.re.groupindex else ""
        return f"{year}{int(match['month'])}月{int(match['day'])}日"

    def read_clock(match: Match) -> str | None:
        if is_score(text_before(match), text_after(match), wording):
            return None
        hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
        half = (match["early"] or match["late"] or "")[:1].lower() if hour <= 12 else ""
        return wording.clock(hour, minute, second, half)

    def read_zone(match: Match) -> str:
        offset = match["sign"] and f"{match['sign']}{int(match['hours'])}"
        offset = offset and offset.replace("-", wording.subtract)
        minutes = f"{wording.comma}{match['minutes']}" * (match["minutes"] not in (None, "00"))
        return f"{match['time']}{wording.comma}UTC{offset or ''}{minutes}"

    weekday = rf" ?\({wording.weekday_in_brackets}(?P<holiday>・祝)?\)"
    yield Rule(
        r"(?<=-\d\d)[T ](?P<time>\d\d:\d\d:\d\d(?:\.\d+)?)"
        r"(?:Z|(?P<sign>[-+])(?P<hours>[01]\d):(?P<minutes>\d\d)(?!:))",
        lambda match: f" {read_zone(match)}",
        ":",
    )
    yield Rule(r"(?<=-\d\d)T(?=\d\d:)", " ", "T")
    yield Rule(
        rf"(?<![\d.A-Za-z])(?P<year>[12]\d{{3}})(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}",
        read_date,
        DIGIT,
    )
    yield Rule(
        rf"(?<![\d/.]){_MONTH}/{_DAY}(?={weekday}| \d\d?:\d\d|{wording.after_date})", read_date, "/"
    )
    yield Rule(
        rf"(?<![\d/.]){_MONTH}/{_DAY}",
        lambda m: (
            read_date(m)
            if re.search(rf"日(?:\(.\))? ?(?:[-~]|{wording.to}|至) ?$", text_before(m))
            else None
        ),
        "/",
    )
    yield Rule(rf"(?<![\d/.]){_MONTH}/(?!10|[1-9](?!\d)){_DAY}(?=[にはの])", read_date, "/")
    yield Rule(
        rf"(?<=[\d一二三四五六七八九十][日号號]){weekday}",
        lambda match: wording.weekday.format(match[1]) + "、祝日" * bool(match["holiday"]),
        r"\(",
    )
    yield Rule(_CLOCK, read_clock, ":")
