"""A reading rule, which finds what to change in a sentence, and a reading's rules in order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from utterd.text.spans import Edit

Match = re.Match[str]
Subject = Literal["urls", "emails", "phone numbers", "units", "optional endings", "symbols"]
"""The kinds of text that a request can ask to have left as they are written."""


class Rule:
    """A pattern, and what to say for it. A function may return None to leave a match alone.

    `needs` is a quick test that most sentences fail, which spares them the pattern.
    """

    subject: Subject | None = None

    def __init__(
        self, pattern: str, reading: str | Callable[[Match], str | None], needs: str | None = None
    ) -> None:
        self.pattern = re.compile(pattern)
        self.needs = re.compile(needs) if needs else None
        self._reading = reading

    def about(self, subject: Subject) -> "Rule":
        """Note what kind of text the rule reads, so that a request can turn it off."""
        self.subject = subject
        return self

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
        if not isinstance(reading, str):
            return reading(match)
        return match.expand(reading) if "\\" in reading else reading  # expanding is slow

    def edits(self, text: str) -> list[Edit]:
        if self.needs and not self.needs.search(text):
            return []
        edits = []
        for match in self.pattern.finditer(text):
            if (reading := self.read(match)) is not None:
                edits.append((*match.span(), reading))
        return edits


@dataclass(frozen=True)
class Rules:
    preparing: Sequence[Rule]
    """Remove markup. The lexicon is matched on what these leave."""
    expanding: Sequence[Rule]
    """Put numbers, signs and short forms into words."""
    respelling: Sequence[Rule]
    """Do the same inside the lexicon's respellings."""
    tidying: Sequence[Rule]
    """Leave single spaces, and only the punctuation that an engine understands."""

    def without(self, subjects: frozenset[Subject]) -> "Rules":
        """Return the rules that are left when those about some subjects are turned off."""
        if not subjects:
            return self
        expanding = [rule for rule in self.expanding if rule.subject not in subjects]
        return replace(self, expanding=expanding)
