"""The files of an installed Kokoro model, and of one of its voices."""

from pathlib import Path

WEIGHTS, WINDOW, TOKENIZER = "weights.data", "window.onnx", "tokenizer.json"
STYLE, PREDICTOR, LOCALE = "style.npy", "predictor.npz", "locale.txt"
INT8_WINDOW = "window.int8.onnx"
"""Present if the install found it quicker than `WINDOW`. Only a CPU uses it."""
INT8_STYLES = "int8-styles.npy"
"""The lowest and highest styles for which the ranges in `INT8_WINDOW` hold."""
NO_INT8 = "no-int8"
"""An empty file that marks a voice which sounds too different in int8."""

STAGES = ("text", "prosody", "decoder", "source", "spectrum", "generator")
INT8_DECODER = "decoder.int8"
"""A quicker stage for sentences that a CPU streams, if the install kept it."""
CONVOLVING_STAGES = ("prosody", "decoder", "generator")
"""These have a second graph, for a GPU."""
PIECED_STAGES = ("decoder", "generator")
"""These are also cut into pieces, which a CPU runs in little memory."""


def stage_graph(folder: Path, stage: str, for_gpu: bool = False) -> Path:
    return folder / f"{stage}{'.gpu' if for_gpu and stage in CONVOLVING_STAGES else ''}.onnx"


def piece_graph(folder: Path, stage: str, index: int) -> Path:
    """Return one of the graphs that run a stage in turn. Early installs have none."""
    return folder / f"{stage}.{index}.onnx"
