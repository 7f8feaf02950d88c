"""Plapre's three stages beside their oracles, on random weights in the published formats."""

import shutil

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.float16 import convert_float_to_float16

from tests.support.plapre_inputs import AUDIO, END, FIRST_CODE, TEXT, tokenizer
from utterd.engines import plapre
from utterd.engines.llm.once import warn_once
from utterd.engines.llm.transformer.growing import GrowingTransformer
from utterd.engines.llm.transformer.ring import RingContext, RingTransformer
from utterd.engines.plapre import files, stopping
from utterd.engines.plapre.convert.rotary_repair import repair_rotary
from utterd.engines.plapre.language_model import LanguageModel
from utterd.engines.plapre.mel import without_silent_ends
from utterd.engines.plapre.vocoder import Vocoder
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime

WORDS = "Hej, hvordan går det?"
CODES = np.random.default_rng(0).integers(12800, size=150).tolist()


@pytest.fixture(scope="module")
def model(plapre_voice):
    return plapre.load(plapre_voice.model_folder, Runtime())


@pytest.fixture(scope="module")
def mel(plapre_oracles):
    return plapre_oracles.kanade.decode(CODES, plapre_oracles.speakers["ida"])


def generated(language_model, oracles, **options):
    prompt = language_model.prefill(oracles.speakers["ida"])
    work = language_model.codes(prompt, Utterance(WORDS, **options))
    try:
        while True:
            assert not next(work).size
    except StopIteration as end:
        return end.value


def prompt_rows(oracles):
    import torch

    ids = torch.tensor([TEXT, *tokenizer().encode(WORDS).ids, AUDIO])
    voice = oracles.projection(torch.from_numpy(oracles.speakers["ida"]))
    return torch.cat([voice[None], oracles.llama.model.embed_tokens(ids)])[None]


def transformers_codes(oracles, **options):
    tokens = oracles.llama.generate(
        inputs_embeds=prompt_rows(oracles),
        max_new_tokens=60,
        do_sample=False,
        suppress_tokens=list(range(END + 1, FIRST_CODE)),
        **options,
    )
    return (tokens[0] - FIRST_CODE).tolist()


@pytest.mark.filterwarnings("ignore:Passing `repetition_penalty`")
@pytest.mark.parametrize("penalty", [None, 1.3])
def test_codes_equal_transformers_with_the_repair_and_only_then(
    plapre_oracles, plapre_voice, plapre_export, tmp_path, penalty
):
    expected = transformers_codes(plapre_oracles, repetition_penalty=penalty)
    assert len(set(expected)) > 20
    options = {"temperature": 0, "options": (("repetition_penalty", penalty),) if penalty else ()}
    for plain in (True, False):
        repaired = LanguageModel(plapre_voice.model_folder, 12800, Runtime(), plain=plain)
        assert generated(repaired, plapre_oracles, **options)[:60] == expected
    folder = shutil.copytree(plapre_voice.model_folder, tmp_path / "model")
    shutil.copy(plapre_export / files.LANGUAGE_MODELS["fp32"], folder / "onnx")
    as_published = LanguageModel(folder, 12800, Runtime(), plain=True)
    assert generated(as_published, plapre_oracles, **options)[:60] != expected


@pytest.mark.parametrize(
    ("precision", "bound"), [("fp32", 1e-5), ("fp16", 0.01), ("int8", 0.08), ("int4", 0.4)]
)
def test_every_variant_is_repaired_and_runs(
    plapre_oracles, plapre_export, tmp_path, precision, bound
):
    plapre.convert_model(plapre.locate(plapre_export).model, tmp_path, precision)
    rows = prompt_rows(plapre_oracles)
    expected = plapre_oracles.llama(inputs_embeds=rows).logits[0, -1].numpy()
    for plain, kind in (True, GrowingTransformer), (False, RingTransformer):
        language_model = LanguageModel(tmp_path, 12800, Runtime(), plain=plain)
        assert (language_model.precision, language_model.habits) == (precision, stopping.NATURAL)
        assert isinstance(language_model.transformer, kind)
        prompt = language_model.prefill(plapre_oracles.speakers["ida"])
        context = language_model.transformer.start(prompt, rows.shape[1])
        error = context.feed(rows[0, prompt.length :].numpy())["logits"][0] - expected
        assert np.linalg.norm(error) / np.linalg.norm(expected) < bound
        assert generated(language_model, plapre_oracles)
    graph = tmp_path / files.LANGUAGE_MODELS[precision]
    repaired = graph.read_bytes()
    assert repair_rotary(graph, 64, 100000)
    assert graph.read_bytes() == repaired != (plapre_export / "onnx" / graph.name).read_bytes()


