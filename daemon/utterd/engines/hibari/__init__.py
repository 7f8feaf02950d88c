"""The engine for hibari, in which one of Kokoro's voices is distilled into a graph of 8 MB."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from utterd.engines.hibari.files import LOCALE
from utterd.engines.protocol import ENGLISH_TEST_SENTENCE, Files, Manifest, ModelInfo, Source
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.hibari.model import HibariModel
    from utterd.engines.runtime.sessions import Runtime

BRITISH_CHECKSUMS = (
    "f709f0488ee63b583a22189a955aaf4257b9806dd330be3490661e53af0a89c1",
    "c28529302f2d27cd12f62625c24425888c4e3c2675583100ec530259136b8bc6",
)
"""A graph does not say what its accent is, and a published one may have been renamed."""


def locate(path: Path) -> Source:
    if path.is_dir():
        raise UtterdError(f"{path} is a folder. Give --from one hibari voice's .onnx file.")
    return Source({"graph": path})


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    if precision not in (None, "int8"):
        raise UtterdError("hibari voices run at int8 only. Leave out --precision.")
    from utterd.engines.hibari.convert.derive import derive_graphs
    from utterd.engines.hibari.waveform import SAMPLE_RATE

    derive_graphs(files["graph"], folder)
    locale = _locale_of(files["graph"])
    (folder / LOCALE).write_text(locale)
    return ModelInfo(SAMPLE_RATE, locale, ENGLISH_TEST_SENTENCE)


def convert_prompt(files: Files, model_folder: Path, folder: Path) -> None:
    """Each voice is a whole model, so there is nothing to store."""


def load(folder: Path, runtime: "Runtime") -> "HibariModel":
    from utterd.engines.hibari.model import HibariModel

    return HibariModel(folder, runtime)


def _locale_of(graph: Path) -> str:
    """A voice is British if it is named as Kokoro's British ones are, or is a known file."""
    from utterd.checksums import digest  # OpenSSL would add 3 MB to each worker

    is_named_so = re.match("b[fm]_", graph.name, re.IGNORECASE)
    return "en-GB" if is_named_so or digest(graph, "sha256") in BRITISH_CHECKSUMS else "en-US"


MANIFEST = Manifest(
    notice="hibari is by Maureese Williams, and was distilled from hexgrad's Kokoro-82M. "
    "Both are under Apache-2.0."
)
