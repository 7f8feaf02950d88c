import hashlib
import shutil

import numpy as np
import pytest

from tests.support import needs
from tests.support.hub import stand_in_hub
from tests.support.kokoro import spoken
from tests.support.peer import Peer, samples_of
from utterd.engines import kokoro
from utterd.engines.kokoro import files
from utterd.engines.kokoro.convert import calibration, likeness
from utterd.engines.kokoro.styles import LOCALES, ROWS, WIDTH, blend
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import read_catalogue
from utterd.voices.install import add

CATALOGUE = [voice for voice in read_catalogue().values() if voice.engine == "kokoro"]


@pytest.fixture
def folder(tmp_path):
    """Laid out rightly, but with no model in it."""
    (tmp_path / "onnx").mkdir()
    (tmp_path / "voices").mkdir()
    (tmp_path / "onnx/model.onnx").write_bytes(b"\x08\x09\x12")
    (tmp_path / "config.json").write_text('{"model_type": "style_text_to_speech_2"}')
    (tmp_path / "tokenizer.json").write_text('{"model": {"vocab": {" ": 1, "ə": 2, "ʧ": 3}}}')
    for value, name in enumerate(["af_heart", "BF_Emma", "jf_alpha", "mine"], 1):
        np.full((ROWS, WIDTH), value, "<f4").tofile(tmp_path / f"voices/{name}.bin")
    return tmp_path


def test_the_catalogue_has_one_model_and_nine_locales():
    assert len(CATALOGUE) == 54
    assert all(voice.model == CATALOGUE[0].model for voice in CATALOGUE)
    assert {voice.language for voice in CATALOGUE} == set(LOCALES.values())
    assert all(calibration.texts_for(voice.language).check for voice in CATALOGUE)


def test_the_catalogues_hashes_are_the_makers(kokoro_folder):
    for file in (file for voice in CATALOGUE for file in voice.prompt.values()):
        content = (kokoro_folder / file.path).read_bytes()
        assert hashlib.sha256(content).hexdigest() == file.reported_sha256


@pytest.mark.parametrize(
    ("recipe", "value", "locale"),
    [
        ("af_heart", 1, "en-US"),
        ("af_heart(3)+bf_emma(1)", 1.25, "en-US"),
        (" AF_Heart (0,5) + bf_emma.bin(1.5)", 1.75, "en-GB"),
        ("af_heart+jf_alpha", 2, "en-US"),
        ("jf_alpha", 3, "ja"),
    ],
)
def test_a_blend_is_a_weighted_mean(folder, recipe, value, locale):
    table, found = blend(kokoro.locate(folder).prompt, recipe)
    assert (table == value).all() and found == locale


@pytest.mark.parametrize(
    ("speaker", "damage", "message"),
    [
        (None, {}, "Choose a voice with --speaker. The folder has: af_heart, bf_emma, jf_alpha."),
        ("af_hart", {}, "Did you mean af_heart?"),
        ("af_heart(0)", {}, "weights above 0"),
        ("af_heart+", {}, "Cannot read --speaker"),
        ("mine", {}, "does not tell the voice's language"),
        ("af_heart", {"voices/af_heart.bin": b"short"}, "has 5 bytes"),
        ("af_heart", {"voices/af_heart.bin": b"\xff" * 522240}, "does not hold a Kokoro voice"),
        ("af_heart", {"tokenizer.json": None}, "lacks tokenizer.json"),
        ("af_heart", {"tokenizer.json": b'{"model": {"vocab": {"a": 1}}}'}, "another model"),
        ("af_heart", {"config.json": b'{"model_type": "llama"}'}, "another model"),
        ("af_heart", {"config.json": b"{"}, "is not Kokoro's configuration"),
        ("af_heart", {}, "not an ONNX model, or is cut short"),
    ],
)
def test_a_wrong_file_is_named_and_nothing_is_installed(home, folder, speaker, damage, message):
    for name, content in damage.items():
        (folder / name).write_bytes(content) if content else (folder / name).unlink()
    with pytest.raises(UtterdError) as refusal:
        add(home.store, "x", "kokoro", folder, details={"speaker": speaker} if speaker else {})
    assert message in str(refusal.value)
    assert not home.store.names() and not home.store.model_ids()


def test_another_engines_graph_is_refused(home, folder):
    shutil.copyfile(needs.stock_piper(DEFAULT_VOICE), folder / "onnx/model.onnx")
    with pytest.raises(UtterdError, match="not the Kokoro graph"):
        add(home.store, "x", "kokoro", folder, details={"speaker": "af_heart"})


def test_a_voice_that_fails_its_check_shares_the_model_and_runs_whole(
    home, kokoro_folder, kokoro_voice, monkeypatch, caplog
):
    home.copy_voice(kokoro_voice)
    too_few = calibration.Texts(["Sss."], ["Buenos días a todos los que han venido."])
    monkeypatch.setattr(calibration, "texts_for", lambda locale: too_few)
    monkeypatch.setattr(likeness, "_MOST_INT8_SPECTRAL_DB", 0.01)
    added = add(
        home.store, "mix", "kokoro", kokoro_folder, "int8", details={"speaker": "ef_dora(2)+af_sky"}
    )
    assert "computed whole" in caplog.text
    assert (added.language, added.record.model) == ("es", kokoro_voice.record.model)
    assert not (added.folder / files.PREDICTOR).exists()
    assert (kokoro_voice.folder / files.PREDICTOR).exists()
    voice = kokoro.load(added.model_folder, Runtime()).voice(added.folder, None)
    assert voice.model.is_int8 and voice.windows is voice.model.float_windows
    assert spoken(voice, too_few.check[0]).std() > 0.01


@pytest.mark.timeout(900)  # it installs the real model, which takes minutes on a slow CPU
def test_catalogue_voices_share_one_download_and_one_worker(home, kokoro_folder):
    names = {"kokoro-bf_emma": "en-GB", "kokoro-if_sara": "it"}
    entries = [voice for voice in CATALOGUE if voice.name in names]
    paths = {
        file.path for each in entries for file in [*each.model.values(), *each.prompt.values()]
    }
    with stand_in_hub(home, {path: (kokoro_folder / path).read_bytes() for path in paths}) as hub:
        for name in names:
            assert "Warning" not in home.run("voices", "install", name)
        assert len(hub.downloaded) == 5
    assert {voice.name: voice.language for voice in home.store.voices()} == names
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        for name in names:
            assert samples_of(peer.say("21", voice={"name": name})).std() > 0.03
        assert len(daemon.workers) == 1
