"""Finds the weights in a Llama graph that PyTorch traced from transformers' code.

Names and small nodes vary with the exporter, but each layer's seven matrices depend on one another
in groups, which fixes their order: queries, keys and values; the output; gate and up; down.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import onnx

from utterd.engines.build.blocks.llama import Llama, LlamaLayer
from utterd.engines.build.blocks.network import Matrix
from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.llama.matrices import PRODUCTS, UnknownLayout, read_matrix, stacked
from utterd.engines.build.published import PublishedGraph

_PER_LAYER = 7
_SCALINGS = ("Mul", "RMSNormalization", "SimplifiedLayerNormalization")


def read_llama(graph: PublishedGraph, head_size: int, epsilon: float) -> Llama:
    """Return the weights. An unknown layout raises UnknownLayout, LookupError or ValueError."""
    places = [
        place
        for place, node in enumerate(graph.nodes)
        if node.op_type in PRODUCTS and graph.is_constant(node.input[1])
    ]
    count, others = divmod(len(places), _PER_LAYER)
    if not count or others != 1:
        raise UnknownLayout("its layers were not found")
    layers = [_layer(graph, places[n * _PER_LAYER :][:_PER_LAYER]) for n in range(count)]
    norms = list(_norms(graph, width=len(layers[0].out)))
    if len(norms) != 2 * count + 1:
        raise UnknownLayout("its norms were not found")
    queries, keys, _ = map(len, layers[0].attention)
    return Llama(
        layers=[replace(layer, attention=stacked(layer.attention)) for layer in layers],
        norms=norms,
        epsilon=epsilon,
        head=read_matrix(graph, graph.nodes[places[-1]]),
        cached_heads=keys // head_size,
        group=queries // keys,
        head_size=head_size,
        scale=head_size**-0.5,
    )


def _layer(graph: PublishedGraph, places: Sequence[int]) -> LlamaLayer:
    def matrix(place: int) -> Matrix:
        return read_matrix(graph, graph.nodes[place])

    *projections, out, first, second, down = places
    *scored, values = sorted(projections, key=lambda p: not _feeds(graph.nodes[p:out], "Softmax"))
    gate, up = sorted([first, second], key=lambda p: not _feeds(graph.nodes[p:down], "Sigmoid"))
    queries, keys = sorted(map(matrix, scored), key=len, reverse=True)
    return LlamaLayer([queries, keys, matrix(values)], *map(matrix, (out, gate, up, down)))


def _feeds(nodes: Sequence[onnx.NodeProto], kind: str) -> bool:
    """Say whether the first node's values reach a node of this kind."""
    reached = set(nodes[0].output)
    for node in nodes:
        if node.op_type != "Shape" and not reached.isdisjoint(node.input):
            if node.op_type == kind:
                return True
            reached.update(node.output)
    return False


def _norms(graph: PublishedGraph, width: int) -> Iterator[Weight]:
    quantised = {n for x in graph.nodes if x.op_type == "DynamicQuantizeLinear" for n in x.output}
    for node in graph.nodes:
        if node.op_type in _SCALINGS and quantised.isdisjoint(node.input):
            gains = (graph.constant(name) for name in node.input if graph.is_constant(name))
            yield from (gain for gain in gains if gain.shape == (width,))
