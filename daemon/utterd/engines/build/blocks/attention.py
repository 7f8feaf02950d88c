"""Attention over a preallocated cache, and the transformer layer around it.

A cache is a ring buffer of [heads, slots, head size] that is written in place. Graph inputs say
where each new row goes and which rows it may see. `llm.transformer.addressing` computes them.
"""

from dataclasses import dataclass

import numpy as np

from utterd.engines.build.blocks.network import Network, layer_norm, project
from utterd.engines.build.checkpoint import Weight

_NORM_EPSILON = 1e-5


@dataclass(frozen=True)
class Addressing:
    """The inputs that all layers of one transformer share."""

    heads: int
    head_size: int
    slots: str | None
    mask: str
    cos: str
    sin: str

    @classmethod
    def declare(cls, net: Network, heads: int, head_size: int) -> "Addressing":
        return cls(
            heads,
            head_size,
            slots=net.input("slots", np.int64, [heads, "positions", 2]),
            mask=net.feed("mask", ["positions", "capacity"]),
            cos=net.feed("cos", ["positions", head_size]),
            sin=net.feed("sin", ["positions", head_size]),
        )

    @classmethod
    def declare_uncached(cls, net: Network, heads: int, head_size: int, name: str) -> "Addressing":
        """Declare the inputs for a whole sequence with no cache: `name.mask` and so on."""
        mask = net.feed(f"{name}.mask", [name, name])
        cos, sin = (net.feed(f"{name}.{part}", [name, head_size]) for part in ("cos", "sin"))
        return cls(heads, head_size, None, mask, cos, sin)


@dataclass(frozen=True)
class LayerWeights:
    """Matrices are [out, in]. Queries and keys rotate the two halves of each head."""

    norm1: tuple[Weight, Weight]
    query: Weight
    key: Weight
    value: Weight
    out: Weight
    norm2: tuple[Weight, Weight]
    up: Weight
    down: Weight


def pairs_to_halves(matrix: Weight, head_size: int) -> Weight:
    """Reorder a query or key matrix to rotate halves, not adjacent pairs. Scores are unchanged."""
    by_pair = matrix.reshape(-1, head_size // 2, 2, matrix.shape[1])
    return by_pair.swapaxes(1, 2).reshape(matrix.shape)


def rotate(net: Network, x: str, at: Addressing) -> str:
    """Apply the rotary embedding. The first half of `at.sin` is already negated."""
    first, second = net.multi_op("Split", 2, x, axis=-1, num_outputs=2)
    swapped = net.op("Concat", second, first, axis=-1)
    return net.op("Add", net.op("Mul", x, at.cos), net.op("Mul", swapped, at.sin))


def remember(net: Network, rows: str, at: Addressing) -> str:
    """Write the rows into a new cache, and return the whole cache."""
    if at.slots is None:
        return rows
    cache = net.state([at.heads, "capacity", at.head_size], dtype=net.dtype)
    return net.carry(cache, net.op("ScatterND", cache, at.slots, rows), net.dtype)


def attention(net: Network, fused: str, at: Addressing, group: int = 1, scale: float = 1) -> str:
    """Attend over `fused` queries, keys and values. `group` query heads share each cached head."""
    heads, size = at.heads, at.head_size
    query_heads = group * heads

    def regrouped(x: str, count: int) -> str:
        """Treat a group's queries as extra rows of one head, so that the cache is not copied."""
        return net.op("Reshape", x, [count, -1, 0]) if group > 1 else x

    by_head = net.op("Reshape", fused, [-1, query_heads + 2 * heads, size])
    by_head = net.op("Transpose", by_head, perm=[1, 0, 2])
    # Slice is used because an unequal Split costs CUDA four copies from the host.
    turned = rotate(net, net.slice(by_head, 0, 0, -heads), at)
    queries, keys = net.slice(turned, 0, 0, -heads), net.slice(turned, 0, -heads)
    values = net.slice(by_head, 0, -heads)
    scores = similarity(net, regrouped(queries, heads), remember(net, keys, at), scale)
    weights = net.op("Softmax", net.op("Add", regrouped(scores, query_heads), at.mask), axis=-1)
    mixed = net.op("MatMul", regrouped(weights, heads), remember(net, values, at))
    rows = net.op("Transpose", regrouped(mixed, query_heads), perm=[1, 0, 2])
    return net.op("Reshape", rows, [-1, query_heads * size])


def similarity(net: Network, queries: str, keys: str, scale: float) -> str:
    """Return the scaled attention scores. ONNX Runtime fuses these nodes into one product."""
    scores = net.op("MatMul", queries, net.op("Transpose", keys, perm=[0, 2, 1]))
    return scores if scale == 1 else net.op("Mul", scores, net.weight(scale))


def attend(net: Network, x: str, layer: LayerWeights, at: Addressing) -> str:
    query = layer.query * np.float32(at.head_size**-0.5)
    fused = project(net, x, np.concatenate([query, layer.key, layer.value]))
    return project(net, attention(net, fused, at), layer.out)


def transformer_layer(net: Network, x: str, layer: LayerWeights, at: Addressing) -> str:
    """Add a pre-norm transformer layer, whose MLP is two matrices with an exact GELU between."""
    x = net.op("Add", x, attend(net, layer_norm(net, x, *layer.norm1, _NORM_EPSILON), layer, at))
    hidden = project(net, layer_norm(net, x, *layer.norm2, _NORM_EPSILON), layer.up)
    return net.op("Add", x, project(net, net.op("Gelu", hidden), layer.down))
