"""The base class for rewriting a Piper decoder. Subclasses choose how convolutions are done.

Every tensor that varies with time is a *stream*. A centred convolution cannot finish a sample
until it has seen those to its right, so its output *lags* its input.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from utterd.engines.build.builder import END, GraphBuilder, Operand
from utterd.engines.build.published import PublishedGraph, attributes

_CHANNELS = 1
_UNARY = {"LeakyRelu", "Tanh", "Sigmoid", "Relu", "Neg", "Exp", "Identity"}
_NEUTRAL = {"Add": 0.0, "Sub": 0.0, "Mul": 1.0, "Div": 1.0}
_UNIFORM_FUNCTIONS = {"Neg": np.negative, "Exp": np.exp}


class CannotStream(Exception):
    """The graph has a part that this rewrite does not know to be safe."""


@dataclass(frozen=True)
class Stream:
    name: str
    channels: int
    rate: int = 1  # samples per frame
    lag: int = 0  # samples


@dataclass(frozen=True)
class _Uniform:
    """A stream with one value everywhere, such as `zeros_like(x)` or the sentence's mask."""

    value: float


_Value = Stream | _Uniform | NDArray[Any] | str


class Rewrite(ABC):
    def __init__(
        self, stock: PublishedGraph, latent: str, durations: str, time_axes: list[int | str]
    ) -> None:
        self.graph = GraphBuilder(max(stock.opset, 15))
        self.conditions: dict[str, str] = {}
        self._stock = stock
        self._timed = stock.downstream([durations])
        self._textual = stock.downstream(["input", "input_lengths"])
        decoded = stock.downstream([latent]) - {latent}
        self._nodes = [n for n in stock.nodes_for(stock.outputs[:1]) if n.output[0] in decoded]
        channels = self._latent_channels()
        self.graph.input("latent", np.float32, [1, channels, *time_axes])
        self._values: dict[str, _Value] = {latent: Stream("latent", channels)}

    def run(self) -> Stream:
        last_use = {name: index for index, node in enumerate(self._nodes) for name in node.input}
        for index, node in enumerate(self._nodes):
            operands = [self._value(name) for name in node.input if name]
            self._values.update(zip(node.output, self._rewrite(node, operands), strict=True))
            needed = {n: v for n, v in self._values.items() if last_use.get(n, END) > index}
            streams = {name: value for name, value in needed.items() if isinstance(value, Stream)}
            if len(distinct := set(streams.values())) == 1:
                needed |= dict.fromkeys(streams, self._alone(*distinct))
            self._values = needed
        audio = self._values.get(self._stock.outputs[0])
        if not isinstance(audio, Stream) or audio.channels != 1:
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
        if self._stock.is_constant(name):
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
            case "Conv", [Stream() as x, np.ndarray() as weight, *bias]:
                return [self._convolve(x, weight, _constants(bias), options)]
            case "ConvTranspose", [Stream() as x, np.ndarray() as weight, *bias]:
                return [self._upsample(x, weight, _constants(bias), options)]
            case _, [Stream() as x] if kind in _UNARY:
                return [self._unary(kind, x, options)]
            case _, [_Uniform(value)] if kind in _UNIFORM_FUNCTIONS:
                return [_Uniform(float(_UNIFORM_FUNCTIONS[kind](value)))]
            case _, [left, right] if kind in _NEUTRAL:
                return [self._combine(kind, left, right)]
            case "Shape", [Stream() | _Uniform()] if self._only_sizes_a_fill(node):
                return [_Uniform(0.0)]
            case "ConstantOfShape", [_Uniform()]:
                fill = options.get("value")
                return [_Uniform(onnx.numpy_helper.to_array(fill).item() if fill else 0.0)]
            case "Slice", [Stream() | _Uniform() as x, *bounds]:
                return [self._slice_channels(x, _constants(bounds))]
            case "Split", [Stream() as x, np.ndarray() as sizes] if options["axis"] == _CHANNELS:
                names = self.graph.multi_op("Split", len(sizes), x.name, sizes, axis=_CHANNELS)
                parts = zip(names, sizes.tolist(), strict=True)
                return [replace(x, name=name, channels=size) for name, size in parts]
            case "Concat", [Stream() as a, Stream() as b] if options["axis"] == _CHANNELS:
                a, b = self._delay(a, b.lag), self._delay(b, a.lag)
                name = self.graph.op("Concat", a.name, b.name, axis=_CHANNELS)
                return [replace(a, name=name, channels=a.channels + b.channels)]
            case "Unsqueeze", [Stream() as x, *_] if node.output[0] in self._stock.outputs:
                return [x]
        raise CannotStream(f"its decoder uses {kind} in an unknown way")

    def _only_sizes_a_fill(self, shape: onnx.NodeProto) -> bool:
        return all(n.op_type == "ConstantOfShape" for n in self._stock.consumers(shape.output[0]))

    def _combine(self, kind: str, left: _Value, right: _Value) -> _Value:
        if isinstance(right, _Uniform) and right.value == _NEUTRAL[kind]:
            return left
        if isinstance(left, _Uniform) and left.value == _NEUTRAL[kind] and kind in ("Add", "Mul"):
            return right
        if isinstance(left, Stream) and isinstance(right, Stream):
            left, right = self._delay(left, right.lag), self._delay(right, left.lag)
        stream = left if isinstance(left, Stream) else right
        if not isinstance(stream, Stream):
            raise CannotStream(f"its decoder uses {kind} in an unknown way")
        return replace(stream, name=self.graph.op(kind, _operand(left), _operand(right)))

    def _slice_channels(self, x: Stream | _Uniform, bounds: list[NDArray[Any]]) -> _Value:
        if len(bounds) < 3 or bounds[2].size != 1:
            raise CannotStream("its decoder slices several axes at once")
        start, end, axis, *step = (bound.item() for bound in bounds)
        if isinstance(x, _Uniform) or (start, end, *step) in ((0, END), (0, END, 1)):
            return x
        if axis != _CHANNELS:
            raise CannotStream("its decoder slices along time")
        channels = len(range(x.channels)[slice(start, end, *step)])
        return replace(x, name=self.graph.op("Slice", x.name, *bounds), channels=channels)

    @abstractmethod
    def _convolve(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream: ...

    @abstractmethod
    def _upsample(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream: ...

    def _delay(self, x: Stream, lag: int) -> Stream:
        """Delay a stream so that it can be combined with one that has this lag."""
        return replace(x, lag=max(x.lag, lag))

    def _unary(self, kind: str, x: Stream, options: dict[str, Any]) -> Stream:
        return replace(x, name=self.graph.op(kind, x.name, **options))

    def _alone(self, x: Stream) -> Stream:
        """Let a subclass act at each point where only one stream is still needed."""
        return x


def _operand(value: _Value) -> Operand:
    if isinstance(value, Stream):
        return value.name
    return value.value if isinstance(value, _Uniform) else value


def _constants(values: list[_Value]) -> list[NDArray[Any]]:
    arrays = [value for value in values if isinstance(value, np.ndarray)]
    if len(arrays) != len(values):
        raise CannotStream("its decoder computes weights or bounds as it runs")
    return arrays
