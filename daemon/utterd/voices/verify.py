"""Checks an installed voice: its files must be intact, and its audio must be like speech."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.audio.loudness import speech_level_db
from utterd.checksums import changed_files
from utterd.engines import find_engine, manifest
from utterd.engines.protocol import Finding, Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.voices.store import InstalledVoice, ModelRecord, cure

# Speech takes about 0.06 s a character. Digits take much longer.
_SECONDS_PER_CHAR = (0.02, 0.6)
_LEVEL_DB = (-55.0, -3.0)


@dataclass(frozen=True)
class Trial:
    level_db: float
    finding: Finding
    is_slow: bool
    pace: float
    """Seconds of audio made in a second."""

    @property
    def is_silent(self) -> bool:
        return self.level_db < _LEVEL_DB[0]


def try_out(
    model: ModelRecord,
    model_folder: Path,
    voice_folder: Path,
    device: str,
    sentence: str | None = None,
) -> Trial:
    """Speak the sentence, or else the model's test sentence."""
    sentence = sentence or model.info.test_sentence
    runtime, info = Runtime(device=device), model.info
    loaded = find_engine(model.engine).load(model_folder, runtime)
    voice = loaded.voice(voice_folder, None)
    began = time.perf_counter()
    chunks = [c for c in voice.speak(Utterance(sentence)) if not isinstance(c, Timing)]
    took = time.perf_counter() - began
    if not chunks or not all(np.isfinite(chunk).all() for chunk in chunks):
        raise UtterdError("The model gives no usable sound. Fetch its files again.")
    samples = np.concatenate(chunks)
    seconds, level = len(samples) / info.sample_rate, speech_level_db(samples, info.sample_rate)
    sane = (
        _SECONDS_PER_CHAR[0] <= seconds / len(sentence) <= _SECONDS_PER_CHAR[1]
        and _LEVEL_DB[0] <= level <= _LEVEL_DB[1]
    )
    text = f"The test sentence took {seconds:.1f} s at {level:.0f} dB on {runtime.device}"
    finding = Finding(sane, text + ("." if sane else ", which is not like speech."))
    pace = loaded.traits.pace if math.isfinite(loaded.traits.pace) else seconds / took
    return Trial(level, finding, not loaded.traits.keeps_up(), round(pace, 2))


def engine_findings(voice: InstalledVoice) -> list[Finding]:
    """Run the engine's own check, if it has one. What it finds is never more than a warning."""
    check = manifest(voice.model.engine).check
    return check(voice.model_folder) if check else []


def verify(voice: InstalledVoice, device: str) -> list[Finding]:
    """Raise if the voice is unfit for use, and otherwise say what was found."""
    changed = changed_files(voice.model_folder, voice.model.checksums)
    changed += changed_files(voice.folder, voice.record.checksums)
    if changed:
        raise UtterdError(f"{changed[0]} is damaged or missing. {cure(voice.name)}")
    trial = try_out(voice.model, voice.model_folder, voice.folder, device, voice.test_sentence)
    if not trial.finding.passed:
        raise UtterdError(f"{trial.finding.text} {cure(voice.name)}")
    return [Finding(True, "The checksums are right."), trial.finding, *engine_findings(voice)]
