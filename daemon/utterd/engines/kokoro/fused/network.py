"""Computes a sentence by replaying two CUDA graphs: one for its tokens, and one for its frames.

Each is recorded for a few capacities, which are powers of two. A sentence is finished in one call,
so all requests share the same buffers.
"""

import functools
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.kokoro.convert.weights import Weights
from utterd.engines.kokoro.fused.decoder import Decoder, Generator, Source
from utterd.engines.kokoro.fused.encoder import Albert, Contours, Durations, TextEncoder
from utterd.engines.kokoro.fused.layout import Values
from utterd.engines.kokoro.fused.tensors import (
    MOST_TOKENS,
    Length,
    Part,
    Tensor,
    compiled,
    copy,
    joined,
)
from utterd.engines.kokoro.spectrum import HOP, QuickSpectrum
from utterd.engines.kokoro.stages import FRAME
from utterd.engines.llm.fused import device
from utterd.engines.llm.fused.device import Array
from utterd.engines.runtime.graph import reporting
from utterd.engines.runtime.sessions import Tensors

_CAPACITIES = (64, 128, 256, 512)  # recorded at load; 512 pairs of frames last 12.8 s
_STYLE, _TEXT, _PROSODY = 128, 512, 640

_Results = tuple[Array, Tensor, Array]


class Network:
    def __init__(self, folder: Path, spectrum: QuickSpectrum) -> None:
        compiled()
        weights = Weights(folder)
        self._words, self._places, kinds = (
            weights.named(f"encoder.bert.embeddings.{name}_embeddings.weight").copy()
            for name in ("word", "position", "token_type")
        )
        self._words += kinds[0]
        self._letters = weights.of("/encoder/text_encoder/embedding/Gather")[0].copy()

        self._style, self._count = device.empty(2, _STYLE), device.empty(1, dtype=np.int32)
        timbre, manner = self._style[:1], self._style[1:]
        self._albert, self._text_encoder = Albert(weights), TextEncoder(weights)
        self._durations, self._contours = Durations(weights, manner), Contours(weights, manner)
        self._decoder, self._generator = Decoder(weights, timbre), Generator(weights, timbre)
        self._source = Source(weights, spectrum)

        tokens = Length(self._count, MOST_TOKENS)
        self._embedded = [
            Tensor.empty(tokens, each.shape[1]) for each in (self._words, self._letters)
        ]
        self._encoded = [Tensor.empty(tokens, channels) for channels in (_TEXT, _PROSODY)]
        self._for_tokens = functools.cache(self._record_tokens)
        self._for_pairs = functools.cache(self._record_pairs)
        for capacity in _CAPACITIES:
            self._for_tokens(capacity)
            self._for_pairs(capacity)

    def generate(self, sentence: Tensors, with_spectrum: bool = False) -> Samples:
        """Return the whole audio, and add the sentence's durations, pitch and energy."""
        with reporting("The model failed"):
            sentence["durations"] = self._encode(sentence)
            tokens = np.arange(len(sentence["durations"]), dtype=np.int32)
            token_of_pair = np.repeat(tokens, sentence["durations"])
            pairs = len(token_of_pair)
            table, replay = self._for_pairs(_capacity_for(pairs))
            device.write(table[:pairs], token_of_pair)
            device.write(self._count, np.array([pairs], np.int32))
            contours, spectrum, audio = replay()
            if with_spectrum:
                columns = device.read(spectrum.values[: 2 * pairs * FRAME // HOP + 1])
                sentence["spectrum"] = columns.T[None, : spectrum.channels].copy()
            sentence["pitch"], sentence["energy"] = device.read(contours[: 2 * pairs]).T[:2, None]
            return device.read(audio[: 2 * pairs * FRAME])

    def _encode(self, sentence: Tensors) -> Values:
        (ids,) = sentence["ids"]
        count = len(ids)
        device.write(self._embedded[0].values[:count], self._words[ids] + self._places[:count])
        device.write(self._embedded[1].values[:count], self._letters[ids])
        device.write(self._style, sentence["style"].reshape(self._style.shape))
        device.write(self._count, np.array([count], np.int32))
        found = self._for_tokens(_capacity_for(count))()
        logits = device.read(found.values[:count])[:, : found.channels]
        pairs = (1 + np.tanh(logits / 2)).sum(axis=1) / 2  # a sum of sigmoids
        return np.asarray(np.maximum(np.round(pairs / sentence["speed"]), 1), np.int64)

    def _record_tokens(self, capacity: int) -> device.Recording[Tensor]:
        length = Length(self._count, capacity)
        words, letters = (Tensor(each.values, length, each.channels) for each in self._embedded)

        def launches() -> Tensor:
            prosody, logits = self._durations(self._albert(words))
            for x, kept in zip((self._text_encoder(letters), prosody), self._encoded, strict=True):
                copy(Part(x), Tensor(kept.values, length, kept.channels), kept.width)
            return logits

        return device.Recording(launches)

    def _record_pairs(self, capacity: int) -> tuple[Array, device.Recording[_Results]]:
        length, table = Length(self._count, capacity), device.empty(capacity, dtype=np.int32)

        def launches() -> _Results:
            text, prosody = (joined(length, Part(each, table=table)) for each in self._encoded)
            pitch, energy = contours = self._contours(prosody)
            spectrum = self._source(pitch)
            audio = self._generator(self._decoder(text, contours), spectrum)
            return joined(pitch.length, Part(pitch), Part(energy)).values, spectrum, audio

        return table, device.Recording(launches)


def _capacity_for(count: int) -> int:
    return max(_CAPACITIES[0], 1 << (count - 1).bit_length())