@pytest.mark.parametrize("options", [{"per_channel": True}, {"weight_type": QuantType.QUInt8}])
def test_other_kinds_of_int8_give_a_fast_graph(plapre_export, tmp_path, options):
    export = shutil.copytree(plapre_export, tmp_path / "export")
    quantize_dynamic(*(export / files.LANGUAGE_MODELS[p] for p in ("fp32", "int8")), **options)
    plapre.convert_model(plapre.locate(export).model, tmp_path, "int8")
    assert isinstance(LanguageModel(tmp_path, 12800, Runtime()).transformer, RingTransformer)


def test_fp16_from_onnxruntimes_converter_gives_a_fast_graph(plapre_export, tmp_path):
    export = shutil.copytree(plapre_export, tmp_path / "export")
    whole = onnx.load(export / files.LANGUAGE_MODELS["fp32"])
    halved = convert_float_to_float16(whole, keep_io_types=True)  # its casts come last
    onnx.save(halved, export / files.LANGUAGE_MODELS["fp16"])
    plapre.convert_model(plapre.locate(export).model, tmp_path, "fp16")
    assert isinstance(LanguageModel(tmp_path, 12800, Runtime()).transformer, RingTransformer)


def test_a_gpu_does_not_get_the_one_graph_that_was_not_repaired(plapre_export, tmp_path, caplog):
    export = shutil.copytree(plapre_export, tmp_path / "export")
    repair_rotary(export / files.LANGUAGE_MODELS["fp16"], 64, 777)
    plapre.convert_model(plapre.locate(export).model, tmp_path, None)
    assert "The fp16 graph could not be repaired" in caplog.text
    assert [p for p, name in files.LANGUAGE_MODELS.items() if (tmp_path / name).exists()] == [
        "int8"
    ]


def test_an_export_that_the_fast_graph_would_not_equal_runs_as_it_is(
    plapre_export, plapre_oracles, tmp_path, caplog
):
    export = shutil.copytree(plapre_export, tmp_path / "export")
    graph = onnx.load(export / files.LANGUAGE_MODELS["int8"])
    for node in graph.graph.node:
        node.op_type = node.op_type.replace("Sigmoid", "Cos")
    onnx.save(graph, export / files.LANGUAGE_MODELS["int8"])
    plapre.convert_model(plapre.locate(export).model, tmp_path, "int8")
    assert "its results differ" in caplog.text
    language_model = LanguageModel(tmp_path, 12800, Runtime())
    assert isinstance(language_model.transformer, GrowingTransformer)
    assert generated(language_model, plapre_oracles)


@pytest.mark.parametrize("external", [False, True])
def test_the_table_is_found_among_initializers_too(tmp_path, external):
    def table(base):
        return (base ** -(np.arange(32) / 32)).astype(np.float32).reshape(1, 32, 1)

    tensors = {"expand_2": table(1e4), "other": np.ones(32, np.float32)}
    stored = [onnx.numpy_helper.from_array(values, name) for name, values in tensors.items()]
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("Add", tensors, ["y"])], "", [], [], stored
    )
    path = tmp_path / "graph.onnx"
    onnx.save(onnx.helper.make_model(graph), path, save_as_external_data=external, size_threshold=0)
    assert repair_rotary(path, 64, 1e5)
    repaired, other = map(onnx.numpy_helper.to_array, onnx.load(path).graph.initializer)
    np.testing.assert_array_equal(repaired, table(1e5))
    assert (other == 1).all()


