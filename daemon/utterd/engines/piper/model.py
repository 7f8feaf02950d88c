"""Runs a converted Piper voice: the encoder once a sentence, the decoder once a chunk."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.piper.config import PiperConfig, read_config
from utterd.engines.piper.phonemes import phonemize, to_ids, word_positions
from utterd.engines.protocol import Synthesis, Timing, Traits, Utterance
from utterd.engines.runtime import Graph, Runtime, Tensors

CONFIG, ENCODER, DECODER = "config.json", "encoder.onnx", "decoder.onnx"

# A frame is about 12 ms. Chunks start small, for latency, and double, for throughput.
_FIRST_CHUNK_FRAMES = 10
_MAX_CHUNK_FRAMES = 40
_NOISE_LENGTH = 16381  # a prime, so that the repeats fall on other channels


class PiperModel:
    traits = Traits(max_chars=300, pausable=True)

    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._config = read_config(folder / CONFIG)
        self._encoder = runtime.open(folder / ENCODER)
        runs_whole = "audio" in self._encoder.outputs
        self._decoder = None if runs_whole else runtime.open(folder / DECODER)

    def voice(self, folder: Path, speaker: str | None) -> "PiperVoice":
        config = self._config
        number = config.speaker_id_map.get(speaker or "", config.default_speaker_id)
        return PiperVoice(config, self._encoder, self._decoder, number)


@dataclass(frozen=True)
class PiperVoice:
    config: PiperConfig
    encoder: Graph
    decoder: Graph | None
    speaker_id: int

    def speak(self, utterance: Utterance) -> Synthesis:
        phonemes = _join(phonemize(utterance.text, self.config))
        if not phonemes:
            return
        ids = to_ids(phonemes, self.config)
        encoded = self._encode(list(itertools.chain(*ids)), utterance)
        if self.decoder is None:
            yield encoded["audio"].reshape(-1)
            return
        if utterance.timed:
            id_ends = np.cumsum(encoded["durations"]) * self.decoder.facts["samples_per_frame"]
            phoneme_starts = id_ends[np.cumsum([len(group) for group in ids]) - 1]
            positions = word_positions(utterance.text, phonemes, self.config)
            yield Timing(tuple(int(phoneme_starts[position]) for position in positions))
        yield from _decode(self.decoder, encoded)

    def _encode(self, ids: list[int], utterance: Utterance) -> Tensors:
        stock = self.config.inference
        noise = stock.noise_scale if utterance.temperature is None else utterance.temperature
        duration_noise = stock.noise_w * (noise / stock.noise_scale if stock.noise_scale else 1)
        feeds: Tensors = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([noise, stock.length_scale, duration_noise], np.float32),
        }
        random = np.random.default_rng(utterance.seed)
        for name in self.encoder.inputs:
            if name.startswith("noise."):
                feeds[name] = random.standard_normal(_NOISE_LENGTH, np.float32)
            elif name == "sid":
                feeds[name] = np.array([self.speaker_id], np.int64)
        return self.encoder.run(feeds)


def _join(sentences: list[list[str]]) -> list[str]:
    """The caller has decided that this is one sentence, whatever eSpeak makes of "J. Smith"."""
    return [phoneme for sentence in sentences for phoneme in [" ", *sentence]][1:]


def _decode(decoder: Graph, encoded: Tensors) -> Iterator[Samples]:
    frames = encoded["latent"].shape[2]
    samples_per_frame = decoder.facts["samples_per_frame"]
    lag_frames = -(-decoder.facts["lag_samples"] // samples_per_frame)
    latent = np.pad(encoded["latent"], ((0, 0), (0, 0), (0, lag_frames)))
    feeds = {name: value for name, value in encoded.items() if name.startswith("speaker.")}
    state = decoder.initial_state()
    start, size, samples_left = 0, _FIRST_CHUNK_FRAMES, frames * samples_per_frame
    while samples_left:
        end = min((start or lag_frames) + size, frames + lag_frames)
        feeds["latent"] = latent[:, :, start:end]
        feeds["first"] = np.array([start == 0], np.int64)
        feeds["frames_left"] = np.array([frames - end], np.int64)
        audio = decoder.step(feeds, state)["audio"].reshape(-1)[:samples_left]
        yield audio
        start, size, samples_left = end, min(2 * size, _MAX_CHUNK_FRAMES), samples_left - len(audio)
