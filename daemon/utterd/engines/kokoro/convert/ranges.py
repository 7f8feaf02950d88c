"""Reads the range of each channel at the generator's convolutions, which int8 needs.

All voices share one model, and it is converted before any voice is known. So the ranges come with
utterd, measured by `tools/update_kokoro_ranges.py`. A voice outside them runs in float32.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.engines.build.int8 import Floats, Grid
from utterd.engines.kokoro.convert.stock import BLOCKS, LAYERS, Layer

TABLE = Path(__file__).with_name("ranges.npz")
"""`channels` has a column for each channel of each layer. Its rows are the lowest, highest and mean
input of the convolution, then its lowest and highest output. `styles` has the lowest and highest
value of each part of a style, among the voices that were measured."""


@dataclass(frozen=True)
class LayerRanges:
    input: Grid
    mean: Floats
    """Of the input."""
    output: Grid


def read_style_bounds() -> Floats:
    return _read("styles")


def read_ranges() -> dict[Layer, LayerRanges]:
    first_level = BLOCKS[: len(BLOCKS) // 2]
    edges = np.cumsum([256 if block in first_level else 128 for block, _, _ in LAYERS])
    return {
        layer: LayerRanges(Grid.spanning(*rows[:2]), rows[2], Grid.spanning(*rows[3:]))
        for layer, rows in zip(LAYERS, np.split(_read("channels"), edges[:-1], 1), strict=True)
    }


def _read(name: str) -> Floats:
    with np.load(TABLE) as arrays:
        return np.asarray(arrays[name], np.float32)
