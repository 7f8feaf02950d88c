"""Runs a Piper voice: the encoder once for each sentence, and the decoder once for each chunk."""

import functools
import itertools
import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from utterd.audio.pitch import at_pitch, median_pitch
from utterd.audio.samples import Samples, silence
from utterd.engines.espeak.phonemes import MARKS
from utterd.engines.espeak.timing import word_timing
from utterd.engines.fast_speech import Rhythm, hastened
from utterd.engines.piper.config import OWN_LANGUAGES, PiperConfig, read_config
from utterd.engines.piper.files import (
    CONFIG,
    DECODER,
    ENCODER,
    MASKED_DECODER,
    SPEAKERS,
    TEXT_ENCODER,
    WINDOW_DECODER,
)
from utterd.engines.piper.languages import Phonemizer, load_phonemizer
from utterd.engines.piper.masked import MaskedDecoder
from utterd.engines.piper.phonemes import to_ids
from utterd.engines.piper.stages import Decoder, Encoder
from utterd.engines.piper.text_encoder import TextEncoder
from utterd.engines.piper.windows import WindowDecoder
from utterd.engines.protocol import Synthesis, Timing, Traits, Utterance
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.engines.splitting import in_phoneme_parts

# Attention's memory grows with the square of this. At two ids each, it fills the largest GPU input.
_MAX_PHONEMES = 510
_EARLY_FRAMES = 1  # a sound starts this long before its id, in the padding
_FADING_FRAMES = 2  # a word fades out for this long in the punctuation after it
_AUDIBLE_SHARE = 0.03  # of the peak
_PAUSE_PHONEMES = 5  # a comma lasts about as long as this many
_FASTEST_OWN_SPEED = 1.1
_HURRIED_NOISE = 0.3  # at speed, less noise is much easier to follow
_ROUNDING_ALLOWANCE = 1.3  # durations are rounded up to whole frames, and that part does not scale
_SOME_LETTERS = "ABMO"


class PiperModel:
    traits = Traits(max_chars=300, pausable=True, slowest=0.6, fastest=_FASTEST_OWN_SPEED)

    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._config = read_config(folder / CONFIG)
        kind = self._config.phoneme_type
        if kind not in ("text", "pinyin"):
            language = OWN_LANGUAGES.get(kind, self._config.espeak.voice)
            self.traits = replace(self.traits, takes_ipa=True, phoneme_language=language)
        self._phonemize = load_phonemizer(self._config, folder, runtime)
        self._encoder = _best_encoder(folder, runtime)
        self._decoder = None if self._encoder.gives_audio else _best_decoder(folder, runtime)
        if self._decoder:  # such a graph also gives its durations
            self.traits = replace(self.traits, fastest=math.inf)

    def voice(self, folder: Path, speaker: str | None) -> "PiperVoice":
        config = self._config
        number = config.speaker_id_map.get(speaker or "", config.default_speaker_id)
        return PiperVoice(config, self._phonemize, self._encoder, self._decoder, number)


