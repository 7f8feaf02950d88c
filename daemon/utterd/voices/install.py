"""Installs a voice, from the catalogue or from a user's own files."""

from collections.abc import Callable, Mapping
from pathlib import Path

from utterd.engines import find_engine, manifest
from utterd.engines.protocol import RECORDING, TRANSCRIPT, Files
from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice
from utterd.voices.extra_installer import providing_extras
from utterd.voices.installer import installing
from utterd.voices.model_ids import local_identity
from utterd.voices.store import InstalledVoice, Store, check_name


def install(store: Store, voice: CatalogueVoice) -> InstalledVoice:
    """Install a catalogue voice, unless it is already installed and its model is present."""
    with installing(store, voice.engine) as installer:
        if voice.name not in store.lacking_models() and (installed := store.get(voice.name)):
            return installed
        check_installable(voice)
        prompt = {**installer.fetch(voice.prompt), **installer.as_files(voice.details)}
        return installer.voice(voice.name, installer.published_model(voice), prompt, voice)


def check_installable(voice: CatalogueVoice) -> None:
    if voice.obstacle:
        raise UtterdError(f"{voice.name} cannot be installed. {voice.obstacle}")


def add(
    store: Store,
    name: str,
    engine: str,
    path: Path,
    precision: str | None = None,
    *,
    details: Mapping[str, str] | None = None,
    has_consent: Callable[[], bool] = lambda: False,
) -> InstalledVoice:
    """Install a voice from files that are laid out as their publisher ships them.

    `has_consent` is asked only about a recording of a person.
    """
    check_name(name)
    if not path.exists():
        raise UtterdError(f"{path} does not exist. Give --from the voice's file or folder.")
    with installing(store, engine, precision) as installer:
        if store.spelling(name):
            raise UtterdError(
                f"A voice named {name} is installed already. Choose another name, or first run: "
                f"utterd voices remove {name}"
            )
        source = find_engine(engine).locate(path)
        if unwanted := [role for role in details or {} if role not in source.details]:
            raise UtterdError(
                f"A {engine} voice takes no {unwanted[0]}. Leave out --{unwanted[0]}."
            )
        prompt = {**source.prompt, **installer.as_files(details or {})}
        if check_prompt := manifest(engine).check_prompt:
            providing_extras(lambda: check_prompt(prompt))
        if source.model and (check_model := manifest(engine).check_download):
            providing_extras(lambda: check_model(source.model))
        if RECORDING in prompt:
            _check_recording(prompt, has_consent)
        if source.model:
            model_id = installer.model(local_identity(source.model), lambda: source.model)
        else:
            model_id = installer.usual_model(source.needs)
        return installer.voice(name, model_id, prompt)


def _check_recording(prompt: Files, has_consent: Callable[[], bool]) -> None:
    if TRANSCRIPT not in prompt:
        raise UtterdError(
            "A recording needs the exact words that are spoken in it. Give them with "
            f"--transcript, or save them as {prompt[RECORDING].with_suffix('.txt')}."
        )
    if not has_consent():
        raise UtterdError(
            "A person's voice may be copied only with their consent. "
            "If the speaker has agreed, add --consent."
        )
