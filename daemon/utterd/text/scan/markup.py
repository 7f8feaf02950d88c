"""Finds tags and entities in streamed text, leniently. Nothing is ever fetched or defined."""

import html
import re
from dataclasses import dataclass, replace

from utterd.text.scan.characters import clean
from utterd.text.scan.long_markup import FixedEnd, LongMarkup, TagEnd
from utterd.text.scan.tokens import (
    FIXED_TOKENS,
    HIDDEN_TAGS,
    PLACEHOLDERS,
    SSML_TAGS,
    Tag,
    Token,
    is_known,
)
from utterd.text.spans import Text

MAX_TAG_CHARS = 500

_START = re.compile(r"[<&\[\]]")
_TAG_START = re.compile("<")
_CODE_END = re.compile(r"</(script|style)\s*>", re.I)
_COULD_END_CODE = re.compile(r"<(?:/[a-z]{0,6}\s*)?\Z", re.I)
_CODE_TAGS = ("script", "style")
_EMBEDDED_DATA = "](data:"
_HAS_ATTRIBUTES = re.compile(r"(?:\s+[\w:@.-]+)+\s*=")
_NAME = r"[A-Za-z][\w:-]*"
_ATTRIBUTE = re.compile(rf"""({_NAME})\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)'|["']?([^\s"'<>/]*))""")
_OPENING = re.compile(rf"<(/?)({_NAME})(?=[\s/>]|\Z)")
_ATTRIBUTES = re.compile(rf"(?:\s+{_ATTRIBUTE.pattern})*\s?/?")
_IGNORED = re.compile(
    r"<(?:!\[CDATA\[|\|[^\s<>]*\|>|\?[^<>]*>|!--.*?-->|![A-Z][^<>\[]*[>\[])", re.S
)
_COULD_BE_IGNORED = re.compile(r"<(?:/?|\|[^\s<>]*|[!?][^<>]*|!--.*)\Z", re.S)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,10});")
_COULD_BE_ENTITY = re.compile(r"&#?\w{0,10}\Z")


@dataclass(frozen=True)
class _Begun:
    """Markup that does not end within `MAX_TAG_CHARS`, and what it will mean if it ever does."""

    end: TagEnd | FixedEnd
    means: str | Tag


_Read = tuple[str | Tag | _Begun, int] | None


_FIXED_TOKEN = re.compile("|".join(map(re.escape, FIXED_TOKENS)), re.I | re.A)
_TOKEN_STARTS = frozenset(token[:end] for token in FIXED_TOKENS for end in range(1, len(token)))
_NAMED_CALL = re.compile(r"<function=[\w.-]*(>|\Z)")


