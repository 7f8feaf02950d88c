"""Finds tags and entities in streamed text, leniently. Nothing is ever fetched or defined."""

import html
import re
from dataclasses import dataclass

from utterd.text.characters import clean

MAX_TAG_CHARS = 500

SSML_TAGS = frozenset(
    ["speak", "break", "mark", "sub", "say-as", "prosody", "p", "s", "emphasis", "voice", "lang"]
) | {"phoneme", "audio", "w", "token"}
THOUGHT_TAGS = frozenset(["think", "thinking", "thought", "reasoning"])
LINE_TAGS = frozenset(["br", "hr", "li", "tr", "div", "h1", "h2", "h3", "h4", "h5", "h6"])
_OTHER_TAGS = re.compile(
    "a|b|i|u|em|strong|span|code|pre|ul|ol|img|sup|small|table|td|th|html|body|blockquote"
    r"|text|[be]os|pad|unk|audio_\d+|(?:start|end)_of_turn"  # models' special tokens
)

_START = re.compile("[<&]")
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
class Tag:
    name: str
    attributes: dict[str, str]
    opens: bool
    closes: bool


class MarkupScanner:
    """Outside `<speak>`, only well-known names are tags, so "if a<b and c>d" survives."""

    def __init__(self) -> None:
        self._held = ""
        self._in_document = False

    def feed(self, text: str, *, final: bool = False) -> list[str | Tag]:
        text, position = self._held + text, 0
        found: list[str | Tag] = []
        while start := _START.search(text, position):
            found.append(text[position : start.start()])
            position = start.start()
            window = text[position : position + MAX_TAG_CHARS]
            read = self._read(window, complete=final or len(window) == MAX_TAG_CHARS)
            if read is None:
                self._held = text[position:]
                return found
            found.append(read[0])
            position += read[1]
        self._held = ""
        return [*found, text[position:]]

    def _read(self, window: str, *, complete: bool) -> tuple[str | Tag, int] | None:
        """Return what the window starts with and its length, or None if it is too soon to say."""
        if window[0] == "&":
            if entity := _ENTITY.match(window):
                return clean(html.unescape(entity[0])), entity.end()
            return None if not complete and _COULD_BE_ENTITY.match(window) else ("&", 1)
        if ignored := _IGNORED.match(window):
            return " ", ignored.end()
        opening = _OPENING.match(window)
        if not complete and (
            _COULD_BE_IGNORED.match(window) or (opening and opening.end() == len(window))
        ):
            return None
        if not opening or not (self._in_document or _is_known(opening[2].lower())):
            return "<", 1
        return self._read_tag(window, opening, complete=complete)

    def _read_tag(
        self, window: str, opening: re.Match[str], *, complete: bool
    ) -> tuple[str | Tag, int] | None:
        if not complete and ">" not in window and "<" not in window[1:]:
            return None
        name = opening[2].lower()
        inside = re.split("[<>]", window[opening.end() :], maxsplit=1)[0]
        closed = window[opening.end() + len(inside) :].startswith(">")
        attributes = _ATTRIBUTES.match(inside)
        assert attributes
        if closed and ("=" in inside or not inside.strip(" \n/")):
            length = opening.end() + len(inside) + 1
        elif name in SSML_TAGS and len(name) > 1:  # its ">" is missing, and the rest is text
            inside, length = attributes[0], opening.end() + attributes.end()
        else:
            return "<", 1
        if name == "speak":
            self._in_document = not opening[1]
        values = {
            match[1].lower(): html.unescape(match[2] or match[3] or match[4] or "")
            for match in _ATTRIBUTE.finditer(inside)
        }
        closes = bool(opening[1]) or inside.rstrip().endswith("/")
        return Tag(name, values, opens=not opening[1], closes=closes), length


def _is_known(name: str) -> bool:
    return name in SSML_TAGS | THOUGHT_TAGS | LINE_TAGS or bool(_OTHER_TAGS.fullmatch(name))
