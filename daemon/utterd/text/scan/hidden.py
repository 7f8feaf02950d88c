"""Drops what a text holds but does not show: a model's thoughts and tool calls, a page's scripts.

Only a block that closes is certainly markup. So its content is held back, dropped at the closing
tag, and spoken after all if the text ends first.
"""

import itertools
from collections import deque
from collections.abc import Iterator

from utterd.text.scan.markup import CALL_MARKER, HIDDEN_TAGS, LINE_TAGS, Tag

MAX_HELD_CHARS = 100_000
"""Beyond this, the oldest text of an open block is spoken as new text arrives."""

_ELEMENTS = (LINE_TAGS - {"br", "hr"}) | {"p", "head", "body", "table", "span", "img"}
_AFTER_A_MENTION = ".,;:!?)`'\"*"
_BEFORE_A_MENTION = ",(`'\"*"


class HiddenText:
    """A stage between the markup scanner and the SSML interpreter."""

    def __init__(self) -> None:
        self._last_char = "\n"
        self._touches_a_word = False
        self._has_tags = False
        self._doubtful: Tag | None = None
        self._spaced = False
        self._block: str | None = None
        self._held: deque[str | Tag] = deque()
        self._json = _JsonValue()

    def feed(self, token: str | Tag) -> Iterator[str | Tag]:
        if not token:
            return
        if tag := self._doubtful:
            if isinstance(token, str) and token[0] == " ":
                self._spaced, token = True, token.lstrip(" ")
                if not token:
                    return
            first = token[0] if isinstance(token, str) else "{"
            if first in _AFTER_A_MENTION or (self._spaced and first not in "{[\n"):
                yield f" {tag.name}" + " " * self._spaced  # "a <think> tag"
            else:
                yield from self._obey(tag)
            self._doubtful, self._spaced = None, False
        if self._block:
            yield from self._hold(token)
        elif isinstance(token, str):
            self._last_char = token.rstrip(" ")[-1:] or self._last_char
            self._touches_a_word = token[-1].isalnum()
            yield token
        elif self._could_be_mentioned(token):
            self._doubtful = token
        else:
            yield from self._obey(token)

    def flush(self) -> Iterator[str | Tag]:
        """Give up what is still held at the end of the text."""
        if self._doubtful:
            yield f" {self._doubtful.name}"
        self._doubtful = None
        yield from self._give_up()

    def _could_be_mentioned(self, tag: Tag) -> bool:
        mid_sentence = self._last_char.isalpha() or self._last_char in _BEFORE_A_MENTION
        if not mid_sentence or self._touches_a_word or tag.attributes or tag.name == CALL_MARKER:
            return False
        return tag.name in HIDDEN_TAGS or (tag.name in _ELEMENTS and not self._has_tags)

    def _obey(self, tag: Tag) -> Iterator[str | Tag]:
        self._last_char = "\n"
        if tag.name not in HIDDEN_TAGS:
            self._has_tags = True
            yield tag
        elif tag.closes:
            yield " "
        else:
            self._block, self._json = tag.name, _JsonValue()

    def _hold(self, token: str | Tag) -> Iterator[str | Tag]:
        if isinstance(token, Tag) and token.name == self._block and not token.opens:
            yield self._drop()
        elif isinstance(token, Tag):
            self._held.append(token)
        elif self._block == CALL_MARKER and (end := self._json.end_in(token)):
            yield self._drop()
            yield from self.feed(token[end:])
        else:
            self._held.extend(token)
        while len(self._held) > MAX_HELD_CHARS:
            yield self._held.popleft()

    def _drop(self) -> str:
        self._block, self._last_char = None, "\n"
        self._held.clear()
        return " "

    def _give_up(self) -> Iterator[str | Tag]:
        held, self._held, self._block = self._held, deque(), None
        if held:
            yield " "
        for is_text, run in itertools.groupby(held, lambda token: isinstance(token, str)):
            tokens = list(run)
            yield from ["".join(map(str, tokens))] if is_text else tokens


class _JsonValue:
    """Finds the end of a call that has no closing tag: a name at most, then an object or array."""

    def __init__(self) -> None:
        self._depth = 0
        self._named = self._is_prose = self._in_string = self._escaped = False

    def end_in(self, text: str) -> int | None:
        for index, char in enumerate(text, 1):
            if self._is_prose:
                break
            if self._in_string:
                self._in_string = self._escaped or char != '"'
                self._escaped = char == "\\" and not self._escaped
            elif char in "[{":
                self._depth += 1
            elif not self._depth:
                self._is_prose = self._named and char.isspace()
                self._named |= not char.isspace()
            elif char in "]}":
                self._depth -= 1
                if not self._depth:
                    return index
            else:
                self._in_string = char == '"'
        return None
