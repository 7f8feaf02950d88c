"""A string that remembers where in the source each of its characters came from.

Every stage of reading works on a `Text`. A character that is only moved keeps its origin, and a
replacement inherits the span of what it replaces. So a spoken word can be traced to the written
one, however the source was cut into chunks.
"""

import itertools
import operator
import re
from collections.abc import Callable, Iterable, Iterator

import msgspec

from utterd.text.sounds import Hint

Edit = tuple[int, int, str]
"""Where a stretch of text starts and ends, and what takes its place."""
_LINE_END = re.compile("\n")
_HINT = operator.attrgetter("hint")


class Origin(msgspec.Struct, frozen=True, gc=False):
    """A span of the source, in code points. All the characters of a replacement share one."""

    start: int
    end: int
    written: str
    """What a reader of the source sees there, which leaves out markup."""
    hint: Hint | None = None


class Text(msgspec.Struct, frozen=True, gc=False):
    string: str = ""
    origins: tuple[Origin, ...] = ()
    """One for each character."""

    @classmethod
    def at(cls, offset: int, string: str) -> "Text":
        """Return a piece of the source, which starts at this offset in it."""
        starts, ends = itertools.count(offset), itertools.count(offset + 1)
        return cls(string, tuple(map(Origin, starts, ends, string)))

    @classmethod
    def join(cls, texts: Iterable["Text"]) -> "Text":
        texts = list(texts)
        origins = itertools.chain.from_iterable(text.origins for text in texts)
        return cls("".join(text.string for text in texts), tuple(origins))

    def __len__(self) -> int:
        return len(self.string)

    def __getitem__(self, part: slice) -> "Text":
        return Text(self.string[part], self.origins[part])

    def __add__(self, other: "Text") -> "Text":
        return Text(self.string + other.string, self.origins + other.origins)

    @property
    def span(self) -> tuple[int, int]:
        """Return where a text that is not empty lies in the source, without its outer spaces."""
        string, first, last = self.string, 0, -1
        if " " in string and string.strip():
            first, last = len(string) - len(string.lstrip()), len(string.rstrip()) - 1
        return self.origins[first].start, self.origins[last].end

    @property
    def written(self) -> str:
        """Return what stood in the source before any replacement, without markup."""
        if "".join([origin.written for origin in self.origins]) == self.string:
            return self.string
        shown: dict[int, str] = {}
        reached, is_spaced = 0, False
        for char, origin in zip(self.string, self.origins, strict=True):
            start, end, written = origin.start, origin.end, origin.written
            if written and (start >= reached or start in shown):  # or else it is shown already
                space = " " * (is_spaced and start not in shown)
                shown[start], reached = max(shown.get(start, ""), space + written, key=len), end
            is_spaced = char == " " and not written
        return "".join(shown.values())

    def replaced(self, string: str, written: str | None = None) -> "Text":
        """Return a string that takes the place of this text, which must not be empty."""
        hints = {origin.hint for origin in self.origins}
        shown = self.written.strip() if written is None else written
        origin = Origin(*self.span, shown, hints.pop() if len(hints) == 1 else None)
        return Text(string, (origin,) * len(string))

    def then(self, string: str) -> "Text":
        """Return this text, which must not be empty, with something added that was not written."""
        origin = Origin(self.origins[-1].start, self.origins[-1].end, "")
        return Text(self.string + string, self.origins + (origin,) * len(string))

    def hinted(self, hint: Hint | None) -> "Text":
        return Text(
            self.string, tuple(Origin(o.start, o.end, o.written, hint) for o in self.origins)
        )

    def hinted_where_free(self, hint: Hint) -> "Text":
        """Put a hint on the characters that have none yet."""
        origins = (Origin(o.start, o.end, o.written, o.hint or hint) for o in self.origins)
        return Text(self.string, tuple(origins))

    def hint_runs(self) -> list[tuple[int, int, Hint]]:
        """Return the start, end and hint of each hinted stretch. Spaces do not interrupt one."""
        runs: list[tuple[int, int, Hint]] = []
        if not any(map(_HINT, self.origins)):
            return runs
        for index, origin in enumerate(self.origins):
            if origin.hint and self.string[index] != " ":
                start, end, hint = runs[-1] if runs else (0, 0, None)
                if hint is origin.hint and not self.string[end:index].strip():
                    runs[-1] = start, index + 1, origin.hint
                else:
                    runs.append((index, index + 1, origin.hint))
        return runs

    def edited(self, edits: Iterable[Edit]) -> "Text":
        """Apply edits, which are in order and do not overlap."""
        return self.spliced((start, end, self._for(start, end, new)) for start, end, new in edits)

    def spliced(self, replacements: Iterable[tuple[int, int, "Text"]]) -> "Text":
        """Like `edited`, for replacements that bring their own origins."""
        pieces, done = [], 0
        for start, end, new in replacements:
            pieces += [self[done:start], new]
            done = end
        return Text.join([*pieces, self[done:]]) if pieces else self

    def sub(self, pattern: re.Pattern[str], reading: Callable[[str], str]) -> "Text":
        """Replace each match of a pattern by its reading."""
        readings = ((match, reading(match[0])) for match in pattern.finditer(self.string))
        return self.edited((*match.span(), new) for match, new in readings if new != match[0])

    def on_one_line(self) -> "Text":
        return self.sub(_LINE_END, lambda _: " ")

    def stripped(self) -> "Text":
        return self[len(self) - len(self.string.lstrip()) : len(self.string.rstrip())]

    def words(self) -> Iterator["Text"]:
        return (self[word.start() : word.end()] for word in re.finditer("[^ ]+", self.string))

    def _for(self, start: int, end: int, new: str) -> "Text":
        """Return a replacement with its origin. What is only inserted shares its neighbour's."""
        if not new:
            return Text()
        if self.string[start:end].strip() or (start < end and not new.strip()):
            return self[start:end].replaced(new)
        previous = len(self.string[:start].rstrip()) - 1
        following = min(len(self) - len(self.string[end:].lstrip()), len(self) - 1)
        leads_on = previous < 0 or (new[0] != " " and self.string[start - 1] == " ")
        neighbour = self.origins[following if leads_on else previous]
        is_inside = previous >= 0 and following >= end
        is_inside = is_inside and self.origins[previous].hint is self.origins[following].hint
        origin = Origin(neighbour.start, neighbour.end, "", neighbour.hint if is_inside else None)
        return Text(new, (origin,) * len(new))


def narrowed(string: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Yield edits without the words that they leave unchanged at either end.

    A rule often matches more than it changes, and those words must keep their own origins.
    """
    for start, end, new in edits:
        if (old := string[start:end]) != new:
            head = _shared_words(old, new)
            tail = _shared_words(old[head:][::-1], new[head:][::-1])
            yield start + head, end - tail, new[head : len(new) - tail]


def _shared_words(old: str, new: str) -> int:
    """Return how many characters two strings start with in common, stopping between words."""
    differences = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    count = next(differences, min(len(old), len(new)))
    goes_on = old[count : count + 1].isalnum() or new[count : count + 1].isalnum()
    while goes_on and count and old[count - 1].isalnum():
        count -= 1
    return count
