"""The parts of Phonon's `config.json` that its weights do not show."""

from pathlib import Path
from typing import Literal

import msgspec

from utterd.engines.publisher import Positive, read_json


class _Generator(msgspec.Struct):
    num_heads: Positive
    max_period: float
    # Its sibling Pocket TTS has the same weights' names but other maths, and neither of these.
    time_rms_norm: Literal["rms"]
    gelu: Literal["erf"]


class _Mimi(msgspec.Struct):
    sample_rate: Positive
    frame_rate: float
    transformer_num_heads: Positive
    transformer_context: Positive
    transformer_max_period: float


class _Sinusoid(msgspec.Struct):
    scale_factor: float = 1000.0
    max_period: float = 10000.0


class _Conditioner(msgspec.Struct):
    name: str
    continuous: _Sinusoid | None = None


class PhononConfig(msgspec.Struct):
    flow_lm: _Generator
    mimi: _Mimi
    eos_threshold: float
    conditioners: list[_Conditioner] = []
    lsd_decode_steps: Literal[1] = 1
    languages: list[str] = []
    embeddings_ext: list[str] = []

    @property
    def duration(self) -> _Sinusoid:
        named = (c.continuous for c in self.conditioners if c.name == "duration_delta")
        return next(named, None) or _Sinusoid()


def read_config(path: Path) -> PhononConfig:
    return read_json(path, PhononConfig, "a Phonon configuration")
