"""Chooses a homograph's sense by logistic regression over its features."""

import functools
from collections.abc import Sequence

from utterd.text.pronounce.homographs.features import describe, evidence
from utterd.text.pronounce.homographs.grammar import GrammarModel
from utterd.text.pronounce.homographs.senses import Sense
from utterd.text.pronounce.homographs.tokens import Token
from utterd.text.pronounce.homographs.weights import PATH, Table, Weights


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self._grammar, self._weights = GrammarModel(weights), Table(weights, "senses")

    def choose(self, tokens: Sequence[Token], at: int, senses: Sequence[Sense]) -> Sense:
        features = describe(tokens, at, self._grammar)
        scores = [0.0, *(self._weights.dot(evidence(features, senses[0], s)) for s in senses[1:])]
        return senses[scores.index(max(scores))]


@functools.cache
def trained_classifier() -> Classifier:
    return Classifier(Weights(PATH.read_bytes()))
