"""The parts of CSM's `config.json` that its graphs do not show."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from utterd.engines.csm import files
from utterd.engines.publisher import read_json

_Positive = Annotated[int, msgspec.Meta(gt=0)]
_TOP_K = 50


class _Llama(msgspec.Struct):
    head_dim: _Positive


class CodecConfig(msgspec.Struct):
    codebook_size: _Positive = 2048
    num_attention_heads: _Positive = 8
    sliding_window: _Positive = 250
    rope_theta: float = 10000.0
    sampling_rate: _Positive = 24000

    @property
    def earlier_steps(self) -> int:
        """The window counts the step itself."""
        return self.sliding_window - 1


class CsmConfig(_Llama):
    model_type: Literal["csm"]
    num_codebooks: _Positive
    vocab_size: _Positive
    """Of each codebook. It ends with reserved codes, which the codec does not know."""
    max_position_embeddings: _Positive
    depth_decoder_config: _Llama
    codec_config: CodecConfig

    @property
    def top_k(self) -> int:
        return min(_TOP_K, self.codec_config.codebook_size)


def read_config(folder: Path) -> CsmConfig:
    return read_json(folder / files.EXPORT["config"], CsmConfig, "a CSM configuration")