class MarkupScanner:
    """Outside `<speak>` and `<html>`, only well-known names are tags: "a<b and c>d" survives."""

    def __init__(self, enabled: bool = True, *, ssml_only: bool = False) -> None:
        """With `ssml_only`, HTML and a model's tags are text, and entities are not cleaned."""
        self._ssml_only = ssml_only
        self._enabled = enabled
        self._held = Text()
        self._in_document = False
        self._in_page = False
        self._after_a_tag = False
        self._in_code = False
        self._keeps_lines = True
        self._long: tuple[LongMarkup, Token] | None = None

    def feed(self, text: Text, *, final: bool = False) -> list[Token]:
        if not self._enabled:
            return [text]
        text, position, self._held = self._held + text, 0, Text()
        found: list[Token] = []
        while position < len(text):
            if self._long:
                if (length := self._long[0].take(text[position:])) is None:
                    break
                found.append(self._long[1])
                position, self._long = position + length, None
                continue
            start = (_TAG_START if self._in_code else _START).search(text.string, position)
            found.append(self._flowed(text[position : start.start() if start else None]))
            if not start:
                break
            position = start.start()
            window = text[position : position + MAX_TAG_CHARS]
            if not (read := self._token(window, complete=final or len(window) == MAX_TAG_CHARS)):
                self._held = text[position:]
                break
            found.append(read[0])
            position += read[1]
        if final and self._long:  # it never ended, so it was text
            found.append(self._long[0].held())
            self._long = None
        return found

    def _flowed(self, text: Text) -> Text:
        """Return text in which, as in a browser, a page's line ends are only spaces."""
        return text if self._keeps_lines else text.on_one_line()

    def _token(self, window: Text, *, complete: bool) -> tuple[Token, int] | None:
        """Return what the window starts with and its length, or None if it is too soon to say."""
        if not (read := self._read(window.string, complete=complete)):
            return None
        meaning, length = read
        if isinstance(meaning, _Begun):
            start, later = window[:1], meaning.means
            token = (
                start.replaced(later) if isinstance(later, str) else replace(later, source=start)
            )
            self._long = LongMarkup(start, meaning.end), token
            return Text(), 1
        if isinstance(meaning, Tag):
            return replace(meaning, source=window[:length]), length
        return window[:length].replaced(meaning, meaning) if length > 1 else window[:1], length

    def _read(self, window: str, *, complete: bool) -> _Read:
        if self._in_code:
            return self._read_in_code(window, complete=complete)
        if window[0] == "]":
            if self._ssml_only or not _EMBEDDED_DATA.startswith(window[: len(_EMBEDDED_DATA)]):
                return "]", 1
            if len(window) < len(_EMBEDDED_DATA):
                return ("]", 1) if complete else None
            return _Begun(FixedEnd(")"), "]()"), 0
        if not self._ssml_only:
            if token := _FIXED_TOKEN.match(window):
                return FIXED_TOKENS[token[0].lower()], token.end()
            call = _NAMED_CALL.match(window)
            if call and call[1]:
                return Tag("function", {}, opens=True, closes=False), call.end()
            if not complete and (call or window.lower() in _TOKEN_STARTS):
                return None
        if window[0] == "[":
            return "[", 1
        if window[0] == "&":
            if entity := _ENTITY.match(window):
                char = html.unescape(entity[0])
                return char if self._ssml_only else clean(char), entity.end()
            return None if not complete and _COULD_BE_ENTITY.match(window) else ("&", 1)
        if ignored := _IGNORED.match(window):
            return " ", ignored.end()
        if len(window) == MAX_TAG_CHARS and window.startswith("<!--") and not self._ssml_only:
            return _Begun(FixedEnd("-->"), " "), 0
        opening = _OPENING.match(window)
        if not complete and (
            _COULD_BE_IGNORED.match(window) or (opening and opening.end() == len(window))
        ):
            return None
        if not opening or not self._is_tag(opening[2].lower()):
            return "<", 1
        return self._read_tag(window, opening, complete=complete)

    def _read_in_code(self, window: str, *, complete: bool) -> _Read:
        """Read inside a page's script or style, where only the closing tag is markup."""
        if not (closing := _CODE_END.match(window)):
            return None if not complete and _COULD_END_CODE.match(window) else ("<", 1)
        self._in_code = False
        return Tag(closing[1].lower(), {}, opens=False, closes=True), closing.end()

    def _is_tag(self, name: str) -> bool:
        if self._in_document or self._in_page:
            return True
        return name in SSML_TAGS if self._ssml_only else is_known(name)

    def _read_tag(self, window: str, opening: re.Match[str], *, complete: bool) -> _Read:
        if not complete and ">" not in window and "<" not in window[1:]:
            return None
        name, rest = opening[2].lower(), window[opening.end() :]
        inside = re.split("[<>]", rest, maxsplit=1)[0]
        is_html = not self._ssml_only and (name not in SSML_TAGS or self._in_page)
        if is_html and _HAS_ATTRIBUTES.match(rest):
            if (end := TagEnd().end_in(rest)) is not None:
                inside = rest[:end].removesuffix(">")
            elif not complete:
                return None
            elif len(window) == MAX_TAG_CHARS:
                self._enter(name, opens=True)
                return _Begun(TagEnd(), Tag(name, {"long": ""}, opens=True, closes=False)), 0
        closed = window[opening.end() + len(inside) :].startswith(">")
        attributes = _ATTRIBUTES.match(inside)
        assert attributes
        if closed and (self._in_page or "=" in inside or not inside.strip(" \n/")):
            length = opening.end() + len(inside) + 1
        elif name in SSML_TAGS and len(name) > 1:  # its ">" is missing, and the rest is text
            inside, length = attributes[0], opening.end() + attributes.end()
        else:
            return "<", 1
        if name in PLACEHOLDERS and not (
            self._after_a_tag or self._in_document or opening[1] or inside
        ):
            return "<", 1
        values = {
            match[1].lower(): html.unescape(match[2] or match[3] or match[4] or "")
            for match in _ATTRIBUTE.finditer(inside)
        }
        closes = bool(opening[1]) or inside.rstrip().endswith("/")
        if not (closes and not opening[1]):
            self._enter(name, opens=not opening[1])
        return Tag(name, values, opens=not opening[1], closes=closes), length

    def _enter(self, name: str, *, opens: bool) -> None:
        """Note what kind of text follows a tag."""
        if name == "speak":
            self._in_document = opens
        if self._ssml_only:
            return
        self._in_code = opens and name in _CODE_TAGS and self._in_page
        self._after_a_tag |= name not in HIDDEN_TAGS
        if name == "html":
            self._in_page = opens
        if name in ("html", "pre"):
            self._keeps_lines = not self._in_page or (name == "pre" and opens)
