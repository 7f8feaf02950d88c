"""Installs a language's extra into the data folder, in the image, whose users cannot run pip.

Japanese alone has over 300 MB of dictionaries. So the image has only each extra's pinned versions
and pip's wheel, and an extra is fetched when a voice first needs it.

`extras/NAME.txt` records what was installed. Backups keep it and leave out the packages, so the
next start knows what to fetch again.
"""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from utterd.atomic import replace_file
from utterd.engines.extras import EXTRAS, MissingExtra, packages_folder, pins_file
from utterd.errors import UtterdError
from utterd.voices.store import Store

_log = logging.getLogger(__name__)
_PIP_OPTIONS = (
    "--quiet --no-deps --only-binary=:all: --no-cache-dir --no-input --disable-pip-version-check "
    "--retries=2 --timeout=30"
)


def providing_extras(check: Callable[[], None]) -> None:
    """Run an engine's check. If it lacks an extra that the image can install, install that.

    The caller holds the store's lock.
    """
    try:
        check()
    except MissingExtra as missing:
        if not (pins := pins_file(missing.extra)):
            raise
        _install(missing.extra, pins)
        check()


def refresh_extras(store: Store) -> None:
    """Install again each extra that a restore has left out, or whose pins an update has changed."""
    for extra in EXTRAS:
        pins, record = pins_file(extra), _record_file(extra)
        if not (pins and record.exists()):
            continue
        if packages_folder(extra).is_dir() and record.read_bytes() == _record(pins):
            continue
        try:
            with store.changing():
                _install(extra, pins)
        except (UtterdError, OSError) as error:
            _log.warning("%s The next start tries again.", error)


def _install(extra: str, pins: Path) -> None:
    """Install beside the extra's folder and then swap, so that a failure leaves the old one."""
    _log.info("Installing the libraries for %s. This can take some minutes.", EXTRAS[extra][0])
    folder = packages_folder(extra)
    scratch = folder.with_name(".installing")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        if failure := _run_pip(pins, scratch / "new", scratch):
            raise UtterdError(
                f"The libraries for {EXTRAS[extra][0]} could not be installed. Check the network "
                f"and the free disk space. pip said: {failure}"
            )
        if folder.exists():
            folder.rename(scratch / "old")
        (scratch / "new").rename(folder)
        replace_file(_record_file(extra), _record(pins))
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _run_pip(pins: Path, target: Path, scratch: Path) -> str | None:
    """Return pip's last words if it fails. It runs from its wheel, which lies beside the pins."""
    wheels = os.pathsep.join(map(str, pins.parent.glob("pip-*.whl")))
    command = [sys.executable, "-P", "-m", "pip", "install", *_PIP_OPTIONS.split()]
    done = subprocess.run(
        [*command, f"--target={target}", f"--requirement={pins}"],
        env={**os.environ, "PYTHONPATH": wheels, "TMPDIR": str(scratch)},  # /tmp may be read-only
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if not done.returncode:
        return None
    return done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"


def _record_file(extra: str) -> Path:
    return packages_folder(extra).parents[1] / f"{extra}.txt"


def _record(pins: Path) -> bytes:
    return f"# {sys.implementation.cache_tag}\n".encode() + pins.read_bytes()
