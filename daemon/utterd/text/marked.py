"""Text whose marks keep their places while it is rewritten."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from utterd.text.items import Mark

Match = re.Match[str]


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

    def read(self, match: Match) -> str | None:
        reading = self._reading
        return match.expand(reading) if isinstance(reading, str) else reading(match)


@dataclass
class MarkedText:
    text: str
    marks: list[tuple[int, Mark]]

    def apply(self, rule: Rule) -> None:
        if rule.needs and not rule.needs.search(self.text):
            return
        edits: list[tuple[int, int, str]] = []

        def read(match: Match) -> str:
            reading = rule.read(match)
            if reading is None:
                return match[0]
            edits.append((match.start(), match.end(), reading))
            return reading

        self.text = rule.pattern.sub(read, self.text)
        if edits:
            self.marks = [(_moved(offset, edits), mark) for offset, mark in self.marks]


def _moved(offset: int, edits: list[tuple[int, int, str]]) -> int:
    shift = 0
    for start, end, reading in edits:
        if offset <= start:
            break
        if offset < end:
            return start + shift + (offset - start) * len(reading) // (end - start)
        shift += len(reading) - (end - start)
    return offset + shift
