"""Cuts a stage into graphs that each need few weights, and take them as inputs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import onnx
from onnx import helper

from utterd.engines.build.builder import GraphBuilder

_MOST_BYTES = 14_000_000  # just over the decoder's largest kernel
_FEWEST_MAPPED_BYTES = 65_536

_Nodes = list[onnx.NodeProto]


def write_pieces(stage: GraphBuilder, opset: int, path_of: Callable[[int], Path]) -> None:
    """Write the pieces of a stage whose weights are in a file. Only floats can pass between them.

    A piece's facts are `offsets`, its weights' places in that file; `given`, the stage's inputs;
    and `kept`, the tensors that are still needed after it.
    """
    constants = {tensor.name: tensor for tensor in stage.initializers}
    sizes = {name: _place(tensor, "length") for name, tensor in constants.items()}
    known = {value.name: value for value in stage.known_shapes}
    given, results = ([value.name for value in each] for each in (stage.inputs, stage.outputs))
    parts = _early_and_late(stage.nodes, results)
    pieces, alive = [piece for part in parts if part for piece in _cut(part, sizes)], set(given)

    def declared(name: str) -> onnx.ValueInfoProto:
        shape = constants[name].dims if name in constants else None
        return known.get(name) or helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

    for index, nodes in enumerate(pieces):
        used, made = _inputs_of([nodes]), {name for node in nodes for name in node.output}
        kept = (alive | made) & _inputs_of(pieces[index + 1 :]).union(results)
        mapped = {name for name in used if sizes.get(name, 0) >= _FEWEST_MAPPED_BYTES}
        piece = GraphBuilder(opset)
        piece.nodes += nodes
        piece.inputs += map(declared, sorted(used & alive | mapped))
        piece.outputs += map(declared, sorted(made & kept))
        piece.known_shapes += map(declared, sorted(made & known.keys() - kept))
        piece.initializers += [constants[name] for name in sorted(used & constants.keys() - mapped)]
        offsets = {name: _place(constants[name], "offset") for name in sorted(mapped)}
        piece.save(path_of(index), offsets=offsets, given=given, kept=sorted(kept))
        alive = kept


def _early_and_late(nodes: _Nodes, results: Sequence[str]) -> tuple[_Nodes, _Nodes]:
    """Order the nodes, with a late part that a run can leave out if it wants no first result."""
    first, everything = _depth_first(nodes, results[:1]), _depth_first(nodes, results)
    shared = {node.output[0] for node in _depth_first(nodes, results[1:])}
    end = max((i + 1 for i, node in enumerate(first) if node.output[0] in shared), default=0)
    return first[:end] + everything[len(first) :], first[end:]


def _depth_first(nodes: Sequence[onnx.NodeProto], results: Iterable[str]) -> _Nodes:
    """Order the nodes so that a branch ends before the next begins. Few tensors then wait."""
    producers = {name: node for node in nodes for name in node.output}
    ordered: dict[str, onnx.NodeProto] = {}

    def visit(tensor: str) -> None:
        if (node := producers.get(tensor)) and node.output[0] not in ordered:
            for name in node.input:
                visit(name)
            ordered[node.output[0]] = node

    for result in results:
        visit(result)
    return list(ordered.values())


def _cut(nodes: _Nodes, sizes: Mapping[str, int]) -> Iterator[_Nodes]:
    start, total = 0, 0
    for index, node in enumerate(nodes):
        size = sum(sizes.get(name, 0) for name in node.input)
        if total and total + size > _MOST_BYTES:
            yield nodes[start:index]
            start, total = index, 0
        total += size
    yield nodes[start:]


def _inputs_of(pieces: Iterable[_Nodes]) -> set[str]:
    return {name for nodes in pieces for node in nodes for name in node.input}


def _place(tensor: onnx.TensorProto, key: str) -> int:
    """Return a tensor's offset or length in its file, or 0 if it is in the graph itself."""
    return next((int(entry.value) for entry in tensor.external_data if entry.key == key), 0)
