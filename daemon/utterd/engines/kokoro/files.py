"""The files of an installed Kokoro model, and of one of its voices."""

from pathlib import Path

WEIGHTS, WINDOW, TOKENIZER = "weights.data", "window.onnx", "tokenizer.json"
STYLE, PREDICTOR, LOCALE = "style.npy", "predictor.npz", "locale.txt"

STAGES = ("text", "prosody", "decoder", "source", "spectrum", "generator")
CONVOLVING_STAGES = ("prosody", "decoder", "generator")
"""These have a second graph, for a GPU."""


def stage_graph(folder: Path, stage: str, for_gpu: bool = False) -> Path:
    return folder / f"{stage}{'.gpu' if for_gpu and stage in CONVOLVING_STAGES else ''}.onnx"
