"""The tags and special tokens that are recognised, in SSML, HTML and language models' output."""

import re
from dataclasses import dataclass

from utterd.text.spans import Text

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
    "figcaption caption summary details button option ul ol dl table blockquote pre figure "
    "fieldset legend".split()
)
PLACEHOLDERS = frozenset(
    "title section option link label input select source time address form output object".split()
)
"""Tags in a page, but words in a usage line such as `open <link>`."""
_OTHER_TAGS = re.compile(
    "a|b|i|u|em|strong|span|code|img|sup|small|td|th|html|body"
    "|head|meta|thead|tbody|tfoot|colgroup|col|picture|video|iframe|canvas|font"
    "|center|abbr|cite|del|ins|kbd|samp|tt|strike|wbr|textarea"
    "|analysis|reflection|answer|final|final_answer|response"
    r"|text|[be]os|pad|unk|audio_\d+|(?:start|end)_of_turn"  # models' special tokens
)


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


FIXED_TOKENS: dict[str, str | Tag] = {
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


def is_known(name: str) -> bool:
    listed = any(name in tags for tags in (SSML_TAGS, HIDDEN_TAGS, LINE_TAGS, PLACEHOLDERS))
    return listed or bool(_OTHER_TAGS.fullmatch(name))
