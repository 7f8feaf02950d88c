"""Every engine on every GPU device, beside the CPU. Deselected where there is no GPU."""

import itertools

import numpy as np
import pytest

from tests.support import needs
from tests.support.phonon import write_voice
from utterd.engines import csm, phonon, piper, plapre
from utterd.engines.csm.derive import shortfall
from utterd.engines.csm.model import CsmModel, CsmVoice
from utterd.engines.phonon.model import PhononModel
from utterd.engines.piper.files import MASKED_DECODER, TEXT_ENCODER, WINDOW_DECODER
from utterd.engines.protocol import Utterance
from utterd.engines.runtime import Runtime
from utterd.voices import DEFAULT_VOICE
from utterd.voices.install import add
from utterd.voices.store import Store

on_each_gpu = pytest.mark.parametrize(
    "device", [pytest.param(gpu, marks=pytest.mark.gpu(gpu)) for gpu in ("cuda", "webgpu")]
)
SENTENCE = "The morning train was late, so we walked along the river"


@pytest.fixture(scope="module")
def piper_voice(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("gpu"))
    return add(store, DEFAULT_VOICE, "piper", needs.stock_piper(DEFAULT_VOICE))


class CpuAsGpu(Runtime):
    """Takes the paths that are meant for a GPU, so that they are tested everywhere."""

    wants_fixed_shapes = True


def error_between(expected_voice, voice, text, **options):
    expected, got = (
        np.concatenate(list(v.speak(Utterance(text, **options)))) for v in (expected_voice, voice)
    )
    assert len(got) == len(expected)
    return np.linalg.norm(got - expected) / np.linalg.norm(expected)


def piper_error(installed, runtime):
    voices = [piper.load(installed.model_folder, r).voice(None, None) for r in (Runtime(), runtime)]
    return max(error_between(*voices, text) for text in ("a", SENTENCE, f"{SENTENCE} and " * 4))


def phonon_error(installed, runtime, precision, scratch):
    file = write_voice(scratch / "other.safetensors", seed=2)
    phonon.convert_prompt({"voice": file}, installed.model_folder, scratch)
    models = [PhononModel(installed.model_folder, Runtime(), "fp32")]
    models.append(PhononModel(installed.model_folder, runtime, precision))
    first, second = ([m.voice(f, None) for m in models] for f in (installed.folder, scratch))
    errors = [error_between(*first, SENTENCE)]
    list(itertools.islice(first[1].speak(Utterance("Cancelled")), 4))
    errors.append(error_between(*first, "hello", speed=1.2))
    return max(*errors, error_between(*second, "hello"), error_between(*first, "world"))


def csm_error(installed, runtime):
    models = [csm.load(installed.model_folder, r) for r in (Runtime(), runtime)]
    voices = [model.voice(installed.folder, None) for model in models]
    unprompted = [CsmVoice(model, model.no_voice) for model in models]
    errors = [error_between(*voices, "Hello."), error_between(*unprompted, "Hi.")]
    list(itertools.islice(voices[1].speak(Utterance("Cancelled")), 2))
    return max(*errors, error_between(*voices, "水" * 45))  # more rows than the largest bucket


def plapre_error(installed, runtime):
    models = [plapre.load(installed.model_folder, r) for r in (Runtime(), runtime)]
    voices = [model.voice(installed.folder, None) for model in models]
    list(itertools.islice(voices[1].speak(Utterance("Afbrudt")), 3))
    return error_between(*voices, "Hej med dig.")


def test_plapres_fixed_shapes_change_nothing(plapre_voice):
    assert plapre_error(plapre_voice, CpuAsGpu()) < 1e-3


def test_csms_fixed_shapes_change_nothing(csm_voice):
    assert csm_error(csm_voice, CpuAsGpu()) < 1e-4


def test_pipers_fixed_shapes_change_nothing(piper_voice):
    assert piper_error(piper_voice, CpuAsGpu()) < 1e-4


def test_piper_needs_none_of_its_quicker_graphs_for_fixed_shapes(piper_voice, home):
    older = home.copy_voice(piper_voice)
    for name in TEXT_ENCODER, WINDOW_DECODER, MASKED_DECODER:
        (older.model_folder / name).unlink()
    assert piper_error(older, CpuAsGpu()) < 1e-4


def test_phonons_fixed_shapes_change_nothing(phonon_voice, tmp_path):
    assert phonon_error(phonon_voice, CpuAsGpu(), "fp32", tmp_path) < 1e-4


@on_each_gpu
def test_piper_agrees_with_the_cpu(piper_voice, device):
    error = piper_error(piper_voice, Runtime(device=device))
    print(f"Piper on {device}: relative error {error:.1e}")
    assert error < 1e-3


@on_each_gpu
@pytest.mark.parametrize(("precision", "bound"), [("fp32", 1e-4), (None, 0.02)])
def test_phonon_agrees_with_the_cpu(phonon_voice, tmp_path, device, precision, bound):
    error = phonon_error(phonon_voice, Runtime(device=device), precision, tmp_path)
    print(f"Phonon on {device} at {precision or 'its default'}: relative error {error:.1e}")
    assert error < bound


@on_each_gpu
def test_csm_agrees_with_the_cpu(csm_voice, device):
    error = csm_error(csm_voice, Runtime(device=device))
    print(f"CSM on {device}: relative error {error:.1e}")
    assert error < 1e-3


@on_each_gpu
def test_csms_published_format_agrees_with_the_cpu(csm_oracle, home, device):
    """Half floats choose other codes sooner or later, so the CPU is asked what it makes of them."""
    from tests.support.csm import add_recorded_voice, write_export

    voice = add_recorded_voice(home.store, write_export(csm_oracle, home.root / "export", "int4"))
    reference = CsmModel(voice.model_folder, Runtime(), plain=True)
    for plain in (False, True):
        model = CsmModel(voice.model_folder, Runtime(device=device), plain=plain)
        gap = shortfall(model.steps, reference.steps, reference.embedder, model.config)
        print(f"CSM int4 on {device}, {type(model.steps).__name__}: shortfall {gap:.1e}")
        assert gap < 0.05
        assert np.isfinite(next(model.voice(voice.folder, None).speak(Utterance("Hi.")))).all()


@on_each_gpu
def test_plapre_agrees_with_the_cpu(plapre_voice, device):
    error = plapre_error(plapre_voice, Runtime(device=device))
    print(f"Plapre on {device}: relative error {error:.1e}")
    assert error < 1e-2  # the pitch is summed into a phase, so its rounding grows


@pytest.mark.gpu("cuda")
def test_auto_takes_cuda_and_the_log_says_so(home, phonon_checkpoint):
    add(home.store, "random", "phonon", phonon_checkpoint)
    with home.daemon() as daemon:
        assert "Loaded random on cuda" in daemon.log
