"""Runs the rebuilt text encoder, and expands its result from phoneme ids to frames."""

import functools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.engines.piper.stages import NOISE_LENGTH
from utterd.engines.runtime.resident import ResidentState
from utterd.engines.runtime.sessions import Runtime, Tensors

_ID_BUCKETS = (128, 256, 512, 1024)


class TextEncoder:
    gives_audio = False

    def __init__(self, path: Path, speakers_path: Path, runtime: Runtime) -> None:
        on_cpu = runtime.device == "webgpu"  # which takes four times as long over these small nodes
        self._graph = runtime.open(path, replayable=True, on_cpu=on_cpu)
        self._steps = ResidentState(self._graph, {})
        self._speakers = (
            runtime.open(speakers_path, on_cpu=True) if speakers_path.exists() else None
        )
        self._conditions = functools.lru_cache(64)(self._find_conditions)
        self._buckets = _ID_BUCKETS if runtime.wants_fixed_shapes and not on_cpu else ()
        for size in self._buckets:
            self._steps.warm(self._feeds([0] * size, np.zeros(2, np.float32), 0))

    def encode(
        self, ids: list[int], scales: tuple[float, float, float], speaker_id: int, seed: int
    ) -> Tensors:
        noise_scale, length_scale, duration_noise_scale = np.array(scales, np.float32)
        duration_noise, noise = _noises(seed)
        found = self._steps.step(
            self._feeds(ids, duration_noise * duration_noise_scale, speaker_id)
        )
        durations = np.ceil(np.exp(found["log_durations"][: len(ids), 0]) * length_scale)
        owners = np.repeat(np.arange(len(ids)), durations.astype(np.int64))
        means, log_deviations = np.hsplit(np.ascontiguousarray(found["prior"][0].T), 2)
        latent = np.resize(noise, (len(owners), means.shape[1]))
        latent *= (np.exp(log_deviations) * noise_scale)[owners]
        latent += means[owners]
        return {"latent": latent.T[None], "durations": durations, **self._conditions(speaker_id)}

    def _find_conditions(self, speaker_id: int) -> Tensors:
        return self._speakers.run({"sid": np.array([speaker_id])}) if self._speakers else {}

    def _feeds(self, ids: list[int], noise: NDArray[np.float32], speaker_id: int) -> Tensors:
        size = next((size for size in self._buckets if size >= len(ids)), len(ids))
        facts, places = self._graph.facts, np.arange(size)[:, None]
        near = places + np.arange(facts["neighbours"]) - facts["neighbours"] // 2
        feeds = {
            "ids": np.array(ids + [0] * (size - len(ids)), np.int64),
            "noise": np.resize(noise, (size, 2)),
            "real": (places < len(ids)).astype(np.float32),
            "near": np.tile(near.clip(0, size - 1), (facts["heads"], 1, 1)),
            "is_near": ((near >= 0) & (near < len(ids))).astype(np.float32),
        }
        if "speaker" in self._graph.inputs:
            feeds["speaker"] = np.array([speaker_id], np.int64)
        return feeds


@functools.lru_cache(1)
def _noises(seed: int) -> NDArray[np.float32]:
    """Draw the noise. It is cached, as this takes 0.5 ms and most requests have the same seed."""
    return np.random.default_rng(seed).standard_normal((2, NOISE_LENGTH), np.float32)
