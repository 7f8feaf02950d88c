"""Reads `weights.bin`, and does the classifier's arithmetic on it without numpy.

The file is one line of JSON, which gives each array's name, type, length in bytes and scale,
followed by the arrays. Nothing is parsed entry by entry, so loading is little more than one read.
"""

import json
import sys
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

PATH = Path(__file__).with_name("weights.bin")
_HALF_LANE = 1 << 31


def key_hash(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))


def _numbers(typecode: str, little_endian: bytes) -> "array[int]":
    numbers = array(typecode, little_endian)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


class Weights:
    """Named arrays of integers. An entry times its array's scale is the trained value."""

    def __init__(self, data: bytes) -> None:
        offset = data.index(b"\n") + 1
        self.arrays: dict[str, array[int]] = {}
        self.scales: dict[str, float] = {}
        for name, typecode, size, scale in json.loads(data[:offset]):
            self.arrays[name] = _numbers(typecode, data[offset : offset + size])
            self.scales[name] = scale
            offset += size


class Table:
    """Maps strings to rows of integers. Only the strings' hashes are stored, in order."""

    def __init__(self, weights: Weights, name: str) -> None:
        self._hashes, self._values = weights.arrays[f"{name}.keys"], weights.arrays[name]
        self._width = len(self._values) // len(self._hashes)
        self.scale = weights.scales[name]

    def get(self, key: str) -> Sequence[int]:
        """Return the key's row, which is empty if the key is unknown."""
        wanted = key_hash(key)
        index = bisect_left(self._hashes, wanted)
        if index == len(self._hashes) or self._hashes[index] != wanted:
            return ()
        return self._values[index * self._width : (index + 1) * self._width]

    def dot(self, named: dict[str, float]) -> float:
        """Return the sum of each value times its key's entry, in a table with one to a row."""
        hashes, last, total = self._hashes, len(self._hashes) - 1, 0.0
        for wanted, value in zip(map(key_hash, named), named.values(), strict=True):
            index = bisect_left(hashes, wanted, 0, last)
            if hashes[index] == wanted:
                total += value * self._values[index]
        return total * self.scale


class Layer:
    """Multiplies a vector by a matrix, and adds a bias.

    A loop over every weight would take milliseconds. So each row of the matrix is packed into one
    long integer, 32 bits to a weight, and one multiplication scales the whole row. The weights
    are stored with 128 added, since a negative one would borrow from its neighbour.
    """

    def __init__(self, weights: Weights, name: str) -> None:
        matrix, self._scale = weights.arrays[name], weights.scales[name]
        self._bias = [b * weights.scales[f"{name}.bias"] for b in weights.arrays[f"{name}.bias"]]
        self._size = size = 4 * len(self._bias)
        lanes = bytearray(4 * len(matrix))
        lanes[::4] = matrix.tobytes()
        self._rows = [
            int.from_bytes(lanes[start : start + size], "little")
            for start in range(0, len(lanes), size)
        ]
        self._start = int.from_bytes(_HALF_LANE.to_bytes(4, "little") * len(self._bias), "little")

    def apply(self, inputs: Sequence[int], input_scale: float) -> list[float]:
        """The inputs' magnitudes must add up to under 2**23, or a sum could overflow its bits."""
        total = sum((x * row for x, row in zip(inputs, self._rows, strict=True) if x), self._start)
        sums = _numbers("I", total.to_bytes(self._size, "little"))
        excess, scale = _HALF_LANE + 128 * sum(inputs), self._scale * input_scale
        return [(s - excess) * scale + bias for s, bias in zip(sums, self._bias, strict=True)]
