"""utterd deletes only what it made, and only as part of a change that succeeded."""

import contextlib
import errno
import logging
import os
import random
import shutil
from dataclasses import replace

import pytest

from tests.support import hum
from utterd.errors import UtterdError
from utterd.voices.install import add
from utterd.voices.store import Store
from utterd.voices.update import update
from utterd.voices.verify import verify

FOREIGN = [
    "lock",
    "notes.txt",
    "models/mine.onnx",
    "models/mine/model.json",
    "models/hum-0123456789abcdef/weights.onnx",
    "voices/recordings/me.wav",
    "voices/a/take.wav",
    "voices/list.txt",
    "staging/draft.txt",
    "staging/tmp12345678/new/draft.txt",
    "downloads/song.mp3",
    "downloads/0123456789abcdef/model.onnx",
]


def plant(path, content=b"mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    os.utime(path, (0, 0))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_mistyped_name_changes_nothing(home):
    home.add_hum()
    for name in FOREIGN:
        plant(home.store.root / name)
    before = contents(home.store.root)
    assert "not installed" in home.run("voices", "remove", "nosuchvoice", status=1)
    with pytest.raises(UtterdError, match="not installed"):
        home.store.remove("recordings")
    assert contents(home.store.root) == before


def test_a_source_inside_the_store_is_kept(home):
    source = home.store.root / "models/mine.json"
    plant(source, b'{"language": "en"}')
    add(home.store, "mine", "hum", source)
    home.store.remove("mine")
    assert contents(home.store.root).keys() == {source, home.store.root / "lock"}


def test_a_link_to_a_disk_that_is_not_mounted_is_an_error(home):
    voice, voices = home.add_hum(), home.store.root / "voices"
    voices.rename(home.root / "away")
    voices.symlink_to(home.root / "disk")
    for command in (["remove", "nosuchvoice"], ["list"]):
        assert "Mount its disk" in home.run("voices", *command, status=1)
    with pytest.raises(UtterdError, match="Mount its disk"):
        home.add_hum("other", "da")
    (home.root / "away").rename(home.root / "disk")
    assert verify(voice, "cpu")


def test_an_empty_mount_point_costs_no_model(home):
    voice, voices = home.add_hum(), home.store.root / "voices"
    voices.rename(home.root / "away")
    home.add_hum("one", "da"), home.add_hum("two", "de")
    home.store.remove("one")
    (home.root / "away/hum").rename(voice.folder)
    assert verify(voice, "cpu")


def test_a_file_that_the_user_changed_or_added_outlives_its_voice(home, caplog):
    voice = home.add_hum()
    plant(edited := voice.model_folder / "settings.json", b"my tuning")
    plant(added := voice.folder / "notes.txt")
    home.store.remove("hum")
    assert contents(home.store.root).keys() == {edited, added, home.store.root / "lock"}
    assert f"{voice.model_folder} is kept" in caplog.text
    assert verify(home.add_hum(), "cpu")
    assert added.exists()
    assert (edited.parent / "settings.json (set aside 1)").read_bytes() == b"my tuning"


def test_a_model_that_was_moved_and_linked_is_left_alone(home):
    voice = home.add_hum()
    voice.model_folder.rename(moved := home.root / "moved")
    voice.model_folder.symlink_to(moved)
    before = contents(moved)
    home.store.remove("hum")
    assert contents(moved) == before


def test_models_on_another_disk(home, monkeypatch):
    def replace_on_one_disk(source, target, real=os.replace):
        if "staging" in str(source):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace_on_one_disk)
    assert verify(home.add_hum(), "cpu")
    home.store.remove("hum")
    assert contents(home.store.root).keys() == {home.store.root / "lock"}


class Killed(BaseException):
    pass


@contextlib.contextmanager
def failing(monkeypatch, step, is_killed):
    """Fail the file operation with this number. After a kill, no later one happens either."""
    count = 0

    def guard(real):
        def guarded(*arguments, **options):
            nonlocal count
            count += 1
            if is_killed and count >= step:
                raise Killed
            if count == step:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return guarded

    with monkeypatch.context() as patch:
        for name in ("mkdir", "replace", "rename", "unlink", "rmdir", "fsync", "utime"):
            patch.setattr(os, name, guard(getattr(os, name)))
        patch.setattr(shutil, "copyfile", guard(shutil.copyfile))
        with contextlib.suppress(Killed, OSError, UtterdError):
            yield


@pytest.mark.parametrize("seed", range(12))
def test_random_commands_with_failures_lose_nothing(home, monkeypatch, caplog, seed):
    caplog.set_level(logging.ERROR)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    chance, root, foreign = random.Random(seed), home.store.root, {}
    for language in ("en", "da"):
        plant(home.root / f"{language}.json", b'{"language": "%s"}' % language.encode())
    for turn in range(40):
        store = Store(root)  # each command is a new process
        inside = [path / "mine.txt" for path in sorted(root.glob("[mv]*/*")) if path.is_dir()]
        path = chance.choice([root / name for name in FOREIGN] + inside)
        plant(path, foreign.setdefault(path, b"%d" % turn))
        before, name = set(store.names()), chance.choice("abc")
        source = home.root / f"{chance.choice(['en', 'da'])}.json"
        command = chance.choice(["add", "add", "remove", "update"])
        with failing(monkeypatch, chance.choice([10**9, chance.randrange(1, 25)]), turn % 2):
            if command == "add":
                add(store, name, "hum", source)
            elif command == "remove":
                store.remove(name)
            else:
                newer = replace(hum.MANIFEST, converter=hum.MANIFEST.converter + 1)
                monkeypatch.setattr(hum, "MANIFEST", newer)
                update(store, in_use=chance.random() < 0.5)
        assert {path: path.read_bytes() for path in foreign} == foreign
        assert before - set(store.names()) <= ({name} if command == "remove" else set())
        for name in store.names():
            assert verify(store.require(name), "cpu")

    add(store := Store(root), "last", "hum", source)
    for name in store.names():
        store.remove(name)
    assert {path: path.read_bytes() for path in foreign} == foreign
    assert not [model for model in store.model_ids() if store.model(model)]
    assert not list(root.glob("staging/utterd-*"))
