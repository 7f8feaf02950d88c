"""Makes the page's list of voices: installed, named, broken, and those that can be installed."""

import contextlib
import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from utterd.config.settings import Settings
from utterd.engines import is_heavy
from utterd.errors import UtterdError
from utterd.speech import InstalledVoice, Store
from utterd.voices.builtin import builtin_voice
from utterd.voices.catalogue import CatalogueVoice, offered_voices
from utterd.voices.mixes import voices_needed
from utterd.voices.model_ids import first_id
from utterd.voices.names import current_name
from utterd.web.voice_speed import Speeds, model_of

Row = dict[str, Any]

_BUILT_IN_LICENCE = "GPL-3.0-or-later"


@functools.cache
def catalogue() -> dict[str, CatalogueVoice]:
    """Return the voices that can be installed, by their names in lower case.

    Those that have been heard come first, and those that may need a GPU come last.
    """
    offered = sorted(offered_voices(), key=lambda voice: (not voice.heard, is_heavy(voice.engine)))
    return {voice.name.casefold(): voice for voice in offered}


def catalogue_entry(name: str) -> CatalogueVoice | None:
    """Return the catalogue's voice that has this name, or once had it."""
    return catalogue().get(current_name(name).casefold())


def listing(
    offered: list[InstalledVoice],
    settings: Settings,
    store: Store,
    loaded: Mapping[str, tuple[str, float]],
) -> dict[str, Any]:
    """`offered` are the voices that can speak. `loaded` is as for `Speeds`."""
    speeds = Speeds(((voice, _entry_of(voice)) for voice in offered), loaded)
    models = {first_id(voice.record.model) for voice in offered}
    rows = {voice.name.casefold(): _installed_row(voice, speeds) for voice in offered}
    stored, faults = store.scan()
    for voice in stored:  # the default is offered only by its short name, if it was given so
        rows.setdefault(voice.name.casefold(), _installed_row(voice, speeds))
    for key, entry in catalogue().items():
        rows.setdefault(key, _catalogue_row(entry, model_of(entry) in models, speeds))
    for name in filter(None, faults):
        rows[name.casefold()] = _broken_row(name, "damaged")
    for name, named in settings.speech.named_voices.items():
        if not rows.get(name.casefold(), {}).get("installed"):
            rows[name.casefold()] = _broken_row(name, "base") | _cure_for(named.voice, rows, store)
        rows[name.casefold()]["named"] = {"voice": named.voice, "speaker": named.speaker}
        rows[name.casefold()]["named"] |= vars(named.prosody)
    default = _default_row(settings.speech.default_voice, rows, store)
    for as_base in (True, False):
        for key, use in uses(settings, store, as_base=as_base).items():
            if key in rows and as_base != ("named" in rows[key]):
                rows[key]["in_use"] = use
    return {"default": default["name"], "voices": list(rows.values())}


def uses(settings: Settings, store: Store, *, as_base: bool) -> dict[str, str]:
    """Return why each voice that a setting names cannot be removed, by its name in lower case.

    If a voice in use were removed, the next start would download it again or fail. A named voice
    may have the name of its own base, so ask about one without `as_base`.
    """
    config = settings.config
    users = {"It is the default voice. Choose another first.": [settings.speech.default_voice]}
    for key, listed in ("preload", config.preload), ("languages", config.languages.values()):
        users[f"The configuration has it under `{key}`. Take it out of there first."] = list(listed)
    for alias, named in config.named_voices.items() if as_base else ():
        users[f"The named voice {alias} is made from it. Delete that first."] = [named.voice]
    found: dict[str, str] = {}
    for use, names in users.items():
        for part in (part for name in names for part in (name, *_parts(name, store))):
            for spelling in (part, current_name(part)):
                found.setdefault(spelling.casefold(), use)
    return found


def _parts(name: str, store: Store) -> list[str]:
    try:
        return voices_needed(name, store)
    except UtterdError:  # a mix that is written wrongly, or a store that cannot be read
        return []


def _default_row(name: str, rows: dict[str, Row], store: Store) -> Row:
    """Return the default voice's row, which is added or marked as broken if need be."""
    if not (row := _row_for(name, rows)):
        if voice := builtin_voice(name):
            row = _installed_row(voice, Speeds((), {})) | {"name": name}
        else:
            row = _broken_row(name, "default") | _cure_for(name, rows, store)
        rows[name.casefold()] = row
    elif not row["installed"]:
        row.setdefault("broken", "default")
    return row


def _row_for(name: str, rows: dict[str, Row]) -> Row | None:
    return rows.get(name.casefold()) or rows.get(current_name(name).casefold())


def _broken_row(name: str, kind: str) -> Row:
    return {"name": name, "installed": False, "broken": kind}


def _cure_for(base: str, rows: dict[str, Row], store: Store) -> Row:
    """Return the voices that are missing, and those of them that can be installed."""
    found = ((part, _row_for(part, rows)) for part in _parts(base, store))
    missing = [part for part, row in found if not (row and row["installed"])]
    entries = filter(None, map(catalogue_entry, missing))
    return {"missing": missing, "installable": [entry.name for entry in entries]}


def _entry_of(voice: InstalledVoice) -> CatalogueVoice | None:
    return catalogue_entry(voice.folder.name) if voice.record.url else None


def _description(entry: CatalogueVoice | None) -> Row:
    return {"quality": entry and entry.quality, "sex": entry and entry.sex}


def _catalogue_row(entry: CatalogueVoice, has_model: bool, speeds: Speeds) -> Row:
    return _description(entry) | {
        "name": entry.name,
        "language": entry.language,
        "engine": entry.engine,
        "installed": False,
        "bytes": entry.download_bytes - has_model * sum(f.size or 0 for f in entry.model.values()),
        "licence": entry.licence,
        "url": entry.url,
        "has_sample": bool(entry.sample),
        "heard": entry.heard,
        "heavy": is_heavy(entry.engine),
        "speed": speeds.of(model_of(entry), entry),
    }


def _installed_row(voice: InstalledVoice, speeds: Speeds) -> Row:
    is_built_in, entry = bool(builtin_voice(voice.record.model)), _entry_of(voice)
    return _description(None if voice.parts else entry) | {
        "name": voice.name,
        "language": voice.language,
        "engine": voice.model.engine,
        "installed": True,
        "built_in": is_built_in,
        "bytes": 0 if is_built_in else _folder_bytes(voice.model_folder),
        "licence": _BUILT_IN_LICENCE if is_built_in else entry and entry.licence,
        "url": voice.record.url,
        "speakers": voice.model.info.speakers,
        "sentence": voice.test_sentence,
        "speed": speeds.of(voice.record.model, entry),
    }


@functools.lru_cache(256)
def _folder_bytes(folder: Path) -> int:
    with contextlib.suppress(OSError):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0
