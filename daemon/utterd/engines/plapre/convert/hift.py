"""Builds the two networks of CosyVoice's HiFT vocoder. The engine does the rest in numpy."""

import math
from pathlib import Path

import numpy as np

from utterd.engines.build.blocks.convolution import centred_conv
from utterd.engines.build.blocks.network import Network, linear
from utterd.engines.build.checkpoint import Checkpoint, Weight

_STRIDES = (8, 5, 3)
_DILATIONS = (1, 3, 5)
_BLOCKS_PER_STAGE = 3
_TIME = 3


def build_pitch(hift: Checkpoint, path: Path) -> None:
    """Write a graph from a `mel` of [frames, bands] to each frame's `pitch` in Hz."""
    net, predictor = Network("fp32"), hift / "f0_predictor"
    layers = [predictor / "condnet" / index for index in range(0, 10, 2)]
    x = net.feed("mel", ["frames", _kernel(layers[0]).shape[1]])
    for layer in layers:
        x = net.op("Elu", centred_conv(net, x, _kernel(layer), layer["bias"]))
    net.result("pitch", net.op("Abs", linear(net, x, predictor / "classifier")))
    mix = hift / "m_source.l_linear"
    net.save(path, harmonics=mix["weight"].ravel().tolist(), offset=mix["bias"].item())


def build_filter(hift: Checkpoint, path: Path) -> None:
    """Write a graph from the `mel` and the `source`'s spectra to the audio's `spectra`.

    All are [1, channels, 1, time], since onnxruntime's 2-D convolutions are its fastest.

    The first stage uses up most of a chunk's context. So the later ones, and the result, cover only
    the frames that are `kept`, a start and an end.
    """
    net = Network("fp32")
    x = net.feed("mel", [1, _kernel(hift / "conv_pre").shape[1], 1, "frames"])
    source = net.feed("source", [1, _kernel(hift / "source_downs.0").shape[1], 1, "steps"])
    source = net.op("Pad", source, [0, 0, 0, 0, 0, _spare_inputs(hift / "source_downs.0"), 0, 0])
    kept = net.input("kept", np.int64, [2, 1])
    x = _conv(net, x, hift / "conv_pre")
    for stage, stride in enumerate(_STRIDES):
        if stage == 1:
            x = _cut(net, x, kept, rate=_STRIDES[0])
            source = _cut(net, source, kept, rate=math.prod(_STRIDES), spare=1)
        kernel = _kernel(hift / "ups" / stage)
        padding = (kernel.shape[2] - stride) // 2
        x = net.op(
            "ConvTranspose",
            net.op("LeakyRelu", x, alpha=0.1),
            kernel[:, :, None],
            (hift / "ups" / stage)["bias"],
            strides=[1, stride],
            pads=[0, padding, 0, padding],
        )
        if stage == len(_STRIDES) - 1:  # reflect one step, as a spectrogram has one to spare
            x = net.op("Concat", net.slice(x, _TIME, 1, 2), x, axis=_TIME)
        step = math.prod(_STRIDES[stage + 1 :])
        excitation = _conv(net, source, hift / "source_downs" / stage, stride=step)
        x = net.op("Add", x, _block(net, excitation, hift / "source_resblocks" / stage))
        numbers = range(_BLOCKS_PER_STAGE * stage, _BLOCKS_PER_STAGE * (stage + 1))
        x = net.op("Sum", *(_block(net, x, hift / "resblocks" / number) for number in numbers))
        x = net.op("Mul", x, 1 / _BLOCKS_PER_STAGE)
    net.result("spectra", _conv(net, net.op("LeakyRelu", x, alpha=0.01), hift / "conv_post"))
    net.save(path)


def _cut(net: Network, x: str, frames: str, rate: int, spare: int = 0) -> str:
    steps = net.op("Add", net.op("Mul", frames, rate), np.array([[0], [spare]]))
    return net.slice(x, _TIME, *(net.op("Gather", steps, side) for side in (0, 1)))


def _kernel(layer: Checkpoint) -> Weight:
    """Undo weight normalisation, which PyTorch has stored under two sets of names."""
    for gain, direction in (
        ("parametrizations.weight.original0", "parametrizations.weight.original1"),
        ("weight_g", "weight_v"),
    ):
        if gain in layer:
            norms = np.sqrt(np.square(layer[direction]).sum(axis=(1, 2), keepdims=True))
            return np.asarray(layer[gain] * layer[direction] / norms)
    return layer["weight"]


def _spare_inputs(layer: Checkpoint) -> int:
    """Return how many channels to add. WebGPU gives wrong results for 18, but not for 20."""
    return int(-_kernel(layer).shape[1] % 4)


def _conv(net: Network, x: str, layer: Checkpoint, stride: int = 1, dilation: int = 1) -> str:
    kernel = np.pad(_kernel(layer), [(0, 0), (0, _spare_inputs(layer)), (0, 0)])
    padding = stride // 2 if stride > 1 else dilation * (kernel.shape[2] // 2)
    return net.op(
        "Conv",
        x,
        kernel[:, :, None],
        layer["bias"],
        strides=[1, stride],
        dilations=[1, dilation],
        pads=[0, padding, 0, padding],
    )


def _block(net: Network, x: str, block: Checkpoint) -> str:
    def snake(x: str, alpha: Weight) -> str:
        alpha = alpha.reshape(1, -1, 1, 1)
        sine = net.op("Sin", net.op("Mul", x, alpha))
        return net.op("Add", x, net.op("Mul", net.op("Mul", sine, sine), 1 / (alpha + 1e-9)))

    for number, dilation in enumerate(_DILATIONS):
        y = snake(x, block[f"activations1.{number}.alpha"])
        y = _conv(net, y, block / "convs1" / number, dilation=dilation)
        y = snake(y, block[f"activations2.{number}.alpha"])
        x = net.op("Add", x, _conv(net, y, block / "convs2" / number))
    return x
