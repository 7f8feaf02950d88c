"""The names of the files in an installed Phonon model and voice."""

from pathlib import Path

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
TABLES = "tables.npz"
DEFAULT_PROMPT = "default-prompt.npy"
PUBLISHED = "published"
"""Present if the weights are those that the recorded logits came from."""
PROMPT = "prompt.npy"


def generator(folder: Path, precision: str) -> Path:
    return folder / f"generator.{precision}.onnx"


def decoder_precision(precision: str) -> str:
    """Return the codec's precision. At 16 rows a step, int8 is no quicker and risks noise."""
    return "fp32" if precision == "int8" else precision


def decoder(folder: Path, precision: str) -> Path:
    return folder / f"decoder.{decoder_precision(precision)}.onnx"
