"""Compares our Phonon's logits with values that others recorded from its makers' runtime."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.engines.phonon import files
from utterd.engines.phonon.model import PhononModel, gaussian_noise
from utterd.engines.protocol import Finding
from utterd.engines.runtime.sessions import Runtime

# SHA-256 of model.safetensors and default-voice.safetensors.
PUBLISHED = (
    "8a04cf833cfe69b67c2ec968b2d31244655b9accc84ade9c0ebcc176f2074607",
    "dc537478eaadc1a5257fcda2e3501ab81e14c111a5d95a5838f350db2afd0f1a",
)
_TOLERANCE = 2e-4


@dataclass(frozen=True)
class Recording:
    ids: Sequence[int]
    seed: int
    temperature: float
    end_logits: Sequence[float]


HELLO_WORLD = Recording(
    ids=(3248, 956, 663),
    seed=8291,
    temperature=0.8,
    end_logits=(-10.670629, -14.802813, -11.768713, -8.530235, -7.75399, -8.757251),
)


def compare(folder: Path, recording: Recording) -> Finding:
    if not files.generator(folder, "fp32").exists():
        return Finding(True, "The recorded logits were not compared: that needs fp32.")
    generator = PhononModel(folder, Runtime(), "fp32").generator
    prompt = generator.prefill(np.load(folder / files.DEFAULT_PROMPT))
    noise = gaussian_noise(recording.seed, recording.temperature, generator.latent_size)
    frames = generator.frames(prompt, list(recording.ids), 1.0, noise)
    logits = [frame.end_logit for frame in itertools.islice(frames, len(recording.end_logits))]
    error = float(np.abs(np.subtract(logits, recording.end_logits)).max())
    if error <= _TOLERANCE:
        return Finding(True, f"The logits equal those recorded from the real model ({error:.0e}).")
    return Finding(
        False,
        f"The logits differ by {error:.2g} from those recorded from the real model. Those figures "
        "are second-hand, so listen to the voice, and report it if it sounds wrong.",
    )
