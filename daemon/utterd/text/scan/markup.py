"""Finds tags and entities in streamed text, leniently. Nothing is ever fetched or defined."""

import html
import re
from dataclasses import dataclass, replace

from utterd.text.scan.characters import clean
from utterd.text.spans import Text

MAX_TAG_CHARS = 500

SSML_TAGS = frozenset(
    ["speak", "break", "mark", "sub", "say-as", "prosody", "p", "s", "emphasis", "voice", "lang"]
) | {"phoneme", "audio", "w", "token"}
CALL_MARKER = "tool call"
"""The name of a tag that opens a call in JSON and is never closed."""
HIDDEN_TAGS = frozenset(
    "think thinking thought thoughts reasoning scratchpad seed:think "
    "inner_monologue tool_call tool_calls toolcall tool_use tool_code tool_request tool_response "
    "tool_result tool_results tool_output function function_call function_calls functioncall "
    "function_response function_results invoke script style svg template noscript".split()
) | {CALL_MARKER}
LINE_TAGS = frozenset(
    "br hr li tr div h1 h2 h3 h4 h5 h6 title section article aside nav header footer main dt dd "
    "figcaption caption summary details button option".split()
)
_PLACEHOLDERS = frozenset(
    "title section option link label input select source time address form output object".split()
)
"""Tags in a page, but words in a usage line such as `open <link>`."""
_OTHER_TAGS = re.compile(
    "a|b|i|u|em|strong|span|code|pre|ul|ol|img|sup|small|table|td|th|html|body|blockquote"
    "|head|meta|thead|tbody|tfoot|colgroup|col|dl|figure|picture|video|iframe|canvas|font"
    "|center|abbr|cite|del|ins|kbd|samp|tt|strike|wbr|textarea|fieldset|legend"
    "|analysis|reflection|answer|final|final_answer|response"
    r"|text|[be]os|pad|unk|audio_\d+|(?:start|end)_of_turn"  # models' special tokens
)

_START = re.compile(r"[<&\[]")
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
    source: Text = Text()
    """The tag as it was written."""


Token = Text | Tag


def _pair(name: str, opening: str, *closings: str) -> dict[str, str | Tag]:
    # A special token is never a mention of a tag, and an attribute tells later stages so.
    attributes = {"special": ""} if opening.startswith("<|") else {}
    closed = dict.fromkeys(closings, Tag(name, attributes, opens=False, closes=True))
    return {opening: Tag(name, attributes, opens=True, closes=False), **closed}


_FIXED_TOKENS: dict[str, str | Tag] = {
    **_pair("think", "[think]", "[/think]"),
    **_pair("thinking", "[thinking]", "[/thinking]"),
    **_pair("thought", "[thought]", "[/thought]"),
    **_pair("reasoning", "[reasoning]", "[/reasoning]"),
    **_pair("thought", "<|begin_of_thought|>", "<|end_of_thought|>"),
    **_pair("thinking", "<|start_thinking|>", "<|end_thinking|>"),
    **_pair("thoughts", "<|channel|>analysis", "<|end|>"),
    **_pair("tool_call", "[tool_call]", "[/tool_call]"),
    **_pair("tool_call", "<|tool_call_start|>", "<|tool_call_end|>"),
    **_pair("tool_calls", "<|tool calls begin|>", "<|tool calls end|>"),
    **_pair("tool_calls", "<|tool_calls_section_begin|>", "<|tool_calls_section_end|>"),
    **_pair("tool_request", "[tool_request]", "[end_tool_request]"),
    **_pair("tool_results", "[tool_results]", "[/tool_results]"),
    **_pair(CALL_MARKER, "[tool_calls]"),
    **_pair(CALL_MARKER, "<|python_tag|>"),
    **_pair(CALL_MARKER, "<|tool_call|>"),
    **dict.fromkeys(["[inst]", "[/inst]", "[/tool_calls]", "<|channel|>final"], " "),
    **dict.fromkeys(["<|im_start|>assistant", "<|start|>assistant", "<start_of_turn>model"], " "),
    **dict.fromkeys(["<|start_header_id|>assistant", "<|end of sentence|>"], " "),
    "<!doctype html>": " ",
    **{f"<sup>{digit}</sup>": raised for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}
"""Markup that is read as a whole and not as an XML tag, in lower case. None starts with another."""
_FIXED_TOKEN = re.compile("|".join(map(re.escape, _FIXED_TOKENS)), re.I | re.A)
_TOKEN_STARTS = frozenset(token[:end] for token in _FIXED_TOKENS for end in range(1, len(token)))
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

    def feed(self, text: Text, *, final: bool = False) -> list[Token]:
        if not self._enabled:
            return [text]
        text, position = self._held + text, 0
        found: list[Token] = []
        while start := _START.search(text.string, position):
            found.append(text[position : start.start()])
            position = start.start()
            window = text.string[position : position + MAX_TAG_CHARS]
            read = self._read(window, complete=final or len(window) == MAX_TAG_CHARS)
            if read is None:
                self._held = text[position:]
                return found
            meaning, length = read
            source, position = text[position : position + length], position + length
            if isinstance(meaning, Tag):
                found.append(replace(meaning, source=source))
            else:
                found.append(source.replaced(meaning, meaning) if length > 1 else source)
        self._held = Text()
        return [*found, text[position:]]

    def _read(self, window: str, *, complete: bool) -> tuple[str | Tag, int] | None:
        """Return what the window starts with and its length, or None if it is too soon to say."""
        if not self._ssml_only:
            if token := _FIXED_TOKEN.match(window):
                return _FIXED_TOKENS[token[0].lower()], token.end()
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
        opening = _OPENING.match(window)
        if not complete and (
            _COULD_BE_IGNORED.match(window) or (opening and opening.end() == len(window))
        ):
            return None
        if not opening or not self._is_tag(opening[2].lower()):
            return "<", 1
        return self._read_tag(window, opening, complete=complete)

    def _is_tag(self, name: str) -> bool:
        if self._in_document or self._in_page:
            return True
        return name in SSML_TAGS if self._ssml_only else _is_known(name)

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
        if closed and (self._in_page or "=" in inside or not inside.strip(" \n/")):
            length = opening.end() + len(inside) + 1
        elif name in SSML_TAGS and len(name) > 1:  # its ">" is missing, and the rest is text
            inside, length = attributes[0], opening.end() + attributes.end()
        else:
            return "<", 1
        if name in _PLACEHOLDERS and not (
            self._after_a_tag or self._in_document or opening[1] or inside
        ):
            return "<", 1
        self._after_a_tag |= name not in HIDDEN_TAGS
        if name == "html" and not self._ssml_only:
            self._in_page = not opening[1]
        if name == "speak":
            self._in_document = not opening[1]
        values = {
            match[1].lower(): html.unescape(match[2] or match[3] or match[4] or "")
            for match in _ATTRIBUTE.finditer(inside)
        }
        closes = bool(opening[1]) or inside.rstrip().endswith("/")
        return Tag(name, values, opens=not opening[1], closes=closes), length


def _is_known(name: str) -> bool:
    listed = any(name in tags for tags in (SSML_TAGS, HIDDEN_TAGS, LINE_TAGS, _PLACEHOLDERS))
    return listed or bool(_OTHER_TAGS.fullmatch(name))
