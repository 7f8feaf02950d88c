"""Installs the voices that the settings or a command name, if they are missing."""

import atexit
import logging
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from utterd.child import child_command
from utterd.config.settings import Settings
from utterd.errors import UtterdError
from utterd.speech.selection import first_choice
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import builtin_voice
from utterd.voices.mixes import voices_needed
from utterd.voices.names import current_name, installed_as
from utterd.voices.store import Store

_log = logging.getLogger(__name__)


class NotFetched(UtterdError):
    """A voice of the catalogue could not be installed. Another try may succeed."""


def provide_voices(store: Store, settings: Settings, default_so_far: str | None = None) -> Settings:
    """Install every voice and model that is missing. Return the settings with a default voice.

    If the settings name no default, `default_so_far` is kept, so that installing a voice does not
    change the default.
    """
    config = settings.config
    _import_voices(store, config.voice_folders)
    kept = default_so_far and store.spelling(default_so_far)
    default = ensure_installed(store, settings, config.voice or kept)
    named = [*config.preload, *config.languages.values(), *config.named_voices]
    for name in dict.fromkeys([*named, *store.lacking_models()]):
        try:
            ensure_installed(store, settings, name)
        except UtterdError as error:
            _log.warning("%s", error)
    return replace(settings, speech=replace(settings.speech, default_voice=default))


def with_default(store: Store, settings: Settings, default_so_far: str) -> Settings:
    """Return the settings with a default voice, and install nothing, even if it is missing."""
    name = settings.config.voice or default_so_far
    is_named = name.casefold() in map(str.casefold, settings.config.named_voices)
    default = name if is_named else installed_as(store, name) or name
    return replace(settings, speech=replace(settings.speech, default_voice=default))


def _import_voices(store: Store, folders: Iterable[str]) -> None:
    """Add the Piper voices in these folders that are not installed. The folders are only read."""
    for name, graph in _loose_voices(folders).items():
        if not store.spelling(name):
            _log.info("Importing %s.", graph)
            if not _run("add", "--engine", "piper", f"--from={graph}", "--", name):
                _log.warning("%s is left out, for the reason above.", graph)


def ensure_installed(store: Store, settings: Settings, name: str | None) -> str:
    """Return the name by which to ask for the voice, or for the default one if there is none."""
    lacking = store.lacking_models()
    name = name or _unset_default(store, lacking)
    named = {alias.casefold(): v.voice for alias, v in settings.speech.named_voices.items()}
    bases = voices_needed(named.get(name.casefold(), name), store)
    if missing := [b for b in bases if not (installed_as(store, b) or builtin_voice(b))]:
        _download(missing)
    for base in bases:
        if installed_as(store, base) in lacking:
            _log.info("The model of %s is missing, so it is fetched again.", base)
            _download([base])
    return name if name.casefold() in named else installed_as(store, name) or name


def _unset_default(store: Store, lacking: list[str]) -> str:
    """Return the voice that was installed first, even if its model must be fetched again."""
    usable, records = store.voices(), store.records()
    first = first_choice(usable).name if usable else None
    names = sorted(lacking, key=lambda name: name != DEFAULT_VOICE)
    if first:
        names.insert(DEFAULT_VOICE in lacking, first)
    return min(names, key=lambda name: records[name].order, default=DEFAULT_VOICE)


def _download(names: list[str]) -> None:
    if not _run("install", "--", *names):
        from utterd.voices.catalogue import offered_voices

        offered = [voice.name.casefold() for voice in offered_voices()]
        unknown = [name for name in names if current_name(name).casefold() not in offered]
        kind, failed = (UtterdError, unknown) if unknown else (NotFetched, names)
        listed = " or ".join(map(repr, failed))
        raise kind(f"The voice {listed} could not be installed, for the reason above.")


def _loose_voices(folders: Iterable[str]) -> dict[str, Path]:
    """Return the ONNX files in folders such as wyoming-piper's, by their voice's name."""
    graphs: dict[str, Path] = {}
    for folder in map(Path, folders):
        try:
            files = sorted(folder.iterdir())
        except FileNotFoundError:
            continue  # wyoming-piper too lets a folder appear later
        except OSError as error:
            _log.warning("Cannot look for voices in %s: %s.", folder, error.strerror)
            continue
        for file in files:
            if file.suffix.lower() == ".onnx" and not file.name.startswith("."):
                graphs.setdefault(re.sub(r"[^\w.+-]", "_", file.stem), file)
    return graphs


def _run(*arguments: str) -> bool:
    """Run `utterd voices` in a child process, which frees the converter's memory when it ends."""
    command = child_command("utterd", ["voices", *arguments])
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) as child:
        atexit.register(child.terminate)  # a daemon that is stopped does not wait for us
    atexit.unregister(child.terminate)
    return not child.returncode
