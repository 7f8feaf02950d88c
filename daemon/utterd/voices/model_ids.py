"""Computes model ids. An id is a hash of the files that the model was made from.

That lets voices share a model, and lets an update find those files again. A rebuilt model's id ends
in `+` and a number that rises. The daemon tells models apart by id, so it starts a worker for
the new files while the old worker finishes what it is saying.
"""

import hashlib
import re
from collections.abc import Mapping

from utterd.checksums import digest
from utterd.engines.protocol import Files
from utterd.voices.catalogue import HubFile

PRECISIONS = ("fp32", "fp16", "int8", "int4")

Identity = list[tuple[str, ...]]
"""Which files a model is made from. Stored ids depend on its exact form."""


def published_identity(files: Mapping[str, HubFile]) -> Identity:
    return sorted((file.repo, file.revision, file.path) for file in files.values())


def local_identity(files: Files) -> Identity:
    return checksum_identity({role: digest(file, "sha256") for role, file in files.items()})


def checksum_identity(by_role: Mapping[str, str]) -> Identity:
    return sorted(by_role.items())


def make_id(engine: str, identity: Identity, precision: str | None) -> str:
    fingerprint = hashlib.sha256(repr((identity, precision)).encode()).hexdigest()
    return f"{engine}-{fingerprint[:16]}"


def rebuilt_id(model_id: str, converter: int, replaced: str = "") -> str:
    """Number the id by the converter's version, or higher if the `replaced` id has reached that."""
    reached = int(replaced.removeprefix(first_id(replaced)) or 0)
    return f"{first_id(model_id)}+{max(converter, reached + 1)}"


def first_id(model_id: str) -> str:
    """Return the id that the model had before any update."""
    return re.sub(r"\+\d+$", "", model_id)
