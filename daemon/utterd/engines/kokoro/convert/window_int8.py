"""Builds the windowed generator with the 48 convolutions of its residual blocks in int8."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from onnx import TensorProto

from utterd.engines.build import int8
from utterd.engines.kokoro.convert.ranges import LayerRanges
from utterd.engines.kokoro.convert.stock import BLOCKS, DILATIONS, Layer, StockGraph
from utterd.engines.kokoro.convert.window import Window

# These have 60 steps a frame, so even a short window has more steps than a byte has values.
_LONG_BLOCKS = BLOCKS[len(BLOCKS) // 2 :]
_ALL_STEPS = np.arange(-128, 128, dtype=np.float32).reshape(1, 1, -1, 1)


def write_int8_window(stock: StockGraph, ranges: Mapping[Layer, LayerRanges], path: Path) -> None:
    """Write a graph with the float window's inputs, outputs and facts."""
    _Int8Window(stock, ranges).save_to(path)


class _Int8Window(Window):
    def __init__(self, stock: StockGraph, ranges: Mapping[Layer, LayerRanges]) -> None:
        super().__init__(stock)
        self._ranges = ranges

    def _block(self, name: str, x: str) -> str:
        """The residual sum stays in float32. It lacks a constant, `owed`, until the block's end."""
        x = self.op("Transpose", x, perm=[0, 2, 3, 1])
        owed = np.zeros_like(self._stock.alpha((name, 0, 1)))
        for unit, dilation in enumerate(DILATIONS):
            first, second = (name, unit, 1), (name, unit, 2)
            y = self._activate(first, x, int8.Grid(owed, np.ones_like(owed)))
            y = self._activate_bytes(second, self._convolve(first, y, dilation))
            y, made = self._convolve(second, y, 1), self._ranges[second].output
            reach = (dilation + 1) * self._half_kernel(name)
            y = self.op("Mul", int8.to_steps(self, y), made.step)
            x, owed = self.op("Add", y, self.slice(x, 2, reach, -reach)), owed + made.centre
        return self.op("Transpose", self.op("Add", x, owed), perm=[0, 3, 1, 2])

    def _activate_bytes(self, layer: Layer, x: str) -> str:
        """Activate the bytes of a unit's first convolution. A table saves most of the sines."""
        block, unit, _ = layer
        grid = self._ranges[block, unit, 1].output
        if block not in _LONG_BLOCKS:
            return self._activate(layer, int8.to_steps(self, x), grid)
        table = self._activate(layer, self.tensor(_ALL_STEPS), grid)
        return self.op("GatherElements", table, self.op("Cast", x, to=TensorProto.INT32), axis=2)

    def _activate(self, layer: Layer, steps: str, grid: int8.Grid) -> str:
        """Apply the norm and Snake to the values that `steps` mean on the grid. Return bytes."""
        scale, shift = (
            self.op("Mul", self.op("Reshape", x, [-1]), 2.0) for x in self._norms[layer]
        )
        shift = self.op("Add", shift, self.op("Mul", scale, grid.centre))
        v = self.op("Add", self.op("Mul", steps, self.op("Mul", scale, grid.step)), shift)
        # With v = 2u, v - cos v is 2(u + sin²u) - 1. That saves the square.
        doubled = self._ranges[layer].input.times(2 * self._stock.alpha(layer))
        y = self.op("Sub", v, self.op("Cos", v))
        return int8.to_bytes(self, y, int8.Grid(doubled.centre - 1, doubled.step))

    def _convolve(self, layer: Layer, x: str, dilation: int) -> str:
        (block, unit, half), ranges = layer, self._ranges[layer]
        kernel, bias = self._stock.convolution(f"{block}/convs{half}.{unit}/Conv")
        grids = ranges.input, ranges.output
        return int8.convolve(
            self, x, kernel, bias, grids=grids, mean=ranges.mean, dilation=dilation
        )
