"""Cuts the published graph into stages that, run in order, give exactly the same samples."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx

from utterd.engines.build.builder import GraphBuilder, nodes_for
from utterd.engines.kokoro.convert.decoder_int8 import append_in_int8
from utterd.engines.kokoro.convert.products import append_as_products
from utterd.engines.kokoro.convert.stock import GENERATOR, LAYERS, StockGraph

# Our name for each tensor that passes between stages, and the stock graph's.
_TENSORS = {
    "ids": "input_ids",
    "style": "style",
    "speed": "speed",
    "tokens": "/encoder/bert_encoder/Add_output_0",
    "durations": "/encoder/Gather_output_0",
    "frames": "/encoder/MatMul_1_output_0",
    "pitch": "/encoder/Reshape_output_0",
    "energy": "/encoder/Reshape_1_output_0",
    "features": "/decoder/decoder/decode.3/Div_4_output_0",
    "wave": f"{GENERATOR}/Reshape_3_output_0",
    "spectrum": f"{GENERATOR}/Concat_3_output_0",
    "audio": "waveform",
}
_STAGES = {
    "text": (["ids"], ["tokens"]),
    "prosody": (["ids", "tokens", "style", "speed"], ["durations", "frames", "pitch", "energy"]),
    "decoder": (["frames", "pitch", "energy", "style"], ["features"]),
    "source": (["pitch"], ["wave"]),
    "spectrum": (["wave"], ["spectrum"]),
    "generator": (["features", "spectrum", "style"], ["audio"]),
}


def write_stage(
    stock: StockGraph, stage: str, path: Path, for_gpu: bool = False, in_int8: bool = False
) -> None:
    """Write one stage. The generator also gives the `means` and `deviations` of its norms."""
    inputs, outputs = _STAGES[stage]
    builder = GraphBuilder(stock.opset)
    # With the same shapes the optimiser fuses the same nodes, so the rounding is the same.
    builder.known_shapes += stock.model.graph.value_info
    types = {value.name: value.type for value in [*stock.inputs, *builder.known_shapes]}
    for name in inputs:
        builder.inputs.append(onnx.ValueInfoProto(name=name, type=types[_TENSORS[name]]))
        builder.alias(name, _TENSORS[name])
    given, wanted = {_TENSORS[name] for name in inputs}, [_TENSORS[name] for name in outputs]
    nodes = nodes_for([node for node in stock.nodes if given.isdisjoint(node.output)], wanted)
    if for_gpu:
        append_as_products(builder, nodes, _shapes(stock))
    elif in_int8:
        append_in_int8(builder, nodes, stock)
    else:
        builder.nodes += nodes
    used = {name for node in builder.nodes for name in node.input}
    builder.initializers += [tensor for name, tensor in stock.initializers.items() if name in used]
    for name, tensor in zip(outputs, wanted, strict=True):
        builder.output(name, tensor, np.int64 if name == "durations" else np.float32)
    if stage == "generator":
        pairs = zip(*map(stock.statistics, LAYERS), strict=True)
        for name, tensors in zip(("means", "deviations"), pairs, strict=True):
            packed = builder.op("Reshape", builder.op("Concat", *tensors, axis=1), [-1])
            builder.output(name, packed, np.float32)
    builder.save(path)


def _shapes(stock: StockGraph) -> Mapping[str, Sequence[int]]:
    return {name: tensor.dims for name, tensor in stock.initializers.items()}
