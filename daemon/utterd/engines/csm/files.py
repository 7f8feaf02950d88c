"""The names of the files in CSM's export, in an installed model and in an installed voice."""

from pathlib import Path

# By role. An installed model keeps these as they are, under the same names.
EXPORT = {
    "backbone": "onnx/backbone/model.onnx",
    "backbone_data": "onnx/backbone/model.onnx.data",
    "depth": "onnx/depth_decoder/model.onnx",
    "depth_data": "onnx/depth_decoder/model.onnx.data",
    "text_embed": "onnx/text_embed_q4.onnx",
    "audio_embed": "onnx/audio_embed_q4.onnx",
    "depth_project": "onnx/depth_project_q4.onnx",
    "tokenizer": "tokenizer.json",
    "config": "config.json",
}
STATELESS_DECODER = "onnx/mimi_decoder_q4.onnx"
KYUTAI_CHECKPOINT = "mimi/model.safetensors"

DECODER, ENCODER, CODEBOOKS = "mimi-decoder.onnx", "mimi-encoder.onnx", "mimi-codebooks.npy"
ROTARY_TABLE, DEPTH_EMBEDDINGS = "rotary.npy", "depth-embeddings.npy"

TRANSCRIPT, CODES = "transcript.txt", "codes.npy"


def fast_backbone(folder: Path, precision: str) -> Path:
    return folder / f"backbone.{precision}.onnx"


def fast_frame(folder: Path, precision: str) -> Path:
    return folder / f"frame.{precision}.onnx"
