"""Finds the end of markup that can be far longer than a tag usually is, as the text arrives.

That is an HTML tag with an image or a script in its attributes, a comment, or a Markdown link to
embedded data. It is held until it closes, so that it can be spoken after all if it never does.
"""

import re
from collections import deque

from utterd.text.spans import Text

MAX_HELD_CHARS = 100_000
"""Beyond this, the oldest text is forgotten."""

_IN_A_TAG = re.compile("[=\"'<>]")


class TagEnd:
    """Finds the ">" that ends a tag. One inside an attribute's quotes does not."""

    def __init__(self) -> None:
        self._quote = ""
        self._after_equals = False

    def end_in(self, string: str) -> int | None:
        """Return the index after the end, or None if the end is still to come."""
        position = 0
        while True:
            if self._quote:
                if not (position := string.find(self._quote, position) + 1):
                    return None
                self._quote = ""
            sign = _IN_A_TAG.search(string, position)
            if string[position : sign.start() if sign else None].strip():
                self._after_equals = False
            if not sign:
                return None
            if sign[0] in "<>":  # a "<" shows that the ">" is missing
                return sign.start() + (sign[0] == ">")
            self._quote = sign[0] if self._after_equals and sign[0] != "=" else ""
            self._after_equals, position = sign[0] == "=", sign.end()


class FixedEnd:
    """Finds a string, such as "-->", even if it is cut between two pieces."""

    def __init__(self, ending: str) -> None:
        self._ending, self._recent = ending, ""

    def end_in(self, string: str) -> int | None:
        index = (self._recent + string).find(self._ending)
        if index >= 0:
            return index + len(self._ending) - len(self._recent)
        self._recent = (self._recent + string)[-len(self._ending) :]
        return None


class LongMarkup:
    """Markup that has begun and not yet ended."""

    def __init__(self, start: Text, end: TagEnd | FixedEnd) -> None:
        self._end = end
        self._pieces: deque[Text] = deque([start])
        self._chars = len(start)

    def take(self, text: Text) -> int | None:
        """Hold the part of a text that is markup. Return where that ends, if it does."""
        end = self._end.end_in(text.string)
        self._pieces.append(text[:end])
        self._chars += len(self._pieces[-1])
        while self._chars - len(self._pieces[0]) >= MAX_HELD_CHARS:
            self._chars -= len(self._pieces.popleft())
        return end

    def held(self) -> Text:
        return Text.join(self._pieces)[-MAX_HELD_CHARS:]
