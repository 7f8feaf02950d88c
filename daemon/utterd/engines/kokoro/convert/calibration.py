"""Fits a voice's `Predictor` to sentences that were generated whole, and tests it on others."""

import itertools
import logging
from importlib.resources import files as package_files
from pathlib import Path

import msgspec
import numpy as np
import yaml

from utterd.audio.samples import Samples
from utterd.engines.kokoro import files, pacing
from utterd.engines.kokoro.model import FASTEST, SLOWEST, KokoroModel, KokoroVoice
from utterd.engines.kokoro.stages import FRAME
from utterd.engines.kokoro.statistics import Predictor, Vector, describe, measured
from utterd.engines.protocol import VoiceInfo
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.progress import progress_bar
from utterd.text.tags import base_language

_log = logging.getLogger(__name__)
_SPEEDS = (1.0, FASTEST, 1.0, SLOWEST, 1.2)
_MOST_LEVEL_DB, _MOST_SPECTRAL_DB = 2.0, 3.0
_FFT_SIZE, _FLOOR_DB = 512, -50


class Texts(msgspec.Struct):
    fit: list[str]
    check: list[str]
    """The first is also the voice's test sentence."""


def texts_for(locale: str) -> Texts:
    texts = yaml.safe_load(package_files(__package__).joinpath("texts.yaml").read_bytes())
    return msgspec.convert(texts[base_language(locale)], Texts)


def prepare_voice(table: Samples, locale: str, model_folder: Path, folder: Path) -> VoiceInfo:
    """Write a voice's files. If its predictor fails the test, it gets none and is not streamed."""
    np.save(folder / files.STYLE, table)
    (folder / files.LOCALE).write_text(locale)
    texts = texts_for(locale)
    _log.info("Calibrating the voice.")
    if predictor := calibrate(KokoroModel(model_folder, Runtime()).voice(folder, None), texts):
        predictor.save(folder / files.PREDICTOR)
    else:
        _log.warning(
            "This voice sounds too different when it is streamed. Each of its sentences will be "
            "computed whole, and so start later."
        )
    return VoiceInfo(locale, texts.check[0])


def calibrate(voice: KokoroVoice, texts: Texts) -> Predictor | None:
    descriptions: list[Vector] = []
    statistics: list[Vector] = []
    predictor = None
    examples = [*zip(texts.fit, itertools.cycle(_SPEEDS)), *((text, 1.0) for text in texts.check)]
    for index, (text, speed) in enumerate(progress_bar(examples, unit="sentence")):
        sentence = voice.sentence(voice.phonemizer.phonemize(text), speed)
        list(voice.model.stages.encode(sentence))
        voice.model.stages.generate(sentence)
        if predictor and index >= len(texts.fit) and not _streams_well(voice, predictor, sentence):
            return None
        descriptions.append(describe(sentence))
        statistics.append(measured(sentence))
        predictor = Predictor.fit(descriptions, statistics)
    return predictor


def _streams_well(voice: KokoroVoice, predictor: Predictor, sentence: Tensors) -> bool:
    frames = pacing.sounding(sentence["energy"][0])
    chunks = voice.model.windows.generate(sentence | predictor.predict(sentence), frames)
    whole = sentence["audio"].ravel()[frames.start * FRAME : frames.stop * FRAME]
    level, spectral = differences_db(np.concatenate(list(chunks)), whole)
    return abs(level) <= _MOST_LEVEL_DB and spectral <= _MOST_SPECTRAL_DB


def differences_db(found: Samples, expected: Samples) -> tuple[float, float]:
    """Return the difference in level, and apart from that the RMS difference of the spectra."""
    gain = np.std(found) / np.std(expected)
    ours, theirs = _spectrogram(found / gain), _spectrogram(expected)
    floor = theirs.max() * 10 ** (_FLOOR_DB / 20)
    ratios = 20 * np.log10((ours + floor) / (theirs + floor))
    return float(20 * np.log10(gain)), float(np.sqrt(np.mean(ratios**2)))


def _spectrogram(audio: Samples) -> Samples:
    frames = np.lib.stride_tricks.sliding_window_view(audio, _FFT_SIZE)[:: _FFT_SIZE // 2]
    return np.abs(np.fft.rfft(frames * np.hanning(_FFT_SIZE))).astype(np.float32)
