"""The voices that can be installed by name, read from the YAML files in `voices/`."""

from fnmatch import fnmatchcase
from typing import Literal

import msgspec
import yaml

from utterd.errors import UtterdError
from utterd.paths import shipped
from utterd.voices.names import current_name
from utterd.voices.names import suggestion as suggestion

# Voices that their publisher lists under the wrong language. "Serbski" is Sorbian, not Serbian.
_TRUE_LANGUAGES = {"sr_RS-serbski_institut-medium": "dsb-DE"}


class HubFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    size: int | None = None
    md5: str | None = None
    sha256: str | None = None
    reported_sha256: str | None = None
    """A checksum from a third party. A mismatch is only a warning if the hub's own matches."""
    repo: str = ""
    revision: str = ""
    site: Literal["hub", "github"] = "hub"
    """A file that its publisher keeps only on GitHub comes from there, at the commit `revision`."""

    @property
    def folder_url(self) -> str:
        folder = self.path.rpartition("/")[0]
        return f"https://huggingface.co/{self.repo}/tree/{self.revision}/{folder}"


class CatalogueVoice(msgspec.Struct, frozen=True):
    name: str
    engine: str
    language: str
    publisher: str
    url: str
    licence: str
    model: dict[str, HubFile]
    prompt: dict[str, HubFile]
    details: dict[str, str] = {}
    precisions: tuple[str, ...] = ()
    obstacle: str = ""
    """Why utterd cannot use it. Such a voice is not offered, and is listed only to say so."""
    sample: HubFile | None = None
    """The publisher's recording, to hear before installing."""
    heard: bool = False
    """Whether utterd has been checked with this voice's real weights."""
    starter_rank: int | None = None
    """Its rank among the voices that a new installation may start with, or None if it is not
    one."""
    stands_in_for: str = ""
    """The catalogue voice of a heavier engine that it sounds like."""
    data: tuple[HubFile, ...] = ()
    """The files from other publishers that its engine will ask for."""
    quality: str = ""
    """Its publisher's word for it, such as `medium` or `grade B-`. Publishers' scales differ."""
    sex: str = ""
    """`female` or `male`, if its publisher says so."""

    @property
    def files(self) -> list[HubFile]:
        return [*self.model.values(), *self.prompt.values(), *self.data]

    @property
    def download_bytes(self) -> int:
        return sum(file.size or 0 for file in self.files)


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    language: str
    model: dict[str, HubFile] = {}
    prompt: dict[str, HubFile] = {}
    details: dict[str, str] = {}
    obstacle: str = ""
    stands_in_for: str = ""
    data: tuple[str, ...] = ()


class _Listing(msgspec.Struct, forbid_unknown_fields=True):
    """One YAML file. `repo` and `revision` are the defaults for the files that it lists."""

    format: int
    engine: str
    repo: str
    revision: str
    publisher: str
    licence: str
    voices: dict[str, _Entry]
    model: dict[str, HubFile] = {}
    """The model of every voice that does not list its own."""
    data: dict[str, HubFile] = {}
    """Each `DataFile` of the engine, by its name."""
    precisions: tuple[str, ...] = ()
    """The precisions that a user can choose between."""
    sample: str = ""
    """The path of each voice's sample recording, relative to its model's folder."""
    heard: tuple[str, ...] = ()
    starters: tuple[str, ...] = ()
    """A light voice for each locale. A language's first is used where no listed region is close."""
    qualities: dict[str, tuple[str, ...]] = {}
    sexes: dict[str, tuple[str, ...]] = {}
    """Each value, with the names of the voices that have it. A name may hold `*` and `?`."""

    def sample_beside(self, file: HubFile) -> HubFile | None:
        path = f"{file.path.rpartition('/')[0]}/{self.sample}".lstrip("/")
        return HubFile(path, repo=file.repo, revision=file.revision) if self.sample else None

    def pinned(self, files: dict[str, HubFile]) -> dict[str, HubFile]:
        origin = {"repo": self.repo, "revision": self.revision}
        return {
            role: file if file.repo else msgspec.structs.replace(file, **origin)
            for role, file in files.items()
        }


def _value_for(name: str, patterns: dict[str, tuple[str, ...]]) -> str:
    fitting = (value for value, each in patterns.items() if any(fnmatchcase(name, p) for p in each))
    return next(fitting, "")


def _listings() -> list[_Listing]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [
        msgspec.convert(yaml.load(file.read_bytes(), loader), _Listing)
        for file in sorted(shipped("voices").iterdir(), key=lambda file: file.name)
        if file.name.endswith(".yaml")
    ]


def published_data(engine: str) -> dict[str, HubFile]:
    """Return where each `DataFile` of an engine is published, by its name."""
    listings = (listing for listing in _listings() if listing.engine == engine)
    return {name: file for each in listings for name, file in each.pinned(each.data).items()}


def read_catalogue() -> dict[str, CatalogueVoice]:
    voices = {}
    for listing in _listings():
        data = listing.pinned(listing.data)
        for name, entry in listing.voices.items():
            model = listing.pinned(entry.model or listing.model)
            voices[name] = CatalogueVoice(
                name=name,
                engine=listing.engine,
                language=_TRUE_LANGUAGES.get(name, entry.language),
                publisher=listing.publisher,
                url=next(iter(model.values())).folder_url,
                licence=listing.licence,
                model=model,
                prompt=listing.pinned(entry.prompt),
                details=entry.details,
                precisions=listing.precisions,
                obstacle=entry.obstacle,
                sample=listing.sample_beside(next(iter(model.values()))),
                heard=name in listing.heard,
                starter_rank=listing.starters.index(name) if name in listing.starters else None,
                stands_in_for=entry.stands_in_for,
                data=tuple(data[each] for each in entry.data),
                quality=_value_for(name, listing.qualities),
                sex=_value_for(name, listing.sexes),
            )
    return voices


def offered_voices() -> list[CatalogueVoice]:
    """Return the voices that can be installed."""
    return [voice for voice in read_catalogue().values() if not voice.obstacle]


def find_in_catalogue(
    name: str, catalogue: dict[str, CatalogueVoice] | None = None
) -> CatalogueVoice:
    catalogue = catalogue or read_catalogue()
    for voice in catalogue.values():
        if voice.name.casefold() == current_name(name).casefold():
            return voice
    offered = [voice.name for voice in catalogue.values() if not voice.obstacle]
    raise UtterdError(
        f"There is no voice named {name!r}.{suggestion(name, offered)} "
        "To see them all, run: utterd voices list --available"
    )
