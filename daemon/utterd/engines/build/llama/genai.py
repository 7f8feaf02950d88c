"""Finds the weights in a Llama graph from onnxruntime-genai's builder, by their place in it."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from utterd.engines.build.blocks.llama import Llama, LlamaLayer
from utterd.engines.build.llama.matrices import UnknownLayout, read_matrix
from utterd.engines.build.published import PublishedGraph, attributes

_NORMS = ("SimplifiedLayerNormalization", "SkipSimplifiedLayerNormalization")
_COS, _SIN = 7, 8


def read_llama(graph: PublishedGraph) -> Llama:
    attentions = [node for node in graph.nodes if node.op_type == "GroupQueryAttention"]
    norms = [node for node in graph.nodes if node.op_type in _NORMS]
    if not attentions or len(norms) != 2 * len(attentions) + 1:
        raise UnknownLayout("its layers were not found")
    options = attributes(attentions[0])
    if not options.get("do_rotary") or options.get("rotary_interleaved"):
        raise UnknownLayout("it has another kind of rotary embedding")
    head_size = 2 * read_rotary_table(graph).shape[2]
    head = graph.producers["logits"]
    return Llama(
        layers=[
            _layer(graph, *parts)
            for parts in zip(attentions, norms[1::2], norms[2::2], strict=True)
        ],
        norms=[graph.constant(norm.input[1 + (norm.op_type == _NORMS[1])]) for norm in norms],
        epsilon=attributes(norms[0])["epsilon"],
        head=read_matrix(graph, graph.producers[head.input[0]] if head.op_type == "Cast" else head),
        cached_heads=options["kv_num_heads"],
        group=options["num_heads"] // options["kv_num_heads"],
        head_size=head_size,
        scale=options.get("scale") or head_size**-0.5,
    )


def read_rotary_table(graph: PublishedGraph) -> NDArray[Any]:
    """Return the cosines and the sines, each [positions, half a head]."""
    attention = next(node for node in graph.nodes if node.op_type == "GroupQueryAttention")
    return np.array([graph.constant(attention.input[index]) for index in (_COS, _SIN)])


def _layer(
    graph: PublishedGraph,
    attention: onnx.NodeProto,
    mlp_norm: onnx.NodeProto,
    after: onnx.NodeProto,
) -> LlamaLayer:
    def is_gate(node: onnx.NodeProto) -> bool:
        return any(user.op_type == "Sigmoid" for user in graph.consumers(node.output[0]))

    branches = sorted(graph.consumers(mlp_norm.output[0]), key=is_gate)
    if [is_gate(node) for node in branches] != [False, True]:
        raise UnknownLayout("it has another kind of MLP")
    return LlamaLayer(
        attention=[
            read_matrix(graph, graph.producers[name]) for name in attention.input[:3] if name
        ],
        out=read_matrix(graph, graph.consumers(attention.output[0])[0]),
        gate=read_matrix(graph, branches[1]),
        up=read_matrix(graph, branches[0]),
        down=read_matrix(graph, graph.producers.get(after.input[1], after)),
    )
