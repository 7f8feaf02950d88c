"""Measures the pitch of a short clip of speech, and moves it to another."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from utterd.audio.samples import Samples

_LOWEST_HZ, _HIGHEST_HZ = 65, 400
_HOP_SECONDS = 0.005
_VOICED_LIKENESS = 0.7
_NEARLY_BEST = 0.9  # twice the period fits about as well
_QUIET_SHARE = 0.01  # of the loudest frame's energy
_MELODY_KEPT, _WIDEST_MELODY = 0.25, 1.06
_MOST_CHANGE = 3.0  # a creaky vowel can lie more than an octave under the others


def median_pitch(samples: Samples, sample_rate: int) -> float | None:
    """Return the pitch in hertz, or None if nothing is voiced."""
    return _median_hertz(_periods(samples, sample_rate), sample_rate)


def _median_hertz(periods: NDArray[np.int64], sample_rate: int) -> float | None:
    return float(sample_rate / np.median(periods[periods > 0])) if periods.any() else None


def levelled(pitches: Samples, median: float, hertz: float) -> Samples:
    """Return a melody with its median moved to `hertz`, and with little of its rise and fall."""
    melody = np.clip((pitches / median) ** _MELODY_KEPT, 1 / _WIDEST_MELODY, _WIDEST_MELODY)
    return np.asarray(hertz * melody, np.float32)


def at_pitch(samples: Samples, sample_rate: int, hertz: float) -> Samples:
    """Return the clip `levelled` at this pitch. Its length and formants stay.

    This is PSOLA: each voiced stretch is cut into its periods, which are laid closer together or
    farther apart.
    """
    periods, hop = _periods(samples, sample_rate), round(_HOP_SECONDS * sample_rate)
    if not (pitch := _median_hertz(periods, sample_rate)):
        return samples
    margin = 2 * sample_rate // _LOWEST_HZ
    source = np.pad(samples, margin)
    output = source.copy()
    borders = np.flatnonzero(np.diff(periods > 0, prepend=False, append=False))
    for first, last in borders.reshape(-1, 2):
        marks = _marks(source, np.repeat(periods[first:last], hop), margin + first * hop)
        if len(marks) > 2:
            pitches = (sample_rate / np.diff(marks)).astype(np.float32)
            factors = levelled(pitches, pitch, hertz) / pitches
            _respace(source, output, marks, np.clip(factors, 1 / _MOST_CHANGE, _MOST_CHANGE))
    return output[margin:-margin]


def _periods(samples: Samples, sample_rate: int) -> NDArray[np.int64]:
    """Return the period in samples at each hop, or 0 where there is no voice."""
    shortest, longest = sample_rate // _HIGHEST_HZ, sample_rate // _LOWEST_HZ
    frames = sliding_window_view(np.pad(samples, longest), 2 * longest)
    frames = frames[:: round(_HOP_SECONDS * sample_rate)].astype(np.float64)
    spectra = np.fft.rfft(frames) * np.fft.rfft(frames[:, :longest], 2 * longest).conj()
    sums = np.pad(np.cumsum(frames**2, axis=1), ((0, 0), (1, 0)))
    energies = sums[:, longest:-1] - sums[:, :longest]
    likeness = np.fft.irfft(spectra)[:, :longest] / np.sqrt(energies * energies[:, :1] + 1e-12)
    inner = likeness[:, shortest:-1]
    is_peak = (inner >= likeness[:, shortest - 1 : -2]) & (inner >= likeness[:, shortest + 1 :])
    peaks = inner * is_peak
    best = peaks.max(axis=1)
    periods = shortest + np.argmax(peaks >= _NEARLY_BEST * best[:, None], axis=1)
    is_loud = energies[:, 0] > _QUIET_SHARE * energies[:, 0].max()
    return np.asarray(periods * (is_loud & (best > _VOICED_LIKENESS)))


def _marks(source: Samples, periods: NDArray[np.int64], start: int) -> list[int]:
    """Return a place in each period of a voiced stretch, at the same point of the wave."""
    loudest = start + int(np.argmax(np.abs(source[start : start + len(periods)])))
    marks = [loudest]
    for direction in (-1, 1):
        mark = loudest
        while 0 <= (guess := mark + direction * periods[mark - start]) - start < len(periods):
            half, reach = periods[mark - start] // 2, periods[mark - start] // 6
            around = source[guess - reach - half : guess + reach + half]
            fit = np.correlate(around, source[mark - half : mark + half])
            mark = int(np.clip(guess - reach + np.argmax(fit), start, start + len(periods) - 1))
            marks.append(mark)
    return sorted(set(marks))


def _respace(source: Samples, output: Samples, marks: list[int], factors: Samples) -> None:
    """Replace the output from the first mark to the last. Each period has its own factor."""
    cycles = np.cumsum([0, *factors])
    steps = np.interp([*np.arange(cycles[-1] - 0.5), cycles[-1]], cycles, range(len(marks)))
    places = np.rint(np.interp(steps, range(len(marks)), marks)).astype(int)
    nearest = np.rint(steps).astype(int)
    for start, end, left, right in zip(places, places[1:], nearest, nearest[1:], strict=False):
        near = min(left, len(marks) - 2)
        width = min(end - start, marks[near + 1] - marks[near])
        rise = np.hanning(2 * width + 1)[:width]
        output[start:end] = 0
        output[start : start + width] += source[marks[left] : marks[left] + width] * (1 - rise)
        output[end - width : end] += source[marks[right] - width : marks[right]] * rise
