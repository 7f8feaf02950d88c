"""A whole engine in one page: it hums a tone for each word. Some words make it misbehave."""

import json
import os
import shutil
import time
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from utterd.engines.protocol import Manifest, ModelInfo, Source, Timing, Traits

MANIFEST = Manifest()
RATE = 16000
WORD_SAMPLES = RATE // 5
PADDING = np.zeros(RATE // 10, np.float32)


def locate(path):
    return Source({"settings": path})


def convert_model(files, folder, precision):
    shutil.copyfile(files["settings"], folder / "settings.json")
    settings = json.loads(files["settings"].read_text())
    return ModelInfo(RATE, settings["language"], "test", speakers=("loud", "quiet"))


def convert_prompt(files, model_folder, folder):
    pass


def load(folder, runtime):
    settings = json.loads((folder / "settings.json").read_text())
    assert runtime.device == "cpu" or not settings.get("cpu_only")
    chosen = {key: value for key, value in settings.items() if key in Traits.__annotations__}
    traits = Traits(max_chars=100, **{"pausable": True} | chosen)
    timing = settings.get("timing", "starts")
    return Model(traits, Voice(settings.get("amplitude", 0.5), settings.get("rest", 0), timing))


@dataclass
class Model:
    traits: Traits
    usual: "Voice"

    def voice(self, folder, speaker):
        return replace(self.usual, amplitude=0.03) if speaker == "quiet" else self.usual


@dataclass
class Voice:
    amplitude: float
    rest: int = 0
    """Samples of silence after each word."""
    timing: str = "starts"
    """What it reports of its words: "starts", "ends" as well, or "none"."""

    def speak(self, utterance):
        _note(msgspec.to_builtins(utterance))
        words = utterance.text.split(" ")
        starts = tuple(len(PADDING) + i * (WORD_SAMPLES + self.rest) for i in range(len(words)))
        if self.timing != "none":
            ends = tuple(start + WORD_SAMPLES for start in starts if self.timing == "ends")
            yield Timing(starts, ends)
        yield PADDING
        for word in words:
            _misbehave(word.strip(".").lower())
            _note({"word": word})
            yield self.amplitude * np.cos(np.arange(WORD_SAMPLES, dtype=np.float32) * np.pi / 40)
            if self.rest:
                yield np.zeros(self.rest, np.float32)
        yield PADDING


def _misbehave(word):
    if word == "crash":
        os.abort()
    if word == "fail":
        raise ValueError("a secret")
    if word == "gated":
        _wait_at_gate()
    time.sleep({"hang": 60, "crawl": 0.5, "slow": 0.02}.get(word, 0))


def _wait_at_gate():
    """The gate is a file, which the test removes. See `Home.open_gate`."""
    gate = Path(os.environ["HUM_GATE"])
    gate.touch()
    while gate.exists():
        time.sleep(0.005)


def _note(entry):
    if journal := os.environ.get("HUM_JOURNAL"):
        with Path(journal).open("a") as file:
            print(json.dumps(entry), file=file)
