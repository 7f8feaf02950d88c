"""Groups words into sentences, each by the rules of its own language.

Where a sentence ends depends on its language: "Am 3. Mai" is two sentences in English. So the words
are first grouped in the present language, and grouped again if they turn out to be in another.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from utterd.text.detect.choice import LanguageChooser, Verdict
from utterd.text.items import Boundary
from utterd.text.scan.words import Word
from utterd.text.segment.sentences import Segment, Segmenter

_MAX_HELD = 3
_REMEMBERED_CHARS = 300
_MAY_END_IN_AN_ORDINAL = re.compile(r"(?:^| )\d\d?\.$")


class _Group(NamedTuple):
    segment: Segment
    pieces: list[Word | Boundary]
    """What would give the segment again: its words, and the boundary if one was fed."""


class LanguageSegmenter:
    """A `Segmenter` that follows the text's language, and gives each segment with its tag.

    A short sentence takes the language of the one before. One that opens the text has none before
    it, so if it looks foreign, as "Achtung!" does, it waits to take that of the next.
    """

    def __init__(self, chooser: LanguageChooser, segmenter_for: Callable[[str], Segmenter]) -> None:
        self._chooser, self._segmenter_for = chooser, segmenter_for
        self._tag = chooser.tags[0]
        self.segmenter = segmenter_for(self._tag)
        self._held: list[_Group] = []
        self._earlier_part = ""
        """What has been given out of a sentence that a pause or its length has cut."""
        self._has_spoken = False

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def feed(self, piece: Word | Boundary) -> Iterator[tuple[str, Segment]]:
        if groups := self._grouped([piece]):
            yield from self._settle(groups)

    def flush(self, boundary: Boundary) -> Iterator[tuple[str, Segment]]:
        """End the sentence, and give out whatever was waiting."""
        yield from self.feed(boundary)
        yield from self._give_out()

    def _grouped(self, pieces: Iterable[Word | Boundary]) -> deque[_Group]:
        groups: deque[_Group] = deque()
        for piece in pieces:
            if isinstance(piece, Boundary):
                groups += (_Group(s, [*s.words, piece]) for s in self.segmenter.flush(piece))
            else:
                groups += (_Group(s, [*s.words]) for s in self.segmenter.feed(piece))
        return groups

    def _settle(self, groups: deque[_Group]) -> Iterator[tuple[str, Segment]]:
        """Decide each group's language in turn, together with any that wait for it."""
        while groups:
            self._held.append(groups.popleft())
            if text := " ".join(filter(None, (held.segment.text.string for held in self._held))):
                verdict = self._chooser.choose(f"{self._earlier_part} {text}".lstrip(), self._tag)
                if verdict.language != self._tag:
                    groups = self._regrouped(verdict.language, [*self._held, *groups])
                    self._held = [groups.popleft()] if groups else []
                elif self._should_wait(verdict, text):
                    continue
            yield from self._give_out()

    def _should_wait(self, verdict: Verdict, text: str) -> bool:
        opens_the_text = verdict.leans_away and not self._has_spoken
        may_go_on = verdict.is_open and bool(_MAY_END_IN_AN_ORDINAL.search(text))
        return (opens_the_text or may_go_on) and len(self._held) <= _MAX_HELD

    def _regrouped(self, tag: str, groups: list[_Group]) -> deque[_Group]:
        pieces = [*(piece for group in groups for piece in group.pieces), *self.segmenter.pending]
        self._tag, self.segmenter = tag, self._segmenter_for(tag)
        return self._grouped(pieces)

    def _give_out(self) -> Iterator[tuple[str, Segment]]:
        held, self._held = self._held, []
        for segment, _ in held:
            self._has_spoken |= bool(segment.text)
            so_far = f"{self._earlier_part} {segment.text.string}"[:_REMEMBERED_CHARS]
            self._earlier_part = so_far if segment.boundary < Boundary.SENTENCE else ""
            yield self._tag, segment
