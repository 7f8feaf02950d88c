"""Runs Kokoro. The generator runs once for each chunk, and the earlier stages once a sentence."""

import functools
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples, silence
from utterd.engines.espeak.misaki import Phonemizer, read_vocabulary
from utterd.engines.espeak.timing import word_timing
from utterd.engines.kokoro import files, pacing, styles
from utterd.engines.kokoro.phonemes import phonemizer_for
from utterd.engines.kokoro.stages import FRAME, Stages, new_sentence
from utterd.engines.kokoro.statistics import MixedPredictor, Predictor
from utterd.engines.kokoro.windows import FixedWindows, Windows
from utterd.engines.protocol import Synthesis, Timing, Traits, Utterance
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.engines.splitting import in_phoneme_parts

SLOWEST, FASTEST = 0.7, 1.5
MAX_CHARS, MAX_TOKENS = 300, styles.ROWS - 1

# A longer sentence, computed whole on a slow machine, might be mistaken for a hang.
_MAX_TOKENS_IN_A_SLOW_STEP = 128
_ASSUMED_LEAD_SECONDS = 1.0
# The statistics of one word, or of less than a second, vary too much to be predicted well.
_LONGEST_WORD, _FEWEST_STREAMED_FRAMES = 40, 80
_EARLY_SAMPLES = 3 * FRAME  # a sound starts this long before its token
_ONSET_FRAMES = 3  # from the first frame that is generated to the first sound
_WARMING_IDS = (0, 50, 83, 54, 0)


class KokoroModel:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self.vocabulary = read_vocabulary(folder / files.TOKENIZER)
        self.stages = Stages(folder, runtime)
        self._folder, self._runtime = folder, runtime
        self.is_int8 = not runtime.wants_fixed_shapes and (folder / files.INT8_WINDOW).exists()
        if self.is_int8:
            self.windows = Windows(folder, self.stages, runtime, files.INT8_WINDOW)
        else:
            kind = FixedWindows if runtime.wants_fixed_shapes else Windows
            self.windows = kind(folder, self.stages, runtime)
        self.traits = Traits(
            max_chars=MAX_CHARS,
            pausable=True,
            slowest=SLOWEST,
            fastest=FASTEST,
            pace=self.windows.measure_pace(self._warm(runtime)),
            chunk_seconds=self.windows.chunk_seconds,
            takes_ipa=True,
        )

    def voice(self, folder: Path, speaker: str | None) -> "KokoroVoice":
        phonemizer = phonemizer_for((folder / files.LOCALE).read_text(), self.vocabulary)
        path = folder / files.PREDICTOR
        predictor = Predictor.load(path) if path.exists() else None
        table = np.load(folder / files.STYLE)
        windows = self._windows_for(table, may_use_int8=not (folder / files.NO_INT8).exists())
        return KokoroVoice(self, phonemizer, table, predictor, windows)

    def mix(self, parts: Sequence[tuple["KokoroVoice", float]]) -> "KokoroVoice":
        table = styles.weighted_sum((voice.styles, share) for voice, share in parts)
        calibrated = [(v.predictor, s) for v, s in parts if isinstance(v.predictor, Predictor)]
        predictor = MixedPredictor(calibrated) if len(calibrated) == len(parts) else None
        may_use_int8 = all(voice.windows is self.windows for voice, _ in parts)
        windows = self._windows_for(table, may_use_int8=may_use_int8)
        return KokoroVoice(self, parts[0][0].phonemizer, table, predictor, windows)

    def _windows_for(self, table: Samples, *, may_use_int8: bool) -> Windows:
        suits_int8 = (
            self.is_int8
            and may_use_int8
            and styles.is_within(table, np.load(self._folder / files.INT8_STYLES))
        )
        return self.windows if suits_int8 else self.float_windows

    @functools.cached_property
    def float_windows(self) -> Windows:
        """The windows without int8. They are opened only for a voice that needs them."""
        if not self.is_int8:
            return self.windows
        windows = Windows(self._folder, self.stages, self._runtime)
        windows.measure_pace(self._warm(self._runtime))
        return windows

    def _warm(self, runtime: Runtime) -> Tensors:
        """Run the stages before the generator once, and return a sentence for timing it."""
        ids = _WARMING_IDS * (40 if runtime.wants_fixed_shapes else 1)  # a GPU's arena grows slowly
        sentence = new_sentence(ids, styles.neutral_table(), 1)
        list(self.stages.plan(sentence))
        self.stages.decode(sentence, in_int8=True)
        ones = np.ones(self.windows.statistics_count, np.float32)
        return sentence | {"means": ones, "deviations": ones * 100}


@dataclass(frozen=True)
class KokoroVoice:
    model: KokoroModel
    phonemizer: Phonemizer
    styles: Samples
    predictor: Predictor | MixedPredictor | None
    """None if calibration failed. The voice then computes each sentence whole."""
    windows: Windows

    def speak(self, utterance: Utterance) -> Synthesis:
        is_slow = not (self._streams(utterance) or self.model.traits.keeps_up())
        most = _MAX_TOKENS_IN_A_SLOW_STEP if is_slow else MAX_TOKENS
        return in_phoneme_parts(utterance, self.phonemizer.signs, most, self._speak)

    def transcribe(self, utterance: Utterance) -> list[str]:
        return self.phonemizer.pieces(utterance)

    def _streams(self, utterance: Utterance) -> bool:
        return bool(self.predictor) and not dict(utterance.options).get("exact")

    def sentence(self, phonemes: str, speed: float) -> Tensors:
        return new_sentence(self.phonemizer.ids(phonemes), self.styles, speed)

    def _speak(self, utterance: Utterance, pieces: list[str]) -> Synthesis:
        phonemes = "".join(pieces)
        if not any(map(str.isalpha, phonemes)):
            return
        runs_dry = None if utterance.awaited else time.monotonic() + _ASSUMED_LEAD_SECONDS
        sentence = self.sentence(phonemes, utterance.speed)
        for _ in self.model.stages.plan(sentence):
            yield silence(0)
        frames = pacing.sounding(sentence["energy"][0])
        is_word = " " not in phonemes and len(phonemes) <= _LONGEST_WORD
        is_short = is_word or len(frames) < _FEWEST_STREAMED_FRAMES
        if is_short or not (self.predictor and self._streams(utterance)):
            self.model.stages.decode(sentence)
            if utterance.timed:
                yield timing_of(sentence, pieces, frames, skipped_frames=0)
            yield self.model.stages.generate(sentence)
            return
        self.model.stages.decode(sentence, in_int8=True)
        if utterance.timed:
            yield timing_of(sentence, pieces, frames, frames.start)
        sentence |= self.predictor.predict(sentence)
        yield from self.windows.generate(sentence, frames, runs_dry, utterance.yielding)


def timing_of(sentence: Tensors, pieces: list[str], sounding: range, skipped_frames: int) -> Timing:
    """Return the words' times. The first starts by loudness, which is more accurate."""
    times = 2 * np.cumsum(sentence["durations"]) * FRAME - _EARLY_SAMPLES
    times[0] = (sounding.start + _ONSET_FRAMES) * FRAME
    times = np.minimum(np.maximum.accumulate(times), sounding.stop * FRAME)
    return word_timing(pieces, (times - skipped_frames * FRAME).tolist())