@dataclass(frozen=True)
class PiperVoice:
    config: PiperConfig
    phonemize: Phonemizer
    encoder: Encoder | TextEncoder
    decoder: Decoder | WindowDecoder | None
    speaker_id: int

    def speak(self, utterance: Utterance) -> Synthesis:
        if utterance.is_letter and self._letter_pitch:
            yield at_pitch(
                self._whole(utterance), self.config.audio.sample_rate, self._letter_pitch
            )
        else:
            yield from self._in_parts(utterance)

    def transcribe(self, utterance: Utterance) -> list[str]:
        return ["".join(piece) for piece in self.phonemize(utterance)]

    @functools.cached_property
    def _letter_pitch(self) -> float | None:
        letters = [self._whole(Utterance(f"{letter}.", clear=True)) for letter in _SOME_LETTERS]
        return median_pitch(np.concatenate(letters), self.config.audio.sample_rate)

    def _whole(self, utterance: Utterance) -> Samples:
        chunks = [piece for piece in self._in_parts(utterance) if not isinstance(piece, Timing)]
        return np.concatenate([silence(0), *chunks])

    def _in_parts(self, utterance: Utterance) -> Synthesis:
        return in_phoneme_parts(utterance, self.phonemize, _MAX_PHONEMES, self._speak)

    def _speak(self, utterance: Utterance, pieces: list[list[str]]) -> Synthesis:
        phonemes = list(itertools.chain(*pieces))
        if not phonemes:
            return
        ids = to_ids(phonemes, self.config)
        own = replace(utterance, speed=min(utterance.speed, _FASTEST_OWN_SPEED))
        encoded = self.encoder.encode(
            list(itertools.chain(*ids)), self._scales(own), self.speaker_id, utterance.seed
        )
        if self.decoder is None:
            audio = encoded["audio"].ravel()
            if utterance.timed:
                yield word_timing(pieces, _estimated_times(phonemes, audio))
            yield audio
            return
        frame = self.decoder.samples_per_frame
        id_ends = (np.cumsum(encoded["durations"]) - _EARLY_FRAMES) * frame
        times = id_ends[np.cumsum([len(group) for group in ids[:-1]]) - 1].tolist()
        timing = word_timing(pieces, times) if utterance.timed else None
        synthesis = self._decode(self.decoder, encoded, utterance, timing)
        if utterance.speed > own.speed:
            edges = [*times, encoded["latent"].shape[2] * frame]
            pauses = _pauses(phonemes, edges, _FADING_FRAMES * frame)
            rhythm = Rhythm(self.config.audio.sample_rate, edges, pauses)
            synthesis = hastened(synthesis, rhythm, utterance.speed / own.speed)
        yield from synthesis

    def _decode(
        self,
        decoder: Decoder | WindowDecoder,
        encoded: Tensors,
        utterance: Utterance,
        timing: Timing | None,
    ) -> Synthesis:
        if timing:
            yield timing
        if isinstance(decoder, WindowDecoder):
            yield from decoder.decode(
                encoded, utterance.awaited, utterance.yielding, utterance.speed
            )
        else:
            yield from decoder.decode(encoded)

    def _scales(self, utterance: Utterance) -> tuple[float, float, float]:
        stock = self.config.inference
        noise = stock.noise_scale if utterance.temperature is None else utterance.temperature
        duration_noise = stock.noise_w * (noise / stock.noise_scale if stock.noise_scale else 1)
        if utterance.clear:
            noise = duration_noise = 0.0
        elif utterance.speed > 1 and utterance.temperature is None:
            noise, duration_noise = _HURRIED_NOISE, 0.0
        length = 1 + (1 / utterance.speed - 1) * _ROUNDING_ALLOWANCE
        return noise, stock.length_scale * length, duration_noise


def _pauses(phonemes: list[str], edges: list[float], fading: int) -> list[tuple[float, float]]:
    """Return the silences. One lasts for a punctuation mark and the space or end sign after it."""
    pauses = []
    for index, (phoneme, following) in enumerate(itertools.pairwise([*phonemes, " "])):
        if phoneme in MARKS:
            pauses.append((edges[index] + fading, edges[index + (2 if following == " " else 1)]))
    return pauses


def _best_encoder(folder: Path, runtime: Runtime) -> Encoder | TextEncoder:
    if (folder / TEXT_ENCODER).exists():
        return TextEncoder(folder / TEXT_ENCODER, folder / SPEAKERS, runtime)
    return Encoder(folder / ENCODER, runtime)


def _best_decoder(folder: Path, runtime: Runtime) -> Decoder | WindowDecoder:
    fixed = runtime.wants_fixed_shapes
    if (path := folder / (MASKED_DECODER if fixed else WINDOW_DECODER)).exists():
        return MaskedDecoder(path, runtime) if fixed else WindowDecoder(path, runtime)
    return Decoder(runtime.open(folder / DECODER), fixed)


def _estimated_times(phonemes: list[str], audio: Samples) -> list[float]:
    """Share the audible part among the phonemes, for a graph that does not give its durations."""
    level = np.abs(audio)
    audible = np.flatnonzero(level >= _AUDIBLE_SHARE * level.max())
    lengths = np.array([0, *(_PAUSE_PHONEMES if p in MARKS else 1 for p in phonemes)], float)
    lengths[-1] = 1e-3 if phonemes[-1] in MARKS else 1  # the last pause is not audible
    shares = np.cumsum(lengths) / lengths.sum()
    return list(audible[0] + shares * (audible[-1] - audible[0]))
