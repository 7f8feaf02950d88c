"""Signs that stand for words."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import any_of, text_after, text_before, word_before
from utterd.text.rules.numerals import read_whole

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SIGN_IN_CODE = re.compile(
    r"\$(?=\d(?![\d.,]\d|\d))|(?<=[./`])\*(?!\*)|(?<=[ (`])!(?=[^\W\d])|(?<=`)-(?=[a-z]{2})"
)
_PACK_UNITS = {"g", "kg", "mg", "oz", "lb", "l", "L", "ml", "mL", "cl", "GB", "TB", "W", "min"}
_PROSE = set(".,:;!?'\"()- ")


def quoted_signs(language: Language) -> Iterator[Rule]:
    """Name signs that are the subject themselves, as in "`$` ends the line"."""
    names = language.tables.symbols | language.tables.symbol_names
    yield Rule(
        r"(?<![^ (])``?([^\w\s`]{1,3})``?",
        lambda match: " ".join(names.get(char, char) for char in match[1]),
        "`",
    )

    yield Rule(r'(?<![^ (])"([^\w\s"?!])"(?!\w)', lambda match: names.get(match[1]), '"')

    def read_code(match: Match) -> str:
        """Read inline code, where "$1" is not money, "*" is not emphasis and "!" is no ending."""
        return _SIGN_IN_CODE.sub(lambda sign: f" {names[sign[0]]} ", match[0])

    yield Rule(r"`[^`]{1,200}`", read_code, "`")
    yield Rule(
        r"(?<=\w\.)\*|(?<![^ (/])\*(?=\.\w)",
        lambda match: f" {names['*']} " if match.string.count("*") == 1 else None,
        r"\*",
    )


def number_signs(language: Language) -> Iterator[Rule]:
    """Yield the rules for signs that show what a number is. They run before numbers are read."""
    phrases = language.phrases

    def read_signed_power(match: Match) -> str:
        """Read the power in "10^-6 kg", before its digits can be taken for the unit's amount."""
        return f" {phrases.power} " + f"{phrases.minus} " * match[0].endswith("-")

    def read_charge(match: Match) -> str:
        """Read the raised number of an ion as its charge, not as a power."""
        sign = phrases.plus if match[2] == "+" else phrases.minus
        return f" {match[1].translate(_SUPERSCRIPTS)} {sign} "

    def read_by(match: Match) -> str | None:
        in_a_name = match[0] == "x" and re.search(
            r"(?:\d[^\W\dx]+|\B[A-Z][a-z]+)\d+$", text_before(match)
        )
        unit = re.match(r"[\d.,]+ ?([^\W\d]+)", text_after(match))
        if unit and unit[1] in _PACK_UNITS:  # "6 x 330 ml"
            return f" {phrases.times} "
        return None if in_a_name else f" {phrases.by} "

    def read_flag(match: Match) -> str | None:
        """Tell a command's "-la" from a bullet, and from the second half of a compound."""
        dashes, name = match.groups()
        joined = word_before(match) in language.tables.conjunctions
        if dashes == "-" and len(name) > 1 and (joined or text_before(match)[-2:] in ("", ", ")):
            return None
        if dashes == "--" and (name.istitle() or text_after(match).count("-- ")):
            return None  # an aside
        return f"{language.tables.symbol_names['-']} " * len(dashes) + name

    yield Rule(r"""(?<![^ (\["'])(--?)([A-Za-z]+)""", read_flag, "-[A-Za-z]")
    colour = r"(?<!\w)#(?=\d*[A-Fa-f])(?=[A-Fa-f]*\d)(?=[\dA-Fa-f]{6}\b)"
    yield Rule(colour, f"{language.tables.symbol_names['#']} ", "#")
    yield Rule(r"(?<!\w)#(?= ?\d)", f"{phrases.number} ", "#")
    yield Rule(r"^>+(?=[^\W\d]{2})", "", ">")  # a quotation
    yield Rule(r"(?<![\w<])(\d[\d.]{0,20}|[a-z])([<>])(?=-?\d|[a-z]\b(?!>))", r"\1 \2 ", "[<>]")
    yield Rule(  # the way through a menu
        r"(?<=[^\W\d]{2}) > (?=[A-Z][a-z])",
        lambda match: ", " if match.string.count(" > ") > 1 else None,
        " > ",
    )
    yield Rule(r"(?<![\w.])(\d{1,9})(?:~| ~ |\.\.)(?=\d)", rf"\1 {phrases.to} ", r"\d(?: ?~|\.\.)")
    yield Rule(r"(?<=[^\W\d])([²³⁴]?)(⁻)(?![\w⁽])", read_charge, "⁻")
    yield Rule(r"(?<=\b[A-Z][a-z])([²³⁴])(\+)(?![\w(])", read_charge, r"[²³⁴]\+")
    yield Rule(r"(?<=\d)( ?)o(?=[CF]\b)", r"\1°", "o[CF]")  # a letter for the degree sign
    yield Rule(r"(?<=\d)#", f" {language.tables.symbol_names['#']} ", "#")
    yield Rule(
        r"(?<![\w-])(AB|Rh|A{2,3}|B{2,3}|[A-DO])-(?=[.,;:!?)/]|$| (?!\w+ \w+-))",
        rf"\1 {phrases.minus}",
        "-",
    )
    yield Rule(r"(?<=\d) ?[x×] ?(?=10[\^⁰¹²³⁴-⁹⁻])", f" {phrases.times} ", "[x×]")
    yield Rule(r"(?<=\d)(?<!\b0)[x×](?=\d)|(?<=\d) x (?=\d)", read_by, "[x×]")
    yield Rule(r"""(?<=\d["']) ?[x×] ?(?=\d)""", f" {phrases.by} ", "[x×]")
    yield Rule(r"\b(\d(?:\.\d+)?)[eE]([-+])0?(\d\d?)\b", rf"\1 {phrases.times} 10^\2\3", r"\d[eE]")
    yield Rule(r"(?<=\d)\^[-+](?=\d+ ?[^\W\d])", read_signed_power, r"\^")


