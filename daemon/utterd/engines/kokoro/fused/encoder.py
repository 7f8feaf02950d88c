"""Launches the stages that find durations, pitch and energy. All their products are precise.

A duration is rounded and the pitch is summed into a phase, so small errors here would grow.
"""

from utterd.engines.kokoro.convert.weights import Weights
from utterd.engines.kokoro.fused.layers import (
    SLOPE,
    Convolution,
    Lstm,
    StyledBlock,
    StyleNorm,
    layer_norm,
    linear,
    norm_weights,
)
from utterd.engines.kokoro.fused.tensors import MOST_TOKENS, Part, Tensor, joined, launch
from utterd.engines.llm.fused.device import Array

_ALBERT_LAYERS, _HEADS, _ALBERT_EPSILON = 12, 12, 1e-12


class Albert:
    def __init__(self, weights: Weights) -> None:
        layer = "/encoder/bert/encoder/albert_layer_groups.0/albert_layers.0"
        self._embedding_norm = norm_weights(weights, "/encoder/bert/embeddings/LayerNorm")
        self._entry = linear(weights, "/encoder/bert/encoder/embedding_hidden_mapping_in")
        self._heads = linear(
            weights, *(f"{layer}/attention/{n}" for n in ("query", "key", "value"))
        )
        self._mix, self._up, self._down = (
            linear(weights, f"{layer}/{name}") for name in ("attention/dense", "ffn", "ffn_output")
        )
        self._attention_norm = norm_weights(weights, f"{layer}/attention/LayerNorm")
        self._layer_norm = norm_weights(weights, f"{layer}/full_layer_layer_norm")
        self._exit = linear(weights, "/encoder/bert_encoder")

    def __call__(self, embedded: Tensor) -> Tensor:
        x = self._entry(layer_norm(embedded, self._embedding_norm, _ALBERT_EPSILON))
        for _ in range(_ALBERT_LAYERS):
            heads, attended = self._heads(x), Tensor.empty(x.length, x.channels)
            grid = x.length.capacity, _HEADS
            launch("attend", grid, 128, x.length, heads.values, attended.values)
            x = layer_norm(self._mix(attended, x), self._attention_norm, _ALBERT_EPSILON)
            x = layer_norm(self._down(self._up(x), x, gelu=True), self._layer_norm, _ALBERT_EPSILON)
        return self._exit(x)


class TextEncoder:
    """Gives what the decoder reads of each token."""

    def __init__(self, weights: Weights) -> None:
        self._layers = [
            (
                Convolution(*weights.of(f"{name}.0/Conv"), precise=True),
                norm_weights(weights, f"{name}.1"),
            )
            for name in (f"/encoder/text_encoder/cnn.{n}/cnn.{n}" for n in range(3))
        ]
        self._lstm = Lstm(weights, "/encoder/text_encoder/lstm")

    def __call__(self, x: Tensor) -> Tensor:
        for index, (convolution, norm) in enumerate(self._layers):
            x = layer_norm(convolution(x, slope=SLOPE if index else 1.0), norm)
        return self._lstm(x, SLOPE)


class Durations:
    def __init__(self, weights: Weights, style: Array) -> None:
        name, self._style = "/encoder/predictor/text_encoder/lstms", style
        self._layers = [
            (Lstm(weights, f"{name}.{n}"), StyleNorm(weights, f"{name}.{n + 1}", style))
            for n in (0, 2, 4)
        ]
        self._lstm = Lstm(weights, "/encoder/predictor/lstm")
        self._head = linear(weights, "/encoder/predictor/duration_proj/linear_layer")

    def __call__(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Return what `Contours` reads of each token, and the logits of its duration."""
        style = Part(Tensor(self._style, x.length, self._style.size), repeat=MOST_TOKENS)
        x = joined(x.length, Part(x), style)
        for lstm, norm in self._layers:
            x = lstm(x)
            x = joined(x.length, Part(layer_norm(x, norm.alone(x))), style)
        return x, self._head(self._lstm(x))


class Contours:
    """Gives the pitch and the energy. Each has two rows for each row of its input."""

    def __init__(self, weights: Weights, style: Array) -> None:
        self._lstm = Lstm(weights, "/encoder/shared")
        self._branches: list[list[StyledBlock | Convolution]] = [
            [
                *(StyledBlock(weights, f"{name}.{n}", style, precise=True) for n in range(3)),
                Convolution(*weights.of(f"{name}_proj/Conv"), precise=True),
            ]
            for name in ("/encoder/F0", "/encoder/N")
        ]

    def __call__(self, x: Tensor) -> list[Tensor]:
        contours = [self._lstm(x)] * len(self._branches)
        for index, branch in enumerate(self._branches):
            for layer in branch:
                contours[index] = layer(contours[index])
        return contours
