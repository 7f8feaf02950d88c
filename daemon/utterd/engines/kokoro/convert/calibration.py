"""Fits a voice's `Predictor` to sentences that were generated whole, and tests it on others."""

import itertools
import logging
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.resources import files as package_files
from pathlib import Path

import msgspec
import numpy as np
import yaml

from utterd.audio.samples import Samples
from utterd.engines.kokoro import files, pacing
from utterd.engines.kokoro.convert.likeness import differences_db, survives_int8
from utterd.engines.kokoro.model import FASTEST, SLOWEST, KokoroModel, KokoroVoice
from utterd.engines.kokoro.stages import FRAME, Stages
from utterd.engines.kokoro.statistics import Predictor, Vector, describe, measured
from utterd.engines.kokoro.windows import Windows
from utterd.engines.protocol import VoiceInfo
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.progress import progress_bar
from utterd.text.tags import base_language

_log = logging.getLogger(__name__)
_SPEEDS = (1.0, FASTEST, 1.0, SLOWEST, 1.2)
_MOST_LEVEL_DB, _MOST_SPECTRAL_DB = 2.0, 3.0
_INT8_CHECK_FRAMES = 80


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
    voice = KokoroModel(model_folder, Runtime(threads=1)).voice(folder, None)
    voice.model.stages.frugal = False
    predictor, windows = calibrate(voice, texts)
    if windows is not voice.windows:
        _log.info("This voice sounds too different in int8, so it will run in float32.")
        (folder / files.NO_INT8).touch()
    if predictor:
        predictor.save(folder / files.PREDICTOR)
    else:
        _log.warning(
            "This voice sounds too different when it is streamed. Each of its sentences will be "
            "computed whole, and so start later."
        )
    return VoiceInfo(locale, texts.check[0])


def calibrate(voice: KokoroVoice, texts: Texts) -> tuple[Predictor | None, Windows]:
    """Return the predictor, unless it fails its test, and the windows that suit the voice."""
    examples = [*zip(texts.fit, itertools.cycle(_SPEEDS)), *((text, 1.0) for text in texts.check)]
    given = [voice.sentence(voice.phonemizer.phonemize(text), speed) for text, speed in examples]
    with closing(_generated(voice.model.stages, given, len(texts.fit))) as generated:
        shown = progress_bar(generated, total=len(given), unit="sentence")
        return _fit_and_check(voice, shown, len(texts.fit))


def _generated(
    stages: Stages, sentences: Sequence[Tensors], first_check: int
) -> Generator[Tensors, None, None]:
    """Run them whole, one on each core, since cores that share a sentence often wait idly."""

    def generate(index: int) -> Tensors:
        sentence = dict(sentences[index])
        list(stages.encode(sentence))
        (stages.measure if index < first_check else stages.generate)(sentence)
        return sentence

    yield generate(0)  # alone, since it opens the graphs
    with ThreadPoolExecutor(Runtime().threads) as pool:
        yield from pool.map(generate, range(1, len(sentences)))


def _fit_and_check(
    voice: KokoroVoice, sentences: Iterable[Tensors], first_check: int
) -> tuple[Predictor | None, Windows]:
    descriptions: list[Vector] = []
    statistics: list[Vector] = []
    predictor, windows = None, voice.windows
    for index, sentence in enumerate(sentences):
        if index == first_check and voice.model.is_int8 and not _suits_int8(windows, sentence):
            windows = voice.model.float_windows
        if predictor and index >= first_check:
            streamed = dict(sentence)
            voice.model.stages.decode(streamed, in_int8=True)
            if not _streams_well(windows, predictor, streamed):
                return None, windows
        descriptions.append(describe(sentence))
        statistics.append(measured(sentence))
        predictor = Predictor.fit(descriptions, statistics)
    return predictor, windows


def _suits_int8(windows: Windows, sentence: Tensors) -> bool:
    frames = pacing.sounding(sentence["energy"][0])[:_INT8_CHECK_FRAMES]
    return survives_int8(*_streamed_and_whole(windows, sentence, frames))


def _streams_well(windows: Windows, predictor: Predictor, sentence: Tensors) -> bool:
    frames = pacing.sounding(sentence["energy"][0])
    predicted = sentence | predictor.predict(sentence)
    level, spectral = differences_db(*_streamed_and_whole(windows, predicted, frames))
    return abs(level) <= _MOST_LEVEL_DB and spectral <= _MOST_SPECTRAL_DB


def _streamed_and_whole(
    windows: Windows, sentence: Tensors, frames: range
) -> tuple[Samples, Samples]:
    whole = sentence["audio"].ravel()[frames.start * FRAME : frames.stop * FRAME]
    return np.concatenate(list(windows.generate(sentence, frames))), whole
