"""`voices update`, and the doctor's advice to run it."""

import json
import shutil

import msgspec
import numpy as np
import pytest

from tests.support import hum
from tests.support.hub import hub_for_this_process
from tests.support.peer import Peer, samples_of
from tests.support.tiny_piper import write_tiny_piper
from utterd.checksums import folder_checksums
from utterd.engines import plapre
from utterd.engines.build.builder import GraphBuilder
from utterd.engines.piper import files
from utterd.engines.piper.convert.graphs import convert
from utterd.voices import DEFAULT_VOICE, origin
from utterd.voices.catalogue import HubFile, find_in_catalogue
from utterd.voices.install import add, install
from utterd.voices.store import Store
from utterd.voices.update import is_outdated, update
from utterd.voices.verify import verify


def written_by(home, voice, converter):
    """Rewrite the model's record for the files that it has now. None leaves out the converter."""
    path = voice.model_folder / "model.json"
    record = json.loads(path.read_text())
    path.unlink()
    record |= {"checksums": folder_checksums(voice.model_folder), "converter": converter}
    path.write_text(json.dumps({key: value for key, value in record.items() if value is not None}))
    return home.store.get(voice.name)


def with_only_the_first_cut(home, voice, stock):
    for path in list(voice.model_folder.glob("*.onnx*")):
        path.unlink()
    convert(stock, voice.model_folder / files.ENCODER, voice.model_folder / files.DECODER)
    return written_by(home, voice, None)


def doctors_line(home):
    return home.run("doctor", status=1).splitlines()[1]


@pytest.fixture
def old_pair(home):
    home.add_hum("first")
    written_by(home, home.add_hum("second"), 0)
    return home.store.voices()


def test_voices_that_share_a_model_move_together_and_later_ones_join_them(home, old_pair):
    other = written_by(home, home.add_hum("other", "da-DK"), 0)
    (home.root / "hum.json").unlink()
    assert update(home.store, "FIRST").updated == ["first", "second"]
    first, third = home.store.get("first"), home.add_hum("third")
    assert first.model.converter == 1
    assert set(home.store.root.glob("models/*")) == {first.model_folder, other.model_folder}
    assert third.model_folder == first.model_folder != old_pair[0].model_folder
    assert update(home.store).updated == ["other"]
    assert update(home.store).updated == []


def test_a_daemon_speaks_through_an_update(home, old_pair):
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        peer.send("synthesize-start")
        peer.send("synthesize-chunk", text="This comes before. And ")
        peer.until("audio-chunk")
        assert "Updated first" in home.run("voices", "update")
        assert old_pair[0].model_folder.exists()  # a worker might be loading it
        assert "first is up to date" in home.run("voices", "update", "first")
        assert not old_pair[0].model_folder.exists()
        peer.send("synthesize-chunk", text="this after.")
        peer.send("synthesize-stop")
        assert len(samples_of(peer.until("synthesize-stopped")))
        assert len(samples_of(peer.say("A later request.")))
        assert daemon.log.count("Loaded first") == 2
    assert home.hummed()[-2:] == ["And this after.", "A later request."]


@pytest.mark.parametrize("step", ["commit_model", "replace_record"])
def test_an_update_that_is_killed_leaves_every_voice_whole(home, old_pair, monkeypatch, step):
    """A copy of the store, taken just after the step, is what a kill there would leave."""
    real, left = getattr(Store, step), Store(home.root / "left")

    def step_then_die(*arguments):
        real(*arguments)
        shutil.copytree(home.store.root, left.root)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, step, step_then_die)
        update(home.store)
    for store in left, home.store:
        assert all(verify(store.require(name), "cpu") for name in ("first", "second"))
        assert "second" in update(store).updated
        assert len(store.model_ids()) == 1


