"""Measures what was recorded at the null sink: the humming engine's tone, and pauses."""

import numpy as np

from tests.support import pulse


def is_humming(samples):
    power = np.abs(np.fft.rfft(samples, pulse.RATE)) ** 2
    return power[185:215].sum() > 0.8 * power.sum()


def hertz(samples):
    """Return a tone's pitch from its usual period. A dropout would split a spectrum's peak."""
    rising = np.flatnonzero((samples[:-1] < 0) & (samples[1:] >= 0))
    crossings = rising + samples[rising] / (samples[rising] - samples[rising + 1])
    periods = np.diff(crossings)
    return pulse.RATE / np.median(periods[periods > pulse.RATE / 1000])  # the resampler rings


def silences(samples):
    """Return, for each two loud samples in a row, the seconds between them."""
    return np.diff(np.flatnonzero(np.abs(samples) > pulse.LOUD)) / pulse.RATE


def sounding_seconds(samples):
    """Return how long there was sound, without pauses or a busy machine's dropouts."""
    gaps = silences(samples)
    return gaps[gaps < 0.002].sum()
