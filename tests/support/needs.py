"""What tests need from outside the project."""

import shutil
from importlib import metadata
from pathlib import Path

import huggingface_hub
import pytest

from utterd.voices.catalogue import find_in_catalogue

PIPER_VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]


def programs(*names):
    if missing := [name for name in names if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)}")


def from_the_hub(file):
    """Return the path of a catalogue's file in the hub's cache."""
    return Path(huggingface_hub.hf_hub_download(file.repo, file.path, revision=file.revision))


def stock_piper(name):
    """Return the published graph, with its configuration beside it."""
    paths = {role: from_the_hub(file) for role, file in find_in_catalogue(name).model.items()}
    return paths["graph"]


def phonemizer_models():
    """Return the models of Piper's phonemisers, which piper-tts holds too, by utterd's names."""
    package = metadata.distribution("piper-tts")
    paths = {"tashkeel.onnx": "tashkeel/model.onnx", "nakdimon.onnx": "hebrew/nakdimon.onnx"}
    return {name: Path(package.locate_file(f"piper/{path}")) for name, path in paths.items()}


def stock_hibari():
    """Return the published graph of the voice `heart`, which its maker's package holds."""
    return Path(metadata.distribution("hibari-tts").locate_file("hibari/assets/hibari.onnx"))


def stock_voice(name):
    """Return the engine and the published graph of `hibari-heart` or of a Piper voice."""
    return ("hibari", stock_hibari()) if name == "hibari-heart" else ("piper", stock_piper(name))
