"""Cuts the published graph into stages that, run in order, give exactly the same samples."""

import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx

from utterd.engines.build.builder import GraphBuilder, nodes_for
from utterd.engines.kokoro.convert.decoder_int8 import append_in_int8
from utterd.engines.kokoro.convert.norms import append_with_folded_norms
from utterd.engines.kokoro.convert.pieces import write_pieces
from utterd.engines.kokoro.convert.products import append_as_products
from utterd.engines.kokoro.convert.stock import GENERATOR, LAYERS, StockGraph
from utterd.engines.kokoro.files import piece_graph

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

_Rewrite = Callable[[GraphBuilder, list[onnx.NodeProto], StockGraph], None]


def write_stage(
    stock: StockGraph, stage: str, path: Path, for_gpu: bool = False, in_int8: bool = False
) -> None:
    """Write one stage. The generator also gives the `means` and `deviations` of its norms."""
    rewrite = _append_for_gpu if for_gpu else append_in_int8 if in_int8 else _append
    builder = _build(stock, stage, rewrite)
    # With the same shapes the optimiser fuses the same nodes, so the rounding is the same.
    builder.known_shapes += stock.model.graph.value_info
    builder.save(path)


def write_stage_in_pieces(stock: StockGraph, stage: str, folder: Path) -> None:
    """The stock graph's weights must have been moved to their file."""
    builder = _build(stock, stage, append_with_folded_norms if stage == "generator" else _append)
    write_pieces(builder, stock.opset, functools.partial(piece_graph, folder, stage))


def _build(stock: StockGraph, stage: str, append: _Rewrite) -> GraphBuilder:
    inputs, outputs = _STAGES[stage]
    builder = GraphBuilder(stock.opset)
    types = {value.name: value.type for value in [*stock.inputs, *stock.model.graph.value_info]}
    for name in inputs:
        builder.inputs.append(onnx.ValueInfoProto(name=name, type=types[_TENSORS[name]]))
        builder.alias(name, _TENSORS[name])
    given, wanted = {_TENSORS[name] for name in inputs}, [_TENSORS[name] for name in outputs]
    nodes = nodes_for([node for node in stock.nodes if given.isdisjoint(node.output)], wanted)
    append(builder, nodes, stock)
    used = {name for node in builder.nodes for name in node.input}
    builder.initializers += [tensor for name, tensor in stock.initializers.items() if name in used]
    for name, tensor in zip(outputs, wanted, strict=True):
        builder.output(name, tensor, np.int64 if name == "durations" else np.float32)
    if stage == "generator":
        pairs = zip(*map(stock.statistics, LAYERS), strict=True)
        for name, tensors in zip(("means", "deviations"), pairs, strict=True):
            packed = builder.op("Reshape", builder.op("Concat", *tensors, axis=1), [-1])
            builder.output(name, packed, np.float32)
    return builder


def _append(builder: GraphBuilder, nodes: list[onnx.NodeProto], stock: StockGraph) -> None:
    builder.nodes += nodes


def _append_for_gpu(builder: GraphBuilder, nodes: list[onnx.NodeProto], stock: StockGraph) -> None:
    append_as_products(
        builder, nodes, {name: each.dims for name, each in stock.initializers.items()}
    )
