"""Text whose marks keep their places while it is rewritten."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from utterd.text.items import Mark

Match = re.Match[str]
Edit = tuple[int, int, str]
"""Where a stretch of text starts and ends, and what takes its place."""


class Rule:
    """A pattern, and what to say for it. A function may return None to leave a match alone.

    `needs` is a quick test that most sentences fail, which spares them the pattern.
    """

    def __init__(
        self, pattern: str, reading: str | Callable[[Match], str | None], needs: str | None = None
    ) -> None:
        self.pattern = re.compile(pattern)
        self.needs = re.compile(needs) if needs else None
        self._reading = reading

    @property
    def name(self) -> str:
        """Say where the rule is written, for the log."""
        reading = getattr(self, "_reading", "")
        source = type(self) if isinstance(reading, str) else reading
        if source is Rule:
            return repr(self.pattern.pattern[:60])
        return f"{source.__module__}.{source.__qualname__}".replace(".<locals>", "")

    def read(self, match: Match) -> str | None:
        reading = self._reading
        return match.expand(reading) if isinstance(reading, str) else reading(match)

    def edits(self, text: str) -> list[Edit]:
        if self.needs and not self.needs.search(text):
            return []
        readings = ((match, self.read(match)) for match in self.pattern.finditer(text))
        return [(*match.span(), reading) for match, reading in readings if reading is not None]


@dataclass
class MarkedText:
    text: str
    marks: list[tuple[int, Mark]]

    def apply(self, rule: Rule) -> None:
        self.edit(rule.edits(self.text))

    def edit(self, edits: list[Edit]) -> None:
        if edits:
            pieces, done = [], 0
            for start, end, reading in edits:
                pieces += [self.text[done:start], reading]
                done = end
            self.text = "".join(pieces) + self.text[done:]
            self.marks = [(_moved(offset, edits), mark) for offset, mark in self.marks]


def _moved(offset: int, edits: list[Edit]) -> int:
    shift = 0
    for start, end, reading in edits:
        if offset <= start:
            break
        if offset < end:
            return start + shift + (offset - start) * len(reading) // (end - start)
        shift += len(reading) - (end - start)
    return offset + shift
