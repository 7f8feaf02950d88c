"""Cuts a published graph into an encoder and a decoder, and checks them against it.

The encoder keeps the published nodes. A change in its int8 rounding could change a duration, or
the pitch and with it the phase of every later pulse.
"""

from pathlib import Path

import numpy as np

from utterd.engines.build.builder import GraphBuilder
from utterd.engines.build.published import PublishedGraph
from utterd.engines.hibari.convert.decoder import write_decoder
from utterd.engines.hibari.decoder import Decoder
from utterd.engines.hibari.files import DECODER, ENCODER
from utterd.engines.hibari.tokens import VOCABULARY
from utterd.engines.hibari.waveform import BINS, SPECTRA
from utterd.engines.runtime.sessions import Runtime, fold_constants
from utterd.errors import UtterdError

_TRIAL = "ðə mˈɔɹnɪŋ tɹˈAn wʌz lˈAt."
# Of each spectrum's spread. Rounding to int8 at other points causes under a fifth of this.
_TOLERANCE = 0.15


def derive_graphs(published: Path, folder: Path) -> None:
    stock = PublishedGraph(published)
    if stock.outputs != [*SPECTRA, "f0"]:
        raise UtterdError(f"{published.name} is not a hibari voice. Check --engine and --from.")
    try:
        features = write_decoder(stock, folder / DECODER)
        _write_encoder(stock, features, folder / ENCODER)
    except (ValueError, LookupError):
        is_usable = False
    else:
        fold_constants(folder / ENCODER)
        fold_constants(folder / DECODER)
        is_usable = _agrees(published, folder)
    if not is_usable:
        raise UtterdError(
            f"{published.name} is not built like the int8 voices of hibari 0.2. "
            "Give one of those, or look for a newer utterd."
        )


def _write_encoder(stock: PublishedGraph, features: str, path: Path) -> None:
    (running_total,) = (node for node in stock.nodes if node.op_type == "CumSum")
    graph = GraphBuilder(stock.opset)
    graph.inputs += stock.inputs
    graph.nodes += stock.nodes_for([features, "f0"])
    used = {name for node in graph.nodes for name in node.input}
    graph.initializers += [tensor for name, tensor in stock.initializers.items() if name in used]
    # The shapes decide which nodes onnxruntime fuses, and so how it rounds.
    graph.known_shapes += [value for value in stock.model.graph.value_info if value.name in used]
    graph.output("durations", running_total.input[0], np.int64)
    graph.output("f0", "f0", np.float32)
    graph.output("features", graph.op("Transpose", features, perm=[0, 2, 1]), np.float32)
    graph.save(path)


def _agrees(published: Path, folder: Path) -> bool:
    runtime = Runtime(threads=1)
    ids = [0, *(VOCABULARY[sign] for sign in _TRIAL), 0]
    feeds = {"ids": np.array([ids]), "speed": np.ones(1, np.float32)}
    theirs = runtime.open(published).run(feeds)
    features = runtime.open(folder / ENCODER).run(feeds)["features"][0]
    if len(features) != theirs["f0"].size:
        return False
    ours = Decoder(folder / DECODER, runtime).spectra(features, 0, len(features))
    return ours.shape[2] == BINS and all(
        np.std(ours[:, index] - theirs[name][0].T) <= _TOLERANCE * np.std(theirs[name])
        for index, name in enumerate(SPECTRA)
    )
