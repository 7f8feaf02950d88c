"""The page's routes that list, sample, install and remove voices."""

import asyncio

from aiohttp import web

from utterd.errors import BadRequest
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.routes import Answer, Call
from utterd.voices.catalogue import CatalogueVoice, suggestion
from utterd.web.commands import run_command
from utterd.web.installs import Installs
from utterd.web.running_daemon import RunningDaemon
from utterd.web.voice_listing import catalogue, catalogue_entry, listing, uses


class VoiceRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._installs = Installs(daemon)
        self._listing, self._sampling = asyncio.Lock(), asyncio.Lock()

    def facts(self) -> object:
        """Return what the list of voices depends on, besides the store's files."""
        daemon = self._daemon
        return daemon.generation(), daemon.is_ready(), daemon.pipeline.pool.paces()

    def installs_facts(self) -> object:
        return self._installs.facts()

    async def voices(self, call: Call) -> Answer:
        async with self._listing:  # one at a time, so that visitors cannot use up the threads
            daemon = self._daemon
            offered = await daemon.pipeline.list_voices()
            facts = daemon.settings(), daemon.store, daemon.pipeline.pool.paces()
            listed = await asyncio.to_thread(listing, offered, *facts)
            return listed | {"is_starting": not daemon.is_ready()}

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
            settings, store = self._daemon.settings(), self._daemon.store
            in_use = await asyncio.to_thread(uses, settings, store, as_base=True)
            if use := in_use.get(name.casefold()):
                raise HttpError(409, "in_use", f"{name} was not removed. {use}")
            if self._installs.is_busy:
                raise HttpError(409, "busy", "A voice is being installed. Try again afterwards.")
            await run_command(["voices", "remove", "--", name])
            return {"removed": name}

        return await self._daemon.change(remove)


async def _catalogue_voice(call: Call) -> CatalogueVoice:
    name = (await call.fields()).text("name")[:100]
    if not (entry := await asyncio.to_thread(catalogue_entry, name)):
        offered = [voice.name for voice in catalogue().values()]
        raise BadRequest(f"The catalogue has no voice {name!r}.{suggestion(name, offered)}")
    return entry
