"""Makes sure that Home Assistant's backups include the models of the user's own voices.

Backups leave out `models/`, because the catalogue's models can be downloaded again. The user's own
may exist nowhere else, so `own-models/` has hard links to their files, which take no space. A
user's voice that runs on a model of the catalogue, such as a Kokoro voice file, needs no links.
"""

import contextlib
import logging
import os
from functools import partial
from pathlib import Path

from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice, read_catalogue
from utterd.voices.model_ids import first_id, make_id, published_identity
from utterd.voices.ownership import delete_files, own_files
from utterd.voices.records import Damaged, ModelRecord, VoiceRecord, read_record
from utterd.voices.store import Store

_log = logging.getLogger(__name__)
_KEPT, _RECORD = "own-models", "model.json"


def keep_own_models(store: Store) -> None:
    """Bring `own-models/` up to date. It takes no lock, so that no download holds up a backup."""
    kept, records, published = store.root / _KEPT, _records(store), _published_models()
    needed = {record.model for record in records.values() if not record.url}
    is_whole = records.keys() == set(store.names())
    if not is_whole:
        _log.warning("A voice cannot be read, so any model that it might need is backed up.")
        needed |= set(store.model_ids())
    for model_id in sorted(needed):
        if first_id(model_id) not in published:
            _link_files(store.model_folder(model_id), kept / model_id, replace=True)
    # Without `models/` nothing shows that a model was removed: a restore may be under way.
    if is_whole and (store.root / "models").is_dir():
        for folder in sorted(kept.glob("*")):
            was_removed = not (folder.name in needed or _is_installed(store, folder.name))
            if was_removed or first_id(folder.name) in published:
                _remove_model(folder)


def restore_own_models(store: Store) -> None:
    """Put back the files that the voices' models lack. No file is replaced."""
    for record in _records(store).values():
        kept = store.root / _KEPT / record.model
        _link_files(kept, store.model_folder(record.model), replace=False)


def awaiting_models(store: Store) -> dict[str, str]:
    """Return the user's own voices whose model has to come from the catalogue, with its id."""
    lacking = {
        name: record.model
        for name, record in _records(store).items()
        if not record.url and not _is_installed(store, record.model)
    }
    published = _published_models() if lacking else {}
    return {name: model_id for name, model_id in lacking.items() if first_id(model_id) in published}


def fetch_awaited_models(store: Store) -> None:
    from utterd.voices.installer import installing

    for model_id in sorted(set(awaiting_models(store).values())):
        entry, precision = _published_models()[first_id(model_id)]
        with installing(store, entry.engine, precision) as installer:
            installer.build(model_id, partial(installer.fetch, entry.model))


def _is_installed(store: Store, model_id: str) -> bool:
    return os.path.lexists(store.model_folder(model_id) / _RECORD)


def _published_models() -> dict[str, tuple[CatalogueVoice, str | None]]:
    """Return, by id, each model that can be built from the catalogue, and at which precision."""
    return {
        make_id(entry.engine, published_identity(entry.model), precision): (entry, precision)
        for entry in read_catalogue().values()
        for precision in (None, *entry.precisions)
    }


def _records(store: Store) -> dict[str, VoiceRecord]:
    store.model_ids()  # like `records`, it raises if its folder cannot be read
    return store.records()


def _link_files(source: Path, target: Path, *, replace: bool) -> None:
    """Link a model's files into another folder. The record is last, as it marks a whole model."""
    record = _model_record(source)
    files = (
        [source / name for name in [*record.checksums, _RECORD]] if record else source.rglob("*")
    )
    for file in filter(Path.is_file, files):
        link = target / file.relative_to(source)
        if not os.path.lexists(link):
            link.parent.mkdir(parents=True, exist_ok=True)
            link.hardlink_to(file)
        elif replace and not link.samefile(file):  # the model has been built again
            draft = link.with_name(f".{link.name}.utterd-link")
            draft.unlink(missing_ok=True)
            draft.hardlink_to(file)
            draft.replace(link)


def _remove_model(folder: Path) -> None:
    """Remove the files that match a model's record. Anything else in its folder stays."""
    if not folder.is_symlink() and (record := _model_record(folder)):
        delete_files(folder, [*own_files(folder, record.checksums), folder / _RECORD])


def _model_record(folder: Path) -> ModelRecord | None:
    with contextlib.suppress(Damaged, UtterdError):
        return read_record(folder / _RECORD, ModelRecord)
    return None
