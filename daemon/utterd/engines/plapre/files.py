"""What Plapre's three publishers ship, and what an installed model and voice consist of."""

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
# The roles are the precisions, and "fp16_data" and so on for the data files beside them.
LANGUAGE_MODELS = {
    "int8": "onnx/model_decode_int8.onnx",
    "int4": "onnx/model_decode_int4.onnx",
    "fp32": "onnx/model_decode.onnx",
    "fp16": "onnx/model_decode_fp16.onnx",
}

MEL_DECODER, PITCH, FILTER = "kanade.onnx", "pitch.onnx", "filter.onnx"

VECTOR = "speaker.npy"


def fast_model(folder: Path, precision: str) -> Path:
    return folder / f"llama.{precision}.onnx"


def unrepaired_mark(folder: Path, precision: str) -> Path:
    return folder / f"unrepaired.{precision}"
