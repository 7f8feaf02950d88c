"""What tests need from outside the project."""

import shutil
from pathlib import Path

import huggingface_hub
import pytest

from utterd.voices.catalogue import find_in_catalogue

PIPER_VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]


def programs(*names):
    if missing := [name for name in names if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)}")


def stock_piper(name):
    """Return the published graph, with its configuration beside it, from the hub's cache."""
    files = find_in_catalogue(name).model
    paths = {
        role: huggingface_hub.hf_hub_download(file.repo, file.path, revision=file.revision)
        for role, file in files.items()
    }
    return Path(paths["graph"])
