"""Rewrites a published graph's 1-D convolutions as matrix products.

On CUDA each new length of a convolution costs a search of 40 ms or more, and a product costs none.
"""

from collections.abc import Iterable, Mapping, Sequence

import onnx

from utterd.engines.build.builder import END, GraphBuilder
from utterd.engines.build.published import attributes


def append_as_products(
    builder: GraphBuilder, nodes: Iterable[onnx.NodeProto], shapes: Mapping[str, Sequence[int]]
) -> None:
    """Append the nodes. Convolutions must have a batch of one, and be ungrouped or depthwise."""
    for node in nodes:
        if node.op_type in ("Conv", "ConvTranspose"):
            builder.alias(_as_product(builder, node, shapes[node.input[1]]), node.output[0])
        else:
            builder.nodes.append(node)


def _as_product(builder: GraphBuilder, node: onnx.NodeProto, shape: Sequence[int]) -> str:
    x, kernel, *bias = node.input
    settings, taps = attributes(node), shape[2]
    (stride,), (dilation,), (left, right) = map(
        settings.__getitem__, ("strides", "dilations", "pads")
    )
    is_depthwise = settings["group"] > 1
    if node.op_type == "ConvTranspose":  # an ordinary one, backwards, over input spread with zeros
        spread = builder.op("Pad", builder.op("Unsqueeze", x, [3]), [0] * 7 + [stride - 1])
        x = builder.op("Reshape", spread, [0, 0, -1])
        kernel = builder.op("Slice", kernel, [-1], [-END], [2], [-1])
        kernel = kernel if is_depthwise else builder.op("Transpose", kernel, perm=[1, 0, 2])
        extra = settings.get("output_padding", [0])[0]
        left, right, stride = taps - 1 - left, taps - stride - right + extra, 1
    x = builder.op("Pad", x, [0, 0, left, 0, 0, right]) if left or right else x
    shifted = [
        builder.op(
            "Slice", x, [tap * dilation], [(tap + 1 - taps) * dilation or END], [2], [stride]
        )
        for tap in range(taps)
    ]
    if is_depthwise:
        weights = [
            builder.slice(builder.op("Squeeze", kernel, [1]), 1, t, t + 1) for t in range(taps)
        ]
        y, *others = (builder.op("Mul", *pair) for pair in zip(shifted, weights, strict=True))
        for other in others:
            y = builder.op("Add", y, other)
    else:
        # Stored transposed, or cuBLAS cuts a short sentence into too few tiles to fill a card.
        matrix = builder.op("Flatten", builder.op("Transpose", kernel, perm=[2, 1, 0]), axis=2)
        columns = builder.op("Squeeze", builder.op("Concat", *shifted, axis=1), [0])
        y = builder.op("Unsqueeze", builder.op("Gemm", matrix, columns, transA=1), [0])
    return builder.op("Add", y, builder.op("Unsqueeze", bias[0], [1])) if bias else y
