"""Installing hibari's voices, and suggesting them where Kokoro is too slow."""

import json
from types import SimpleNamespace

import msgspec
import pytest
from hibari.voices import VOICES

from tests.support import needs
from tests.support.home import read_wav
from tests.support.hub import stand_in_hub
from utterd.cli import make_parser
from utterd.engines import hibari
from utterd.voices import stand_ins
from utterd.voices.catalogue import read_catalogue

CATALOGUE = read_catalogue()


def test_the_catalogue_has_the_makers_voices():
    ours = {name: voice for name, voice in CATALOGUE.items() if voice.engine == "hibari"}
    assert ours.keys() == {f"hibari-{name}" for name in VOICES}
    for name, theirs in VOICES.items():
        voice = ours[f"hibari-{name}"]
        file = voice.model["graph"]
        assert (file.size, file.sha256) == (theirs["bytes"], theirs["sha256"])
        assert theirs.get("bundled") or file.path == f"voices/{theirs['file']}"
        assert voice.stands_in_for == f"kokoro-{theirs['kokoro']}"
        assert voice.language == CATALOGUE[voice.stands_in_for].language == theirs["language"]
        assert (file.sha256 in hibari.BRITISH_CHECKSUMS) == theirs["british"]


@pytest.mark.heavy
def test_a_voice_is_installed_only_if_it_has_the_pinned_checksum(home):
    content = needs.stock_hibari().read_bytes()
    with stand_in_hub(home, {".onnx": content}):
        assert "checksum is wrong" in home.run("voices", "install", "hibari-kore", status=1)
        assert "Maureese Williams" in home.run("voices", "install", "hibari-heart")
    assert home.store.names() == ["hibari-heart"]
    home.run("say", "Hello", "-o", home.root / "hello.wav")
    assert read_wav(home.root / "hello.wav")[0].max() > 0.2


@pytest.mark.heavy
def test_a_file_that_is_named_as_british_is_read_so(home):
    (graph := home.root / "bm_mine.onnx").symlink_to(needs.stock_hibari())
    assert "(en-GB)" in home.run("voices", "add", "mine", "--engine", "hibari", "--from", graph)
    voice = home.store.get("mine")
    assert (voice.model_folder / hibari.LOCALE).read_text() == "en-GB"


@pytest.mark.heavy
def test_wrong_files_are_refused(home):
    (short := home.root / "short.onnx").write_bytes(needs.stock_hibari().read_bytes()[:9999])
    for arguments, cause in [
        ([short], "cut short"),
        ([home.root], "is a folder"),
        ([needs.stock_hibari().with_name("oov.onnx")], "not a hibari voice"),
        ([needs.stock_hibari(), "--precision", "fp32"], "int8 only"),
    ]:
        adding = ["voices", "add", "x", "--engine", "hibari", "--from", *arguments]
        assert cause in home.run(*adding, status=1)
    assert not home.store.names()


@pytest.mark.parametrize(
    ("name", "engine", "language", "expected"),
    [
        ("kokoro-bm_fable", "kokoro", "en-GB", "hibari-fable"),
        ("kokoro-bm_george", "kokoro", "en-GB", "hibari-emma"),
        ("mine", "kokoro", "en-US", "hibari-heart"),
        ("kokoro-ff_siwis", "kokoro", "fr", None),
        ("csm-default", "csm", "en-US", None),
    ],
)
def test_a_stand_in_has_the_engine_and_language_of_the_slow_voice(name, engine, language, expected):
    voice = SimpleNamespace(name=name, language=language, model=SimpleNamespace(engine=engine))
    found = stand_ins.find_stand_in(voice, CATALOGUE)
    assert (found and found.name) == expected


def test_only_a_voice_that_was_slow_at_its_install_gets_advice(home, monkeypatch, capsys):
    original = msgspec.structs.replace(CATALOGUE["kokoro-af_heart"], engine="hum")
    monkeypatch.setattr(stand_ins, "read_catalogue", lambda: CATALOGUE | {original.name: original})
    monkeypatch.setattr("utterd.engines.runtime.devices.choose_device", lambda _: "cpu")
    quick, slow = home.add_hum("quick"), home.add_hum(original.name, pace=0.4)
    assert not stand_ins.advice_if_slow(quick, home.store, "cpu")
    advice = stand_ins.advice_if_slow(slow, home.store, "cpu")
    assert "hibari-heart is the same voice" in advice
    assert "voices install hibari-heart" in advice
    adding = ["voices", "add", "other", "--engine", "hum", "--from", str(home.root / "hum.json")]
    (options := make_parser().parse_args(adding)).run(options)
    assert "hibari-heart is a voice of its kind" in capsys.readouterr().out
    home.add_hum("hibari-heart")
    assert "already installed" in stand_ins.advice_if_slow(slow, home.store, "cpu")
    monkeypatch.setattr("utterd.engines.runtime.devices.choose_device", lambda _: "cuda")
    assert not stand_ins.advice_if_slow(slow, home.store)


@pytest.mark.parametrize("is_slow", [True, False])
def test_doctor_suggests_hibari_for_a_slow_kokoro(home, kokoro_voice, is_slow):
    home.copy_voice(kokoro_voice)
    home.configure("device: cpu\n")
    record = msgspec.structs.replace(kokoro_voice.record, is_slow_on_cpu=is_slow)
    home.store.replace_record(kokoro_voice.name, record)
    rows = json.loads(home.run("doctor", "--json", status=1))  # no daemon is running
    (voices,) = (row for row in rows if row["part"] == "voices")
    assert voices["state"] == "ok"
    assert ("voices install hibari-heart" in voices["text"]) == is_slow
