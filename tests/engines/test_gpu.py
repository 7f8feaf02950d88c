"""Every engine on every GPU device, beside the CPU. Deselected where there is no GPU."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.support.peer import Peer, samples_of
from tests.support.phonon import write_voice
from utterd.engines import csm, find_engine, phonon, piper, plapre
from utterd.engines.csm.convert.derive import shortfall
from utterd.engines.csm.model import CsmModel, CsmVoice
from utterd.engines.kokoro.model import KokoroModel
from utterd.engines.kokoro.spectrum import QuickSpectrum, StockSpectrum
from utterd.engines.kokoro.stages import Stages
from utterd.engines.phonon.model import PhononModel
from utterd.engines.piper.files import MASKED_DECODER, TEXT_ENCODER, WINDOW_DECODER
from utterd.engines.plapre.llama import open_llama
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.voices import DEFAULT_VOICE
from utterd.voices.install import add

GPUS = [pytest.param(gpu, marks=pytest.mark.gpu(gpu)) for gpu in ("cuda", "webgpu")]
CPU_AND_GPUS = ["cpu", *GPUS]
on_each_gpu = pytest.mark.parametrize("device", GPUS)
on_each_gpu_and_unfused = pytest.mark.parametrize(
    ("device", "fused"),
    [
        pytest.param(gpu, fused, marks=pytest.mark.gpu(gpu))
        for gpu, fused in [("cuda", True), ("cuda", False), ("webgpu", False)]
    ],
    indirect=["fused"],
)
SENTENCE = "The morning train was late, so we walked along the river"


@pytest.fixture
def piper_voice(installed_piper):
    return installed_piper(DEFAULT_VOICE)


@pytest.fixture
def fused(request, monkeypatch, caplog):
    """Whether the fused kernels run. If they should, falling back from them is a failure."""
    if request.param:
        pytest.importorskip("cupy")
    else:
        for module in ("csm.model", "plapre.llama"):
            monkeypatch.setattr(f"utterd.engines.{module}.fused_or_none", lambda *_: None)
    yield request.param
    assert not [
        record.message for record in caplog.get_records("call") if "ONNX graph" in record.message
    ]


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


def kokoro_error(installed, runtime):
    """Both get one spectrum of the source, whose phases make much of a last bit."""
    models = [KokoroModel(installed.model_folder, r) for r in (Runtime(), runtime)]
    voice = models[0].voice(installed.folder, None)
    expected, got = (voice.sentence(voice.phonemizer.phonemize(SENTENCE), 1) for _ in models)
    for model, sentence in zip(models, (expected, got), strict=True):
        list(model.stages.encode(sentence))
    np.testing.assert_array_equal(got["durations"], expected["durations"])
    whole = models[0].stages.generate(expected)
    generator = models[1].stages.graph("generator")
    frames = range(20, len(whole) // 300 - 20)
    models[1].windows.spectrum = StockSpectrum(models[0].stages)
    windows = np.concatenate(list(models[1].windows.generate(dict(expected), frames, None)))
    pairs = [
        *((got[name], expected[name]) for name in ("pitch", "features")),
        (generator.run({name: expected[name] for name in generator.inputs})["audio"], whole),
        (windows, whole[frames.start * 300 : frames.stop * 300]),
    ]
    return max(np.linalg.norm(ours - right) / np.linalg.norm(right) for ours, right in pairs)


def test_kokoros_fixed_shapes_change_nothing(kokoro_voice):
    assert kokoro_error(kokoro_voice, CpuAsGpu()) < 1e-4


@pytest.mark.heavy
@pytest.mark.parametrize("device", CPU_AND_GPUS)
def test_kokoros_quick_spectrum_has_the_stock_phases_even_without_voice(kokoro_voice, device):
    folder = kokoro_voice.model_folder
    pitch = {"pitch": np.array([[0] * 8 + [180] * 8], np.float32)}
    on_cpu, stages = Stages(folder, Runtime()), Stages(folder, Runtime(device=device))
    expected = StockSpectrum(on_cpu)(on_cpu.graph("source").run(pitch)["wave"])[0]
    got = QuickSpectrum(folder, stages)(stages.graph("source").run(pitch)["wave"])[0]
    np.testing.assert_allclose(got[:11], expected[:11], atol=1e-3)
    np.testing.assert_allclose(got[11:, :400], expected[11:, :400], atol=1e-3)
    assert np.cos(got[11:, 500:] - expected[11:, 500:]).mean() > 0.99


def test_plapres_fixed_shapes_change_nothing(plapre_voice):
    assert plapre_error(plapre_voice, CpuAsGpu()) < 1e-3


def test_csms_fixed_shapes_change_nothing(csm_voice):
    assert csm_error(csm_voice, CpuAsGpu()) < 1e-4


def test_pipers_fixed_shapes_change_nothing(piper_voice):
    assert piper_error(piper_voice, CpuAsGpu()) < 1e-4


@pytest.mark.heavy
def test_piper_needs_none_of_its_quicker_graphs_for_fixed_shapes(piper_voice, home):
    older = home.copy_voice(piper_voice)
    for name in TEXT_ENCODER, WINDOW_DECODER, MASKED_DECODER:
        (older.model_folder / name).unlink()
    assert piper_error(older, CpuAsGpu()) < 1e-4


@pytest.mark.heavy
def test_phonons_fixed_shapes_change_nothing(small_phonon_voice, tmp_path):
    assert phonon_error(small_phonon_voice, CpuAsGpu(), "fp32", tmp_path) < 1e-4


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
def test_kokoro_agrees_with_the_cpu(kokoro_voice, device):
    error = kokoro_error(kokoro_voice, Runtime(device=device))
    print(f"Kokoro on {device}: relative error {error:.1e}")
    assert error < 1e-3


@on_each_gpu_and_unfused
def test_csm_agrees_with_the_cpu(csm_voice, device, fused):
    error = csm_error(csm_voice, Runtime(device=device))
    print(f"CSM on {device}: relative error {error:.1e}")
    assert error < 1e-3


@on_each_gpu_and_unfused
def test_csms_published_format_agrees_with_the_cpu(csm_oracle, home, device, fused):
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


@on_each_gpu_and_unfused
def test_plapre_agrees_with_the_cpu(plapre_voice, device, fused):
    error = plapre_error(plapre_voice, Runtime(device=device))
    print(f"Plapre on {device}: relative error {error:.1e}")
    assert error < 1e-2  # the pitch is summed into a phase, so its rounding grows


@pytest.mark.heavy
@pytest.mark.parametrize("device", CPU_AND_GPUS)
@pytest.mark.parametrize("engine", ["phonon", "csm", "plapre"])
def test_utterances_that_take_turns_sound_as_they_do_alone(request, engine, device):
    size = "small_" if (engine, device) == ("phonon", "cpu") else ""
    installed = request.getfixturevalue(f"{size}{engine}_voice")
    runtime = CpuAsGpu() if device == "cpu" else Runtime(device=device)
    model = find_engine(engine).load(installed.model_folder, runtime)
    voice = model.voice(installed.folder, None)
    utterances = [Utterance("hello " * (1 + n % 2), seed=n) for n in range(model.traits.slots)]
    assert len(utterances) > 2
    alone = [np.concatenate(list(voice.speak(each))) for each in utterances]
    abandoned = [voice.speak(each) for each in utterances]
    for synthesis in abandoned:
        next(synthesis)
    with pytest.raises(UtterdError, match="slots"):
        next(voice.speak(utterances[0]))
    for synthesis in abandoned:
        synthesis.close()
    turns = itertools.zip_longest(*map(voice.speak, reversed(utterances)), fillvalue=[])
    for chunks, expected in zip(zip(*turns, strict=True), reversed(alone), strict=True):
        np.testing.assert_allclose(np.concatenate(chunks), expected, atol=1e-5)


@pytest.mark.gpu("cuda")
@pytest.mark.parametrize("precision", ["fp16", "int8", "int4"])
def test_the_fused_kernels_take_each_of_plapres_formats(home, plapre_export, precision):
    pytest.importorskip("cupy")
    folder = add(home.store, "x", "plapre", plapre_export, precision).model_folder
    fused, graph = (
        open_llama(folder, precision, r, plain=False) for r in (Runtime(device="cuda"), Runtime())
    )
    assert type(fused).__name__ == "FusedTransformer"
    rows = np.load(folder / "embed_tokens.npy")[-300:]
    got, expected = (
        each.start(each.prefill(rows[:2]), 298).feed(rows[2:])["logits"] for each in (fused, graph)
    )
    assert np.linalg.norm(got - expected) / np.linalg.norm(expected) < 0.03


@pytest.mark.gpu("cuda")
def test_the_fused_kernels_take_rows_together_as_they_do_singly(plapre_voice):
    pytest.importorskip("cupy")
    fused = open_llama(plapre_voice.model_folder, "fp32", Runtime(device="cuda"), plain=False)
    assert type(fused).__name__ == "FusedTransformer"
    rows = np.load(plapre_voice.model_folder / "embed_tokens.npy")[-22:]
    prompt = fused.prefill(rows[:2])
    singly = fused.start(prompt, 20)
    expected = [singly.feed(row[None])["logits"] for row in rows[2:]]
    del singly  # which frees its slot
    for count, logits in enumerate(expected, 1):
        got = fused.start(prompt, count).feed(rows[2 : 2 + count])["logits"]
        assert np.linalg.norm(got - logits) / np.linalg.norm(logits) < 1e-4


@pytest.mark.gpu("cuda")
@pytest.mark.parametrize("engine", ["csm", "plapre"])
def test_kernels_that_disagree_are_not_used(request, engine, monkeypatch, caplog):
    pytest.importorskip("cupy")
    monkeypatch.setattr(
        "utterd.engines.llm.fused.step.alternating_order", lambda n: np.arange(2 * n)
    )
    installed = request.getfixturevalue(f"{engine}_voice")
    error = {"csm": csm_error, "plapre": plapre_error}[engine](installed, Runtime(device="cuda"))
    assert "runs its ONNX graph" in caplog.text and "differ" in caplog.text
    assert error < 1e-2


@pytest.mark.gpu("cuda")
def test_a_card_that_is_nearly_full_makes_requests_queue(home, phonon_voice):
    cupy = pytest.importorskip("cupy")
    home.copy_voice(phonon_voice)
    hog = cupy.cuda.Memory(cupy.cuda.Device().mem_info[0] - (1600 << 20))

    def ask(seed):
        with Peer(home.socket) as peer:
            return samples_of(peer.say("hello world", utterd={"seed": seed % 2}))

    with home.daemon("--device", "cuda") as daemon, ThreadPoolExecutor(8) as clients:
        heard = list(clients.map(ask, range(8)))
        assert "Loaded random on cuda" in daemon.log and "failed" not in daemon.log
    del hog
    for seed, samples in enumerate(heard):
        np.testing.assert_allclose(samples, heard[seed % 2], atol=1e-4)


@pytest.mark.gpu("cuda")
def test_auto_takes_cuda_and_the_log_says_so(home, phonon_checkpoint):
    add(home.store, "random", "phonon", phonon_checkpoint)
    with home.daemon() as daemon:
        assert "Loaded random on cuda" in daemon.log
