"""The engine for CSM-1B, which generates speech as frames of codes, 80 ms each.

One Llama, the backbone, gives a frame's first code. A second, the depth decoder, gives the rest.
The Mimi codec turns the codes into audio.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from utterd.engines.csm import files as installed
from utterd.engines.csm.config import CodecConfig, CsmConfig, read_config
from utterd.engines.protocol import (
    ENGLISH_TEST_SENTENCE,
    RECORDING,
    TRANSCRIPT,
    Files,
    Manifest,
    ModelInfo,
    Source,
)
from utterd.engines.publisher import copy_files, find_file, find_files, fitting_together
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.csm.model import CsmModel
    from utterd.engines.runtime.sessions import Runtime

NOTICE = """\
CSM-1B is by Sesame (Apache-2.0). Its codec, Mimi, is by Kyutai (CC BY 4.0), converted to ONNX.
Sesame forbids imitating a person without their consent, deceptive content and other harmful use.
The audio carries no watermark."""


def locate(path: Path) -> Source:
    """Take the export's folder, or a recording, which may lie in such a folder."""
    if path.is_dir():
        return Source(_model_files(path), details=(TRANSCRIPT,))
    prompt = {RECORDING: path}
    if transcript := find_file(path.parent, f"{path.stem}.txt"):
        prompt[TRANSCRIPT] = transcript
    in_export = find_file(path.parent, installed.EXPORT["backbone"])
    model = _model_files(path.parent) if in_export else {}
    return Source(model, prompt, details=(TRANSCRIPT,), needs=(installed.ENCODER,))


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    from utterd.engines.csm.convert.derive import derive_fast_graphs

    names = installed.EXPORT | ({} if "mimi" in files else {"decoder": installed.STATELESS_DECODER})
    copy_files(files, names, folder)
    config = read_config(folder)
    _check_precision(folder, precision)
    with fitting_together("The graphs and config.json"):
        if "mimi" in files:
            _build_codec(files["mimi"], config, folder)
        derive_fast_graphs(folder, config)
    return ModelInfo(config.codec_config.sampling_rate, "en-US", ENGLISH_TEST_SENTENCE)


def check_prompt(files: Files) -> None:
    from utterd.engines.csm.prompts import read_transcript
    from utterd.engines.csm.recording import read_recording

    if RECORDING in files:
        read_recording(files[RECORDING], CodecConfig().sampling_rate)
    if TRANSCRIPT in files:
        read_transcript(files[TRANSCRIPT])


def convert_prompt(files: Files, model_folder: Path, folder: Path) -> None:
    from utterd.engines.csm import prompts

    has_words = TRANSCRIPT in files
    text = prompts.read_transcript(files[TRANSCRIPT]) if has_words else prompts.OPENING_WORDS
    if RECORDING in files:
        codes = prompts.recorded_codes(model_folder, files[RECORDING])
    else:
        codes = prompts.generated_codes(model_folder, text)
    (folder / installed.TRANSCRIPT).write_bytes(text.encode())
    np.save(folder / installed.CODES, codes)


def load(folder: Path, runtime: "Runtime") -> "CsmModel":
    from utterd.engines.csm.model import CsmModel

    return CsmModel(folder, runtime)


MANIFEST = Manifest(heavy=True, notice=NOTICE, check_prompt=check_prompt)


def _model_files(folder: Path) -> Files:
    """Find the model's files. Kyutai's checkpoint, if present, replaces the export's decoder."""
    if find_file(folder, installed.KYUTAI_CHECKPOINT):
        codec = {"mimi": installed.KYUTAI_CHECKPOINT}
    else:
        codec = {"decoder": installed.STATELESS_DECODER}
    return find_files(folder, installed.EXPORT | codec, "the whole folder of CSM's ONNX export")


def _check_precision(folder: Path, wanted: str | None) -> None:
    from utterd.engines.build.published import PublishedGraph

    actual = PublishedGraph(folder / installed.EXPORT["backbone"]).precision
    if wanted not in (None, actual):
        raise UtterdError(f"CSM runs as it was exported, here at {actual}. Leave out --precision.")


def _build_codec(checkpoint: Path, config: CsmConfig, folder: Path) -> None:
    from utterd.engines.build.checkpoint import Checkpoint
    from utterd.engines.csm.convert import kyutai_mimi

    mimi, codec = Checkpoint(checkpoint), config.codec_config
    tables = kyutai_mimi.codebooks(mimi)[: config.num_codebooks]
    if tables.shape[:2] != (config.num_codebooks, codec.codebook_size):
        raise UtterdError(f"{checkpoint.name} is not this model's Mimi. Fetch it from kyutai/mimi.")
    np.save(folder / installed.CODEBOOKS, tables)
    tables = np.load(folder / installed.CODEBOOKS, mmap_mode="r")
    kyutai_mimi.build_decoder(mimi, codec.num_attention_heads, folder / installed.DECODER)
    kyutai_mimi.build_encoder(mimi, tables, codec.num_attention_heads, folder / installed.ENCODER)
