"""The names of Plapre's published files, and of those in an installed model and voice."""

from pathlib import Path

# By role. An installed model keeps these as they are, under the same names.
KEPT = {
    "config": "config.json",
    "tokenizer": "tokenizer.json",
    "speakers": "speakers.json",
    "embeddings": "embed_tokens.npy",
    "projection": "onnx/speaker_proj.onnx",
    "projection_data": "onnx/speaker_proj.onnx.data",
    "kanade_config": "kanade/config.yaml",
}
CONVERTED = {"kanade": "kanade/model.safetensors", "hift": "hift.pt"}
LANGUAGE_MODELS = {
    "int8": "onnx/model_decode_int8.onnx",
    "int4": "onnx/model_decode_int4.onnx",
    "fp32": "onnx/model_decode.onnx",
    "fp16": "onnx/model_decode_fp16.onnx",
}

MEL_DECODER, PITCH, FILTER = "kanade.onnx", "pitch.onnx", "filter.onnx"

VECTOR = "speaker.npy"


def language_model_parts(precision: str) -> dict[str, str]:
    """Return the graph's path and that of its optional data file, by role."""
    graph = LANGUAGE_MODELS[precision]
    return {precision: graph, f"{precision}_data": f"{graph}.data"}


def fast_model(folder: Path, precision: str) -> Path:
    return folder / f"llama.{precision}.onnx"


def unrepaired_mark(folder: Path, precision: str) -> Path:
    return folder / f"unrepaired.{precision}"
