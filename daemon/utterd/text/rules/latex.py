"""Turns LaTeX, in which language models write formulas, into signs and words for later rules."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.numerals import number_pattern, read_number
from utterd.text.rules.symbols import read_power
from utterd.text.scan.characters import VULGAR_SLASH

_SPELLINGS = {
    "×": "times cdot ast",
    "÷": "div",
    "±": "pm",
    "≤": "le leq leqslant",
    "≥": "ge geq geqslant",
    "≠": "ne neq",
    "≈": "approx sim simeq",
    "<": "lt",
    ">": "gt",
    "→": "rightarrow longrightarrow mapsto",
    "∞": "infty",
    "√": "sqrt",
    "°": "degree",
    ",": "dots ldots cdots",
    "": "left right big Big bigg Bigg quad qquad displaystyle limits text textbf textit texttt "
    "textrm mathrm mathbf mathit mathbb mathcal mathsf boldsymbol operatorname boxed mbox emph "
    "underline hline nonumber",
}
_SIGNS = {name: sign for sign, names in _SPELLINGS.items() for name in names.split()}
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_FRACTION = re.compile(rf"\\[dtc]?frac ?(?:{_GROUP} ?{_GROUP}|(\d)(\d))")
_LIMITS = re.compile(rf"(\\(?:sum|prod|int))_(?:{_GROUP}|(\w))\^(?:{_GROUP}|(\w|\\\w+))")
_OPERAND = re.compile(rf"(\^|\\sqrt){_GROUP}")
_SUM = re.compile(r"[\w)}] {0,3}(?:[-+]|\\pm)")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_EXPONENT = re.compile(r"\^(?:\{([-+]?\d+)\}|(\d+))(?!\.?\d)")
_WORDS = re.compile(r"(\\(?:text\w*|mathrm|mbox) ?\{[^{}]*\})")
_NOT_A_WORD = r"(?![^\W\d]{2}[\w'-]*[.,:;!?]?(?: |$))(?:\{[^{}]{0,80}\}|[^ ])+"
_MAX_NESTING = 3


def _set_off(part: str) -> str:
    """Put a sum in brackets, so that all of it is heard to be inside the fraction or root."""
    return f"({part})" if _SUM.search(re.sub(_GROUP, "x", part)) else part


def rules(language: Language) -> Iterator[Rule]:
    words, phrases = language.tables.latex, language.phrases
    if not words:
        return
    commands = _SIGNS | words | {"to": phrases.to}
    coefficient = re.compile(
        rf"(?<![\^\d])(\d{VULGAR_SLASH}[1-9]\d?|{number_pattern(language)}) ?(?=[A-Za-z])"
    )

    def read_fraction(match: Match) -> str:
        top, bottom = match[1] or match[3] or "", match[2] or match[4] or ""
        if re.fullmatch(r"\d/(?:[2-9]|1[0-2])", f"{top}/{bottom}") and int(top) < int(bottom):
            return f" {top}{VULGAR_SLASH}{bottom} "
        top, bottom = _set_off(top), _set_off(bottom)
        return f" {top} {phrases.over} {bottom} "

    def read_root(match: Match) -> str:
        return f" {words['root'].format(language.grammar.ordinal(int(match[1])))} "

    def read_variables(text: str) -> str:
        """Read a coefficient now, or the "2h" of a formula would become two hours."""
        text = coefficient.sub(lambda match: f" {read_number(match[1], language)} ", text)
        return re.sub(r"(?<=[\w)}]) {0,3}- ?|-(?=[A-Za-z\\(])", f" {phrases.minus} ", text)

    def translate(text: str) -> str:
        text = re.sub(r"\\(?:begin|end)\{[a-z*]+\}|\\[\\,;:! ]|(?<!\\)&|~", " ", text)
        text = re.sub(r" ?\^ ?(?:\\circ|\{\\circ\}) ?", "°", text.replace("{,}", ","))
        text = re.sub(r"°(?:\\\w+)?\{ ?([CF])\}", r"°\1", text)
        text = _LIMITS.sub(
            lambda m: f"{m[1]} {words['limits'].format(m[2] or m[3], m[4] or m[5])} ", text
        )
        text = re.sub(r"\\sqrt\[(\d\d?)\]", read_root, text)
        text = _EXPONENT.sub(lambda match: read_power(match[1] or match[2], language), text)
        text = _OPERAND.sub(lambda match: f"{match[1]}{{{_set_off(match[2])}}}", text)
        text = text.replace("^", f" {phrases.power} ")
        for _ in range(_MAX_NESTING):
            text = _FRACTION.sub(read_fraction, text)
        parts = _WORDS.split(text)
        parts[::2] = map(read_variables, parts[::2])
        text = _COMMAND.sub(lambda match: f" {commands.get(match[1], match[1])} ", "".join(parts))
        text = re.sub(r"(?<=[\d)])!", f" {words['factorial']} ", text).replace(
            "_", f" {words['sub']} "
        )
        return " ".join(re.sub("[{}]", " ", text).replace("\\", "").split())

    def read_delimited(match: Match) -> str:
        return translate(match[match.lastindex or 0])

    def read_between_dollars(match: Match) -> str | None:
        """Tell "$x + 1$" from "$5 or 6$"."""
        inside = match[1]
        if inside[0] == " " and not re.search(r"[\\^]|\b[a-z]\b|=", inside):
            return None
        is_prose = re.search(r"[^\W\d]{2} | [^\W\d]{2}", inside)
        return None if is_prose and not re.search(r"[\\^=]", inside) else translate(inside)

    def read_bare(match: Match) -> str | None:
        """Read a formula whose delimiters are on other lines, but not a Windows path or code."""
        known = any(
            name in commands or name.endswith("frac") for name in _COMMAND.findall(match[0])
        )
        if not (known or re.search(r"\\(?:begin|end)\{|\^\{", match[0])) or re.search(
            r":\\|`", match[0]
        ):
            return None
        return translate(match[0].replace("$$", ""))

    yield Rule(
        r"\$\$([^$]+)\$\$|\\\((.{1,300}?)\\\)|\\\[(?!\d+\\)(.{1,300}?)\\\]",
        read_delimited,
        r"\$\$|\\",
    )
    yield Rule(
        r"(?<![\w\\$])\$((?:\\\$|[^$]){1,300}?)"
        r"(?<!\\)(?:(?<![ (=*/+-])|(?<= )(?=\$(?:[.,]|$)))\$(?!\w)",
        read_between_dollars,
        r"\$",
    )
    yield Rule(r"(?<![^ (])(?<!\d )\$( [^$]{1,200} )\$(?! ?\d)", read_between_dollars, r"\$ ")
    yield Rule(rf"(?<![^ ]){_NOT_A_WORD}(?: {_NOT_A_WORD})*", read_bare, r"\\[a-zA-Z]{2}|\^\{")
    yield Rule(r"^\$\$(?![$\d])|(?<![\w$] )(?<!\$)\$\$$|\\(?=[$%])", "", r"\$\$|\\")
