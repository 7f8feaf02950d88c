"""Rewrites a stack of centred convolutions so that it runs a few frames at a time, exactly.

Every tensor that varies with time is a *stream*, shaped [1, channels, time]. A centred convolution
cannot finish a sample until it has seen those to its right, so its output *lags* its input.
It keeps its last inputs as state, and nothing is computed twice. Where streams of different lag
meet, the earlier one waits in a state of its own.

To end a sentence the caller feeds filler until the output has caught up. Each convolution masks
what lies past the end to zero, which is the padding that the stock graph would have used.

Inputs: `latent`; `first`, 1 on a sentence's first run; and `frames_left`, the number of real
frames not yet fed, negative once filler has begun. The first run needs more frames than the lag.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from utterd.convert.builder import END, GraphBuilder, Operand
from utterd.convert.published import PublishedGraph, attributes

_CHANNELS, _TIME = 1, 2
_UNARY = {"LeakyRelu", "Tanh", "Sigmoid", "Relu", "Neg", "Exp", "Identity"}
_NEUTRAL = {"Add": 0.0, "Sub": 0.0, "Mul": 1.0, "Div": 1.0}
_UNIFORM_FUNCTIONS = {"Neg": np.negative, "Exp": np.exp}


class CannotStream(Exception):
    """The graph has a part that this rewrite does not know to be safe."""


@dataclass(frozen=True)
class _Stream:
    name: str
    channels: int
    rate: int = 1  # samples per frame
    lag: int = 0  # samples


@dataclass(frozen=True)
class _Uniform:
    """A stream with one value everywhere, such as `zeros_like(x)` or the sentence's mask."""

    value: float


_Value = _Stream | _Uniform | NDArray[Any] | str


def build_decoder(stock: PublishedGraph, latent: str, durations: str, path: Path) -> dict[str, str]:
    """Write the decoder. Return its speaker inputs, each with the stock tensor that supplies it."""
    rewrite = _Rewrite(stock, latent, durations)
    audio = rewrite.run()
    rewrite.graph.output("audio", audio.name, np.float32)
    rewrite.graph.save(path, samples_per_frame=audio.rate, lag_samples=audio.lag)
    return rewrite.conditions


