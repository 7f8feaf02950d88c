"""Inline Markdown and punctuation, for every language."""

import unicodedata

from utterd.text.rule import Match, Rule
from utterd.text.rules.context import text_after, text_before
from utterd.text.scan.characters import BEFORE_FRACTION, MINUS_SIGN, NO_BREAK_SPACE, VULGAR_SLASH

_SPOKEN_PUNCTUATION = frozenset(".,;:!?'-。！？，：；、؟،؛।॥։¿¡")
_READ_BY_ESPEAK = frozenset("%&+=@/°$€£¥§±×÷–−")


def _leftover(match: Match) -> str | None:
    char = match[0]
    kept = char in _SPOKEN_PUNCTUATION or char in _READ_BY_ESPEAK
    if not kept and unicodedata.category(char) == "Sc":  # a currency that no table has
        return f" {unicodedata.name(char).removesuffix(' SIGN').lower()} "
    return None if kept or unicodedata.category(char)[0] == "M" or char in "\u200c\u200d" else " "


def _product(match: Match) -> str | None:
    """Outside an equation, the star of "5.5* 6.0" marks the number that it touches."""
    marks = match[0] == "* " and "=" not in text_before(match) + text_after(match)
    return None if marks else " × "


def _strongest(match: Match) -> str:
    """Reduce a run of punctuation to one mark."""
    run = match[0].replace(" ", "")
    mark = next((mark for mark in ("?", "!", "...", ".", ":", ";") if mark in run), ",")
    return mark + " " * (" " in match[0].lstrip(" "))


def _whole_fraction(match: Match) -> str:
    """Keep "½" apart from digits after it, which would pass for more of its denominator."""
    return NO_BREAK_SPACE + match[1] + ", " * (match[2] is not None)


NUMERALS = [
    Rule(
        rf"{BEFORE_FRACTION}(1{VULGAR_SLASH}10|\d{VULGAR_SLASH}\d|)(,(?=\d)|(?=\.?\d))?",
        _whole_fraction,
        BEFORE_FRACTION,
    ),
    Rule(r"(?<=\d)〇+|〇+(?=\d)", lambda match: "0" * len(match[0]), "〇"),
]
MINUS_AS_HYPHEN = Rule(MINUS_SIGN, "-", MINUS_SIGN)
STRAY_JOINERS = Rule(r"(?<![\u0600-\u0dff])[\u200c\u200d]+", "", "[\u200c\u200d]")

COMPOSED = Rule(r"[^ ]+", lambda match: unicodedata.normalize("NFC", match[0]), r"[^\0-\u02ff]")

FIRST = [
    COMPOSED,
    STRAY_JOINERS,
    Rule(r"(?<=\d)\xa0(?=\d{3}(?!\d))", "", "\xa0"),
    Rule(r" ?\xa0[ \xa0]*", " ", "\xa0"),
    Rule(r"""\]\((?:[^ ()]|\([^ ()]*\))*(?: "[^"]*")?\)|!?\[(?=[^\[\]]*\]\()""", "", r"\]\("),
    Rule(r"º(?= ?[CF]\b)", "°", "º"),
    Rule(r"\]\]>|^\]>", "", r"\]"),  # XML's ends
    Rule(r"\\(?=[*_`#\[\]()|.!-])", "", r"\\"),
    Rule(r":?([-=_*~#+])\1{2,}:?(?!\w)(?<!\w\*\*\*)", " ", r"[-=_*~#+]{3}"),
    Rule(r"(?<=\d) ?\* ?(?=\d)", _product, r"\*"),
    Rule(r"[*`]+|~~|(?<![^\W_])_+|_+(?![^\W_])", "", "[*`~_]"),
    Rule(r"(?:^| )(?:[:;]-?[()DP]|<3)(?=$|[ .,!])", "", r"[:;<]"),  # emoticons
    Rule(r" ?[|•] ?", ", ", "[|•]"),
]

LAST = [
    Rule(r" [-–]+ | ?(?:—|--+) ?|–(?= )|[()]", ", ", "[-–—()]"),
    Rule(r"(?<!\d)–|–(?!\d)", "-", "–"),  # between digits, eSpeak would say "minus" or "dash"
    Rule(r"[^\w ]|_", _leftover, r"[^\w ,.]|_"),
    Rule(r"(?<!\w)'(?![stn] )|'(?!\w)|(?<!\w)-(?!\d)|-(?!\w)", " ", "['-]"),
    Rule(r" +", lambda match: " " if len(match[0]) > 1 else None, "  "),
    Rule(r"^[ .,;:!?]+(?!\d)|^ |[ ,]+$", ""),
    Rule(r" ?[.,;:!?](?: ?[.,;:!?])+| [.,;:!?](?!\w)", _strongest, r"[ .,;:!?][.,;:!?]"),
    Rule(r"(?<=\.\.\.)(?=\w)|(?<=[a-z]{2}[.!?])(?=[A-Z])", " ", r"[.!?]\w"),
]
