"""Rewrites the flow and the vocoder so that any stretch of a sentence can be decoded alone.

Stretches share no state, so each can have a core of its own. A stretch needs context on both
sides, which the early layers use up. So the streams are cut down on the way, to the margin that
the remaining layers need, and the costly late layers compute almost nothing twice.

Streams are [1, channels, 1, time], since onnxruntime's 2-D convolutions are its fastest. The
inputs are `latent` and `bounds`, a start and an end for each cut. The facts list the rate and the
margin of the latent, and then of each cut.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.blocks.convolution import as_two_taps
from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.published import PublishedGraph
from utterd.engines.piper.convert.rewrite import CannotStream, Rewrite, Stream

_TIME = 3


def build_window_decoder(
    stock: PublishedGraph, latent: str, durations: str, lent: Iterable[Weight], path: Path
) -> dict[str, str]:
    """Write the decoder. Return its speaker inputs, each with the stock tensor that supplies it."""
    rewrite = _Cutting(stock, latent, durations)
    rewrite.graph.output("audio", rewrite.run().name, np.float32)
    margins = [0]
    for (rate, lag), (earlier_rate, earlier_lag) in pairwise(reversed(rewrite.cuts)):
        margins.insert(0, math.ceil((margins[0] + lag) * earlier_rate / rate) - earlier_lag)
    rewrite.graph.borrow(lent)
    rewrite.graph.save(path, rates=[rate for rate, _ in rewrite.cuts], margins=margins)
    return rewrite.conditions


class _Cutting(Rewrite):
    """Here a stream's lag is how many samples at each end are wrong for lack of context."""

    def __init__(self, stock: PublishedGraph, latent: str, durations: str) -> None:
        super().__init__(stock, latent, durations, [1, "frames"])
        self.cuts = [(1, 0)]
        self._activations: dict[str, tuple[str, dict[str, Any]]] = {}
        self._bounds = self.graph.input("bounds", np.int64, ["cuts", 2, 1])

    def _alone(self, x: Stream) -> Stream:
        if (x.rate, x.lag) == self.cuts[-1]:
            return x
        pair = self.graph.op("Gather", self._bounds, len(self.cuts) - 1)
        start, end = (self.graph.op("Gather", pair, side) for side in (0, 1))
        name = self.graph.slice(x.name, _TIME, start, end)
        self.cuts.append((x.rate, x.lag))
        if x.rate != self.cuts[-2][0]:
            name = self._as_long_as_the_cut(self._blocked(name, x.channels), x.channels)
        return replace(x, name=name)

    def _as_long_as_the_cut(self, x: str, channels: int) -> str:
        """Declare the length, which lets ONNX Runtime fuse a residual Add into its convolution."""
        return self.graph.shaped(x, [1, channels, 1, f"cut.{len(self.cuts)}"])

    def _unary(self, kind: str, x: Stream, options: dict[str, Any]) -> Stream:
        result = super()._unary(kind, x, options)
        if kind == "LeakyRelu":
            self._activations[result.name] = x.name, options
        return result

    def _padded(self, x: Stream, left: int, right: int) -> str:
        """Pad in a separate step, as padding slows a convolution.

        Then apply any activation again.
        """
        source, activation = self._activations.get(x.name, (x.name, None))
        if not (left or right or activation):
            return source
        padded = self._blocked(source, x.channels, left, right)
        return self.graph.op("LeakyRelu", padded, **activation) if activation else padded

    def _blocked(self, x: str, channels: int, left: int = 0, right: int = 0) -> str:
        """A convolution that changes nothing, to put its neighbours in the fast, blocked layout."""
        ones = np.ones((channels, 1, 1, 1), np.float32)
        return self.graph.op("Conv", x, ones, group=channels, pads=[0, left, 0, right])

    def _convolve(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream:
        pads, dilations = options.get("pads", [0, 0]), options.get("dilations", [1])
        name = self.graph.op(
            "Conv",
            self._padded(x, *pads),
            weight[:, :, None],
            *bias,
            dilations=[1, *dilations],
            group=options.get("group", 1),
        )
        return replace(
            x,
            name=self._as_long_as_the_cut(name, len(weight)),
            channels=len(weight),
            lag=x.lag + max(pads),
        )

    def _upsample(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream:
        (_, outputs, taps), (stride,), op = weight.shape, options["strides"], self.graph.op
        if (
            taps != 2 * stride
            or options["pads"] != [stride // 2] * 2
            or options.get("group", 1) > 1
        ):
            raise CannotStream("its decoder upsamples in an unusual way")
        kernel = as_two_taps(weight)[:, :, None]
        steps = op("Conv", self._padded(x, 1, 1), kernel, *(np.tile(b, stride) for b in bias))
        rows = op("Reshape", op("Transpose", steps, perm=[0, 2, 3, 1]), [1, 1, -1, outputs])
        rows = self.graph.slice(rows, 2, stride // 2, -stride // 2)
        name = op("Transpose", rows, perm=[0, 3, 1, 2])
        return Stream(name, outputs, x.rate * stride, x.lag * stride + stride // 2)
