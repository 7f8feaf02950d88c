"""Adds the quicker graphs to a voice that could be cut in two."""

import contextlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.convert.piper import convert_for_speed
from utterd.engines.piper import files
from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.masked import MaskedDecoder
from utterd.engines.piper.stages import Decoder, Encoder
from utterd.engines.piper.text_encoder import TextEncoder
from utterd.engines.piper.windows import WindowDecoder
from utterd.engines.runtime import Runtime, Tensors
from utterd.errors import UtterdError

_TRIED_IDS = 32


def derive_quicker_graphs(stock: Path, folder: Path, config: PiperConfig) -> None:
    """Each is kept only if it gives what the half that it replaces gives."""
    encoder, decoder = folder / files.ENCODER, folder / files.DECODER
    text, speakers = folder / files.TEXT_ENCODER, folder / files.SPEAKERS
    windows, masked = folder / files.WINDOW_DECODER, folder / files.MASKED_DECODER
    convert_for_speed(
        stock, [encoder, decoder], text=text, speakers=speakers, windows=windows, masked=masked
    )
    runtime, ids = Runtime(), [ids[0] for ids in config.phoneme_id_map.values() if ids][:_TRIED_IDS]

    def encode(way: Encoder | TextEncoder) -> Tensors:
        return way.encode(ids, (0.7, 1, 0.8), config.default_speaker_id, seed=0)

    def decode(way: Decoder | WindowDecoder) -> NDArray[np.float32]:
        return np.concatenate(list(way.decode(encoded)))

    encoded = encode(Encoder(encoder, runtime))
    latent, audio = encoded["latent"], decode(Decoder(runtime.open(decoder), fixed_shapes=False))
    _keep_if_equal(windows, lambda: decode(WindowDecoder(windows, runtime)), audio)
    _keep_if_equal(masked, lambda: decode(MaskedDecoder(masked, runtime)), audio)
    _keep_if_equal(text, lambda: encode(TextEncoder(text, speakers, runtime))["latent"], latent)


def _keep_if_equal(
    graph: Path, run: Callable[[], NDArray[np.float32]], expected: NDArray[np.float32]
) -> None:
    with contextlib.suppress(UtterdError):  # it was not written, or does not run
        found = run()
        if found.shape == expected.shape and np.allclose(found, expected, atol=1e-3):
            return
    graph.unlink(missing_ok=True)
