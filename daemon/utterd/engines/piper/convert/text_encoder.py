"""Rebuilds the text encoder of VITS from a stock graph's weights.

With the duration predictor, the export spends some 6,000 nodes on it, nearly all on shapes. This
takes a tenth as many, and none looks at a shape, so CUDA can record it.

The arithmetic is the export's, operation for operation. A vocoder can magnify the last bit of its
input a hundredfold, so even a fused layer norm would move the samples by 5e-4.

Inputs, with a row for each id: `ids`; `noise` for the durations; `real`, 0 in padding; `near`, the
places of its neighbours, and `is_near`, 0 where there is none. Also the `speaker`, if there are
several. Outputs: `prior`, the means above the log deviations, and `log_durations`.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from utterd.engines.build.blocks.network import Network
from utterd.engines.build.builder import MICROSOFT
from utterd.engines.build.checkpoint import Checkpoint, Weight
from utterd.engines.build.published import PublishedGraph
from utterd.engines.piper.convert.durations import log_durations

_EPSILON = 1e-5
_HIDDEN = 1e4


def build_text_encoder(stock: PublishedGraph, lent: Iterable[Weight], path: Path) -> None:
    """Write the encoder. An unknown layout raises LookupError, ValueError or UtterdError."""
    net, weights = Network("fp32"), _named_weights(stock)
    encoder = weights / "enc_p.encoder"
    (lookup,) = (node for node in stock.consumers("input") if node.op_type == "Gather")
    table = stock.constant(lookup.input[0])
    width, (_, neighbours, head_size) = table.shape[1], encoder["attn_layers.0.emb_rel_k"].shape
    real = net.feed("real", ["ids", 1])
    layers = _Layers(net, real, width // head_size, head_size, neighbours)
    x = net.op("Gather", table * np.float32(width**0.5), net.input("ids", np.int64, ["ids"]))
    x = net.op("Unsqueeze", net.op("Transpose", x), [0])
    for number, attention in enumerate((encoder / "attn_layers").numbered("emb_rel_k")):
        x = net.op("Add", x, layers.attend(x, attention))
        x = layers.norm(x, encoder / "norm_layers_1" / number)
        mlp = encoder / "ffn_layers" / number
        change = layers.conv(net.op("Relu", layers.conv(x, mlp / "conv_1")), mlp / "conv_2")
        x = layers.norm(net.op("Add", x, change), encoder / "norm_layers_2" / number)
    net.result("prior", layers.conv(x, weights / "enc_p.proj"))
    rows = net.op("Transpose", net.op("Reshape", x, [width, -1]))
    net.result("log_durations", log_durations(net, rows, real, weights, _duration_scale(stock)))
    net.borrow(lent)
    net.save(path, heads=layers.heads, neighbours=neighbours)


def _named_weights(stock: PublishedGraph) -> Checkpoint:
    """Return the weights by name, including duplicates that the export makes Identity nodes."""
    names = [*stock.initializers, *(n.output[0] for n in stock.nodes if n.op_type == "Identity")]
    wanted = (name for name in names if name.startswith(("enc_p.", "dp.", "emb_g.")))
    return Checkpoint.of({name: stock.constant(name) for name in wanted}, "The voice")


def _duration_scale(stock: PublishedGraph) -> Weight:
    """Find the duration predictor's scale by its position, since the export drops its name."""
    (centring,) = stock.consumers("dp.flows.0.m")
    (scaling,) = stock.consumers(centring.output[0])
    return stock.constant(scaling.input[1]).ravel()[:1]


class _Layers:
    """Activations are [1, channels, ids]."""

    def __init__(self, net: Network, real: str, heads: int, size: int, neighbours: int) -> None:
        self._net, self.heads, self._size = net, heads, size
        self._real = net.op("Reshape", real, [-1])
        self._near = net.input("near", np.int64, [heads, "ids", neighbours])
        self._is_near = net.feed("is_near", ["ids", neighbours])
        self._mask = net.op("Mul", net.op("Sub", self._real, 1.0), _HIDDEN)

    def norm(self, x: str, norm: Checkpoint) -> str:
        op = self._net.op
        centred = op("Sub", x, op("ReduceMean", x, [1]))
        variance = op("ReduceMean", op("Mul", centred, centred), [1])
        normal = op("Div", centred, op("Sqrt", op("Add", variance, _EPSILON)))
        return op("Add", op("Mul", normal, norm["gamma"][:, None]), norm["beta"][:, None])

    def conv(self, x: str, layer: Checkpoint) -> str:
        op, padding = self._net.op, layer["weight"].shape[2] // 2
        x = op("Mul", x, self._real) if padding else x
        return op("Conv", x, layer["weight"], layer["bias"], pads=[padding] * 2)

    def attend(self, x: str, layer: Checkpoint) -> str:
        """Add attention. Each id's near neighbours get an extra learnt key and value."""
        op = self._net.op
        queries, keys, values = (
            op("Reshape", self.conv(x, layer / f"conv_{part}"), [self.heads, self._size, -1])
            for part in "qkv"
        )
        scaled = {"domain": MICROSOFT, "transA": 1, "alpha": 1 / float(np.float32(self._size**0.5))}
        scores = op("Add", op("FusedMatMul", queries, keys, **scaled), self._mask)
        extra = op("FusedMatMul", queries, layer["emb_rel_k"], transB=1, **scaled)
        extra = op("Mul", extra, self._is_near)
        scores = op("ScatterElements", scores, self._near, extra, axis=2, reduction="add")
        shares = op("Softmax", scores, axis=-1)
        near = op("Mul", op("GatherElements", shares, self._near, axis=2), self._is_near)
        mixed = op("FusedMatMul", shares, values, domain=MICROSOFT, transB=1)
        mixed = op(
            "Transpose", op("Add", mixed, op("MatMul", near, layer["emb_rel_v"])), perm=[0, 2, 1]
        )
        return self.conv(op("Reshape", mixed, [1, self.heads * self._size, -1]), layer / "conv_o")
