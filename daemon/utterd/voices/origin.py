"""Finds the files that an installed model was made from.

No record names them, but the model's id is a hash of them, so a guess can be checked.
"""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from utterd.engines import find_engine
from utterd.engines.protocol import Files
from utterd.errors import UtterdError
from utterd.voices import model_ids
from utterd.voices.catalogue import HubFile, read_catalogue
from utterd.voices.model_ids import Identity, first_id, make_id
from utterd.voices.store import InstalledVoice


@dataclass(frozen=True)
class Origin:
    model_id: str
    """The id that a first install of these files has."""
    precision: str | None
    local: Files = field(default_factory=dict)
    published: Mapping[str, HubFile] = field(default_factory=dict)


def find_origin(voice: InstalledVoice, path: Path | None = None) -> Origin:
    """Look in the user's `path`, or else among the installed files and in the catalogue."""
    if path:
        return _in_users_files(voice, path)
    if origin := _among_installed_files(voice) or _in_catalogue(voice):
        return origin
    if voice.record.url:
        raise UtterdError(
            f"The catalogue no longer has the files that {voice.name} was made from. "
            f"Run `utterd voices remove {voice.name}`, then install it again."
        )
    raise UtterdError(
        f"{voice.name} was added from your own files, which its update needs again. "
        f"Run: utterd voices update {voice.name} --from PATH, with the PATH that you gave to `add`."
    )


def _in_users_files(voice: InstalledVoice, path: Path) -> Origin:
    if not path.exists():
        raise UtterdError(f"{path} does not exist. Give --from the voice's file or folder.")
    files = find_engine(voice.model.engine).locate(path).model
    for precision in _matching_precisions(voice, model_ids.local_identity(files)):
        return Origin(first_id(voice.record.model), precision, local=files)
    raise UtterdError(
        f"{path} is not what the model of {voice.name} was made from. Give --from the same files "
        "as before, or add these as a new voice with: utterd voices add"
    )


def _among_installed_files(voice: InstalledVoice) -> Origin | None:
    """Look in the model's own folder, where some engines keep the published files unchanged."""
    folder, engine = voice.model_folder, find_engine(voice.model.engine)
    checksums = {folder / name: checksum for name, checksum in voice.model.checksums.items()}
    for place in [folder, *checksums]:
        with contextlib.suppress(UtterdError, OSError, ValueError):  # most guesses are wrong
            files = engine.locate(place).model
            by_role = {role: checksums.get(file, "") for role, file in files.items()}
            for precision in _matching_precisions(voice, model_ids.checksum_identity(by_role)):
                if model_ids.local_identity(files) == model_ids.checksum_identity(by_role):
                    return Origin(first_id(voice.record.model), precision, local=files)
    return None


def _in_catalogue(voice: InstalledVoice) -> Origin | None:
    engine = voice.model.engine
    entries = {name: entry for name, entry in read_catalogue().items() if entry.engine == engine}
    for entry in entries.values():
        for precision in _matching_precisions(voice, model_ids.published_identity(entry.model)):
            return Origin(first_id(voice.record.model), precision, published=entry.model)
    # The catalogue has moved to another revision. A stored prompt might not suit its weights.
    if voice.record.url and not voice.record.checksums and voice.name in entries:
        files = entries[voice.name].model
        model_id = make_id(engine, model_ids.published_identity(files), None)
        return Origin(model_id, None, published=files)
    return None


def _matching_precisions(voice: InstalledVoice, identity: Identity) -> Iterator[str | None]:
    for precision in (None, *model_ids.PRECISIONS):
        if make_id(voice.model.engine, identity, precision) == first_id(voice.record.model):
            yield precision