def test_a_graph_that_cannot_be_repaired_is_forced_to_end(
    plapre_export, plapre_oracles, tmp_path, caplog
):
    export = shutil.copytree(plapre_export, tmp_path / "export")
    repair_rotary(export / files.LANGUAGE_MODELS["fp32"], 64, 777)
    plapre.convert_model(plapre.locate(export).model, tmp_path, "fp32")
    warn_once.cache_clear()
    language_model = LanguageModel(tmp_path, 12800, Runtime())
    assert "could not be repaired" in caplog.text
    assert language_model.habits == stopping.FORCED
    prompt = language_model.prefill(plapre_oracles.speakers["ida"])
    turns = [
        len(list(language_model.codes(prompt, Utterance("Ja", options=options))))
        for options in ((), (("end_boost", 0),))
    ]
    assert turns == [1 + 52 // 8, 1 + stopping.code_budget("Ja") // 8]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ([5, 6, 7, None, 8], [5, 6, 7]),
        ([5] * 40 + [6, None], [5] * 40 + [6]),
        ([1, 2] + [5] * 99, [1, 2, 5]),
        ([1] + [5, 6, 7] * 99, [1, 5, 6, 7]),
        (list(range(30)) * 5, list(range(30))),
        (list(range(999)), list(range(stopping.code_budget(WORDS)))),
    ],
    ids=["end token", "opening silence", "stuck", "loop", "long loop", "budget"],
)
def test_stopping(model, plapre_oracles, monkeypatch, script, expected):
    tokens = iter([END if code is None else FIRST_CODE + code for code in script])

    def feed(context, rows):
        logits = np.zeros((1, 20802), np.float32)
        logits[0, 77] = 99  # a text token, which must never be taken
        if len(rows) == 1:
            logits[0, next(tokens)] = 50
        return {"logits": logits}

    prompt = model.language_model.prefill(plapre_oracles.speakers["ida"])
    monkeypatch.setattr(model.language_model, "prefill", lambda _: prompt)
    monkeypatch.setattr(RingContext, "feed", feed)
    assert generated(model.language_model, plapre_oracles) == expected


@given(st.lists(st.integers(0, 2), max_size=200))
def test_a_loop_only_ever_drops_repeats(codes):
    if repeats := stopping.FORCED.looping_codes(codes):
        assert any(codes[-repeats:] == codes[-repeats - p : -p] for p in range(1, 51))


def test_token_names_in_a_text_stay_text(model):
    assert all(END < token < TEXT for token in model.language_model.tokens("<eos><audio_7><text>"))


@pytest.mark.parametrize("speaker", ["ida", "tor"])
@pytest.mark.parametrize("length", [1, 150])
def test_the_mel_equals_the_oracles(model, plapre_oracles, mel, speaker, length):
    vector = plapre_oracles.speakers[speaker]
    found = model.mel_decoder.decode(CODES[:length], vector)
    np.testing.assert_allclose(
        found, plapre_oracles.kanade.decode(CODES[:length], vector), atol=1e-3
    )
    if speaker == "tor" and length > 1:
        assert np.abs(found - mel).mean() > 0.5


def test_the_waveform_equals_the_oracles(model, plapre_oracles, mel):
    import torch

    from tests.support import hift

    oracle, features = plapre_oracles.hift, torch.from_numpy(mel.T)[None]
    pitch = oracle.f0_predictor(features)[0]
    assert 0.5 < (pitch > 10).float().mean() < 0.98
    ours = model.vocoder.source(mel, seed=3)
    noise = torch.from_numpy(np.concatenate([ours.noise(frame) for frame in range(len(mel))]))
    expected = oracle.decode(features, hift.source(oracle, pitch, noise))[0].numpy()
    unvoiced = oracle.decode(features, hift.source(oracle, 0 * pitch, noise))[0].numpy()
    assert np.abs(expected - unvoiced).max() > 0.01
    chunks = list(model.vocoder.vocode(mel, seed=3))
    assert len(chunks) > 3
    np.testing.assert_allclose(np.concatenate(chunks), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("frames", "fixed_shapes"), [(2, False), (21, False), (300, False), (128, True), (300, True)]
)
def test_chunks_equal_the_whole(plapre_voice, mel, frames, fixed_shapes):
    runtime = type("Either", (Runtime,), {"wants_fixed_shapes": fixed_shapes})()
    vocoder, mel = Vocoder(plapre_voice.model_folder, runtime), mel[:frames]
    whole = vocoder.filter(mel, vocoder.source(mel, 1).samples(0, frames), 0, frames)
    np.testing.assert_allclose(np.concatenate(list(vocoder.vocode(mel, 1))), whole, atol=1e-5)


def test_silence_at_the_ends_is_not_vocoded():
    levels = [-8] * 60 + [-4, 0, -8, -8, 1] + [-9] * 30
    kept = without_silent_ends(np.tile(np.float32(levels)[:, None], 80))
    assert kept[:, 0].tolist() == levels[56:69]
