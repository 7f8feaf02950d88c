"""Lengths of time as programs write them: `2 days, 4:05:06` and `PT1H30M`."""

from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import END, START, text_before
from utterd.text.rules.times import read_duration


def read_seconds(language: Language, total: int, before: str = "") -> str:
    """Read a length of time in days, hours, minutes and seconds."""
    minutes, seconds = divmod(abs(total), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = [("d", str(days)), ("h", str(hours)), ("min", str(minutes)), ("s", str(seconds))]
    return f"{language.phrases.minus} " * (total < 0) + read_duration(language, parts, before)


def rules(language: Language) -> Iterator[Rule]:
    def read(match: Match) -> str:
        days, hours, minutes, seconds = (int(part or 0) for part in match.groups())
        total = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
        return read_seconds(language, total, text_before(match))

    # Python writes "days" in every language, and five minutes ago as "-1 day, 23:55:00".
    yield Rule(
        rf"{START}(-?\d{{1,5}}) days?, (1?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.\d+)?{END}"
        r"(?! ?(?i:[ap]\.?m\b))",
        read,
        r"days?, \d",
    )
    yield Rule(
        r"\bP(?:(\d{1,4})D)?T(?=\d)(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:(\d{1,6})S)?(?<!T)\b",
        read,
        r"T\d",
    )