class _Rewrite:
    def __init__(self, stock: PublishedGraph, latent: str, durations: str) -> None:
        self.graph = GraphBuilder(max(stock.opset, 15))
        self.conditions: dict[str, str] = {}
        self._stock = stock
        self._timed = stock.downstream([durations])
        self._variable = stock.downstream(value.name for value in stock.inputs)
        self._textual = stock.downstream(["input", "input_lengths"])
        decoded = stock.downstream([latent]) - {latent}
        self._nodes = [n for n in stock.nodes_for(stock.outputs[:1]) if n.output[0] in decoded]
        self._first = self.graph.input("first", np.int64, [1])
        self._frames_left = self.graph.input("frames_left", np.int64, [1])
        self._masks: dict[tuple[int, int], str] = {}
        self._delayed: dict[tuple[str, int], _Stream] = {}
        channels = self._latent_channels()
        self.graph.input("latent", np.float32, [1, channels, "frames"])
        self._values: dict[str, _Value] = {latent: _Stream("latent", channels)}

    def run(self) -> _Stream:
        for node in self._nodes:
            operands = [self._value(name) for name in node.input if name]
            self._values.update(zip(node.output, self._rewrite(node, operands), strict=True))
        audio = self._values.get(self._stock.outputs[0])
        if not isinstance(audio, _Stream) or audio.channels != 1:
            raise CannotStream("its output is not mono audio")
        return audio

    def _latent_channels(self) -> int:
        for node in self._nodes:
            if node.op_type == "Conv":  # a coupling layer, which reads half of the channels
                return 2 * int(self._stock.constant(node.input[1]).shape[1])
        raise CannotStream("it has no convolutions")

    def _value(self, name: str) -> _Value:
        if name not in self._values:
            self._values[name] = self._outside_value(name)
        return self._values[name]

    def _outside_value(self, name: str) -> _Value:
        if name not in self._variable:
            return self._stock.constant(name)
        if name not in self._textual:
            condition = self.graph.input(f"speaker.{len(self.conditions)}", np.float32, None)
            self.conditions[condition] = name
            return condition
        if name in self._timed and self._stock.producers[name].op_type in ("Cast", "Unsqueeze"):
            return _Uniform(1.0)
        raise CannotStream("its decoder looks at the text")

    def _rewrite(self, node: onnx.NodeProto, operands: list[_Value]) -> list[_Value]:
        kind, options = node.op_type, attributes(node)
        match kind, operands:
            case "Conv", [_Stream() as x, np.ndarray() as weight, *bias]:
                return [self._convolve(x, weight, _constants(bias), options)]
            case "ConvTranspose", [_Stream() as x, np.ndarray() as weight, *bias]:
                return [self._upsample(x, weight, _constants(bias), options)]
            case _, [_Stream() as x] if kind in _UNARY:
                return [replace(x, name=self.graph.op(kind, x.name, **options))]
            case _, [_Uniform(value)] if kind in _UNIFORM_FUNCTIONS:
                return [_Uniform(float(_UNIFORM_FUNCTIONS[kind](value)))]
            case _, [left, right] if kind in _NEUTRAL:
                return [self._combine(kind, left, right)]
            case "Shape", [_Stream() | _Uniform()] if self._only_sizes_a_fill(node):
                return [_Uniform(0.0)]
            case "ConstantOfShape", [_Uniform()]:
                fill = options.get("value")
                return [_Uniform(onnx.numpy_helper.to_array(fill).item() if fill else 0.0)]
            case "Slice", [_Stream() | _Uniform() as x, *bounds]:
                return [self._slice_channels(x, _constants(bounds))]
            case "Split", [_Stream() as x, np.ndarray() as sizes] if options["axis"] == _CHANNELS:
                names = self.graph.multi_op("Split", len(sizes), x.name, sizes, axis=_CHANNELS)
                parts = zip(names, sizes.tolist(), strict=True)
                return [replace(x, name=name, channels=size) for name, size in parts]
            case "Concat", [_Stream() as a, _Stream() as b] if options["axis"] == _CHANNELS:
                a, b = self._delay(a, b.lag), self._delay(b, a.lag)
                name = self.graph.op("Concat", a.name, b.name, axis=_CHANNELS)
                return [replace(a, name=name, channels=a.channels + b.channels)]
            case "Unsqueeze", [_Stream() as x, *_] if node.output[0] in self._stock.outputs:
                return [x]
        raise CannotStream(f"its decoder uses {kind} in an unknown way")

    def _only_sizes_a_fill(self, shape: onnx.NodeProto) -> bool:
        return all(n.op_type == "ConstantOfShape" for n in self._stock.consumers(shape.output[0]))

    def _combine(self, kind: str, left: _Value, right: _Value) -> _Value:
        if isinstance(right, _Uniform) and right.value == _NEUTRAL[kind]:
            return left
        if isinstance(left, _Uniform) and left.value == _NEUTRAL[kind] and kind in ("Add", "Mul"):
            return right
        if isinstance(left, _Stream) and isinstance(right, _Stream):
            left, right = self._delay(left, right.lag), self._delay(right, left.lag)
        stream = left if isinstance(left, _Stream) else right
        if not isinstance(stream, _Stream):
            raise CannotStream(f"its decoder uses {kind} in an unknown way")
        return replace(stream, name=self.graph.op(kind, _operand(left), _operand(right)))

    def _slice_channels(self, x: _Stream | _Uniform, bounds: list[NDArray[Any]]) -> _Value:
        if len(bounds) < 3 or bounds[2].size != 1:
            raise CannotStream("its decoder slices several axes at once")
        start, end, axis, *step = (bound.item() for bound in bounds)
        if isinstance(x, _Uniform) or (start, end, *step) in ((0, END), (0, END, 1)):
            return x
        if axis != _CHANNELS:
            raise CannotStream("its decoder slices along time")
        channels = len(range(x.channels)[slice(start, end, *step)])
        return replace(x, name=self.graph.op("Slice", x.name, *bounds), channels=channels)

    def _convolve(
        self, x: _Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> _Stream:
        left, right = options.get("pads", [0, 0])
        history = (weight.shape[_TIME] - 1) * options.get("dilations", [1])[0]
        if options.get("strides", [1]) != [1] or left + right != history:
            raise CannotStream("its decoder has a convolution that changes the length")
        window = self._with_history(x, initial=left, kept=history)
        name = self.graph.op("Conv", window, weight, *bias, **{**options, "pads": [0, 0]})
        return _Stream(name, weight.shape[0], x.rate, x.lag + right)

    def _upsample(
        self, x: _Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> _Stream:
        kernel, (stride,), (left, right) = weight.shape[_TIME], options["strides"], options["pads"]
        if left + right != kernel - stride or options.get("dilations", [1]) != [1]:
            raise CannotStream("its decoder upsamples by no whole factor")
        history = (kernel - 1) // stride
        window = self._with_history(x, initial=history, kept=history)
        unfinished = {"pads": [history * stride, kernel - stride]}
        name = self.graph.op("ConvTranspose", window, weight, *bias, **options | unfinished)
        name = self.graph.slice(name, _TIME, self.graph.op("Mul", self._first, [left]))
        channels = weight.shape[1] * options.get("group", 1)
        return _Stream(name, channels, x.rate * stride, x.lag * stride + left)

    def _with_history(self, x: _Stream, initial: int, kept: int) -> str:
        if not kept:
            return x.name
        masked = self.graph.op("Mul", x.name, self._mask(x))
        return self._prepend_state(replace(x, name=masked), initial, kept)

    def _delay(self, x: _Stream, lag: int) -> _Stream:
        if lag <= x.lag:
            return x
        if (x.name, lag) not in self._delayed:
            window = self._prepend_state(x, initial=0, kept=lag - x.lag)
            name = self.graph.slice(window, _TIME, 0, x.lag - lag)
            self._delayed[x.name, lag] = replace(x, name=name, lag=lag)
        return self._delayed[x.name, lag]

    def _prepend_state(self, x: _Stream, initial: int, kept: int) -> str:
        state = self.graph.state([1, x.channels, initial], growing_axis=_TIME)
        window = self.graph.op("Concat", state, x.name, axis=_TIME)
        self.graph.carry(state, self.graph.slice(window, _TIME, -kept))
        return window

    def _mask(self, x: _Stream) -> str:
        if (x.rate, x.lag) not in self._masks:
            op = self.graph.op
            length = op("Gather", op("Shape", x.name), _TIME)
            from_end = op("Range", op("Neg", length), 0, 1)
            end = op("Add", op("Mul", self._frames_left, [x.rate]), [x.lag])
            inside = op("Cast", op("Less", from_end, end), to=onnx.TensorProto.FLOAT)
            self._masks[x.rate, x.lag] = inside
        return self._masks[x.rate, x.lag]


def _operand(value: _Value) -> Operand:
    if isinstance(value, _Stream):
        return value.name
    return value.value if isinstance(value, _Uniform) else value


def _constants(values: list[_Value]) -> list[NDArray[Any]]:
    arrays = [value for value in values if isinstance(value, np.ndarray)]
    if len(arrays) != len(values):
        raise CannotStream("its decoder computes weights or bounds as it runs")
    return arrays
