"""Reads the operators that have other meanings in prose: dash, star, slash and the letter x."""

import math
import re
from collections.abc import Callable, Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import text_after, text_before
from utterd.text.rules.numerals import FRACTION, number_pattern, value_of
from utterd.text.scan.characters import MINUS_SIGN

_OPERAND = r"[(\[]*-?[$£€]?\.?\d"
_OPERATOR = r"[-+×÷*/=≈^<>≤≥]"
_RELATION = "[=≈≠≤≥]| [<>] -?[\\d(]"
_REACH = 30
_CLAUSE_END = re.compile(r"[,;:] ")
_PRODUCT = re.compile(r"[\d)%]\*[-.($£€]?[\d(]|\w\*\(\d|\b[a-z\d]\*(?:[a-z]\b|\d)")
_NAME = r"[^\W\d][\w\u0300-\u036f]*'?"
_NAMED_OPERAND = re.compile(rf"\(?{_NAME}(?:[ '][^\W\d]+){{0,3}}(?:[()]| ?{_OPERATOR}|\.?\)?$)|\(")


def in_equation(match: Match) -> bool:
    """Tell whether the clause around a match is an equation or an inequality."""
    clause = _CLAUSE_END.split(text_before(match))[-1] + _CLAUSE_END.split(text_after(match))[0]
    return bool(re.search(_RELATION, clause))


def _in_equations(reading: str) -> Callable[[Match], str | None]:
    return lambda match: reading if in_equation(match) else None


def sign_rules(language: Language) -> Iterator[Rule]:
    """Yield the rules that must run before cleanup drops stars and makes a minus sign a hyphen."""

    def read_star(match: Match) -> str | None:
        sides = f"{text_before(match)[-2:]}*{text_after(match)[:2]}"
        is_product = _PRODUCT.search(sides) or in_equation(match)
        if " " in match[0]:
            return " × " if is_product else f" {language.tables.symbol_names['*']} "
        emphasis = re.search(r"(?<![\w)%])\*\w", match.string)
        return " × " if is_product and not emphasis else None

    def read_power(match: Match) -> str | None:
        return "^" if match.string.count("**") == 1 else None

    def read_bars(match: Match) -> str | None:
        is_formula = re.search(rf"{_RELATION}|\| [<>] ", match.string)
        return f"{language.phrases.absolute} {match[1]}" if is_formula else None

    if language.phrases.absolute:
        yield Rule(r"(?<![\w|])\|(?![ :]|--)([^|]{1,80})(?<! )\|(?![^\W²³]|\|)", read_bars, r"\|")
    yield Rule(
        r"(?:(?<=[\w)%])(?: \\?\* |\*)|(?<=\]) \* )(?=[\w($£€√]|[.-]\d|(?<= )\[)", read_star, r"\*"
    )
    yield Rule(r"(?<=[\w)]) ?\*\* ?(?=\d)(?<!\w\*\* )", read_power, r"\*\*")
    yield Rule(
        rf"(?<=[^ =(]) {MINUS_SIGN} |(?<=[\w)%]){MINUS_SIGN}(?<!\de.)",
        f" {language.phrases.minus} ",
        MINUS_SIGN,
    )


