"""Launches the decoder and the generator. Their products are of half floats."""

import numpy as np

from utterd.engines.kokoro.convert.stock import DILATIONS, GENERATOR
from utterd.engines.kokoro.convert.weights import Weights
from utterd.engines.kokoro.fused.layers import Convolution, StyledBlock, StyleNorm
from utterd.engines.kokoro.fused.layout import untransposed
from utterd.engines.kokoro.fused.tensors import Part, Tensor, copy, for_each, joined, launch
from utterd.engines.kokoro.spectrum import HOP, SIZE, QuickSpectrum
from utterd.engines.kokoro.stages import FRAME
from utterd.engines.llm.fused import device
from utterd.engines.llm.fused.device import Array

_DECODER = "/decoder/decoder"
_HARMONICS, _BINS, _OVERLAP_GAIN = 9, SIZE // 2 + 1, 4


class Decoder:
    def __init__(self, weights: Weights, style: Array) -> None:
        self._contours = [
            Convolution(*weights.of(f"{_DECODER}/{name}_conv/Conv"), precise=True)
            for name in ("F0", "N")
        ]
        self._summary = Convolution(*weights.of(f"{_DECODER}/asr_res/asr_res.0/Conv"))
        self._first, *self._others = (
            StyledBlock(weights, f"{_DECODER}/{name}", style, precise=False)
            for name in ("encode", *(f"decode.{n}" for n in range(4)))
        )

    def __call__(self, text: Tensor, contours: list[Tensor]) -> Tensor:
        halved = [
            Part(convolution(contour, stride=2, length=text.length))
            for convolution, contour in zip(self._contours, contours, strict=True)
        ]
        x = self._first(joined(text.length, Part(text), *halved))
        extra = Part(joined(text.length, Part(self._summary(text)), *halved))
        for block in self._others:
            x = block(joined(text.length, Part(x), extra))
        return x


class Source:
    """Gives the spectrum of the pitch's harmonics."""

    def __init__(self, weights: Weights, spectrum: QuickSpectrum) -> None:
        mix = [weights.of(f"{GENERATOR}/m_source/l_linear/{n}")[0] for n in ("MatMul", "Add")]
        self._mix = device.upload(np.concatenate(mix, axis=None))
        self._tables = device.upload(spectrum.waves), device.upload(spectrum.of_constant)

    def __call__(self, pitch: Tensor) -> Tensor:
        frames = pitch.length
        phases = device.empty(frames.capacity, _HARMONICS)
        wave = device.empty(frames.capacity * FRAME)
        launch("sum_phases", (1,), _HARMONICS, frames, pitch.values, phases)
        for_each("excite", wave.size, frames, pitch.values, phases, self._mix, wave)
        out = Tensor.empty(frames.scaled(FRAME // HOP, plus=1), 2 * _BINS)
        items = out.length.capacity * _BINS
        for_each("transform", items, out.length, wave, *self._tables, out.values)
        return out


class _SnakeBlock:
    def __init__(self, weights: Weights, name: str, style: Array) -> None:
        self._layers = {
            (unit, half): (
                StyleNorm(weights, f"{GENERATOR}/{name}/adain{half}.{unit}", style),
                device.upload(
                    weights.named(f"decoder.decoder.generator.{name}.alpha{half}.{unit}")
                ),
                Convolution(*weights.of(f"{GENERATOR}/{name}/convs{half}.{unit}/Conv")),
            )
            for unit in range(len(DILATIONS))
            for half in (1, 2)
        }

    def __call__(self, x: Tensor, *added: Tensor, gain: float = 1.0) -> Tensor:
        """Return `gain` times the sum of the result and at most one `added` tensor."""
        for unit, dilation in enumerate(DILATIONS):
            norm, alpha, convolution = self._layers[unit, 1]
            y = convolution(x, norm=norm.over_time(x), alpha=alpha, dilation=dilation)
            norm, alpha, convolution = self._layers[unit, 2]
            extra, factor = (added, gain) if dilation == DILATIONS[-1] else ((), 1.0)
            x = convolution(y, x, *extra, norm=norm.over_time(y), alpha=alpha, gain=factor)
        return x


class _Level:
    def __init__(self, weights: Weights, level: int, style: Array) -> None:
        kernel, bias = weights.of(f"{GENERATOR}/ups.{level}/ConvTranspose")
        self._delay, self._channels, self._stride = level, len(bias), kernel.shape[2] // 2
        self._upsample = Convolution(*untransposed(kernel, bias))
        self._source = Convolution(*weights.of(f"{GENERATOR}/noise_convs.{level}/Conv"))
        self._source_block = _SnakeBlock(weights, f"noise_res.{level}", style)
        self._blocks = [_SnakeBlock(weights, f"resblocks.{3 * level + n}", style) for n in range(3)]

    def __call__(self, x: Tensor, spectrum: Tensor) -> Tensor:
        length = x.length.scaled(self._stride, plus=self._delay)
        wide = self._upsample(x, slope=0.1, pad=1, length=x.length.scaled(1, plus=1))
        rows = wide.values.reshape(-1, self._channels)[self._stride // 2 - self._delay :]
        if self._delay:  # the stock graph reflects one row at the start
            first, third = (Tensor(rows[n:], length.scaled(0, 1), self._channels) for n in (0, 2))
            copy(Part(third), first, first.width)
        stride = spectrum.length.times // length.times
        source = self._source(spectrum, stride=stride, pad=stride // 2, length=length)
        x = self._source_block(source, Tensor(rows, length, self._channels))
        del wide, rows, source  # the blocks can use their memory
        one, two, three = self._blocks
        return three(x, two(x, one(x)), gain=1 / 3)


class Generator:
    def __init__(self, weights: Weights, style: Array) -> None:
        self._levels = [_Level(weights, level, style) for level in range(2)]
        self._exit = Convolution(*weights.of(f"{GENERATOR}/conv_post/Conv"), precise=True)
        (basis,) = weights.of(f"{GENERATOR}/istft/stft/ConvTranspose")
        self._basis = device.upload(basis * _OVERLAP_GAIN)

    def __call__(self, x: Tensor, spectrum: Tensor) -> Array:
        for level in self._levels:
            x = level(x, spectrum)
        x = self._exit(x, slope=0.01)
        audio = device.empty(x.length.scaled(HOP).capacity)
        for_each("invert", audio.size, x.length, x.values, self._basis, audio)
        return audio
