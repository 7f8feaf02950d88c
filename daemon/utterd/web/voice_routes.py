"""The page's routes that list, sample, install and remove voices."""

import asyncio
import contextlib
import functools
from pathlib import Path
from typing import Any

from aiohttp import web

from utterd.config.settings import Settings
from utterd.engines import is_heavy
from utterd.errors import BadRequest
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.routes import Answer, Call
from utterd.speech import InstalledVoice
from utterd.voices.builtin import builtin_voice
from utterd.voices.catalogue import CatalogueVoice, offered_voices, suggestion
from utterd.voices.model_ids import first_id, make_id, published_identity
from utterd.voices.names import current_name
from utterd.web.commands import run_command
from utterd.web.installs import Installs
from utterd.web.running_daemon import RunningDaemon

_BUILT_IN_LICENCE = "GPL-3.0-or-later"


class VoiceRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._installs = Installs(daemon)
        self._listing, self._sampling = asyncio.Lock(), asyncio.Lock()

    def installs_facts(self) -> object:
        return self._installs.facts()

    async def voices(self, call: Call) -> Answer:
        async with self._listing:  # one at a time, so that visitors cannot use up the threads
            offered = await self._daemon.pipeline.list_voices()
            return await asyncio.to_thread(_listing, offered, self._daemon.settings())

    async def sample(self, call: Call) -> Answer:
        """Fetch the publisher's recording of a voice that is not installed."""
        voice = await _catalogue_voice(call)
        async with self._sampling:
            audio = await run_command([voice.name], module="utterd.web.sample")
        return web.Response(body=audio, content_type="application/octet-stream")

    async def install(self, call: Call) -> Answer:
        self._installs.begin(await _catalogue_voice(call))
        return await self.installs(call)

    async def installs(self, call: Call) -> Answer:
        return {"installs": await self._installs.progress()}

    async def cancel(self, call: Call) -> Answer:
        await self._installs.cancel((await call.fields()).text("name"))
        return await self.installs(call)

    async def remove(self, call: Call) -> Answer:
        asked = (await call.fields()).text("name")

        async def remove() -> Answer:
            if not (name := await asyncio.to_thread(self._daemon.store.spelling, asked)):
                raise BadRequest(f"The voice {asked[:80]!r} is not installed.")
            if use := use_of(name, self._daemon.settings()):
                raise HttpError(409, "in_use", f"{name} was not removed. {use}")
            if self._installs.is_busy:
                raise HttpError(409, "busy", "A voice is being installed. Try again afterwards.")
            await run_command(["voices", "remove", "--", name])
            return {"removed": name}

        return await self._daemon.change(remove)


def use_of(name: str, settings: Settings, *, as_base: bool = True) -> str | None:
    """Return why a voice cannot be removed, or None if no setting names it.

    If a voice in use were removed, the next start would download it again or fail.
    """
    config = settings.config
    uses = {"It is the default voice. Choose another first.": [settings.speech.default_voice]}
    for key, names in ("preload", config.preload), ("languages", config.languages.values()):
        uses[f"The configuration has it under `{key}`. Take it out of there first."] = list(names)
    for alias, named in config.named_voices.items() if as_base else ():
        uses[f"The named voice {alias} is made from it. Delete that first."] = [named.voice]
    for use, names in uses.items():
        if name.casefold() in map(str.casefold, [*names, *map(current_name, names)]):
            return use
    return None


@functools.cache
def _catalogue() -> dict[str, CatalogueVoice]:
    """Return the voices that can be installed. Those that may need a GPU come last."""
    offered = sorted(offered_voices(), key=lambda voice: is_heavy(voice.engine))
    return {voice.name: voice for voice in offered}


async def _catalogue_voice(call: Call) -> CatalogueVoice:
    name, catalogue = (await call.fields()).text("name")[:100], await asyncio.to_thread(_catalogue)
    if name not in catalogue:
        raise BadRequest(f"The catalogue has no voice {name!r}.{suggestion(name, catalogue)}")
    return catalogue[name]


def _listing(offered: list[InstalledVoice], settings: Settings) -> dict[str, Any]:
    rows = {}
    for voice in offered:
        row = rows[voice.name.casefold()] = _installed_row(voice)
        if named := settings.speech.named_voices.get(voice.name):
            rate, pitch = named.prosody.rate, named.prosody.pitch
            row["named"] = {"voice": named.voice, "speaker": named.speaker}
            row["named"] |= {"rate": rate, "pitch": pitch}
    models = {first_id(voice.record.model) for voice in offered}
    for entry in _catalogue().values():
        has_model = make_id(entry.engine, published_identity(entry.model), None) in models
        rows.setdefault(entry.name.casefold(), _catalogue_row(entry, has_model))
    return {"default": settings.speech.default_voice, "voices": list(rows.values())}


def _catalogue_row(entry: CatalogueVoice, has_model: bool) -> dict[str, Any]:
    return {
        "name": entry.name,
        "language": entry.language,
        "engine": entry.engine,
        "installed": False,
        "bytes": entry.download_bytes - has_model * sum(f.size or 0 for f in entry.model.values()),
        "licence": entry.licence,
        "url": entry.url,
        "has_sample": bool(entry.sample),
    }


def _installed_row(voice: InstalledVoice) -> dict[str, Any]:
    is_built_in = bool(builtin_voice(voice.record.model))
    entry = _catalogue().get(voice.folder.name) if voice.record.url else None
    return {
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
    }


@functools.lru_cache(256)
def _folder_bytes(folder: Path) -> int:
    with contextlib.suppress(OSError):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0
