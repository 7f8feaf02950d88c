"""The engine for Plapre Pico, which speaks Danish.

A small Llama turns text into codes, the Kanade codec turns those into a mel spectrogram, and the
HiFT vocoder turns that into audio.
"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from utterd.engines.plapre import files as installed
from utterd.engines.plapre.config import read_kanade_config, read_llama_config
from utterd.engines.plapre.excitation import SAMPLE_RATE
from utterd.engines.protocol import SPEAKER, Files, Manifest, ModelInfo, Source
from utterd.engines.publisher import copy_files, find_file, find_files, fitting_together
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.plapre.model import PlapreModel
    from utterd.engines.runtime.sessions import Runtime

NOTICE = """\
Plapre Pico is by syv.ai (CC BY 4.0), exported to ONNX by varsan-g, and converted at install.
Kanade is by frothywater (MIT), and HiFT is from FunAudioLLM's CosyVoice 2 (Apache-2.0)."""

_log = logging.getLogger(__name__)
_TEST_SENTENCE = "Morgentoget var forsinket, så vi gik langs åen."
_FOR_CPU_AND_GPU = ("int8", "fp16")


def locate(path: Path) -> Source:
    """Take the export's folder, or a speaker's vector, which may lie in such a folder."""
    if path.is_dir():
        return Source(_model_files(path), details=(SPEAKER,))
    in_export = find_file(path.parent, installed.KEPT["embeddings"])
    return Source(_model_files(path.parent) if in_export else {}, {"vector": path}, (SPEAKER,))


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    from utterd.engines.build.checkpoint import Checkpoint
    from utterd.engines.plapre.convert import hift, kanade
    from utterd.engines.plapre.convert.torch_file import read_torch_checkpoint

    copy_files(files, installed.KEPT, folder)
    config = read_kanade_config(folder)
    heads = config.mel_prenet.init_args.n_heads, config.mel_decoder.init_args.n_heads
    vocoder = read_torch_checkpoint(files["hift"], ignored_prefix="generator.")
    try:
        np.load(folder / installed.KEPT["embeddings"], mmap_mode="r")
    except (ValueError, EOFError):
        raise UtterdError(f"{files['embeddings'].name} is damaged. Fetch it again.") from None
    _install_language_models(files, folder, precision)
    with fitting_together("Kanade's and HiFT's files"):
        kanade.build_decoder(Checkpoint(files["kanade"]), *heads, folder / installed.MEL_DECODER)
        hift.build_pitch(vocoder, folder / installed.PITCH)
        hift.build_filter(vocoder, folder / installed.FILTER)
    return ModelInfo(SAMPLE_RATE, "da-DK", _TEST_SENTENCE)


def check_prompt(files: Files) -> None:
    from utterd.engines.plapre.speakers import read_vector

    if "vector" in files:
        read_vector(files["vector"], _speaker(files))


def convert_prompt(files: Files, model_folder: Path, folder: Path) -> None:
    from utterd.engines.plapre.speakers import read_vector

    source = files.get("vector", model_folder / installed.KEPT["speakers"])
    np.save(folder / installed.VECTOR, read_vector(source, _speaker(files)))


def load(folder: Path, runtime: "Runtime") -> "PlapreModel":
    from utterd.engines.plapre.model import PlapreModel

    return PlapreModel(folder, runtime)


def predates_converter_1(folder: Path) -> bool:
    """Say whether the vocoder lacks the `kept` input, the last change before version 1."""
    from utterd.engines.build.published import PublishedGraph

    return "kept" not in [value.name for value in PublishedGraph(folder / installed.FILTER).inputs]


MANIFEST = Manifest(
    heavy=True,
    options={"repetition_penalty": (1, 3), "end_boost": (0, 10)},
    notice=NOTICE,
    check_prompt=check_prompt,
    predates_converter_1=predates_converter_1,
)


def _speaker(files: Files) -> str | None:
    return files[SPEAKER].read_bytes().decode() if SPEAKER in files else None


def _model_files(folder: Path) -> Files:
    what = "the export's folder, with Kanade's files in kanade/ and CosyVoice 2's hift.pt"
    found = find_files(folder, installed.KEPT | installed.CONVERTED, what)
    for parts in map(installed.language_model_parts, installed.LANGUAGE_MODELS):
        found |= {role: path for role, part in parts.items() if (path := find_file(folder, part))}
    return found


def _install_language_models(files: Files, folder: Path, precision: str | None) -> None:
    """Install the Llama. By default take a CPU's and a GPU's best, as the device may change."""
    from utterd.engines.plapre.convert.rotary_repair import repair_rotary
    from utterd.engines.plapre.llama import derive_fast_graph

    present = [each for each in installed.LANGUAGE_MODELS if each in files]
    if not present or precision not in (None, *present):
        raise UtterdError(
            f"There is no {installed.LANGUAGE_MODELS[precision or 'int8']}. "
            "Fetch it into the export's folder, and give that folder to --from."
        )
    usual = [each for each in present if each in _FOR_CPU_AND_GPU or each == present[0]]
    config, has_repaired = read_llama_config(folder), False
    for each in [precision] if precision else usual:
        parts = installed.language_model_parts(each)
        layout = {role: name for role, name in parts.items() if role in files}
        copy_files(files, layout, folder)
        if repair_rotary(folder / parts[each], config.head_size, config.rope_parameters.rope_theta):
            has_repaired = True
            derive_fast_graph(folder, each)
        elif has_repaired:
            _log.warning("The %s graph could not be repaired, so a GPU will use another.", each)
            for name in layout.values():
                (folder / name).unlink()
        else:
            installed.unrepaired_mark(folder, each).touch()
