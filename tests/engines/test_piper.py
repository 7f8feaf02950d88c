import itertools
import json
import shutil
import threading

import msgspec
import numpy as np
import onnx
import onnxruntime
import pytest
from hypothesis import given
from hypothesis import strategies as st
from piper import PiperVoice
from piper.config import PiperConfig as TheirConfig

from tests.support.needs import PIPER_VOICES, stock_piper
from utterd.engines import piper
from utterd.engines.piper import files
from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.convert.graphs import convert
from utterd.engines.piper.phonemes import phonemize, to_ids
from utterd.engines.piper.windows import plan_steps
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Graph, Runtime
from utterd.errors import UtterdError
from utterd.voices import DEFAULT_VOICE
from utterd.voices.install import add

LONG = "The morning train was late, so we walked along the river to the old market."
ENGLISH = [
    LONG,
    "a",
    "I asked the end of the API about being real, and it created nothing",
    'Wait... what?! "Go," he said. (Yes.) Fine — ok - no',
    'Dr. Lee is here. it is, "so".',
    'Why?" I asked; then: nothing! He said "stop."',
    "Hi, ",
    "a…b… c",
    "Hi!! a?? b.. c",
    "Room 4417 costs $12.50, or 3,000 at 7:30, naïve café",
]
OTHERS = {
    "da": "Rødgrød med fløde, siger vi i år. Hvad så?",
    "de": "Ich sehe die Eier, und die Familie im Team!",
    "fr": "Il y a les amis qui ont le weekend ; n'est-ce pas ?",
    "es": "¿Y el día de aire? ¡Sí, claro!",
    "it": "Mio zio è di oro, davvero.",
    "nl": "Die appel is drie uur oud, toch?",
    "pl": "Nie ma miasta, i on wie.",
    "uk": "Привіт, як справи? Добре.",
    "el": "Τι κάνεις; Καλά, ευχαριστώ.",
    "hi": "आप कैसे हैं? मैं ठीक हूँ। हाँ, जी",
    "cmn": "你好。再见，好吗？好",
}
with_each_voice = pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == DEFAULT_VOICE else pytest.mark.heavy)
        for name in PIPER_VOICES
    ],
)


def stock_config(**changes):
    path = stock_piper(DEFAULT_VOICE).with_suffix(".onnx.json")
    return json.loads(path.read_bytes()) | changes


def assert_same_ids(text, config):
    theirs = PiperVoice(session=None, config=TheirConfig.from_dict(config))
    ours = msgspec.convert(config, PiperConfig)
    sentences = [sentence for sentence in theirs.phonemize(text) if sentence]
    expected = [phoneme for sentence in sentences for phoneme in [" ", *sentence]][1:]
    for timed in False, True:
        assert list(itertools.chain(*phonemize(Utterance(text, timed=timed), ours))) == expected
    assert list(itertools.chain(*to_ids(expected, ours))) == theirs.phonemes_to_ids(expected)


@pytest.mark.parametrize("text", ENGLISH)
@pytest.mark.parametrize("accent", ["en", "en-us"])
def test_english_ids_equal_piper_tts(text, accent):
    assert_same_ids(text, stock_config(espeak={"voice": accent}))


@pytest.mark.parametrize("language", OTHERS)
def test_other_ids_equal_piper_tts(language):
    assert_same_ids(OTHERS[language], stock_config(espeak={"voice": language}))


def test_letters_and_vowel_clusters_equal_piper_tts():
    assert_same_ids("déjà vu.", stock_config(phoneme_type="text"))
    assert_same_ids("My house, my way.", stock_config(vowel_clusters=[["a", "ɪ"], ["a", "ʊ"]]))


def load(installed, speaker=None, runtime=None):
    return piper.load(installed.model_folder, runtime or Runtime()).voice(installed.folder, speaker)


def write_voice(model, path):
    onnx.save(model, path)
    path.with_suffix(".onnx.json").write_text(json.dumps(stock_config()))
    return path


