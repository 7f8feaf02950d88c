"""Drops what a text holds but does not show: a model's thoughts and tool calls, a page's scripts.

Only a block that closes is certainly markup. So its content is held back, dropped at the closing
tag, and spoken after all if the text ends first.
"""

from collections import deque
from collections.abc import Iterator

from utterd.text.scan.tokens import CALL_MARKER, HIDDEN_TAGS, LINE_TAGS, Tag, Token
from utterd.text.spans import Text

MAX_HELD_CHARS = 100_000
"""Beyond this, the oldest text of an open block is spoken as new text arrives. Code is dropped."""

_CODE = frozenset(["script", "style", "svg", "template", "noscript"])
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
        self._held: deque[Token] = deque()
        self._held_chars = 0
        self._json = _JsonValue()

    def feed(self, token: Token) -> Iterator[Token]:
        if not token:
            return
        if tag := self._doubtful:
            if isinstance(token, Text) and token.string[0] == " ":
                self._spaced, token = True, token[len(token) - len(token.string.lstrip(" ")) :]
                if not token:
                    return
            first = token.string[0] if isinstance(token, Text) else "{"
            is_mentioned = first in _AFTER_A_MENTION or (self._spaced and first not in "{[\n")
            if first == "`" or (is_mentioned and self._is_a_noun(tag)):
                yield tag.source.replaced(f" {tag.name}" + " " * self._spaced)  # "a <think> tag"
            else:
                yield from self._obey(tag)
            self._doubtful, self._spaced = None, False
        if self._block:
            yield from self._hold(token, self._block)
        elif isinstance(token, Text):
            self._last_char = token.string.rstrip(" ")[-1:] or self._last_char
            self._touches_a_word = token.string[-1].isalnum()
            yield token
        elif self._could_be_mentioned(token):
            self._doubtful = token
        else:
            yield from self._obey(token)

    def flush(self) -> Iterator[Token]:
        """Give up what is still held at the end of the text."""
        if tag := self._doubtful:
            yield tag.source.replaced(f" {tag.name}")
        yield from self._held
        self._doubtful = None
        self._forget_block()

    def _could_be_mentioned(self, tag: Tag) -> bool:
        mid_sentence = self._last_char.isalpha() or self._last_char in _BEFORE_A_MENTION
        if not mid_sentence or self._touches_a_word or tag.attributes or tag.name == CALL_MARKER:
            return False
        return self._is_a_noun(tag) or (self._last_char == "`" and tag.opens)

    def _is_a_noun(self, tag: Tag) -> bool:
        """Say whether prose may name this tag. Any other is named only as code, like `<b>`."""
        return tag.name in HIDDEN_TAGS or (tag.name in _ELEMENTS and not self._has_tags)

    def _obey(self, tag: Tag) -> Iterator[Token]:
        self._last_char = "\n"
        if tag.name not in HIDDEN_TAGS:
            self._has_tags = True
            yield tag
        else:
            yield tag.source.replaced(" ", "")
            if not tag.closes:
                self._block, self._json = tag.name, _JsonValue()

    def _hold(self, token: Token, block: str) -> Iterator[Token]:
        end = None
        if isinstance(token, Text) and block == CALL_MARKER:
            end = self._json.end_in(token.string)
        if isinstance(token, Tag) and token.name == block and not token.opens:
            self._forget_block()
        elif isinstance(token, Text) and end:
            yield from self._keep(token[: end - 1], block)
            self._forget_block()
            yield from self.feed(token[end:])
        else:
            yield from self._keep(token, block)

    def _keep(self, token: Token, block: str) -> Iterator[Token]:
        """Hold a token, and give up the oldest ones if that passes the limit."""
        self._held.append(token)
        self._held_chars += _size(token)
        while (excess := self._held_chars - MAX_HELD_CHARS) > 0:
            oldest = self._held.popleft()
            if isinstance(oldest, Text) and len(oldest) > excess:
                self._held.appendleft(oldest[excess:])
                oldest = oldest[:excess]
            self._held_chars -= _size(oldest)
            if block not in _CODE:
                yield oldest

    def _forget_block(self) -> None:
        self._block, self._last_char = None, "\n"
        self._held, self._held_chars = deque(), 0


def _size(token: Token) -> int:
    return len(token if isinstance(token, Text) else token.source)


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
