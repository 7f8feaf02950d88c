"""Danish number words, times and dates."""

from utterd.text.languages.da.gender import is_neuter
from utterd.text.languages.grammar import Grammar, in_pairs

_SMALL = (
    "nul en to tre fire fem seks syv otte ni ti elleve tolv tretten fjorten femten seksten "
    "sytten atten nitten"
).split()
_TENS = "- - tyve tredive fyrre halvtreds tres halvfjerds firs halvfems".split()
_SMALL_ORDINALS = (
    "nulte første anden tredje fjerde femte sjette syvende ottende niende tiende ellevte tolvte "
    "trettende fjortende femtende sekstende syttende attende nittende"
).split()
_TENS_ORDINALS = (
    "- - tyvende tredivte fyrretyvende halvtredsindstyvende tresindstyvende "
    "halvfjerdsindstyvende firsindstyvende halvfemsindstyvende"
).split()
_DECADES = (
    "nullerne tierne tyverne trediverne fyrrerne halvtredserne tresserne halvfjerdserne firserne "
    "halvfemserne"
).split()
_SCALES = [
    (10**12, "en billion", "billioner"),
    (10**9, "en milliard", "milliarder"),
    (10**6, "en million", "millioner"),
    (1000, "et tusind", "tusind"),
    (100, "et hundrede", "hundrede"),
]
_PLURAL_AS_SINGULAR = {"skridt", "point", "børn", "år", "ord", "kald", "opkald", "gram", "stk"}
_VERBS = {"er", "var", "har", "havde", "bliver", "kommer", "skete", "kunne", "ville", "skulle"}


class Danish(Grammar):
    decimal_mark, group_mark = ",", "."

    def cardinal(self, number: int, noun: str = "", before: str = "") -> str:
        if number == 1:
            return "et" if is_neuter(noun) else "en"
        if number < 100:
            return _under_hundred(number, _SMALL, _TENS)
        size, one, many = next(scale for scale in _SCALES if number >= scale[0])
        count, rest = divmod(number, size)
        words = one if count == 1 else f"{self.cardinal(count, many)} {many}"
        if not rest:
            return words
        return f"{words}{' og ' if rest < 100 else ' '}{self.cardinal(rest, noun)}"

    def digit(self, digit: int) -> str:
        return "et" if digit == 1 else _SMALL[digit]

    def ordinal(self, number: int, noun: str = "", before: str = "", suffix: str = "") -> str:
        hundreds, rest = number - number % 100, number % 100
        if hundreds and not rest:
            words = self.cardinal(number).removeprefix("et ").removesuffix("er")
            return words + {"e": "", "d": "e"}.get(words[-1], "te")
        last = _under_hundred(rest, _SMALL_ORDINALS, _TENS_ORDINALS)
        if rest == 2 and is_neuter(noun):
            last = "andet"
        return f"{self.cardinal(hundreds)} og {last}" if hundreds else last

    def year(self, year: int) -> str:
        century, rest = divmod(year, 100)
        if not 11 <= century <= 19:
            return self.cardinal(year, "år")
        words = f"{self.cardinal(century)} hundrede"
        return f"{words} og {self.cardinal(rest, 'år')}" if rest else words

    def decade(self, first_year: int) -> str:
        century, rest = divmod(first_year, 100)
        if century and not rest:
            return self.year(first_year).removesuffix("e") + "erne"
        return f"{self.cardinal(century) if century else ''} {_DECADES[rest // 10]}".strip()

    def fraction(self, whole: int, numerator: int, denominator: int, noun: str = "") -> str:
        neuter = is_neuter(noun)
        if (numerator, denominator) == (1, 2):
            if whole == 1:
                return "halvandet" if neuter else "halvanden"
            part = "et halvt" if neuter else "en halv"
        else:
            ordinal = self.ordinal(denominator)
            part = f"{self.cardinal(numerator)} {ordinal}del{'e' * (numerator != 1)}"
        return f"{self.cardinal(whole, noun)} og {part}" if whole else part

    def clock(self, hour: int, minute: int, half: str | None) -> str:
        hour = hour % 12 + 12 if half == "PM" else hour
        words = self.digit(hour) if hour < 10 else self.cardinal(hour)
        if not minute:
            return words if hour else "nul nul"
        return f"{words} {f'nul {self.digit(minute)}' if minute < 10 else self.cardinal(minute)}"

    def decimal_groups(self, digits: str) -> list[str]:
        return [digits] if len(digits) == 2 else list(digits)

    def phone_groups(self, groups: list[str]) -> list[list[str]]:
        return in_pairs(groups)

    def looks_plural(self, word: str) -> bool:
        if word in _VERBS or word.endswith(("ede", "te")):
            return False
        return word in _PLURAL_AS_SINGULAR or word.endswith(("er", "e"))


def _under_hundred(number: int, small: list[str], tens: list[str]) -> str:
    if number < 20:
        return small[number]
    return (f"{_SMALL[number % 10]}og" if number % 10 else "") + tens[number // 10]


def for_region(region: str) -> Danish:
    return Danish()
