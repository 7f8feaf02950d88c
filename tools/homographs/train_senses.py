"""Trains the classifier of homographs' senses, and writes weights.bin. It needs SciPy.

    python -m tools.homographs.train_senses TRAIN_TSV [--grammar grammar.bin] [--folds 5]

TRAIN_TSV is the training split of Google's Wikipedia Homograph Data. Without --grammar, the
network in the present weights.bin is kept. With --folds, it cross-validates and writes nothing.
"""

import argparse
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from tools.homographs import arrays
from tools.homographs.examples import Example, read_examples
from utterd.text.pronounce.homographs.features import describe, evidence, topic_features
from utterd.text.pronounce.homographs.grammar import GrammarModel
from utterd.text.pronounce.homographs.senses import senses_by_word
from utterd.text.pronounce.homographs.tokens import tokenize
from utterd.text.pronounce.homographs.weights import PATH, Weights

HERE = Path(__file__).parent
KEPT_WEIGHTS = 60_000
MOST_SENSES = 3
# How much an example counts, by its source.
IMPORTANCE = {"wikipedia": 1.0, "everyday": 2.0, "topic": 1.0}
# The standard deviation of the prior for each kind of weight.
SPREAD = {
    "fit": 3.0,
    "shared": 0.7,
    "shared hidden": 0.4,
    "own": 0.8,
    "own bias": 1.0,
    "own hidden": 0.4,
    "own near": 0.4,
}


class Case(NamedTuple):
    """The evidence for each sense but the first, and the index of the right sense."""

    evidence: list[dict[str, float]]
    answer: int
    source: str
    text: str


def sentence_cases(examples: Iterable[Example], source: str, model: GrammarModel) -> Iterator[Case]:
    for words, at, sense in examples:
        if at is not None:
            tokens = tokenize(words)
            senses, features = senses_by_word()[tokens[at].lower], describe(tokens, at, model)
            named = [evidence(features, senses[0], other) for other in senses[1:]]
            yield Case(named, [s.id for s in senses].index(sense), source, " ".join(words))


def topic_cases(model: GrammarModel) -> Iterator[Case]:
    """Make an example of each word that `topics.tsv` says goes with a sense."""
    for line in (HERE / "topics.tsv").read_text().splitlines()[1:]:
        word, sense, related = line.split("\t")
        senses = senses_by_word()[word]
        for token in tokenize(related.split()):
            topic = topic_features([token], model)
            named = [{f"{s.key}|{name}": x for name, x in topic.items()} for s in senses[1:]]
            yield Case(named, [s.id for s in senses].index(sense), "topic", token.text)


def spread(name: str) -> float:
    scope, _, feature = name.partition("|")
    if scope == "fit":
        return SPREAD["fit"]
    kind = "own" if " " in scope else "shared"
    return SPREAD.get(f"{kind} {feature.partition(' ')[0]}", SPREAD[kind])


class Problem:
    """All cases as one matrix, with a row for each of a case's senses but the first."""

    def __init__(self, cases: list[Case]) -> None:
        numbers: dict[str, int] = {}
        columns, values, starts = [], [], [0]
        for case in cases:
            for named in [*case.evidence, *[{}] * MOST_SENSES][: MOST_SENSES - 1]:
                columns += [numbers.setdefault(name, len(numbers)) for name in named]
                values += named.values()
                starts.append(len(columns))
        self.names = list(numbers)
        self.matrix = sparse.csr_array((values, columns, starts))
        self.spreads = np.array([spread(name) for name in self.names])
        self.answers = np.array([case.answer for case in cases])
        self.importance = np.array([IMPORTANCE[case.source] for case in cases])
        self._absent = np.arange(MOST_SENSES) > np.array([[len(c.evidence)] for c in cases])

    def scores(self, products: np.ndarray) -> np.ndarray:
        scores = np.pad(products.reshape(-1, MOST_SENSES - 1), ((0, 0), (1, 0)))
        return np.where(self._absent, -np.inf, scores)

    def fit(self, used: np.ndarray) -> np.ndarray:
        """Fit to the chosen cases, drop all but the largest weights, and fit the rest again."""
        weights = self._fit(used, np.arange(len(self.names)))
        return self._fit(used, np.argsort(-np.abs(weights))[:KEPT_WEIGHTS])

    def _fit(self, used: np.ndarray, columns: np.ndarray) -> np.ndarray:
        matrix, spreads = self.matrix[:, columns], self.spreads[columns]
        importance, wanted = self.importance * used, np.eye(MOST_SENSES)[self.answers]

        def loss(x: np.ndarray) -> tuple[float, np.ndarray]:
            scores = self.scores(matrix @ (x * spreads))
            logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
            errors = ((np.exp(logs) - wanted) * importance[:, None])[:, 1:].ravel()
            surprise = -logs[wanted > 0] @ importance
            return surprise + x @ x / 2, (matrix.T @ errors) * spreads + x

        options = {"maxiter": 100, "maxcor": 5}
        start = np.zeros(len(columns))
        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
        weights = np.zeros(len(self.names))
        weights[columns] = best.x * spreads
        return weights


def cross_validate(cases: list[Case], folds: int) -> np.ndarray:
    """Return whether each case is decided rightly by weights that were trained without it."""
    problem, right = Problem(cases), np.zeros(len(cases), bool)
    fold_of = np.array(
        [-1 if c.source == "topic" else zlib.crc32(c.text.encode()) % folds for c in cases]
    )
    for fold in range(folds):
        chosen = problem.scores(problem.matrix @ problem.fit(fold_of != fold)).argmax(axis=1)
        right |= (chosen == problem.answers) & (fold_of == fold)
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wikipedia", type=Path)
    parser.add_argument("--grammar", type=Path, default=PATH)
    parser.add_argument("--folds", type=int)
    options = parser.parse_args()
    grammar = options.grammar.read_bytes()
    model = GrammarModel(Weights(grammar))
    sources = {"wikipedia": options.wikipedia, "everyday": HERE / "sentences.tsv"}
    cases = list(topic_cases(model))
    for source, path in sources.items():
        cases += sentence_cases(read_examples(path), source, model)
    if options.folds:
        right = cross_validate(cases, options.folds)
        for source in sources:
            own = right[[case.source == source for case in cases]]
            print(f"{source}: {own.sum()}/{len(own)} ({own.mean():.1%})")
        return
    problem = Problem(cases)
    integers, scale = arrays.quantize(problem.fit(np.ones(len(cases))), np.int16)
    kept = np.flatnonzero(integers)
    entries = [entry for entry in arrays.unpack(grammar) if not entry[0].startswith("senses")]
    entries += arrays.table("senses", (problem.names[i] for i in kept), integers[kept], scale)
    PATH.write_bytes(arrays.pack(entries))


if __name__ == "__main__":
    main()
