"""Makes all voices equally loud, with one fixed gain for each voice.

Scaling each chunk separately would make the volume rise and fall audibly.
"""

import numpy as np

from utterd.audio.samples import Samples, silence

TARGET_DB = -18.0
SILENT_DB = -100.0
_MAX_GAIN_DB = 24.0
_WINDOW_SECONDS = 0.02


def speech_level_db(samples: Samples, sample_rate: int) -> float:
    """Return the RMS level in dBFS, without the pauses (anything 20 dB below the mean)."""
    window = round(_WINDOW_SECONDS * sample_rate)
    whole = samples[: len(samples) // window * window]
    if not whole.any():
        return SILENT_DB
    power = np.square(whole, dtype=np.float64).reshape(-1, window).mean(axis=1)
    return float(10 * np.log10(power[power > power.mean() / 100].mean()))


def gain_to_target(level_db: float) -> float:
    return float(10 ** (min(TARGET_DB - level_db, _MAX_GAIN_DB) / 20))


class Gain:
    def __init__(self, factor: float) -> None:
        self._factor = np.float32(factor)

    def push(self, samples: Samples) -> Samples:
        return samples * self._factor

    def flush(self) -> Samples:
        return silence(0)

    def locate(self, position: float) -> float:
        return position
