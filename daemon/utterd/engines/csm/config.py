"""The parts of CSM's `config.json` that its graphs do not show."""

from pathlib import Path
from typing import Literal

import msgspec

from utterd.engines.csm import files
from utterd.engines.publisher import Positive, read_json

_TOP_K = 50


class _Llama(msgspec.Struct):
    head_dim: Positive


class CodecConfig(msgspec.Struct):
    codebook_size: Positive = 2048
    num_attention_heads: Positive = 8
    sliding_window: Positive = 250
    rope_theta: float = 10000.0
    sampling_rate: Positive = 24000

    @property
    def earlier_steps(self) -> int:
        """How many earlier steps a step can see. The sliding window includes the step itself."""
        return self.sliding_window - 1


class CsmConfig(_Llama):
    model_type: Literal["csm"]
    num_codebooks: Positive
    vocab_size: Positive
    """The size of each codebook. Its last codes are reserved, and the codec does not know them."""
    max_position_embeddings: Positive
    depth_decoder_config: _Llama
    codec_config: CodecConfig

    @property
    def top_k(self) -> int:
        return min(_TOP_K, self.codec_config.codebook_size)


def read_config(folder: Path) -> CsmConfig:
    return read_json(folder / files.EXPORT["config"], CsmConfig, "a CSM configuration")
