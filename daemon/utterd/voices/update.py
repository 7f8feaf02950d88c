"""Rebuilds the models that an older converter derived, or that lack a data file.

The new model is built beside the old one, under a new id. Each voice is tried out with it, and
then moved over by replacing its record. So every voice has one whole model at every moment.
"""

import contextlib
import logging
from dataclasses import dataclass
from pathlib import Path

import msgspec

from utterd.checksums import changed_files
from utterd.engines import manifest
from utterd.errors import UtterdError
from utterd.voices.installer import Installer, minding_the_disk, missing_data
from utterd.voices.model_ids import rebuilt_id
from utterd.voices.origin import find_origin
from utterd.voices.store import InstalledVoice, ModelRecord, Store, cure
from utterd.voices.verify import try_out

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    updated: list[str]
    failures: list[str]
    """A cause and a cure for each voice or model that stays as it was."""


def is_outdated(voice: InstalledVoice) -> bool:
    """Say whether an install today would write better files than the voice has."""
    if _has_old_conversion(voice):
        return True
    try:
        return bool(missing_data(voice.model.engine, voice.model_folder))
    except (UtterdError, OSError):  # lost files are for `verify` to report
        return False


def _has_old_conversion(voice: InstalledVoice) -> bool:
    declared, written_by = manifest(voice.model.engine), voice.model.converter
    if written_by is None:
        written_by = 1
        with contextlib.suppress(UtterdError, OSError):  # lost files are for `verify` to report
            if declared.predates_converter_1 and declared.predates_converter_1(voice.model_folder):
                written_by = 0
    return written_by < declared.converter


def update(
    store: Store, name: str | None = None, path: Path | None = None, *, in_use: bool = False
) -> Outcome:
    """Update the named voice and those that share its model, or else all that are outdated.

    `path` holds the files that the named voice was added from. If the store is `in_use`, a worker
    may be loading an old model, so that is left for the store's next change to delete.
    """
    outcome = Outcome([], [])
    with minding_the_disk(store), store.changing(keep_replaced=in_use) as staging:
        named = store.require(name) if name else None
        by_model: dict[str, list[InstalledVoice]] = {}
        for voice in store.voices():
            by_model.setdefault(voice.record.model, []).append(voice)
        for voices in [by_model[named.record.model]] if named else by_model.values():
            if is_outdated(voices[0]):
                try:
                    _update_model(store, staging, named or voices[0], voices, path, outcome)
                except UtterdError as error:
                    outcome.failures.append(str(error))
    return outcome


def _update_model(
    store: Store,
    staging: Path,
    leader: InstalledVoice,
    voices: list[InstalledVoice],
    path: Path | None,
    outcome: Outcome,
) -> None:
    engine, old_id = leader.model.engine, leader.record.model
    origin = find_origin(leader, path) if _has_old_conversion(leader) else None
    _log.info("Updating %s.", ", ".join(voice.name for voice in voices))
    installer = Installer(store, staging, engine, origin.precision if origin else None)
    model_id = rebuilt_id(origin.model_id if origin else old_id, manifest(engine).converter, old_id)
    if origin:
        model = installer.build(model_id, lambda: origin.local or installer.fetch(origin.published))
    else:
        model = installer.complete(leader, model_id)
    for voice in voices:
        try:
            _move(store, voice, model_id, model)
            outcome.updated.append(voice.name)
        except UtterdError as error:
            outcome.failures.append(f"{voice.name} stays as it was. {error}")
    installer.discard_downloads()


def _move(store: Store, voice: InstalledVoice, model_id: str, model: ModelRecord) -> None:
    if changed := changed_files(voice.folder, voice.record.checksums):
        raise UtterdError(f"{changed[0]} is damaged or missing. {cure(voice.name)}")
    trial = try_out(model, store.model_folder(model_id), voice.folder, "cpu", voice.test_sentence)
    if not trial.finding.passed and _sounds_like_speech(voice):
        raise UtterdError(f"{trial.finding.text} Please report this fault in the new converter.")
    record = msgspec.structs.replace(
        voice.record,
        model=model_id,
        level_db=round(trial.level_db, 2),
        is_slow_on_cpu=trial.is_slow,
        cpu_pace=trial.pace,
    )
    store.replace_record(voice.name, record)


def _sounds_like_speech(voice: InstalledVoice) -> bool:
    try:
        trial = try_out(voice.model, voice.model_folder, voice.folder, "cpu", voice.test_sentence)
    except UtterdError:
        return False
    return trial.finding.passed
