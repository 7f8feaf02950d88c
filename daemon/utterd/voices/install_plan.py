"""Checks a list of names before any of them is downloaded."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice, find_in_catalogue, read_catalogue
from utterd.voices.install import check_installable
from utterd.voices.names import installed_as
from utterd.voices.store import Store


@dataclass(frozen=True)
class InstallPlan:
    present: list[str]
    """The voices that are installed already."""
    entries: list[CatalogueVoice]
    """The voices to install, each once."""


def plan_installs(store: Store, names: Sequence[str]) -> InstallPlan:
    """Return what is to be done, or raise one error about all the names that are wrong.

    A damaged voice is left for its own install to report, so that it does not stop the others.
    """
    catalogue, lacking = functools.cache(read_catalogue), store.lacking_models()
    present, entries, faults = [], {}, []
    for name in dict.fromkeys(names):
        installed = installed_as(store, name)
        damage = _damage(store, installed) if installed and installed not in lacking else None
        if installed and installed not in lacking and not damage:
            present.append(installed)
            continue
        try:
            entry = find_in_catalogue(name, catalogue())
            check_installable(entry)
            entries[entry.name] = entry
        except UtterdError as error:
            faults.append(damage or str(error))
    if faults:
        raise UtterdError("\n".join(faults + ["Nothing was installed."] * (len(names) > 1)))
    return InstallPlan(list(dict.fromkeys(present)), list(entries.values()))


def _damage(store: Store, name: str) -> str | None:
    try:
        store.get(name)
    except UtterdError as error:
        return str(error)
    return None
