"""Finds the weights in a Llama graph from onnxruntime-genai's builder, by their place in it."""

import onnx

from utterd.convert.blocks.llama import Llama, LlamaLayer
from utterd.convert.blocks.network import Matrix, Packed
from utterd.convert.published import PublishedGraph, attributes

_NORMS = ("SimplifiedLayerNormalization", "SkipSimplifiedLayerNormalization")
_COS, _SIN = 7, 8


class UnknownLayout(Exception):
    """The graph is not built in the way that this reader knows."""


def read_llama(graph: PublishedGraph) -> Llama:
    attentions = [node for node in graph.nodes if node.op_type == "GroupQueryAttention"]
    norms = [node for node in graph.nodes if node.op_type in _NORMS]
    if not attentions or len(norms) != 2 * len(attentions) + 1:
        raise UnknownLayout("its layers were not found")
    options = attributes(attentions[0])
    if not options.get("do_rotary") or options.get("rotary_interleaved"):
        raise UnknownLayout("it has another kind of rotary embedding")
    cos, sin = (graph.constant(attentions[0].input[index]) for index in (_COS, _SIN))
    head = graph.producers["logits"]
    return Llama(
        layers=[
            _layer(graph, *parts)
            for parts in zip(attentions, norms[1::2], norms[2::2], strict=True)
        ],
        norms=[graph.constant(norm.input[1 + (norm.op_type == _NORMS[1])]) for norm in norms],
        epsilon=attributes(norms[0])["epsilon"],
        head=_matrix(graph, graph.producers[head.input[0]] if head.op_type == "Cast" else head),
        cached_heads=options["kv_num_heads"],
        group=options["num_heads"] // options["kv_num_heads"],
        scale=options.get("scale") or (2 * cos.shape[1]) ** -0.5,
        cos=cos,
        sin=sin,
    )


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
        attention=[_matrix(graph, graph.producers[name]) for name in attention.input[:3] if name],
        out=_matrix(graph, graph.consumers(attention.output[0])[0]),
        gate=_matrix(graph, branches[1]),
        up=_matrix(graph, branches[0]),
        down=_matrix(graph, graph.producers.get(after.input[1], after)),
    )


def _matrix(graph: PublishedGraph, node: onnx.NodeProto) -> Matrix:
    operands = [name for name in node.input[1:] if name]
    is_stored = all(name in graph.initializers for name in operands)
    if node.op_type == "MatMul" and is_stored:
        return graph.constant(operands[0]).T
    if node.op_type != "MatMulNBits" or not is_stored or any(node.input[4:]):
        raise UnknownLayout(f"it has {node.op_type} in the place of a plain matrix")
    options = attributes(node)
    codes, *by_block = map(graph.constant, operands)
    scales, *zero_points = (array.reshape(options["N"], -1) for array in by_block)
    return Packed(
        options["K"], options.get("bits", 4), options["block_size"], codes, scales, *zero_points
    )