def assert_equals_stock(voice, graph, text, **feeds):
    theirs = PiperVoice(session=None, config=TheirConfig.from_dict(stock_config()))
    ids = theirs.phonemes_to_ids(theirs.phonemize(text)[0])
    feeds |= {"input": [ids], "input_lengths": [len(ids)], "scales": np.float32([0, 1, 0])}
    expected = onnxruntime.InferenceSession(graph).run(None, feeds)[0].ravel()
    chunks = list(voice.speak(Utterance(text, temperature=0)))
    assert np.abs(expected).max() > 0.01
    np.testing.assert_allclose(np.concatenate(chunks), expected, rtol=0, atol=1e-4)
    return chunks


@with_each_voice
def test_streamed_audio_equals_the_stock_graph(installed_piper, name):
    voice = load(installed_piper(name))
    assert_equals_stock(voice, stock_piper(name), "a")
    chunks = assert_equals_stock(voice, stock_piper(name), LONG)
    assert len(chunks) > 4
    assert len(chunks[0]) < 22050 // 4


@with_each_voice
def test_the_quicker_graphs_share_the_weights_and_change_nothing(installed_piper, home, name):
    """Earlier releases installed only the two halves, with their weights inside."""
    installed = installed_piper(name)
    sizes = {path.name: path.stat().st_size for path in installed.model_folder.iterdir()}
    assert {files.TEXT_ENCODER, files.WINDOW_DECODER, files.MASKED_DECODER} < sizes.keys()
    assert sum(sizes.values()) < 1.25 * stock_piper(name).stat().st_size
    convert(stock_piper(name), home.root / "encoder.onnx", home.root / "decoder.onnx")
    shutil.copy(stock_piper(name).with_suffix(".onnx.json"), home.root / "config.json")
    older = piper.load(home.root, Runtime()).voice(home.root, None)
    utterance = Utterance("Is it raining, Anna?", seed=4, speed=0.9, timed=True)
    (timing, *audio), (old_timing, *old_audio) = (
        voice.speak(utterance) for voice in (load(installed), older)
    )
    assert timing == old_timing
    np.testing.assert_allclose(np.concatenate(audio), np.concatenate(old_audio), atol=1e-3)


def test_the_samples_depend_neither_on_the_cores_nor_on_the_hurry(piper_store):
    installed = piper_store.get(DEFAULT_VOICE)
    first, *others = (
        list(load(installed, runtime=Runtime(cores)).speak(Utterance(LONG, **hints)))
        for cores, hints in [
            (2, {}),
            (2, {"awaited": False}),
            (2, {"yielding": True}),
            (1, {}),
            (5, {}),
        ]
    )
    for chunks in others:
        assert list(map(len, chunks)) != list(map(len, first))
        np.testing.assert_allclose(np.concatenate(chunks), np.concatenate(first), atol=1e-6)


@given(st.integers(1, 3000), st.integers(1, 16), st.integers(1, 112))
def test_the_stretches_cover_a_sentence_once(frames, cores, size):
    steps = list(plan_steps(frames, cores, size, 112))
    spans = [range(*span) for edges in steps for span in itertools.pairwise(edges)]
    assert [frame for span in spans for frame in span] == list(range(frames))
    assert all(spans)
    assert max(map(len, steps)) <= cores + 1


@pytest.mark.heavy
def test_an_encoder_of_another_build_is_not_rebuilt(home):
    model = onnx.load(stock_piper(DEFAULT_VOICE))
    next(n for n in model.graph.node if n.op_type == "Relu").op_type = "Abs"
    graph = write_voice(model, home.root / "odd.onnx")
    installed = add(home.store, "odd", "piper", graph)
    assert not (installed.model_folder / files.TEXT_ENCODER).exists()
    assert len(assert_equals_stock(load(installed), graph, "Hello there.")) > 1


def test_a_lost_decoder_is_found_at_load(piper_store, home):
    folder = home.copy_voice(piper_store.get(DEFAULT_VOICE)).model_folder
    for name in files.DECODER, files.WINDOW_DECODER:
        (folder / name).unlink()
    with pytest.raises(UtterdError, match=f"Cannot load {files.DECODER}"):
        piper.load(folder, Runtime())


