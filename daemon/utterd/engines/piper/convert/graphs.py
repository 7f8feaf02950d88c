"""Cuts a published ("stock") Piper graph in two, so that audio can start sooner.

The encoder sees the whole sentence and gives one latent vector per frame. Everything after that,
the flow and the vocoder, is convolutions, and becomes a decoder that takes a few frames at a time.
Tensor names differ between exports, so the cut is found by structure.
"""

import logging
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

from utterd.engines.build.builder import GraphBuilder
from utterd.engines.build.published import PublishedGraph
from utterd.engines.piper.convert.decoder import build_decoder
from utterd.engines.piper.convert.masked import build_masked_decoder
from utterd.engines.piper.convert.rewrite import CannotStream
from utterd.engines.piper.convert.text_encoder import build_text_encoder
from utterd.engines.piper.convert.windows import build_window_decoder
from utterd.errors import UtterdError

_log = logging.getLogger(__name__)
_STOCK_INPUTS = {"input", "input_lengths", "scales"}


def convert(stock_path: Path, encoder_path: Path, decoder_path: Path) -> None:
    """Write both graphs. If there is no cut, the encoder gives the audio and has no decoder."""
    stock = PublishedGraph(stock_path)
    if {value.name for value in stock.inputs} - {"sid"} != _STOCK_INPUTS:
        raise UtterdError(f"{stock_path.name} is an ONNX model, but not a Piper voice.")
    try:
        durations, latent = _find_cut(stock)
        conditions = build_decoder(stock, latent, durations, decoder_path)
        outputs = {"latent": latent, "durations": durations, **conditions}
    except CannotStream as reason:
        convert_whole(stock_path, encoder_path, str(reason))
    else:
        _extract(stock, outputs).save(encoder_path)


def convert_whole(stock_path: Path, encoder_path: Path, reason: str) -> None:
    """Write an encoder that gives the audio itself, and warn of the reason."""
    _log.warning("This voice will start later, a whole sentence at a time: %s.", reason)
    stock = PublishedGraph(stock_path)
    _extract(stock, {"audio": stock.outputs[0]}).save(encoder_path)


def convert_for_speed(
    stock_path: Path,
    halves: Iterable[Path],
    *,
    text: Path,
    speakers: Path,
    windows: Path,
    masked: Path,
) -> None:
    """Write each path if the graph allows, sharing the weights of the halves from `convert`."""
    stock = PublishedGraph(stock_path)
    lent = [weight for half in halves for weight in PublishedGraph(half).mapped.values()]
    durations, latent = _find_cut(stock)
    try:
        build_masked_decoder(stock, latent, durations, lent, masked)
        if conditions := build_window_decoder(stock, latent, durations, lent, windows):
            graph = _extract(stock, conditions)
            graph.inputs = [value for value in graph.inputs if value.name == "sid"]
            graph.save(speakers)
        build_text_encoder(stock, lent, text)
    except (CannotStream, LookupError, ValueError, UtterdError) as reason:
        _log.info("This voice is of an unusual build, and will start a little later (%s).", reason)


def _find_cut(stock: PublishedGraph) -> tuple[str, str]:
    """Return the frames per id, and the latent: `mean + noise * spread`, sampled after them."""
    roundings = [node for node in stock.nodes if node.op_type == "Ceil"]
    if len(roundings) != 1:
        raise CannotStream("its durations were not found")
    durations = roundings[0].output[0]
    timed = stock.downstream([durations])
    draws = [n for n in stock.nodes if n.op_type == "RandomNormalLike" and n.output[0] in timed]
    following = stock.consumers(draws[0].output[0]) if len(draws) == 1 else []
    while len(following) == 1 and following[0].op_type == "Mul":
        following = stock.consumers(following[0].output[0])
    if len(following) != 1 or following[0].op_type != "Add":
        raise CannotStream("its latent was not found")
    return durations, following[0].output[0]


def _extract(stock: PublishedGraph, outputs: dict[str, str]) -> GraphBuilder:
    graph = GraphBuilder(stock.opset)
    graph.inputs += stock.inputs
    nodes = stock.nodes_for(outputs.values())
    for node in nodes:
        if node.op_type == "RandomNormalLike":
            _read_noise_from_input(graph, node)
        else:
            graph.nodes.append(node)
    used = {name for node in nodes for name in node.input}
    graph.initializers += [tensor for name, tensor in stock.initializers.items() if name in used]
    for name, tensor in outputs.items():
        graph.output(name, tensor, np.float32)
    return graph


def _read_noise_from_input(graph: GraphBuilder, draw: onnx.NodeProto) -> None:
    """Replace a random draw by an input, so that audio is repeatable.

    The size needed is unknown until the graph runs, so the input is tiled to fit.
    """
    noise = graph.input(f"noise.{len(graph.inputs)}", np.float32, ["noise_length"])
    size = graph.op("Reshape", graph.op("Size", draw.input[0]), [1])
    repeats = graph.op("Add", graph.op("Div", size, graph.op("Shape", noise)), [1])
    values = graph.slice(graph.op("Tile", noise, repeats), 0, 0, size)
    # Noise is assigned frame by frame, so that padding a sentence does not change it.
    by_frame = graph.op("Gather", graph.op("Shape", draw.input[0]), [0, 2, 1])
    dealt = graph.op("Reshape", values, by_frame)
    graph.nodes.append(helper.make_node("Transpose", [dealt], draw.output, perm=[0, 2, 1]))
