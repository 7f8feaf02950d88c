"""Rewrites the decoder's convolutions to run a few frames at a time and give the same audio.

Streams are [1, channels, time]. Each convolution keeps its last inputs as state, and nothing is
computed twice. Where streams of different lag meet, the earlier one waits in a state of its own.

To end a sentence the caller feeds filler until the output has caught up. Each convolution masks
what lies past the end to zero, which is the padding that the stock graph would have used.

Inputs: `latent`; `first`, 1 on a sentence's first run; and `frames_left`, the number of real
frames not yet fed, negative once filler has begun. The first run needs more frames than the lag.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from utterd.engines.build.published import PublishedGraph
from utterd.engines.piper.convert.rewrite import CannotStream, Rewrite, Stream

_TIME = 2


def build_decoder(stock: PublishedGraph, latent: str, durations: str, path: Path) -> dict[str, str]:
    """Write the decoder. Return its speaker inputs, each with the stock tensor that supplies it."""
    rewrite = _Carrying(stock, latent, durations)
    audio = rewrite.run()
    rewrite.graph.output("audio", audio.name, np.float32)
    rewrite.graph.save(path, samples_per_frame=audio.rate, lag_samples=audio.lag)
    return rewrite.conditions


class _Carrying(Rewrite):
    def __init__(self, stock: PublishedGraph, latent: str, durations: str) -> None:
        super().__init__(stock, latent, durations, ["frames"])
        self._first = self.graph.input("first", np.int64, [1])
        self._frames_left = self.graph.input("frames_left", np.int64, [1])
        self._masks: dict[tuple[int, int], str] = {}
        self._delayed: dict[tuple[str, int], Stream] = {}

    def _convolve(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream:
        left, right = options.get("pads", [0, 0])
        history = (weight.shape[_TIME] - 1) * options.get("dilations", [1])[0]
        if options.get("strides", [1]) != [1] or left + right != history:
            raise CannotStream("its decoder has a convolution that changes the length")
        window = self._with_history(x, initial=left, kept=history)
        name = self.graph.op("Conv", window, weight, *bias, **{**options, "pads": [0, 0]})
        return Stream(name, weight.shape[0], x.rate, x.lag + right)

    def _upsample(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream:
        kernel, (stride,), (left, right) = weight.shape[_TIME], options["strides"], options["pads"]
        if left + right != kernel - stride or options.get("dilations", [1]) != [1]:
            raise CannotStream("its decoder upsamples by no whole factor")
        history = (kernel - 1) // stride
        window = self._with_history(x, initial=history, kept=history)
        unfinished = {"pads": [history * stride, kernel - stride]}
        name = self.graph.op("ConvTranspose", window, weight, *bias, **options | unfinished)
        name = self.graph.slice(name, _TIME, self.graph.op("Mul", self._first, [left]))
        channels = weight.shape[1] * options.get("group", 1)
        return Stream(name, channels, x.rate * stride, x.lag * stride + left)

    def _with_history(self, x: Stream, initial: int, kept: int) -> str:
        if not kept:
            return x.name
        masked = self.graph.op("Mul", x.name, self._mask(x))
        return self._prepend_state(replace(x, name=masked), initial, kept)

    def _delay(self, x: Stream, lag: int) -> Stream:
        if lag <= x.lag:
            return x
        if (x.name, lag) not in self._delayed:
            window = self._prepend_state(x, initial=0, kept=lag - x.lag)
            name = self.graph.slice(window, _TIME, 0, x.lag - lag)
            self._delayed[x.name, lag] = replace(x, name=name, lag=lag)
        return self._delayed[x.name, lag]

    def _prepend_state(self, x: Stream, initial: int, kept: int) -> str:
        state = self.graph.state([1, x.channels, initial], growing_axis=_TIME)
        window = self.graph.op("Concat", state, x.name, axis=_TIME)
        self.graph.carry(state, self.graph.slice(window, _TIME, -kept))
        return window

    def _mask(self, x: Stream) -> str:
        if (x.rate, x.lag) not in self._masks:
            op = self.graph.op
            length = op("Gather", op("Shape", x.name), _TIME)
            from_end = op("Range", op("Neg", length), 0, 1)
            end = op("Add", op("Mul", self._frames_left, [x.rate]), [x.lag])
            inside = op("Cast", op("Less", from_end, end), to=onnx.TensorProto.FLOAT)
            self._masks[x.rate, x.lag] = inside
        return self._masks[x.rate, x.lag]
