import numpy as np
import pytest

from utterd.engines.llm.sampling import Sampler

LOGITS = np.array([0.5, 3.0, -1.0, 2.0, 1.0, 2.5], np.float32)


def shares(sampler, draws=20000):
    noises = sampler.noise(np.random.default_rng(0), draws)
    return np.bincount([sampler.choose(LOGITS, n) for n in noises], minlength=len(LOGITS)) / draws


@pytest.mark.parametrize(
    ("sampler", "allowed"),
    [
        (Sampler(1.0, 6), [0, 1, 2, 3, 4, 5]),
        (Sampler(0.6, 4), [1, 3, 4, 5]),
        (Sampler(2.0, 3), [1, 3, 5]),
        (Sampler(1.0, 6, top_p=0.6), [1, 5]),  # the best has 0.45, and the next crosses 0.6
    ],
)
def test_tokens_come_as_often_as_the_softmax_says(sampler, allowed):
    expected = np.zeros(len(LOGITS))
    expected[allowed] = np.exp(LOGITS[allowed] / sampler.temperature)
    found = shares(sampler)
    np.testing.assert_allclose(found, expected / expected.sum(), atol=0.01)
    assert list(np.flatnonzero(found)) == allowed


def test_no_temperature_is_greedy():
    assert shares(Sampler(0, 4, 0.95), draws=50)[1] == 1
