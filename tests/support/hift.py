"""HiFT with random weights: Chatterbox's networks, and CosyVoice 2's source written in torch."""

import importlib.util
import runpy
from pathlib import Path

import torch
import torch.nn.functional as F


def _chatterbox(file):
    """By path, since the package's own imports are not installed."""
    (package,) = importlib.util.find_spec("chatterbox").submodule_search_locations
    return runpy.run_path(str(Path(package, "models/s3gen", file)))


def random_hift(channels=32):
    hift = _chatterbox("hifigan.py")["HiFTGenerator"](
        base_channels=channels,
        sampling_rate=24000,
        upsample_rates=[8, 5, 3],
        upsample_kernel_sizes=[16, 11, 7],
        source_resblock_kernel_sizes=[7, 7, 11],
        source_resblock_dilation_sizes=[[1, 3, 5]] * 3,
        f0_predictor=_chatterbox("f0_predictor.py")["ConvRNNF0Predictor"](cond_channels=channels),
    )
    for name, values in hift.eval().requires_grad_(False).state_dict().items():
        if name.endswith("alpha"):
            values.uniform_(0.5, 2)
        elif name.endswith("original0"):
            values.uniform_(
                *((0.2, 0.5) if "convs2" in name or "conv_post" in name else (0.7, 1.3))
            )
    # Pitches on both sides of the 10 Hz that count as voiced.
    hift.f0_predictor.classifier.weight *= 300
    hift.f0_predictor.classifier.bias.fill_(40)
    hift.conv_post.bias[:9] -= 1
    return hift


def source(hift, pitch, noise):
    """`pitch` is [frames] and `noise` [samples, 9]."""
    rises = pitch.double()[None] * torch.arange(1, 10)[:, None] / 24000 % 1
    phases = F.interpolate(
        2 * torch.pi * 480 * rises.cumsum(1)[None], scale_factor=480, mode="linear"
    )
    voiced = (pitch > 10).repeat_interleave(480)[:, None]
    channels = (
        0.1 * phases[0].T.sin().float() * voiced + torch.where(voiced, 0.003, 0.1 / 3) * noise
    )
    return hift.m_source.l_linear(channels).tanh().T[None]