def rules(language: Language) -> Iterator[Rule]:
    phrases, cues, number = language.phrases, language.cues, number_pattern(language)
    last_number = re.compile(rf"(?<![\w.,:/])([$£€]?)({number})%?$")
    next_number = re.compile(rf"([$£€]?)({number})(?![\d:])%?(?: ?({_OPERATOR}|\))| (\w+))?")

    def states_the_difference(left: Match, right: Match) -> bool:
        """Say whether the next number is the difference, as in "100 - 25, which leaves 75"."""
        following = re.search(number, right.string[right.end(2) :][:_REACH])
        difference = value_of(left[2], language) - value_of(right[2], language)
        return bool(following and math.isclose(value_of(following[0], language), difference))

    def between_numbers(match: Match, left: Match, right: Match) -> bool:
        falls = value_of(left[2], language) > value_of(right[2], language)
        spaced, lead = " " in match[0], left.string[: left.start()].rstrip()
        if in_equation(match):  # but "pH = 6-7" and "3-4 cups = 1 litre" hold ranges
            return spaced or falls or bool(right[3]) or lead.endswith(tuple("+×("))
        if spaced and (right[3] in ("+", "×", "÷") or lead.endswith(tuple("+×÷^"))):
            return True
        if spaced and falls and (right[3] == "-" or re.search(r"\d -$", lead)):
            return True
        if falls and right[3] == ")" and lead.endswith("("):
            rest = right.string[right.end() :]
            if re.search(r"[+×÷] ?\($", lead) or (spaced and not _may_be_a_score(lead, rest)):
                return True
        asked = lead.lower().rstrip(":").rpartition(" ")[2] in cues.arithmetic and not right[4]
        if asked and spaced and right.string[right.end() :].startswith("?"):
            return True
        answered = right[4] in cues.arithmetic and re.match(r" \W?\d", right.string[right.end() :])
        if falls and (spaced or asked) and states_the_difference(left, right):
            return True
        if answered and (spaced or falls):
            return True
        return falls and spaced and bool(asked or (left[1] and right[1]))

    def subtracts(match: Match) -> bool:
        before, after = text_before(match)[-_REACH:], text_after(match)
        if match[0] == "-" and not re.search(rf"{_RELATION}|\d [^\W\d]", match.string):
            return False
        left, right = last_number.search(before), next_number.match(after)
        if re.search(r"\b[12]\d{3}-\d\d?$", before) or re.match(r"[01]\d-[0-3]\d(?! ?=)", after):
            return False  # a date
        if left and right:
            return between_numbers(match, left, right)
        if not in_equation(match) or re.search(r"\d:\d\d$", before):
            return False
        if " " in match[0]:
            return bool(re.match(_OPERAND, after) or _NAMED_OPERAND.match(after))
        variable_before = re.search(r"(?:(?<![^\W\d])[a-z]|[\d)²³])$", before)
        return bool(variable_before and re.match(rf"{_OPERAND}|\(|[a-z]\b", after))

    def read_slash(match: Match) -> str | None:
        top = re.search(r"[\d.,]*$", text_before(match))
        assert top
        fraction = re.match(rf"{FRACTION}(?! ?=)", top[0] + match[0] + text_after(match))
        dated = re.match(r"\d\d?/\d{4}", text_after(match)) or re.search(
            r"\d/\d\d?$", text_before(match)
        )
        pair = re.match(r"(\d+/\d+) [^\W\d]{2}", top[0] + match[0] + text_after(match))
        if pair and pair[1] in language.tables.idioms:
            return None
        if match[0] == "/" and re.search(r"[^\W\d]{3}=\d+$", text_before(match)):
            return None  # a setting, as in "quality=58/70"
        if fraction or dated or not in_equation(match):
            return None
        has_result = (
            re.search(_RELATION, text_after(match)) or " " in match[0] or not top[0].isdigit()
        )
        return " ÷ " if has_result or text_after(match).startswith("(") else None

    def read_dot(match: Match) -> str | None:
        """Tell a product from a separator, and from the dot in a unit such as "J/(kg·K)"."""
        before, after = text_before(match), text_after(match)
        if re.search(r"(?:/\(|[\d⁰¹²³⁴-⁹] )[^\W\d]+$", before):
            return None
        is_tight = match[0] == "·" and (before[-1] in ")π" or re.match(r"\(|10[\^⁰¹²³⁴-⁹⁻]", after))
        return " × " if is_tight or in_equation(match) else None

    def read_joined_names(match: Match) -> str | None:
        """Name the dash in "revenue-costs", since it may be a subtraction or a compound word."""
        names = match[0].split("-")
        if not language.tables.function_words.isdisjoint(names):
            return None
        return f" {language.tables.symbol_names['-']} ".join(names)

    def read_cross(match: Match) -> str | None:
        in_a_name = len(match[0]) == 1 and re.search(r"[^\W\d]{2}\d+$", text_before(match))
        return f" {phrases.times} " if in_equation(match) and not in_a_name else None

    def read_factor(match: Match) -> str | None:
        """Tell "2(a + b)" from a call such as "log2(8)"."""
        is_call = re.search(r"[^\W\d]{2}\d+$", text_before(match))
        return " × " if in_equation(match) and not is_call else None

    def read_factorial(match: Match) -> str | None:
        goes_on = re.match(rf" ?{_OPERATOR}", text_after(match))
        return f" {factorial}" if goes_on and in_equation(match) else None

    yield from _root_rules(language)
    yield Rule(
        r"(?<=[\w)%])(?: [-–] |[-–])(?=[\w($£€]|[.-]\d)",
        lambda match: f" {phrases.minus} " if subtracts(match) else None,
        "[-–]",
    )
    yield Rule(
        rf"(?<= = )[^\W\d]{{2,30}}(?:-[^\W\d]{{2,30}})+(?=\.?$| {_OPERATOR})",
        read_joined_names,
        " = ",
    )
    yield Rule(
        rf"(?:(?<=[\d)%])/|(?<=\b[a-z])/|(?<=[\w)%]) / )(?={_OPERAND}|\(\w ?[-+ ])"
        r"|(?<=[\w)\]]) / (?=[\w(])",
        read_slash,
        _RELATION,
    )
    yield Rule(
        rf"(?:(?<=[\d)%]) ?[xX×] ?(?<!\b0x)|(?<=\w\w) x )(?={_OPERAND})",
        read_cross,
        _RELATION,
    )
    yield Rule(
        r"(?<![^ (=])(?<![\w)] )-(?=[a-z]\b|\()|(?<== )- |(?<=[a-z] )-(?=[xyz]\b)",
        _in_equations(f"{phrases.minus} "),
        _RELATION,
    )
    yield Rule(r"(?<=[\d)])(?=\([-$£€]?\.?\w)", read_factor, _RELATION)
    yield Rule(r"(?<=[\w)]) ?· ?(?=[\w(√])", read_dot, "·")
    if factorial := language.tables.latex.get("factorial"):
        yield Rule(r"(?:(?<=[\d)])|(?<=\b[knr]))!(?!=)", read_factorial, "!")
    yield Rule(r"(?<=\b(?:UTC|GMT))-(?=\d)", f" {phrases.minus} ", "[CT]-")
    if phrases.modulo:
        yield Rule(r"(?<=[\w)]) % (?=\d)", f" {phrases.modulo} ", "%")
    if phrases.of:
        yield Rule(
            r"\b([fgh])('?)\((-?\w{1,8})\)",
            lambda m: f"{m[1]} {phrases.prime * len(m[2])} {phrases.of} {m[3]}".replace("  ", " "),
            r"[fgh']\(",
        )

    def read_prime(match: Match) -> str | None:
        is_quoted = re.search(r"(?<!\w)'\w", text_before(match))
        is_formula = re.search(rf"{_RELATION}| [<>] ", match.string)
        return f" {phrases.prime}" if is_formula and not is_quoted else None

    if phrases.prime:
        twice = f" {phrases.prime} {phrases.prime} "
        yield Rule(r"""(?<=\b[A-Za-z])(?:''|["″])(?=\(\w{1,8}\))""", twice, r"\(")
        yield Rule(r"(?<=\b[A-Za-z])'(?![\w('])", read_prime, "'")
        yield Rule(r"(?<=\b[A-Za-z])'(?=\(\w[\w ]{0,20}\))", f" {phrases.prime} ", r"'\(")

    def read_plus(match: Match) -> str | None:
        is_an_offset = re.search(r"\d[T ]\d\d:\d\d(?::[\d.]+)?$", text_before(match))
        return None if is_an_offset and re.match(r"[01]\d{3}\b", text_after(match)) else " + "

    yield Rule(r"(?<=\d)\+(?=[$£€]?\.?\d)(?!\d\d:\d\d)", read_plus, r"\+")


def _root_rules(language: Language) -> Iterator[Rule]:
    """Write "sqrt" as its sign, whose name has its own "the" and "of"."""
    the, of = language.phrases.the or "(?!)", language.phrases.of or "(?!)"
    name = rf"(?:\b(?i:{the}) )?(?<![^\W\d])(?:(?:[Mm]ath|np|numpy)\.)?(?i:sqrt)"
    yield Rule(rf"{name}(?: {of} | ?(?=[\d(]))", "√", "qrt|QRT")
    yield Rule(r"(?<=√)\((\d+(?:[.,]\d+)?|[a-z])\)(?![\^²³\w])", r"\1", "√")


def _may_be_a_score(before: str, after: str) -> bool:
    """Tell "against Brazil (2 - 1)." from a difference that is part of a formula."""
    return bool(re.search(r"\w [A-Z][^\W\d]{2,} \($", before)) and not re.match(
        rf" ?{_OPERATOR}", after
    )
