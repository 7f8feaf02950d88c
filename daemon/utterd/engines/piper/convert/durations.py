"""Rebuilds the stochastic duration predictor of VITS, which passes noise through spline flows."""

import numpy as np

from utterd.engines.build.blocks.network import Network, layer_norm, project
from utterd.engines.build.checkpoint import Checkpoint, Weight
from utterd.engines.piper.convert.spline import inverse_spline

_EPSILON = 1e-5
_LAST_FLOW_TRIED = 15


def log_durations(net: Network, x: str, real: str, weights: Checkpoint, scale: Weight) -> str:
    """Add the predictor for `x`, which has a row per id. It adds inputs `noise` and `speaker`."""
    predictor = weights / "dp"

    def pointwise(x: str, layer: Checkpoint) -> str:
        return project(net, x, layer["weight"][:, :, 0], layer["bias"])

    def activate(x: str, norm: Checkpoint) -> str:
        return net.op("Gelu", layer_norm(net, x, norm["gamma"], norm["beta"], _EPSILON))

    def separable(x: str, stack: Checkpoint) -> str:
        for number, layer in enumerate((stack / "convs_sep").numbered("weight")):
            y = _depthwise(net, net.op("Mul", x, real), layer, number)
            y = pointwise(activate(y, stack / "norms_1" / number), stack / "convs_1x1" / number)
            x = net.op("Add", x, activate(y, stack / "norms_2" / number))
        return x

    x = pointwise(x, predictor / "pre")
    if "cond.weight" in predictor:
        offsets = weights["emb_g.weight"] @ predictor["cond.weight"][:, :, 0].T
        speaker = net.input("speaker", np.int64, [1])
        x = net.op("Add", x, net.op("Gather", offsets + predictor["cond.bias"], speaker))
    condition = pointwise(separable(x, predictor / "convs"), predictor / "proj")
    kept, moved = net.multi_op("Split", 2, net.feed("noise", ["ids", 2]), axis=1, num_outputs=2)
    # They run backwards. Every other one only swaps the two channels, and the first is unused.
    flows = [predictor / "flows" / number for number in range(_LAST_FLOW_TRIED, 1, -2)]
    for flow in (flow for flow in flows if "pre.weight" in flow):
        kept, moved = moved, kept
        x = separable(net.op("Add", pointwise(kept, flow / "pre"), condition), flow / "convs")
        moved = inverse_spline(net, moved, x, flow["proj.weight"][:, :, 0], flow["proj.bias"])
    return net.op("Mul", net.op("Sub", moved, predictor["flows.0.m"][0]), scale)


def _depthwise(net: Network, x: str, layer: Checkpoint, number: int) -> str:
    """Add a depthwise convolution. ONNX Runtime optimises both of its transposes away."""
    channels, _, taps = layer["weight"].shape
    dilation = taps**number
    plane = net.op("Transpose", net.op("Reshape", x, [1, 1, -1, channels]), perm=[0, 3, 1, 2])
    plane = net.op(
        "Conv",
        plane,
        layer["weight"][:, :, None],
        layer["bias"],
        group=channels,
        dilations=[1, dilation],
        pads=[0, dilation * (taps // 2)] * 2,
    )
    return net.op("Reshape", net.op("Transpose", plane, perm=[0, 2, 3, 1]), [-1, channels])
