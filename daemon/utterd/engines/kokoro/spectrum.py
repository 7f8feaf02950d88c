"""The short-time spectrum of the harmonic source, as the generator reads it."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from utterd.audio.samples import Samples
from utterd.engines.kokoro.stages import Stages
from utterd.engines.runtime.sessions import Runtime

HOP, SIZE = 5, 20


class StockSpectrum:
    """Uses ONNX Runtime's STFT, which runs only on a CPU and takes a hundredth of real time."""

    def __init__(self, stages: Stages) -> None:
        self._graph = stages.graph("spectrum")

    def __call__(self, wave: Samples) -> Samples:
        """Return [1, magnitudes and then phases, columns] for [1, samples]."""
        return self._graph.run({"wave": wave})["spectrum"]


class QuickSpectrum:
    """Computes the same spectrum faster, as a matrix product, but with different rounding.

    Rounding decides between phases of π and -π. In unvoiced frames the source is constant, so
    rounding alone sets the stock phases, and voices are calibrated on those. Therefore only the
    difference from that constant is transformed here, and the constant's stock spectrum is added.
    """

    def __init__(self, folder: Path, stages: Stages) -> None:
        on_cpu, no_pitch = Stages(folder, Runtime(1)), {"pitch": np.zeros((1, 2), np.float32)}
        own, stock = (each.graph("source").run(no_pitch)["wave"] for each in (stages, on_cpu))
        magnitudes, phases = np.split(StockSpectrum(on_cpu)(stock[:, :SIZE])[0], 2)
        self._constant = own[0, 0]
        self.of_constant = np.concatenate(
            [magnitudes * np.cos(phases), magnitudes * np.sin(phases)]
        )
        waves = np.fft.rfft(np.diag(np.hanning(SIZE + 1)[:-1])).T
        self.waves = np.concatenate([waves.real, waves.imag], dtype=np.float32)

    def __call__(self, wave: Samples) -> Samples:
        steps = sliding_window_view(wave[0] - self._constant, SIZE)[::HOP].T.copy()
        real, imaginary = np.split(np.einsum("bn,ns->bs", self.waves, steps) + self.of_constant, 2)
        return np.concatenate([np.sqrt(real**2 + imaginary**2), np.arctan2(imaginary, real)])[None]
