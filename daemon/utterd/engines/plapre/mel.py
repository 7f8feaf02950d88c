"""Runs Kanade's decoder. Each frame depends on 12 s to either side, so it takes whole sentences."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.engines.llm.transformer import Rows
from utterd.engines.llm.transformer.addressing import address_band
from utterd.engines.plapre import files
from utterd.engines.plapre.config import read_kanade_config
from utterd.engines.runtime.sessions import Runtime

Mel = NDArray[np.float32]
"""[frames, bands], in natural logarithms of magnitude."""

_SILENT_DB = 55
_MARGIN_FRAMES = 4


class MelDecoder:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        config = read_kanade_config(folder)
        self._graph = runtime.open(folder / files.MEL_DECODER)
        self._levels = np.array(config.local_quantizer.init_args.levels)
        self._bands = {"codes": config.mel_prenet.init_args, "frames": config.mel_decoder.init_args}
        self.code_count = int(self._levels.prod())

    def decode(self, codes: Sequence[int], vector: Rows) -> Mel:
        places, middles = np.cumprod(self._levels) // self._levels, self._levels // 2
        digits = np.array(codes)[:, None] // places % self._levels
        feeds = {"digits": ((digits - middles) / middles).astype(np.float32), "voice": vector[None]}
        lengths = len(codes), len(codes) * self._graph.facts["steps"]
        for (name, band), length in zip(self._bands.items(), lengths, strict=True):
            size = self._graph.input_shape(f"{name}.cos")[1]
            addresses = address_band(length, band.window_size // 2, size, band.rope_theta)
            feeds |= {f"{name}.{part}": array for part, array in addresses.items()}
        return self._graph.run(feeds)["mel"]


def without_silent_ends(mel: Mel) -> Mel:
    """Cut off near silence, up to 1.4 s at the start, so that the vocoder spends no time on it.

    Only what is far quieter than the speech is cut. The pipeline trims the audio more closely.
    """
    peaks = mel.max(axis=1)
    heard = np.flatnonzero(~(peaks < peaks.max() - _SILENT_DB / 20 * math.log(10)))
    return mel[max(0, heard[0] - _MARGIN_FRAMES) : heard[-1] + 1 + _MARGIN_FRAMES]
