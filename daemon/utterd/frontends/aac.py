"""Encodes AAC with PyAV, which is the optional extra `aac`. libsndfile has no such encoder."""

from typing import Any

import av
import numpy as np

_BITS_PER_SECOND = 64_000


class AacFile:
    """Writes 16-bit mono PCM as ADTS, in which each frame has its own header and can be sent."""

    def __init__(self, file: Any, sample_rate: int) -> None:
        self._sample_rate = sample_rate
        options = {"flush_packets": "1"}
        self._container = av.open(file, "w", format="adts", container_options=options)
        self._stream = self._container.add_stream(
            "aac", sample_rate, layout="mono", bit_rate=_BITS_PER_SECOND
        )
        self._is_closed = False

    def write(self, pcm: bytes) -> None:
        if pcm:
            samples = np.frombuffer(pcm, np.int16)[np.newaxis]
            frame = av.AudioFrame.from_ndarray(samples, format="s16", layout="mono")
            frame.sample_rate = self._sample_rate
            self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._container.mux(self._stream.encode(None))
            self._container.close()
