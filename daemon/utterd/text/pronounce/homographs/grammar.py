"""A small neural network that predicts which word class fits a gap in a sentence.

It is not shown the word in the gap. So it could learn from every noun, verb and adjective of
ordinary text, and what it knows holds for a homograph that has few examples of its own.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from utterd.text.pronounce.homographs.tokens import Token
from utterd.text.pronounce.homographs.weights import Layer, Table, Weights

# Noun, proper noun, adjective, adverb, verb, past tense, past participle.
CLASSES = "NPJRVDB"
OFFSETS = (-6, -5, -4, -3, -2, -1, 1, 2, 3, 4)
OUTSIDE = "outside"
_STEP = 1 / 256  # to which hidden values are rounded


class Gap(NamedTuple):
    """The probability of each word class, and the network's last hidden values."""

    classes: dict[str, float]
    hidden: list[float]


def token_keys(token: Token, cluster: int | None) -> list[str]:
    """Name the vectors whose sum stands for a neighbouring token."""
    return [f"word {token.lower}", f"cluster {cluster}", f"end {token.lower[-3:]}", token.shape]


def ending(word: str) -> str:
    """Return "s", "ing" or nothing. A past form is not marked, since "read" does not show it."""
    if word.endswith("ing") and len(word) > 5:
        return "ing"
    return "s" if word.endswith("s") and not word.endswith(("ss", "us", "is")) else ""


def gap_key(token: Token) -> str:
    return f"gap {token.shape} {ending(token.lower)}"


class GrammarModel:
    def __init__(self, weights: Weights) -> None:
        self._clusters, self._vectors = Table(weights, "clusters"), Table(weights, "vectors")
        self._first, self._second, self._last = (Layer(weights, f"layer{n}") for n in range(3))

    def cluster(self, token: Token) -> int | None:
        """Return the number that the word shares with words of like meaning and use."""
        return next(iter(self._clusters.get(token.lower)), None)

    def predict(self, tokens: Sequence[Token], at: int) -> Gap:
        inputs = list(self._vectors.get(gap_key(tokens[at])))
        for index in (at + offset for offset in OFFSETS):
            keys = [OUTSIDE]
            if 0 <= index < len(tokens):
                keys = token_keys(tokens[index], self.cluster(tokens[index]))
            inputs += map(sum, zip(*filter(None, map(self._vectors.get, keys)), strict=True))
        first = _rectify(self._first.apply(inputs, self._vectors.scale))
        second = _rectify(self._second.apply(first, _STEP))
        odds = [math.exp(score) for score in self._last.apply(second, _STEP)]
        total = sum(odds)
        classes = {name: odd / total for name, odd in zip(CLASSES, odds, strict=True)}
        return Gap(classes, [value * _STEP for value in second])


def _rectify(values: list[float]) -> list[int]:
    return [round(value / _STEP) if value > 0 else 0 for value in values]
