"""The spoken names of units."""

import functools
from collections import Counter
from collections.abc import Container

from utterd.text.languages import Language
from utterd.text.languages.tables import Noun

_POWERS = {"²": 2, "2": 2, "^2": 2, "³": 3, "3": 3, "^3": 3}
_LENGTHS = {"m", "mm", "cm", "km", "in", "ft", "yd", "mi"}


class UnitNames:
    """Finds the name of a symbol that may have a prefix, a power, or other letter case."""

    def __init__(self, language: Language) -> None:
        tables, self._phrases = language.tables, language.phrases
        self._grammar = language.grammar
        self._names = {
            prefix + symbol: Noun(
                *(_prefixed(tables.unit_prefixes[prefix], n) for n in (unit.one, unit.many))
            )
            for symbol, unit in tables.units.items()
            for prefix in unit.prefixes.split()
        } | tables.units
        for symbol in _LENGTHS:
            unit = self._names[symbol]
            for mark, power in _POWERS.items():
                form = self._phrases.square_unit if power == 2 else self._phrases.cubic_unit
                built = Noun(form.format(unit.one), form.format(unit.many)) if form else None
                if name := tables.units.get(symbol + "²³"[power - 2]) or built:
                    self._names[symbol + mark] = name
        for alias, symbol in tables.unit_aliases.items():
            self._names[alias] = self._compose(symbol)
        words = tables.word_like_units | tables.function_words
        words |= {unit.lower() for unit in tables.ambiguous_units}
        self._add_other_cases(words, tables.regions)

    @property
    def symbols(self) -> list[str]:
        return list(self._names)

    def __getitem__(self, symbol: str) -> Noun:
        return self._names[symbol]

    def find(self, symbol: str) -> Noun | None:
        return self._names.get(symbol)

    def per(self, unit: Noun, divisors: list[str]) -> Noun:
        tail = "".join(f" {self._grammar.per(self._phrases.per, d)}" for d in divisors)
        return Noun(unit.one + tail, unit.many + tail)

    def _add_other_cases(self, words: frozenset[str], regions: Container[str]) -> None:
        """Add the spellings that have one meaning: KWH can only be kWh, but mw is mW or MW."""
        meanings = Counter(lower for lower, _ in {(s.lower(), n) for s, n in self._names.items()})
        for symbol, name in list(self._names.items()):
            lower = symbol.lower()
            if len(symbol) > 1 and meanings[lower] == 1 and lower not in words:
                for variant in (lower, symbol.upper(), symbol.capitalize()):
                    is_name = len(variant) == 2 and variant.istitle() and lower[0] != "k"  # "Mi"
                    if not is_name and variant not in regions:
                        self._names.setdefault(variant, name)

    def _compose(self, symbol: str) -> Noun:
        first, *rest = [symbol] if symbol in self._names else symbol.split("/")
        return self.per(self._names[first], [self._names[part].one for part in rest])


@functools.lru_cache(32)
def unit_names(language: Language) -> UnitNames:
    """Return a language's one table of names, which several rules share."""
    return UnitNames(language)


def _prefixed(prefix: str, name: str) -> str:
    return prefix.capitalize() + name[0].lower() + name[1:] if name[0].isupper() else prefix + name
