"""Keeps the models of the user's own voices where Home Assistant's backups take them.

Backups leave out `models/`, since the catalogue's can be fetched again. The others may exist
nowhere else, so `own-models/` has hard links to their files, which take no room.
"""

import os
import shutil
from pathlib import Path

from utterd.voices.store import Store


def keep_own_models(store: Store) -> None:
    """Bring `own-models/` up to date. It takes no lock, so that no download holds up a backup."""
    kept, records = store.root / "own-models", store.records()
    own = {record.model for record in records.values() if not record.url}
    for model_id in own:
        _link_unless_there(store.model_folder(model_id), kept / model_id)
    if len(records) == len(store.names()):  # a voice that cannot be read might need any of them
        for folder in kept.glob("*"):
            if folder.name not in own:
                shutil.rmtree(folder, ignore_errors=True)


def restore_own_models(store: Store) -> None:
    for record in store.records().values():
        kept = store.root / "own-models" / record.model
        _link_unless_there(kept, store.model_folder(record.model))


def _link_unless_there(source: Path, target: Path) -> None:
    if source.is_dir() and not target.exists():
        draft = target.with_name(f".{target.name}")  # so that half a model never has its name
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(source, draft, copy_function=os.link)
        draft.rename(target)
