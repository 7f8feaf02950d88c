"""Removes the silence around a sentence."""

import numpy as np

from utterd.audio.samples import Samples, silence

# About 30 dB under speech at the target level: above a vocoder's hiss, below an "f".
THRESHOLD = 0.005
_LEAD_SECONDS = 0.008
_TAIL_SECONDS = 0.025
_FADE_SECONDS = 0.003


class Trimmer:
    """Keeps inner pauses, and fades both cut ends so that joins do not click."""

    def __init__(self, sample_rate: int) -> None:
        self._lead = round(_LEAD_SECONDS * sample_rate)
        self._tail = round(_TAIL_SECONDS * sample_rate)
        self._ramp = np.linspace(0, 1, round(_FADE_SECONDS * sample_rate), dtype=np.float32)
        self._held = silence(0)
        self._sound_end: int | None = None  # within _held; None until the first sound
        self._sent = 0
        self._dropped = 0

    def push(self, samples: Samples) -> Samples:
        loud = np.flatnonzero(np.abs(samples) > THRESHOLD) + len(self._held)
        self._held = np.concatenate([self._held, samples])
        if self._sound_end is None:
            start = max(0, (int(loud[0]) if loud.size else len(self._held)) - self._lead)
            self._held, loud = self._held[start:], loud - start
            self._dropped += start
        if not loud.size:
            return silence(0)
        sound_end = int(loud[-1]) + 1
        certain = max(0, sound_end - len(self._ramp))
        self._sound_end = sound_end - certain
        return self._send(certain)

    def flush(self) -> Samples:
        if self._sound_end is None:
            return silence(0)
        rest = self._send(self._sound_end + self._tail)
        fade = self._ramp[: len(rest)][::-1]
        rest[len(rest) - len(fade) :] *= fade
        return rest

    def locate(self, position: float) -> float:
        return max(0, position - self._dropped)

    def _send(self, length: int) -> Samples:
        out, self._held = self._held[:length], self._held[length:]
        fade = self._ramp[self._sent : self._sent + len(out)]
        out[: len(fade)] *= fade
        self._sent += len(out)
        return out
