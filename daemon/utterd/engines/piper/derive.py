"""Adds the quicker graphs to a voice that could be cut in two."""

from pathlib import Path

import numpy as np

from utterd.convert.piper import convert_for_speed
from utterd.engines.piper import files
from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.stages import Encoder
from utterd.engines.piper.text_encoder import TextEncoder
from utterd.engines.runtime import Runtime

_TRIED_IDS = 64


def derive_quicker_graphs(stock: Path, folder: Path, config: PiperConfig) -> None:
    """The text encoder is rebuilt from its weights' names, so it must prove that it is the same."""
    halves = folder / files.ENCODER, folder / files.DECODER
    text, speakers = folder / files.TEXT_ENCODER, folder / files.SPEAKERS
    convert_for_speed(stock, halves, text, speakers, folder / files.WINDOW_DECODER)
    if not text.exists():
        return
    runtime, ids = Runtime(), [ids[0] for ids in config.phoneme_id_map.values() if ids][:_TRIED_IDS]
    ours, theirs = (
        encoder.encode(ids, (0.7, 1, 0.8), config.default_speaker_id, seed=0)["latent"]
        for encoder in (TextEncoder(text, speakers, runtime), Encoder(halves[0], runtime))
    )
    if ours.shape != theirs.shape or not np.allclose(ours, theirs, atol=1e-3):
        text.unlink()