def rules_beside_numbers(language: Language) -> Iterator[Rule]:
    """Yield the rules for signs whose meaning depends on a number beside them, still in digits."""
    phrases = language.phrases
    yield Rule(r"(?<![^\s(\[:=~\"])[-–](?=\.?\d)", f"{phrases.minus} ", "[-–]")
    multiple = any_of(language.cues.multiple)
    yield Rule(rf"(?<=\d) ?x(?= {multiple}\b)|(?<=\d )x(?= ?\d)", f" {phrases.times} ", "x")
    yield Rule(r"\b(\d(?:\.\d+)?)e([-+]?\d\d?)\b", rf"\1 {phrases.times} 10^\2", r"\de")
    yield from _powers(language)


def rules(language: Language) -> Iterator[Rule]:
    phrases, symbols, names = (
        language.phrases,
        language.tables.symbols,
        language.tables.symbol_names,
    )
    yield Rule(r"\+/-", "±", r"\+")
    yield Rule(r"\+-", f" {phrases.plus} {phrases.minus} ", r"\+")  # or a negative term
    yield Rule(r"~=", "≈", "~=")
    yield Rule(r"[-=]+>", "→", ">")
    yield Rule(  # among equations it leads to the next step, unless it maps one set to another
        r"(?<!\b[A-Z] )→|→(?! [A-Z]\b)",
        lambda match: "," if re.search("[=≈]", match.string) else None,
        "→",
    )
    yield Rule(r"(?<= )<-+(?= )", ",", "<-")  # an arrow, and no comparison
    yield Rule(r"<=|>=|!=", lambda match: {"<": "≤", ">": "≥", "!": "≠"}[match[0][0]], "=")
    yield Rule(r"(?<![^ (])~ ?(?=\w)(?![a-z]+\.\w)", f"{phrases.about} ", "~")
    yield Rule(r"\b([A-G])#(?!\w)", rf"\1 {phrases.sharp or names['#']}", "#")
    yield Rule(r"(?<!\w)#(?=\w)", f"{phrases.hashtag} ", "#")
    yield Rule(r"<(?![^<>]*\w>)", f" {names['<']} ", "<")
    yield Rule(r"(?<![^ ])>(?= ?\w)", f" {names['>']} ", ">")
    yield Rule(r"(?<=[\w)])\^(?=[\w(])", f" {phrases.power} ", r"\^")
    yield Rule(r"\$(?=[{A-Za-z_]{2})", f" {names['$']} ", r"\$")
    yield Rule(r"==+", "=", "==")
    yield Rule(any_of(symbols), lambda match: f" {symbols[match[0]]} ")


def literal_rules(language: Language) -> Iterator[Rule]:
    names = language.tables.symbols | language.tables.symbol_names
    yield from _powers(language)
    yield Rule(r"(?<![^ (])-(?=\d)", f"{language.phrases.minus} ", "-")
    yield Rule(any_of(names.keys() - _PROSE), lambda match: f" {names[match[0]]} ")


def read_power(written: str, language: Language) -> str:
    """Read a whole exponent, whether raised or after a caret."""
    phrases, exponent = language.phrases, written.translate(_SUPERSCRIPTS).lstrip("^+")
    if exponent in ("2", "3"):
        return f" {phrases.squared if exponent == '2' else phrases.cubed} "
    minus = f"{phrases.minus} " * exponent.startswith("-")
    return f" {phrases.power} {minus}{read_whole(exponent.lstrip('-0') or '0', language)} "


def _powers(language: Language) -> Iterator[Rule]:
    def read(match: Match) -> str:
        return read_power(match[0], language)

    yield Rule(r"⁻?[⁰¹²³⁴-⁹]+|(?<=[\w)])\^[-+]?\d+(?!\d|\.\d)", read, r"[\^⁰¹²³⁴-⁹]")
