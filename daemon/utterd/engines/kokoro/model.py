"""Runs Kokoro. The generator runs once for each chunk, and the earlier stages once a sentence."""

import functools
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples, silence
from utterd.engines.espeak.misaki import Phonemizer, read_vocabulary
from utterd.engines.espeak.timing import word_timing
from utterd.engines.kokoro import files, pacing, styles
from utterd.engines.kokoro.phonemes import phonemizers
from utterd.engines.kokoro.stages import FRAME, Stages, new_sentence
from utterd.engines.kokoro.statistics import MixedPredictor, Predictor
from utterd.engines.kokoro.windows import FixedWindows, Windows
from utterd.engines.protocol import Synthesis, Timing, Traits, Utterance, is_average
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
        self.phonemizer_for = phonemizers(self.vocabulary)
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
        phonemizer = self.phonemizer_for((folder / files.LOCALE).read_text())
        path = folder / files.PREDICTOR
        predictor = Predictor.load(path) if path.exists() else None
        table = np.load(folder / files.STYLE)
        suits_int8 = (
            self.is_int8
            and not (folder / files.NO_INT8).exists()
            and styles.is_within(table, np.load(self._folder / files.INT8_STYLES))
        )
        windows = self.windows if suits_int8 else self.float_windows
        return KokoroVoice(self, phonemizer, table, predictor, windows)

    def mix(self, parts: Sequence[tuple["KokoroVoice", float]]) -> "KokoroVoice":
        """A sum lies between its parts, so their calibration and their int8 ranges hold for it.

        A difference lies outside them, where the predicted statistics give noise. It is computed
        whole, in short steps, since any request may ask for one.
        """
        table = styles.weighted_sum((voice.styles, share) for voice, share in parts)
        mixed = replace(parts[0][0], styles=table, predictor=None)
        predictors = [(v.predictor, s) for v, s in parts if isinstance(v.predictor, Predictor)]
        if len(predictors) < len(parts) or not is_average(share for _, share in parts):
            return replace(mixed, most_tokens=_MAX_TOKENS_IN_A_SLOW_STEP)
        all_suit = all(voice.windows is self.windows for voice, _ in parts)
        windows = self.windows if all_suit else self.float_windows
        return replace(mixed, predictor=MixedPredictor(predictors), windows=windows)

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
    most_tokens: int = MAX_TOKENS

    def speak(self, utterance: Utterance) -> Synthesis:
        if utterance.language:
            foreign = replace(self, phonemizer=self.model.phonemizer_for(utterance.language))
            return foreign.speak(replace(utterance, language=None))
        is_slow = not (self._streams(utterance) or self.model.traits.keeps_up())
        most = _MAX_TOKENS_IN_A_SLOW_STEP if is_slow else self.most_tokens
        return in_phoneme_parts(utterance, self.phonemizer.signs, most, self._speak)

    def transcribe(self, utterance: Utterance) -> list[str]:
        language = utterance.language
        phonemizer = self.model.phonemizer_for(language) if language else self.phonemizer
        return phonemizer.pieces(utterance)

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