def test_word_times_find_a_pause(piper_store):
    text = "Most of the doors, however, are open."  # eSpeak makes one word of "of the"
    timing, *chunks = load(piper_store.get(DEFAULT_VOICE)).speak(Utterance(text, timed=True))
    audio, starts = np.abs(np.concatenate(chunks)), timing.word_starts
    assert len(starts) == 7
    assert list(starts) == sorted(set(starts))
    assert audio[starts[5] - 1500 : starts[5] - 500].mean() < audio[starts[5] :][:1000].mean() / 10


def test_a_step_can_be_interrupted(piper_store, monkeypatch):
    runtime = Runtime()
    voice = load(piper_store.get(DEFAULT_VOICE), runtime=runtime)
    run = Graph.run_bound

    def run_while_interrupted(*arguments, **options):
        """If this run is over too soon to be hit, the step's next run is."""
        other = threading.Thread(target=runtime.interrupt)
        other.start()
        try:
            return run(*arguments, **options)
        finally:
            other.join()

    with monkeypatch.context() as patch, pytest.raises(UtterdError, match="terminate"):
        patch.setattr(Graph, "run_bound", run_while_interrupted)
        next(voice.speak(Utterance(LONG * 8)))
    runtime.resume()
    assert len(next(voice.speak(Utterance("Next."))))


@pytest.mark.heavy
def test_voice_that_cannot_be_cut_runs_whole(home, caplog):
    model = onnx.load(stock_piper(DEFAULT_VOICE))
    next(n for n in reversed(model.graph.node) if n.op_type == "Tanh").op_type = "Softsign"
    graph = write_voice(model, home.root / "odd.onnx")
    voice = load(add(home.store, "odd", "piper", graph))
    assert "Softsign" in caplog.text
    assert len(assert_equals_stock(voice, graph, "Hello there.")) == 1
    timing, audio = voice.speak(Utterance("Hello there, my friend.", timed=True))
    assert 0 <= timing.word_starts[0] < timing.word_ends[1] < timing.word_starts[2]
    assert len(audio) / 2 < timing.word_starts[3] < timing.word_ends[3] <= len(audio)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.heavy
def test_several_speakers_in_pipers_own_export(home):
    """No published voice with several speakers is small, so this one has random weights."""
    import torch
    from piper.train.vits.models import SynthesizerTrn

    torch.manual_seed(0)
    vits = SynthesizerTrn(
        *(256, 513, 32, 16, 16, 32, 2, 1, 3, 0.1, "2", (3, 5), ((1, 2), (2, 6))),
        *((8, 8, 4), 32, (16, 16, 8)),
        n_speakers=3,
        gin_channels=8,
    ).eval()
    for weight in [*vits.flow.parameters(), *vits.dec.parameters(), *vits.dp.parameters()]:
        weight.data += 0.1 * torch.randn_like(weight)  # the flows start as the identity
    vits.dec.remove_weight_norm()
    vits.forward = lambda ids, lengths, scales, sid: vits.infer(
        ids, lengths, sid, scales[0], scales[1], scales[2]
    )[0].unsqueeze(1)
    graph = home.root / "trio.onnx"
    torch.onnx.export(
        vits,
        (torch.arange(50)[None], torch.tensor([50]), torch.ones(3), torch.tensor([0])),
        graph,
        dynamo=False,
        opset_version=15,
        input_names=["input", "input_lengths", "scales", "sid"],
        output_names=["output"],
        dynamic_axes={"input": {0: "batch", 1: "ids"}, "input_lengths": {0: "batch"}},
    )
    config = stock_config(num_speakers=3, speaker_id_map={"ann": 0, "bo": 1, "cy": 2})
    graph.with_suffix(".onnx.json").write_text(json.dumps(config))
    installed = add(home.store, "trio", "piper", graph)
    for quicker in files.TEXT_ENCODER, files.WINDOW_DECODER, files.MASKED_DECODER:
        assert (installed.model_folder / quicker).exists()
    assert installed.model.info.speakers == ("ann", "bo", "cy")
    ann = assert_equals_stock(load(installed), graph, LONG, sid=[0])
    cy = assert_equals_stock(load(installed, "cy"), graph, LONG, sid=[2])
    assert len(cy) > 2
    assert np.abs(ann[0] - cy[0]).max() > 0.01
