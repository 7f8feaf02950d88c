"""Writes the arrays that `utterd.text.pronounce.homographs.weights` reads."""

import json
from collections.abc import Iterable

import numpy as np

from utterd.text.pronounce.homographs.weights import key_hash


def _entry(name: str, integers: np.ndarray, scale: float = 1.0) -> tuple:
    data = integers.astype(integers.dtype.newbyteorder("<")).tobytes()
    return name, integers.dtype.char, data, scale


def quantize(values: np.ndarray, dtype: type) -> tuple[np.ndarray, float]:
    scale = float(np.abs(values).max()) / np.iinfo(dtype).max
    return np.round(values / scale).astype(dtype), scale


def table(name: str, keys: Iterable[str], rows: np.ndarray, scale: float = 1.0) -> list[tuple]:
    """Where two keys have one hash, the first is kept."""
    hashes, order = np.unique(np.array(list(map(key_hash, keys)), np.uint32), return_index=True)
    return [_entry(f"{name}.keys", hashes), _entry(name, rows[order], scale)]


def layer(name: str, matrix: np.ndarray, bias: np.ndarray) -> list[tuple]:
    """`matrix` has a row for each input."""
    integers, scale = quantize(matrix, np.int8)
    unsigned = (integers.astype(int) + 128).astype(np.uint8)
    return [_entry(name, unsigned, scale), _entry(f"{name}.bias", *quantize(bias, np.int16))]


def pack(entries: list[tuple]) -> bytes:
    header = [(name, typecode, len(data), scale) for name, typecode, data, scale in entries]
    return json.dumps(header).encode() + b"\n" + b"".join(entry[2] for entry in entries)


def unpack(data: bytes) -> list[tuple]:
    header, _, rest = data.partition(b"\n")
    entries = []
    for name, typecode, size, scale in json.loads(header):
        entries.append((name, typecode, rest[:size], scale))
        rest = rest[size:]
    return entries
