"""Builds a generator for one stretch of a sentence. It takes its norms' statistics as inputs.

A tensor covers the stretch and a margin on each side. No convolution pads: each uses up some of the
margin, so nothing is computed that the audio does not need. Tensors are [1, channels, 1, time],
because ONNX Runtime has its quickest kernels for two dimensions. Those also round alike at any
length, so that the samples do not depend on where a stretch is cut.
"""

import itertools
from pathlib import Path

import numpy as np

from utterd.engines.build.builder import GraphBuilder
from utterd.engines.build.checkpoint import Weight
from utterd.engines.kokoro.convert.stock import BLOCKS, DILATIONS, LAYERS, Layer, StockGraph

_OPSET = 21
_STYLE = 128
_BINS, _HOP = 11, 5
_OVERLAP_GAIN = 4
_ISTFT_MARGIN = 2
_CHANNEL_BLOCK = 8


def write_window(stock: StockGraph, path: Path) -> None:
    """Write the graph. Its facts give each input's margin, in that input's own time steps."""
    Window(stock).save_to(path)


class Window(GraphBuilder):
    def __init__(self, stock: StockGraph) -> None:
        super().__init__(_OPSET)
        self._stock = stock
        self._norms = self._folded_norms()

    def save_to(self, path: Path) -> None:
        post, post_bias = self._stock.convolution("conv_post/Conv")
        fine = _ISTFT_MARGIN + post.shape[2] // 2
        coarse = self._margin_before(1, fine)
        margin = self._margin_before(0, coarse)
        source_margin = max(self._source_margin(0, coarse), self._source_margin(1, fine))
        x = self.input("features", np.float32, [1, 512, 1, "frames"])
        spectrum = self.input("spectrum", np.float32, [1, 2 * _BINS, 1, "columns"])
        for level, have, want in (0, margin, coarse), (1, coarse, fine):
            source = self._crop(spectrum, source_margin - self._source_margin(level, want))
            x = self._level(level, x, source, have, want)
        x = self._conv(self.op("LeakyRelu", x, alpha=0.01), post, post_bias)
        self.output("audio", self._inverse_stft(x), np.float32)
        self.save(path, feature_margin=margin, spectrum_margin=source_margin)

    def _folded_norms(self) -> dict[Layer, tuple[str, str]]:
        """Return one scale and bias for each norm, its style and the alpha of its Snake."""
        maps = [
            [
                np.split(self._stock.parameter(f"{b}.adain{h}.{u}.fc.{part}"), 2)
                for b, u, h in LAYERS
            ]
            for part in ("weight", "bias")
        ]
        (gain, shift), (gain_bias, shift_bias) = (np.concatenate(each, axis=1) for each in maps)
        alphas = [self._stock.alpha(layer) for layer in LAYERS]
        alpha = np.concatenate(alphas)
        style = self.slice(self.input("style", np.float32, [1, 2 * _STYLE]), 1, 0, _STYLE)
        gain = self.op("Gemm", style, gain.T * alpha, (gain_bias + 1) * alpha)
        shift = self.op("Gemm", style, shift.T * alpha, shift_bias * alpha)
        scale = self.op("Div", gain, self.input("deviations", np.float32, alpha.shape))
        centre = self.op("Mul", scale, self.input("means", np.float32, alpha.shape))
        scales, biases = (
            self._by_layer(packed, [len(each) for each in alphas])
            for packed in (scale, self.op("Sub", shift, centre))
        )
        return dict(zip(LAYERS, zip(scales, biases, strict=True), strict=True))

    def _by_layer(self, packed: str, sizes: list[int]) -> list[str]:
        """Split a block at a time, since a WebGPU kernel can write only a few tensors."""
        packed, count = self.op("Reshape", packed, [-1, 1, 1]), len(LAYERS) // len(BLOCKS)
        edges = list(itertools.accumulate(sizes, initial=0))[::count]
        blocks = (self.slice(packed, 0, *span) for span in itertools.pairwise(edges))
        return [
            part for x in blocks for part in self.multi_op("Split", count, x, num_outputs=count)
        ]

    def _level(self, level: int, x: str, spectrum: str, have: int, want: int) -> str:
        inner = want + self._widest_reach(level)
        kernel, bias = self._stock.convolution(f"ups.{level}/ConvTranspose")
        stride = kernel.shape[2] // 2
        spare = stride * have - stride // 2 - inner
        x = self._upsample(self.op("LeakyRelu", x, alpha=0.1), kernel, bias, stride)
        x = self.slice(x, 3, spare - level, -spare - level)  # the stock graph delays level 1
        kernel, bias = self._stock.convolution(f"noise_convs.{level}/Conv")
        source = self._conv(spectrum, kernel, bias, strides=[1, _stride_of(kernel)])
        x = self.op("Add", x, self._block(f"noise_res.{level}", source))
        first, second, third = (
            self._block(name, self._crop(x, inner - want - self._reach(name)))
            for name in _branches(level)
        )
        return self.op("Div", self.op("Add", self.op("Add", first, second), third), 3.0)

    def _block(self, name: str, x: str) -> str:
        for unit, dilation in enumerate(DILATIONS):
            y = self._layer((name, unit, 2), self._layer((name, unit, 1), x, dilation), 1)
            x = self.op("Add", y, self._crop(x, (dilation + 1) * self._half_kernel(name)))
        return x

    def _layer(self, layer: Layer, x: str, dilation: int) -> str:
        """Add a norm, Snake and convolution. Snake is (u + sin²u) / alpha; the kernel divides."""
        (block, unit, half), (scale, shift) = layer, self._norms[layer]
        kernel, bias = self._stock.convolution(f"{block}/convs{half}.{unit}/Conv")
        u = self.op("Add", self.op("Mul", x, scale), shift)
        sine = self.op("Sin", u)
        y = self.op("Add", u, self.op("Mul", sine, sine))
        return self._conv(
            y, kernel / self._stock.alpha(layer)[:, None], bias, dilations=[1, dilation]
        )

    def _conv(self, x: str, kernel: Weight, bias: Weight, **attributes: list[int]) -> str:
        if lacking := -kernel.shape[1] % _CHANNEL_BLOCK:
            x = self.op("Pad", x, [0, 0, 0, 0, 0, lacking, 0, 0])  # WebGPU mistakes `axes`
            kernel = np.pad(kernel, [(0, 0), (0, lacking), (0, 0)])
        return self.op("Conv", x, kernel[:, :, None], bias, **attributes)

    def _upsample(self, x: str, kernel: Weight, bias: Weight, stride: int) -> str:
        """A transposed convolution without its incomplete ends, as a plain one and a shuffle."""
        inputs, outputs, _ = kernel.shape
        taps = kernel.reshape(inputs, outputs, -1, stride)[:, :, ::-1].transpose(1, 3, 0, 2)
        y = self._conv(x, taps.reshape(outputs * stride, inputs, -1), np.repeat(bias, stride))
        y = self.op("Transpose", self.op("Reshape", y, [outputs, stride, -1]), perm=[0, 2, 1])
        return self.op("Reshape", y, [1, outputs, 1, -1])

    def _inverse_stft(self, x: str) -> str:
        size, phase = (
            self.op("Exp", self.slice(x, 1, 0, _BINS)),
            self.op("Sin", self.slice(x, 1, _BINS)),
        )
        parts = [self.op("Mul", size, self.op(turn, phase)) for turn in ("Cos", "Sin")]
        (basis,) = self._stock.convolution("istft/stft/ConvTranspose")
        spectrum, no_bias = self.op("Concat", *parts, axis=1), np.zeros(1, np.float32)
        return self.slice(self._upsample(spectrum, basis * _OVERLAP_GAIN, no_bias, _HOP), 3, _HOP)

    def _margin_before(self, level: int, want: int) -> int:
        """Return the margin that a level's input needs, for that margin of its output."""
        stride = self._stock.kernel_size(f"ups.{level}/ConvTranspose") // 2
        return -(-(want + self._widest_reach(level) + stride // 2 + level) // stride)

    def _source_margin(self, level: int, want: int) -> int:
        kernel, _ = self._stock.convolution(f"noise_convs.{level}/Conv")
        steps = want + self._widest_reach(level) + self._reach(f"noise_res.{level}")
        return steps * _stride_of(kernel) + _stride_of(kernel) // 2

    def _widest_reach(self, level: int) -> int:
        return max(map(self._reach, _branches(level)))

    def _reach(self, block: str) -> int:
        return (sum(DILATIONS) + len(DILATIONS)) * self._half_kernel(block)

    def _half_kernel(self, block: str) -> int:
        return self._stock.kernel_size(f"{block}/convs1.0/Conv") // 2

    def _crop(self, x: str, steps: int) -> str:
        return self.slice(x, 3, steps, -steps) if steps else x


def _branches(level: int) -> list[str]:
    return [f"resblocks.{3 * level + branch}" for branch in range(3)]


def _stride_of(kernel: Weight) -> int:
    return max(1, int(kernel.shape[2]) // 2)
