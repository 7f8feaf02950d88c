"""The parts of the Llama's and Kanade's configurations that their weights do not show."""

from pathlib import Path
from typing import Annotated, Generic, Literal, TypeVar

import msgspec

from utterd.engines.plapre import files
from utterd.engines.publisher import Positive, read_json
from utterd.errors import UtterdError
from utterd.user_text import parse_yaml

_Base = Annotated[float, msgspec.Meta(gt=1)]
_T = TypeVar("_T")


class _Rotary(msgspec.Struct):
    rope_theta: _Base


class LlamaConfig(msgspec.Struct):
    hidden_size: Positive
    num_attention_heads: Positive
    rope_parameters: _Rotary
    head_dim: Positive | None = None
    rms_norm_eps: float = 1e-6

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads


class _Made(msgspec.Struct, Generic[_T]):
    init_args: _T


class Band(msgspec.Struct):
    n_heads: Positive
    window_size: Positive
    rope_theta: _Base = 500000.0


class _Quantiser(msgspec.Struct):
    levels: list[Positive]


class _Audio(msgspec.Struct):
    vocoder_name: Literal["hift"]


class KanadeConfig(msgspec.Struct):
    config: _Audio
    local_quantizer: _Made[_Quantiser]
    mel_prenet: _Made[Band]
    mel_decoder: _Made[Band]


class _KanadeFile(msgspec.Struct):
    model: _Made[KanadeConfig]


def read_llama_config(folder: Path) -> LlamaConfig:
    return read_json(folder / files.KEPT["config"], LlamaConfig, "Plapre's configuration")


def read_kanade_config(folder: Path) -> KanadeConfig:
    name = files.KEPT["kanade_config"]
    try:
        content = parse_yaml((folder / name).read_bytes(), name)
        return msgspec.convert(content, _KanadeFile, strict=False).model.init_args
    except msgspec.ValidationError as error:
        raise UtterdError(
            f"{name} is not for the right Kanade ({error}). Fetch frothywater/kanade-25hz-clean."
        ) from None
