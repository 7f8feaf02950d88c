"""Llama's layers: RMS norms, grouped attention and a gated MLP."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from utterd.engines.build.blocks.attention import similarity
from utterd.engines.build.blocks.network import Matrix, Network, Packed, project
from utterd.engines.build.builder import MICROSOFT
from utterd.engines.build.checkpoint import Weight


@dataclass(frozen=True)
class LlamaLayer:
    attention: Sequence[Matrix]
    """Queries, keys and values, as three matrices or one."""
    out: Matrix
    gate: Matrix
    up: Matrix
    down: Matrix


@dataclass(frozen=True)
class Llama:
    layers: Sequence[LlamaLayer]
    norms: Sequence[Weight]
    """Two for each layer, and the final one."""
    epsilon: float
    head: Matrix
    cached_heads: int
    group: int
    head_size: int
    scale: float

    @property
    def width(self) -> int:
        return len(self.norms[0])

    @property
    def is_packed(self) -> bool:
        return isinstance(self.layers[0].down, Packed)


def llama_layers(net: Network, x: str, llama: Llama, attend: Callable[[int, str], str]) -> str:
    """Return the rows after the final norm. `attend` gets a layer's number and its projections."""
    norms = iter(llama.norms)

    def add_and_normalise(x: str, change: str) -> tuple[str, str]:
        operands = x, change, net.weight(next(norms))
        normal, _, _, total = net.multi_op(
            "SkipSimplifiedLayerNormalization",
            4,
            *operands,
            domain=MICROSOFT,
            epsilon=llama.epsilon,
        )
        net.nodes[-1].output[1:3] = ["", ""]  # statistics, which only training wants
        return total, normal

    normal = net.op(
        "SimplifiedLayerNormalization", x, net.weight(next(norms)), epsilon=llama.epsilon
    )
    for number, layer in enumerate(llama.layers):
        parts = [project(net, normal, matrix) for matrix in layer.attention]
        fused = net.op("Concat", *parts, axis=1) if len(parts) > 1 else parts[0]
        x, normal = add_and_normalise(x, project(net, attend(number, fused), layer.out))
        x, normal = add_and_normalise(x, gated_mlp(net, normal, layer.gate, layer.up, layer.down))
    return normal


def gated_mlp(net: Network, x: str, gate: Matrix, up: Matrix, down: Matrix) -> str:
    opening = net.op("QuickGelu", project(net, x, gate), domain=MICROSOFT, alpha=1.0)  # SiLU
    return project(net, net.op("Mul", opening, project(net, x, up)), down)


class UnrolledAttention:
    """Attention for a short sequence, with separate nodes for each row and no cache or mask.

    On a GPU such a graph's time depends on its number of kernels, so each step is a single one.
    """

    def __init__(self, net: Network, llama: Llama, rotary_table: Weight) -> None:
        self._net, self._llama = net, llama
        self._cos, self._sin = map(net.weight, rotary_table)
        self._earlier: list[tuple[list[str], list[str]]] = [([], []) for _ in llama.layers]

    def __call__(self, layer: int, fused: str) -> str:
        net, llama, (keys, values) = self._net, self._llama, self._earlier[layer]
        heads, size = llama.cached_heads, llama.head_size
        # Each head is rotated as if it were a row. Values get position 0, which is no rotation.
        positions = np.array([[len(keys)] * (llama.group + 1) * heads + [0] * heads])
        turned = net.op(
            "RotaryEmbedding",
            *(net.op("Reshape", fused, [1, -1, size]), positions),
            *(self._cos, self._sin),
            domain=MICROSOFT,
        )
        sizes = [llama.group * heads * size, heads * size, heads * size]
        parts = net.multi_op("Split", 3, net.op("Reshape", turned, [1, -1]), sizes, axis=1)
        query, key, value = (net.op("Reshape", part, [heads, -1, size]) for part in parts)
        keys.append(key)
        values.append(value)
        scores = similarity(net, query, net.op("Concat", *keys, axis=1), llama.scale)
        weights = net.op("Softmax", scores, axis=-1)
        mixed = net.op("MatMul", weights, net.op("Concat", *values, axis=1))
        return net.op("Reshape", mixed, [1, -1])
