"""Measures how alike two recordings of one sentence sound."""

import numpy as np

from utterd.audio.samples import Samples

_FFT_SIZE, _FLOOR_DB = 512, -50
_MOST_INT8_LEVEL_DB, _MOST_INT8_SPECTRAL_DB = 0.5, 1.5


def survives_int8(found: Samples, expected: Samples) -> bool:
    """Say whether int8 audio is near enough to float32 audio with the same statistics."""
    level, spectral = differences_db(found, expected)
    return abs(level) <= _MOST_INT8_LEVEL_DB and spectral <= _MOST_INT8_SPECTRAL_DB


def differences_db(found: Samples, expected: Samples) -> tuple[float, float]:
    """Return the difference in level, and apart from that the RMS difference of the spectra."""
    gain = np.std(found) / np.std(expected)
    ours, theirs = _spectrogram(found / gain), _spectrogram(expected)
    floor = theirs.max() * 10 ** (_FLOOR_DB / 20)
    ratios = 20 * np.log10((ours + floor) / (theirs + floor))
    return float(20 * np.log10(gain)), float(np.sqrt(np.mean(ratios**2)))


def _spectrogram(audio: Samples) -> Samples:
    frames = np.lib.stride_tricks.sliding_window_view(audio, _FFT_SIZE)[:: _FFT_SIZE // 2]
    return np.abs(np.fft.rfft(frames * np.hanning(_FFT_SIZE))).astype(np.float32)
