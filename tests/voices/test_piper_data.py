"""Installing the Piper voices that need a phonemiser's data file or an extra."""

import json
import sys
import wave

import msgspec
import pytest
import yaml
from piper.phoneme_ids import DEFAULT_PHONEME_ID_MAP

from tests.support.hub import hub_for_this_process, stand_in_hub
from tests.support.needs import phonemizer_models
from tests.support.tiny_piper import write_tiny_piper
from utterd.engines import extras, piper
from utterd.engines.piper.files import NAKDIMON, STRESSES, TASHKEEL
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.paths import shipped
from utterd.voices.catalogue import HubFile, find_in_catalogue, published_data, read_catalogue
from utterd.voices.install import add, install
from utterd.voices.update import is_outdated, update

WITH_CATALOGUE = (
    "import pathlib, sys; from utterd import cli; from utterd.voices import catalogue; "
    "folder = pathlib.Path(sys.argv.pop(1)); catalogue.shipped = lambda _: folder; "
    "sys.exit(cli.main())"
)


def write_voice(folder, language, kind):
    signs = [*DEFAULT_PHONEME_ID_MAP, "ˋ", "ao", "an", "ang"]
    ids = {sign: [number % 64] for number, sign in enumerate(signs)}
    changes = {"espeak": {"voice": language}, "phoneme_type": kind, "phoneme_id_map": ids}
    return write_tiny_piper(folder, **changes)


@pytest.fixture(scope="module")
def github():
    """The real models, so that the catalogue's checksums are tested too."""
    contents = {name: path.read_bytes() for name, path in phonemizer_models().items()}
    contents[STRESSES] = "labas\t0\tˌ\n".encode()
    return {
        f"/github/{file.repo}/{file.revision}/{file.path}": contents[name]
        for name, file in published_data("piper").items()
    }


def voice_of(installed):
    return piper.load(installed.model_folder, Runtime(threads=1)).voice(installed.folder, None)


def phonemes(installed, text):
    return "".join(voice_of(installed).transcribe(Utterance(text)))


def test_every_voice_is_offered_and_its_size_counts_its_data():
    voices = [voice for voice in read_catalogue().values() if voice.engine == "piper"]
    assert not [voice.name for voice in voices if voice.obstacle]
    assert {voice.language[:2] for voice in voices if voice.data} == {"ar", "he", "lt"}
    assert find_in_catalogue("he_IL-saspeech-medium").download_bytes > 84e6
    assert published_data("piper").keys() == {data.name for data in piper.DATA_FILES.values()}


@pytest.mark.parametrize(
    ("name", "kind", "text"),
    [
        ("ar_JO-kareem-low", "espeak", "ذهب الولد إلى المدرسة."),
        pytest.param(
            "ja_JP-hi_fi_captain-medium",
            "japanese",
            "明日は雨が降ります。",
            marks=pytest.mark.heavy,
        ),
    ],
)
def test_the_command_line_installs_and_speaks(home, github, name, kind, text):
    graph = write_voice(home.root, name[:2], kind)
    listing = yaml.load(shipped("voices").joinpath("piper.yaml").read_bytes(), yaml.CSafeLoader)
    tiny = {"graph": {"path": "tiny.onnx"}, "config": {"path": "tiny.onnx.json"}}
    listing["voices"] = {name: listing["voices"][name] | {"model": tiny}}
    (home.root / "piper.yaml").write_text(json.dumps(listing))
    served = {path.name: path.read_bytes() for path in graph.parent.glob("tiny.*")}
    home.variables["HF_TOKEN"] = "made-up"
    with stand_in_hub(home, served | github) as hub:
        command = [sys.executable, "-c", WITH_CATALOGUE, str(home.root), "voices", "install", name]
        done = home.completed(command)
    assert not done.returncode, done.stderr
    for (_, path), login in hub.logins.items():
        assert login == (None if path.startswith("/github/") else "Bearer made-up")
    assert not is_outdated(home.store.require(name))
    home.run("say", "--voice", name, "-o", str(home.root / "said.wav"), text)
    with wave.open(str(home.root / "said.wav")) as said:
        assert said.getnframes() / said.getframerate() > 0.5