def test_a_rebuilt_model_that_sounds_worse_is_not_used(home, old_pair, monkeypatch):
    real = hum.convert_model

    def spoil(sources, folder, precision):
        info = real(sources, folder, precision)
        (folder / "settings.json").write_text('{"amplitude": 0.0001}')
        return info

    monkeypatch.setattr(hum, "convert_model", spoil)
    assert "first stays as it was" in update(home.store).failures[0]
    assert home.store.voices() == old_pair
    assert len(home.store.model_ids()) == 1


def test_a_voice_from_the_users_own_files(home):
    stock = write_tiny_piper(home.root)
    old = with_only_the_first_cut(home, add(home.store, "mine", "piper", stock), stock)
    written_by(home, home.add_hum("other"), 0)
    assert "ok. mine, other. An update would improve mine, other. Run:" in doctors_line(home)
    output = home.run("voices", "update", status=1)
    assert "Updated other" in output
    assert "utterd voices update mine --from PATH" in output
    (home.root / "wrong").mkdir()
    wrong = write_tiny_piper(home.root / "wrong", seed=1)
    assert "is not what the model" in update(home.store, "mine", wrong).failures[0]
    assert home.store.get("mine") == old
    assert "Updated mine" in home.run("voices", "update", "mine", "--from", stock)
    assert files.WINDOW_DECODER in home.store.get("mine").model.checksums
    assert doctors_line(home) == "voices: ok. mine, other."


@pytest.mark.parametrize("revision", ["1", "2"])
def test_a_catalogue_voice_is_fetched_again(home, monkeypatch, revision):
    def entry(revision):
        paths = {"graph": "tiny.onnx", "config": "tiny.onnx.json"}
        model = {role: HubFile(path, repo="a/b", revision=revision) for role, path in paths.items()}
        return msgspec.structs.replace(find_in_catalogue(DEFAULT_VOICE), model=model)

    stock = write_tiny_piper(home.root)
    served = {path.name: path.read_bytes() for path in home.root.glob("tiny.*")}
    monkeypatch.setattr(origin, "read_catalogue", lambda: {DEFAULT_VOICE: entry(revision)})
    with hub_for_this_process(home, served, monkeypatch) as hub:
        old = with_only_the_first_cut(home, install(home.store, entry("1")), stock)
        hub.fault = "refused"
        assert "HTTP 403" in update(home.store).failures[0]
        assert home.store.voices() == [old]
        hub.fault = None
        assert update(home.store).updated == [DEFAULT_VOICE]
    assert f"/resolve/{revision}/" in hub.downloaded[-1]
    assert files.WINDOW_DECODER in home.store.get(DEFAULT_VOICE).model.checksums
    assert not home.store.download_folder.exists()


@pytest.mark.parametrize(
    ("absent", "converter", "expected"),
    [
        ([], None, False),
        ([files.MASKED_DECODER], None, True),
        ([files.MASKED_DECODER], 1, False),
        ([files.MASKED_DECODER, files.WINDOW_DECODER], None, False),  # tried, on an unusual build
        ([files.DECODER, f"{files.DECODER}.data"], None, False),  # it cannot be cut
        ([], 2, False),
    ],
)
def test_which_piper_models_an_update_would_help(home, absent, converter, expected):
    voice = add(home.store, "tiny", "piper", write_tiny_piper(home.root))
    for name in absent:
        (voice.model_folder / name).unlink()
    assert is_outdated(written_by(home, voice, converter)) == expected


@pytest.mark.parametrize(("inputs", "expected"), [(["mel"], True), (["mel", "kept"], False)])
def test_an_early_plapre_model_is_known_by_its_vocoder(tmp_path, inputs, expected):
    graph = GraphBuilder(15)
    for name in inputs:
        graph.output(f"{name}.out", graph.input(name, np.float32, [1]), np.float32)
    graph.save(tmp_path / plapre.installed.FILTER)
    assert plapre.MANIFEST.predates_converter_1(tmp_path) == expected


def test_mistakes(home):
    assert "not installed" in home.run("voices", "update", "nobody", status=1)
    assert "update NAME --from" in home.run("voices", "update", "--from", "x", status=1)
