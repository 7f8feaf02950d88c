"""Runs a hibari voice: the encoder once for each sentence, and the decoder once for each chunk."""

import functools
import math
from pathlib import Path

import numpy as np

from utterd.audio.pitch import levelled
from utterd.audio.samples import Samples
from utterd.engines.espeak.misaki import Phonemizer
from utterd.engines.espeak.timing import word_timing
from utterd.engines.fast_speech import Rhythm, hastened
from utterd.engines.hibari.decoder import Decoder
from utterd.engines.hibari.files import DECODER, ENCODER, LOCALE
from utterd.engines.hibari.tokens import VOCABULARY
from utterd.engines.hibari.waveform import FRAME, SAMPLE_RATE, Excitation
from utterd.engines.protocol import Synthesis, Timing, Traits, Utterance
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.engines.splitting import in_phoneme_parts

_MAX_TOKENS = 400
_FASTEST_OWN_SPEED = 1.3
_FRAMES_PER_DURATION = 2
_EARLY_FRAMES = 3  # a sound starts this long before the token that precedes its own
_SILENT_ENERGY, _PAUSE_ENERGY = -0.8, -0.4
_FRAMES_BEFORE, _FRAMES_AFTER = 2, 4
_ONSET_FRAMES = 4  # from the first frame that is decoded to the first sound
_LOWEST_VOICED_HZ = 60
_SOME_LETTERS = "ˈA, bˈi, ˈɛm, ˈO."


class HibariModel:
    """A model has one voice, so it is its own. Its graphs are int8, and always run on the CPU."""

    traits = Traits(max_chars=300, pausable=True, slowest=0.7, fastest=math.inf, takes_ipa=True)

    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self.phonemizer = Phonemizer((folder / LOCALE).read_text(), VOCABULARY)
        # More threads would round differently, so that the audio would depend on their number.
        self._encoder = runtime.open(folder / ENCODER, on_cpu=True, threaded=False)
        self.decoder = Decoder(folder / DECODER, runtime)

    def voice(self, folder: Path, speaker: str | None) -> "HibariModel":
        return self

    def speak(self, utterance: Utterance) -> Synthesis:
        return in_phoneme_parts(utterance, self.phonemizer.pieces, _MAX_TOKENS, self._speak)

    def transcribe(self, utterance: Utterance) -> list[str]:
        return self.phonemizer.pieces(utterance)

    def encode(self, phonemes: str, speed: float) -> Tensors:
        """Return each token's duration, and each frame's pitch and features."""
        ids = np.array([self.phonemizer.ids(phonemes)], np.int64)
        return self._encoder.run({"ids": ids, "speed": np.array([speed], np.float32)})

    def _speak(self, utterance: Utterance, pieces: list[str]) -> Synthesis:
        phonemes = "".join(pieces)
        if not any(map(str.isalpha, phonemes)):
            return
        speed = min(utterance.speed, _FASTEST_OWN_SPEED)
        encoded = self.encode(phonemes, speed)
        frames = sounding(encoded["features"][0])
        factor = utterance.speed / speed
        synthesis = self._decode(utterance, pieces, encoded, frames, factor)
        yield from (
            hastened(synthesis, _rhythm(encoded, frames), factor) if factor > 1 else synthesis
        )

    def _decode(
        self,
        utterance: Utterance,
        pieces: list[str],
        encoded: Tensors,
        frames: range,
        factor: float,
    ) -> Synthesis:
        if utterance.timed:
            yield _timing(encoded, pieces, frames)
        f0 = encoded["f0"][0]
        if utterance.is_letter and (pitch := _median_pitch(f0)) and self._letter_pitch:
            f0 = np.where(
                f0 > _LOWEST_VOICED_HZ, levelled(np.abs(f0), pitch, self._letter_pitch), 0
            )
        excitation = Excitation(f0, utterance.seed)
        yield from self.decoder.decode(encoded["features"][0], excitation, frames, factor)

    @functools.cached_property
    def _letter_pitch(self) -> float | None:
        return _median_pitch(self.encode(_SOME_LETTERS, 1.0)["f0"][0])


def sounding(features: Samples) -> range:
    """Return the frames without the silence at each end. The last feature is the loudness."""
    (loud,) = np.nonzero(features[:, -1] > _SILENT_ENERGY)
    first, last = (loud[0], loud[-1]) if loud.size else (0, len(features))
    return range(max(0, first - _FRAMES_BEFORE), min(len(features), last + 1 + _FRAMES_AFTER))


def _median_pitch(f0: Samples) -> float | None:
    voiced = f0[f0 > _LOWEST_VOICED_HZ]
    return float(np.median(voiced)) if voiced.size else None


def _rhythm(encoded: Tensors, frames: range) -> Rhythm:
    ends = _FRAMES_PER_DURATION * np.cumsum(encoded["durations"]) - frames.start - 1
    edges = np.clip([*ends, len(frames)], 0, len(frames)) * FRAME
    is_quiet = encoded["features"][0, frames.start : frames.stop, -1] < _PAUSE_ENERGY
    runs = np.flatnonzero(np.diff(is_quiet, prepend=False, append=False)).reshape(-1, 2)
    # A quiet frame beside a loud one may hold a weak consonant, so it is no part of the pause.
    pauses = [((start + 1) * FRAME, (end - 1) * FRAME) for start, end in runs if end - start > 2]
    return Rhythm(SAMPLE_RATE, edges.tolist(), pauses)


def _timing(encoded: Tensors, pieces: list[str], frames: range) -> Timing:
    """Return the words' times. The first starts by loudness, which is more accurate."""
    ends = _FRAMES_PER_DURATION * np.cumsum(encoded["durations"]) - frames.start
    starts = np.maximum.accumulate([_ONSET_FRAMES, *(ends - _EARLY_FRAMES)])
    return word_timing(pieces, (np.minimum(starts, len(frames)) * FRAME).tolist())
