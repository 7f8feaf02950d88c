"""The Gaussian noise that ptts draws for a seed: ChaCha12 through a ziggurat, as in Rust's rand."""

import itertools
import math

import numpy as np

_WORD = 2**32 - 1
_TAIL, _AREA = 3.6541528853610088, 0.00492867323399


def _key(state):
    for _ in range(8):
        state = (state * 6364136223846793005 + 11634580027462260723) % 2**64
        mixed = ((state >> 18 ^ state) >> 27) & _WORD
        yield _rotate(mixed, -(state >> 59) % 32)


def _rotate(word, bits):
    return (word << bits | word >> (32 - bits)) & _WORD


def _draws(seed):
    constants = np.frombuffer(b"expand 32-byte k", "<u4").tolist()
    columns = [(i, 4 + i, 8 + i, 12 + i) for i in range(4)]
    diagonals = [(i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4) for i in range(4)]
    for counter in itertools.count():
        start = [*constants, *_key(seed), counter, 0, 0, 0]
        x = list(start)
        for a, b, c, d in (columns + diagonals) * 6:
            for p, q, r, bits in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                x[p] = (x[p] + x[q]) & _WORD
                x[r] = _rotate(x[r] ^ x[p], bits)
        words = [(mixed + first) & _WORD for mixed, first in zip(x, start, strict=True)]
        yield from (words[i] | words[i + 1] << 32 for i in range(0, 16, 2))


def _normals(seed):
    def bell(x):
        return math.exp(-x * x / 2)

    edges = [_AREA / bell(_TAIL), _TAIL]
    while len(edges) < 256:
        edges.append(math.sqrt(-2 * math.log(_AREA / edges[-1] + bell(edges[-1]))))
    edges.append(0)
    draws = _draws(seed)
    for draw in draws:
        layer = draw & 255
        outer, inner = edges[layer], edges[layer + 1]
        x = ((draw >> 12) / 2**51 - 1) * outer
        if abs(x) < inner:
            yield x
        elif layer == 0:
            p = q = -1e-9
            while p == q or -2 * q < p * p:
                p, q = (math.log((next(draws) >> 12) / 2**52 + 2**-53) for _ in range(2))
                p /= _TAIL
            yield math.copysign(_TAIL - p, x)
        elif bell(inner) + (bell(outer) - bell(inner)) * (next(draws) >> 11) / 2**53 < bell(x):
            yield x


def frames_of_noise(seed, temperature):
    normals = _normals(seed)
    while True:
        yield np.float32([list(itertools.islice(normals, 32))]) * np.float32(temperature**0.5)
