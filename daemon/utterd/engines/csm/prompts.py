"""Makes a voice: a transcript and its codes, from a recording or from the model itself."""

import logging
import zlib
from pathlib import Path

import numpy as np

from utterd.engines.csm import files
from utterd.engines.csm.codec import encode
from utterd.engines.csm.config import read_config
from utterd.engines.csm.model import CsmModel, until_silent
from utterd.engines.csm.recording import read_recording
from utterd.engines.csm.rows import Codes
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.user_text import to_text

_log = logging.getLogger(__name__)
OPENING_WORDS = "Hello, it is good to hear from you. Tell me what you would like to know today."
# These limits leave room for the longest sentence within the model's 2048 positions.
_MAX_TRANSCRIPT_BYTES = 800
_MAX_FRAMES = 375
_MIN_FRAMES = 12
_TRIES = 3


def read_transcript(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(16 * _MAX_TRANSCRIPT_BYTES)
    text = " ".join(to_text(content).split())
    if not 0 < len(text.encode()) <= _MAX_TRANSCRIPT_BYTES:
        raise UtterdError(
            f"The transcript must have 1 to {_MAX_TRANSCRIPT_BYTES} characters, of which accented "
            "ones and curly quotes count as two or three. Give just the words that are spoken."
        )
    return text


def recorded_codes(model_folder: Path, recording: Path) -> Codes:
    if not (model_folder / files.ENCODER).exists():
        raise UtterdError(
            "A recording needs Mimi's encoder, which CSM's export lacks. Save model.safetensors "
            f"from huggingface.co/kyutai/mimi as {files.KYUTAI_CHECKPOINT} in the export's "
            "folder. Or move the recording out of that folder, to use the catalogue's model."
        )
    config = read_config(model_folder).codec_config
    return encode(model_folder, config, read_recording(recording, config.sampling_rate), Runtime())


def generated_codes(model_folder: Path, text: str) -> Codes:
    """Let the model invent a voice. The text is the seed, so other words give another voice."""
    _log.info("Generating the voice.")
    model = CsmModel(model_folder, Runtime())
    for attempt in range(_TRIES):
        utterance = Utterance(text, seed=zlib.crc32(text.encode()) + attempt)
        frames = list(model.frames(model.no_voice, utterance))
        if _MIN_FRAMES <= len(frames) < min(model.budget(text), _MAX_FRAMES) and _is_heard_through(
            model, frames
        ):
            return np.concatenate(frames)
    if not frames:
        raise UtterdError("The model said nothing. Try other words with --transcript.")
    _log.warning("The generated voice did not end cleanly. If it rambles, use a recording.")
    return np.concatenate(frames[:_MAX_FRAMES])


def _is_heard_through(model: CsmModel, frames: list[Codes]) -> bool:
    chunks = list(model.decoder.decode(frames))
    return len(list(until_silent(chunks, model.config.codec_config.sampling_rate))) == len(chunks)
