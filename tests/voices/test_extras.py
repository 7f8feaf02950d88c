"""Voices that need an extra: refused without it, and in the image, fetched with it."""

import shutil
import sys
import zipfile

import numpy as np
import pytest

from tests.support.supervisor import back_up
from utterd.engines import extras
from utterd.engines.extras import MissingExtra, has_extra, import_extra, require_extra
from utterd.engines.kokoro.styles import ROWS, WIDTH
from utterd.errors import UtterdError
from utterd.voices.catalogue import find_in_catalogue
from utterd.voices.extra_installer import providing_extras, refresh_extras
from utterd.voices.install import add, install

MODULE = "made_up_reader"


@pytest.fixture(autouse=True)
def lacking(monkeypatch):
    """Make `ja` an extra of one small module, which is not installed."""
    monkeypatch.setitem(extras.EXTRAS, "ja", ("Japanese", (MODULE,)))
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop(MODULE, None)


@pytest.fixture
def pins(home, tmp_path, monkeypatch):
    """The image's variables. pip finds version 1 of the module in a folder, and asks no index."""
    with zipfile.ZipFile(tmp_path / f"{MODULE}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{MODULE}.py", "ANSWER = 42")
        info = f"{MODULE}-1.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {MODULE}\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("UTTERD_EXTRA_PINS", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", home.variables["XDG_DATA_HOME"])
    (tmp_path / "ja.txt").write_text(f"{MODULE}==1\n")
    return tmp_path / "ja.txt"


def test_a_voice_is_refused_before_its_model_is_downloaded(home, tmp_path, monkeypatch):
    np.ones((ROWS, WIDTH), "<f4").tofile(table := tmp_path / "jf_alpha.bin")
    asked = []
    monkeypatch.setattr("utterd.voices.download.download", lambda f, _: asked.append(f) or table)
    with pytest.raises(MissingExtra, match=r"utterd\[ja\].*pip install"):
        install(home.store, find_in_catalogue("kokoro-jf_alpha"))
    with pytest.raises(MissingExtra):
        add(home.store, "mine", "kokoro", table)
    assert [file.path for file in asked] == ["voices/jf_alpha.bin"]


@pytest.mark.heavy
def test_the_image_fetches_an_extra_and_again_after_a_restore(home, pins, tmp_path, caplog):
    with pytest.raises(MissingExtra, match="Install a Japanese voice"):
        require_extra("ja")
    providing_extras(lambda: require_extra("ja"))
    assert import_extra(MODULE, "ja").ANSWER == 42
    installed = extras.packages_folder("ja") / f"{MODULE}.py"

    back_up(home.store.root, tmp_path / "backup/utterd")
    shutil.rmtree(home.store.root)
    shutil.copytree(tmp_path / "backup/utterd", home.store.root)
    assert not installed.exists()
    refresh_extras(home.store)
    inode = installed.stat().st_ino
    refresh_extras(home.store)
    assert installed.stat().st_ino == inode

    pins.write_text(f"{MODULE}==2\n")  # an update whose version cannot be fetched
    refresh_extras(home.store)
    assert "The next start tries again" in caplog.text and installed.exists()


@pytest.mark.heavy
def test_a_failed_fetch_is_explained_and_leaves_nothing(home, pins):
    pins.write_text(f"{MODULE}==2\n")
    with pytest.raises(UtterdError, match=f"Japanese could not be installed.*{MODULE}==2"):
        providing_extras(lambda: require_extra("ja"))
    assert not has_extra("ja") and not list(home.store.root.glob("extras/*/*"))
