"""Predicts the statistics of the generator's norms, so that it need not see a whole sentence.

Each norm takes a mean and a deviation over all of the sentence, which makes the first sample depend
on the last. A ridge regression finds them from what is known before the generator runs.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.engines.runtime.sessions import Tensors

_PENALTY = 0.05
# Below 10 Hz a frame is unvoiced. Shares of time are used as they are bounded, unlike a mean pitch.
_PITCHES = np.log([9.9, 10, 40, 70, 100, 140, 200, 280, 400])
_PITCH_VARIANCE = 0.2  # beside 1 for the features

Vector = NDArray[np.float32]


def describe(sentence: Tensors) -> Vector:
    """Return each feature's mean and deviation, then the share of time near each pitch."""
    features, pitch = sentence["features"][0], np.log(np.maximum(sentence["pitch"][0], 1))
    shares = [np.interp(pitch, _PITCHES, peak).mean() for peak in np.eye(len(_PITCHES))]
    return np.concatenate([features.mean(axis=1), features.std(axis=1), shares], dtype=np.float32)


def measured(sentence: Tensors) -> Vector:
    """Return what is to be predicted, for a sentence that has been generated whole."""
    return np.concatenate([sentence["means"], np.log(sentence["deviations"])])


@dataclass(frozen=True)
class Predictor:
    """A ridge regression in its dual form, since there are far fewer examples than features."""

    centre: Vector
    examples: Vector
    weights: Vector
    usual: Vector

    @classmethod
    def fit(cls, descriptions: Sequence[Vector], statistics: Sequence[Vector]) -> "Predictor":
        x, y = np.array(descriptions), np.array(statistics)
        centre, usual, spread = x.mean(axis=0), y.mean(axis=0), x.var(axis=0) + 1e-8
        features, shares = np.split(spread, [-len(_PITCHES)])
        features[:], shares[:] = features.sum(), shares.sum() / _PITCH_VARIANCE
        examples = (x - centre) / spread
        likeness = examples @ (x - centre).T + _PENALTY * np.eye(len(x))
        return cls(centre, examples, np.linalg.solve(likeness, y - usual).astype(np.float32), usual)

    @classmethod
    def load(cls, path: Path) -> "Predictor":
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez(path, **asdict(self))

    def predict(self, sentence: Tensors) -> Tensors:
        return _as_inputs(self.estimate(describe(sentence)))

    def estimate(self, description: Vector) -> Vector:
        """Return what `measured` would, from what `describe` gives."""
        likeness = self.examples @ (description - self.centre)
        # Not a matrix product, whose threads would go on spinning beside the generator's.
        change: Vector = np.einsum("e,es->s", likeness, self.weights)
        return self.usual + change


@dataclass(frozen=True)
class MixedPredictor:
    """Predicts for a mix of voices, as the weighted mean of what each one's predictor says."""

    parts: Sequence[tuple[Predictor, float]]

    def predict(self, sentence: Tensors) -> Tensors:
        description = describe(sentence)
        return _as_inputs(np.sum([p.estimate(description) * share for p, share in self.parts], 0))


def _as_inputs(estimate: Vector) -> Tensors:
    means, logs = np.split(estimate, 2)
    return {"means": means, "deviations": np.exp(logs)}
