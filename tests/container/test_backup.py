"""What the app's backups hold, and what a restore brings back."""

import shutil

import pytest

from tests.support import needs
from tests.support.home import wait_until
from tests.support.hub import stand_in_hub
from tests.support.peer import Peer, samples_of
from tests.support.supervisor import ENTRY_POINT, back_up, prepare_app, stand_in_supervisor
from utterd.errors import UtterdError
from utterd.service.app.backup import keep_own_models, restore_own_models
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import read_catalogue
from utterd.voices.install import add
from utterd.voices.model_ids import make_id, published_identity


def kept_files(home):
    kept = home.store.root / "own-models"
    return {p.relative_to(kept).as_posix(): p.read_bytes() for p in kept.rglob("*") if p.is_file()}


def kept_models(home):
    return {path.name for path in home.store.root.glob("own-models/*")}


def on_catalogue_model(home, voice, entry):
    """Give a voice of the user's the model id that an install from the catalogue has."""
    model_id = make_id(entry.engine, published_identity(entry.model), None)
    voice.model_folder.rename(home.store.model_folder(model_id))
    record = voice.folder / "voice.json"
    record.write_text(record.read_text().replace(voice.record.model, model_id))
    return model_id


def test_a_removed_voice_leaves_the_backups(home):
    kept, gone = home.add_hum("kept"), home.add_hum("gone", "da")
    keep_own_models(home.store)
    assert kept_models(home) == {kept.record.model, gone.record.model}
    home.store.remove("gone")
    keep_own_models(home.store)
    assert kept_models(home) == {kept.record.model}


def test_a_users_voice_on_the_catalogues_model_leaves_that_model_out(home):
    model_id = on_catalogue_model(home, home.add_hum(), read_catalogue()["kokoro-af_heart"])
    keep_own_models(home.store)
    assert not kept_models(home)
    shutil.copytree(home.store.model_folder(model_id), home.store.root / "own-models" / model_id)
    keep_own_models(home.store)  # version 0.1.0 kept it
    assert not kept_models(home) and home.store.get("hum")


def test_files_that_it_did_not_make_stay(home):
    model = home.add_hum().record.model
    keep_own_models(home.store)
    theirs = {"mine/a.onnx": b"weights", "mine/model.json": b"{}", f"{model}/notes.txt": b"notes"}
    for name, content in theirs.items():
        (path := home.store.root / "own-models" / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    home.store.remove("hum")
    keep_own_models(home.store)
    assert kept_files(home) == theirs


@pytest.mark.parametrize("fault", ["unmounted", "empty mount point", "restored without voices"])
def test_voices_that_are_out_of_sight_are_not_taken_for_removed(home, fault):
    home.add_hum()
    keep_own_models(home.store)
    before, voices = kept_files(home), home.store.root / "voices"
    shutil.rmtree(voices)
    if fault == "unmounted":
        voices.symlink_to(home.root / "disk")
        for step in (keep_own_models, restore_own_models):
            with pytest.raises(UtterdError, match="Mount"):
                step(home.store)
    else:
        voices.mkdir() if fault == "empty mount point" else shutil.rmtree(voices.parent / "models")
        keep_own_models(home.store)
    assert kept_files(home) == before != {}


def test_the_model_of_a_voice_that_cannot_be_read_is_backed_up(home):
    voice = home.add_hum()
    (voice.folder / "voice.json").write_text("{")
    keep_own_models(home.store)
    assert kept_models(home) == {voice.record.model}


def test_a_model_that_was_built_again_replaces_its_damaged_copy(home):
    voice = home.add_hum()
    keep_own_models(home.store)
    whole = kept_files(home)
    (voice.model_folder / "settings.json").write_text("rotten")
    home.add_hum("again")
    keep_own_models(home.store)
    assert kept_files(home) == whole


def test_a_restore_fills_in_what_is_missing_and_replaces_nothing(home):
    voice = home.add_hum()
    keep_own_models(home.store)
    for name in ("model.json", "settings.json"):
        (voice.model_folder / name).unlink()
    (voice.model_folder / "settings.json").write_text("edited")
    restore_own_models(home.store)
    assert home.store.get("hum")
    assert (voice.model_folder / "settings.json").read_text() == "edited"


@pytest.mark.heavy
@pytest.mark.parametrize("default", ["mine", "hum"])
@pytest.mark.usefixtures("converted_already")
def test_a_restore_fetches_the_catalogues_model_for_a_users_voice(home, piper_store, default):
    """The first try fails. The app waits for its default voice, and for no other."""
    graph = needs.stock_piper(DEFAULT_VOICE)
    shutil.copytree(piper_store.root / "models", home.store.root / "models")  # saves converting it
    on_catalogue_model(
        home, add(home.store, "mine", "piper", graph), read_catalogue()[DEFAULT_VOICE]
    )
    home.add_hum()
    published = {path.name: path.read_bytes() for path in graph.parent.iterdir()}
    data, backup = home.root / "data", home.root / "backup"
    with stand_in_supervisor() as supervisor, stand_in_hub(home, published) as hub:
        prepare_app(home, supervisor.url, voice=default)
        keep_own_models(home.store)
        back_up(data, backup)
        assert sum(path.stat().st_size for path in backup.rglob("*")) < 1e6
        shutil.rmtree(data)
        backup.rename(data)
        hub.script["HEAD"] = ["refused"]
        with home.started(ENTRY_POINT) as app:
            assert ("lacks its model" in app.log) == (default == "mine")
            wait_until(lambda: len(home.store.voices()) == 2, seconds=120)
            with Peer(app.port) as peer:
                assert samples_of(peer.say("Good morning.", voice={"name": "mine"})).max() > 0.2
