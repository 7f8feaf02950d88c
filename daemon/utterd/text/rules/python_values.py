"""Reads the objects that a template prints as Python writes them, such as `datetime.date(…)`.

A list or a dictionary needs no rule: its brackets and quotes are dropped like any others.
"""

import datetime
import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.durations import read_seconds

_ZONE = r"(?:, tzinfo=(?P<zone>[\w.]+)(?:\((?:[^()]|\([^()]*\))*\))?)?"


def rules(language: Language) -> Iterator[Rule]:
    def read_moment(match: Match) -> str | None:
        """Write it as a timestamp, for the rules for dates to read."""
        year, month, day, *time = map(int, match[1].split(", "))
        written = f"{year}-{month:02}-{day:02}"
        if len(time) >= 2:
            written += f" {time[0]:02}:{time[1]:02}"
        return written + "Z" * (match["zone"] or "").lower().endswith("utc")

    def read_length(match: Match) -> str:
        fields = {name: int(value) for name, value in re.findall(r"(\w+)=(-?\d+)", match[0])}
        return read_seconds(language, int(datetime.timedelta(**fields).total_seconds()))

    yield Rule(
        rf"\bdatetime\.date(?:time)?\((\d{{4}}(?:, \d{{1,6}}){{2,6}}){_ZONE}\)",
        read_moment,
        "datetime",
    )
    yield Rule(
        r"\bdatetime\.timedelta\((?:(?:days|seconds|microseconds)=-?\d{1,6}(?:, )?){1,3}\)",
        read_length,
        "datetime",
    )
    yield Rule(r"\bdict_(?:keys|values|items)(?=\(\[)", "", "dict_")

    def read_empty(match: Match) -> str | None:
        """Say that "Open windows: []" has none, where silence would sound like a cut."""
        lead = match.string[: match.start()].rstrip(" (")
        is_value = lead.endswith(":") or lead.rpartition(" ")[2] in language.cues.link
        return language.phrases.none if is_value else None

    yield Rule(r"(?<=[ (])(?:\[\]|\{\})(?![\w(])", read_empty, r"\[\]|\{\}")