def test_arabic_speaks_without_its_model_until_an_update_adds_it(home, github, monkeypatch, caplog):
    with hub_for_this_process(home, {}, monkeypatch) as hub:
        old = add(home.store, "arabic", "piper", write_voice(home.root, "ar", "espeak"))
        assert "vowel marks. GitHub refused" in caplog.text and "voices update" in caplog.text
        assert phonemes(old, "ذهب الولد") != "ðˈahabˌa alwˈalad" and is_outdated(old)
        assert "GitHub refused" in update(home.store).failures[0]
        assert home.store.require("arabic") == old
        hub.files = github
        assert update(home.store).updated == ["arabic"]  # and it needs no --from
    new = home.store.require("arabic")
    assert phonemes(new, "ذهب الولد") == "ðˈahabˌa alwˈalad" and not is_outdated(new)
    assert new.model.checksums.keys() == {*old.model.checksums, TASHKEEL}
    assert home.store.model_ids() == [new.record.model] != [old.record.model]


def test_a_model_that_was_updated_before_gets_yet_another_id(home, github, monkeypatch):
    with hub_for_this_process(home, {}, monkeypatch) as hub:
        old = add(home.store, "lt", "piper", write_voice(home.root, "lt", "lithuanian"))
        old.model_folder.rename(f"{old.model_folder}+1")
        renamed = msgspec.structs.replace(old.record, model=f"{old.record.model}+1")
        (old.folder / "voice.json").write_bytes(msgspec.json.encode(renamed))
        hub.files = github
        assert update(home.store).updated == ["lt"]
    new = home.store.require("lt")
    assert new.record.model == f"{old.record.model}+2" and phonemes(new, "labas") == "ˌl̩abas"


def test_hebrew_needs_the_right_model_or_one_beside_the_voice(home, github, monkeypatch):
    folder = write_voice(home.root, "he", "hebrew").parent
    with hub_for_this_process(home, dict.fromkeys(github, b"other"), monkeypatch):
        with pytest.raises(UtterdError, match=r"vowel points.*checksum is wrong"):
            add(home.store, "hebrew", "piper", folder)
        assert not home.store.names() and not home.store.model_ids()
        (folder / NAKDIMON).symlink_to(phonemizer_models()[NAKDIMON])
        assert add(home.store, "hebrew", "piper", folder).language == "he"


def test_a_missing_extra_is_named_before_the_graph_is_fetched(home, monkeypatch):
    config = write_voice(home.root, "th", "thai").with_suffix(".onnx.json")
    model = {
        role: HubFile(path, size, repo="a/b", revision="1")
        for role, path, size in [("graph", "x.onnx", 10**8), ("config", "x.json", 5000)]
    }
    entry = msgspec.structs.replace(find_in_catalogue("th_TH-tsync2-medium"), model=model)
    monkeypatch.setitem(extras.EXTRAS, "th", ("Thai", ("a_module_that_is_missing",)))
    with hub_for_this_process(home, {"x.json": config.read_bytes()}, monkeypatch) as hub:  # noqa: SIM117
        with pytest.raises(UtterdError, match=r"utterd\[th\]"):
            install(home.store, entry)
    assert hub.downloaded == ["/a/b/resolve/1/x.json"]


@pytest.mark.parametrize(
    ("language", "kind", "word"), [("ja", "japanese", "川に沿って"), ("zh", "pinyin", "明天早上")]
)
def test_a_sentence_too_long_for_the_model_has_a_time_for_each_word(home, language, kind, word):
    voice = voice_of(add(home.store, "long", "piper", write_voice(home.root, language, kind)))
    spoken = voice.speak(Utterance(" ".join([word] * 50), timed=True))
    timings = [piece.word_starts for piece in spoken if isinstance(piece, Timing)]
    assert len(timings) > 1 and len(timings[-1]) == 50
    assert list(timings[-1]) == sorted(set(timings[-1]))
