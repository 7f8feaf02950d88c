"""Turns text and codes into the rows that the two Llamas read."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.engines.csm import files
from utterd.engines.csm.config import CsmConfig
from utterd.engines.llm.tokens import read_tokenizer, special_ids, token_ids
from utterd.engines.llm.transformer import Rows
from utterd.engines.runtime.sessions import Runtime

Codes = NDArray[np.int64]
"""[frames, codebooks]"""


class Embedder:
    """Looks up the embeddings of text and codes.

    With CUDA the codes are looked up on the GPU, since a CPU would add half to each frame's time.
    """

    def __init__(self, folder: Path, config: CsmConfig, runtime: Runtime) -> None:
        self._tokenizer = read_tokenizer(folder / files.EXPORT["tokenizer"])
        self._begin, self._end = special_ids(
            self._tokenizer, "<|begin_of_text|>", "<|end_of_text|>"
        )
        self._text = runtime.open(folder / files.EXPORT["text_embed"], on_cpu=True, threaded=False)
        self._audio = runtime.open(
            folder / files.EXPORT["audio_embed"], on_cpu=runtime.device != "cuda", threaded=False
        )
        self._first_ids = np.arange(config.num_codebooks) * config.vocab_size

    def tokens(self, text: str) -> list[int]:
        """Return the tokens of one turn of dialogue. The speaker is always number 0."""
        return [self._begin, *token_ids(self._tokenizer, f"[0]{text}"), self._end]

    def text(self, text: str) -> Rows:
        ids = np.array([self.tokens(text)], np.int64)
        return self._text.run({"ids": ids})["embeds"].squeeze(0)

    def frames(self, codes: Codes) -> Rows:
        by_codebook = self._audio.run({"ids": codes + self._first_ids}, ["embeds"])["embeds"]
        return np.asarray(by_codebook.sum(axis=1))

    def turn(self, transcript: str, codes: Codes) -> Rows:
        """Return the rows of a transcript and its audio, which ends with a frame of zeros."""
        closed = np.concatenate([codes, np.zeros_like(codes[:1])])
        return np.concatenate([self.text(transcript), self.frames(closed)])

    def for_depth(self, codebook: int, codes: Codes) -> Rows:
        ids = (codes + self._first_ids[codebook]).reshape(1, -1)
        return self._audio.run({"ids": ids}, ["depth_embeds"])["depth_embeds"].squeeze(0)
