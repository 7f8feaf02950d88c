"""Set-up and its undo lose nothing of the user's, even when they fail."""

import contextlib
import errno
import os
import resource
from unittest import mock

import pytest

from utterd.errors import UtterdError
from utterd.service import systemd
from utterd.service.setup import desktop, edits, units


def speechd(*, undo):
    return desktop.speech_dispatcher(undo=undo, as_default=True)


def run(target, *, undo=False):
    return "\n".join(target(undo=undo))


def files(home):
    return {
        path: path.readlink() if path.is_symlink() else path.read_bytes()
        for path in home.root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


@contextlib.contextmanager
def no_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with (
        mock.patch("sys.dont_write_bytecode", True),  # Python 3.11 would keep a cut .pyc
        pytest.raises(OSError, match=os.strerror(errno.EFBIG)),
    ):
        resource.setrlimit(resource.RLIMIT_FSIZE, (5, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture(autouse=True)
def with_socket(home, monkeypatch):
    monkeypatch.setattr(systemd, "is_available", lambda: True)


@pytest.fixture
def config(home):
    return put(home.root / "config/speech-dispatcher/speechd.conf", "DefaultRate 50\n")


TARGETS = [(units.user_service, units.user_unit), (desktop.dbus, desktop.dbus_service_file)]


@pytest.mark.parametrize("has_checksum", [True, False])
@pytest.mark.parametrize(("target", "place"), TARGETS)
def test_an_edited_file_is_neither_replaced_nor_removed(home, target, place, has_checksum):
    run(target)
    lines = place().read_text().replace(" serve", " serve --debug").splitlines(keepends=True)
    place().write_text("".join(line for line in lines if has_checksum or "Checksum" not in line))
    before = files(home)
    with pytest.raises(UtterdError, match="edited"):
        run(target)
    assert f"{place()} has been edited" in run(target, undo=True)
    assert files(home) == before
    place().unlink()
    run(target, undo=True)
    assert files(home) == {}


@pytest.mark.parametrize("undo", [True, False])
def test_files_from_before_there_were_checksums_are_still_ours(home, monkeypatch, undo):
    targets = [
        units.user_service,
        desktop.dbus,
        lambda undo: units.system_service(undo=undo, etc=home.root),
    ]
    for target in targets:
        run(target)
    for path, content in files(home).items():
        path.write_bytes(b"".join(x for x in content.splitlines(True) if b"Checksum" not in x))
    monkeypatch.setattr(systemd, "is_available", lambda: False)
    for target in targets:
        run(target, undo=undo)
    assert len(files(home)) == (0 if undo else 4)


@pytest.mark.parametrize("earlier", ["ours", "theirs"])
@pytest.mark.parametrize(("target", "place"), TARGETS)
def test_a_full_disk_leaves_the_earlier_file(home, target, place, earlier):
    run(target) if earlier == "ours" else put(place(), "a file of my own")
    before = files(home)
    with no_room():
        run(target)
    assert files(home) == before


def test_the_service_is_not_written_if_its_socket_cannot_be(home):
    socket = units.user_unit().with_suffix(".socket")
    for path in (units.user_unit(), socket, socket.with_name(".utterd.socket.before-utterd")):
        put(path, path.name)
    before = files(home)
    with pytest.raises(UtterdError, match="both in the way"):
        run(units.user_service)
    assert files(home) == before


def test_a_unit_that_was_moved_to_dotfiles_stays_linked(home):
    run(units.user_service)
    units.user_unit().symlink_to(units.user_unit().rename(home.root / "dotfile"))
    before = files(home)
    run(units.user_service)
    assert "is a link" in run(units.user_service, undo=True)
    assert files(home) == before


def test_undo_removes_only_the_links_that_enabled_our_units(home):
    run(units.user_service)
    (wants := units.user_unit().with_name("default.target.wants")).mkdir()
    (wants / "utterd.service").symlink_to(units.user_unit())
    (wants / "utterd.timer").symlink_to(home.root / "unmounted/utterd.timer")
    run(units.user_service, undo=True)
    assert list(files(home)) == [wants / "utterd.timer"]


def test_a_link_to_the_users_own_wrapper_comes_back(home):
    desktop.module_link().parent.mkdir(parents=True)
    desktop.module_link().symlink_to(put(home.root / "bin/sd_utterd", "#!/bin/sh\n"))
    before = files(home)
    run(speechd)
    assert desktop.module_link().readlink() == edits.program("sd_utterd")
    run(speechd, undo=True)
    assert files(home) == before


@pytest.mark.parametrize("undo", [True, False])
def test_a_full_disk_leaves_speechd_conf_whole(home, config, undo):
    run(speechd)
    before = files(home)
    with no_room():
        run(speechd, undo=undo)
    assert files(home) == before


def test_an_existing_copy_of_speechd_conf_is_neither_replaced_nor_removed(home, config):
    put(config.with_name(".speechd.conf.before-utterd"), "DefaultRate 10\n")
    before = files(home)
    run(speechd)
    assert "stays in" in run(speechd, undo=True)
    assert files(home) == before


@pytest.mark.parametrize("again", [True, False])
def test_a_line_written_between_our_marks_survives(config, again):
    run(speechd)
    config.write_text(config.read_text().replace("# End", "DefaultPitch 5\n# End"))
    if again:
        run(speechd)
    run(speechd, undo=True)
    assert config.read_text() == "DefaultRate 50\nDefaultPitch 5\n"


def test_a_linked_speechd_conf_keeps_its_link_and_mode(home, config):
    config.symlink_to(config.rename(home.root / "dotfile"))
    config.chmod(0o600)
    before = files(home)
    run(speechd)
    assert config.is_symlink() and "DefaultModule utterd" in config.read_text()
    assert {path.stat().st_mode & 0o777 for path in config.parent.iterdir()} == {0o600}
    run(speechd, undo=True)
    assert files(home) == before


@pytest.mark.parametrize("linked", [True, False])
def test_a_speechd_conf_that_we_began_and_the_user_took_over_stays(home, config, linked):
    config.unlink()
    run(speechd)
    if linked:
        config.symlink_to(config.rename(home.root / "dotfile"))
    else:
        config.write_text(config.read_text() + "DefaultRate 5\n")
    run(speechd, undo=True)
    assert config.is_symlink() == linked
    include = 'Include "/etc/speech-dispatcher/speechd.conf"\n'
    assert config.read_text() == include + ("" if linked else "DefaultRate 5\n")


@pytest.mark.parametrize("undo", [True, False])
def test_a_speechd_conf_whose_link_leads_nowhere_is_an_error(home, config, undo):
    config.unlink()
    config.symlink_to(home.root / "missing")
    with pytest.raises(UtterdError, match="which is missing"):
        run(speechd, undo=undo)
    assert list(files(home)) == [config]
