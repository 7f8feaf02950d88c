"""The page's routes that edit the configuration file: the default voice and named voices."""

import asyncio
from collections.abc import Callable
from dataclasses import astuple, replace
from typing import Any

from utterd.config.editing import Document
from utterd.config.schema import NamedVoiceSection
from utterd.config.settings import check_config, config_path
from utterd.config.validation import key_name
from utterd.errors import BadRequest, UtterdError
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.routes import Answer, Call
from utterd.frontends.http.streaming import send_speech
from utterd.speech import Delivery, Prosody, Request
from utterd.voices.store import check_name
from utterd.web.page_routes import delivery_from, page_output
from utterd.web.running_daemon import RunningDaemon
from utterd.web.user_file import UserFile, revision_of
from utterd.web.voice_listing import catalogue_entry, uses


class ConfigRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon

    @property
    def _file(self) -> UserFile:
        return UserFile(config_path(self._daemon.settings()), "configuration")

    async def state(self, call: Call) -> Answer:
        """Return the file's revision, with the named voices that this very revision holds."""
        file, in_force = self._file, self._daemon.settings().on_file

        def read() -> Answer:
            content = file.read()
            config = check_config(file.document(content), str(file.path))
            is_same = (config.voice, config.named_voices) == (in_force.voice, in_force.named_voices)
            return {
                "revision": revision_of(content),
                "read_only": file.obstacle(),
                "named": {name: _editable(each) for name, each in config.named_voices.items()},
                "is_in_force": is_same,
            }

        return await asyncio.to_thread(read)

    async def set_default(self, call: Call) -> Answer:
        fields = await call.fields()
        if source := self._daemon.settings().overridden.get("voice"):
            raise HttpError(
                409,
                "overridden",
                f"The default voice is set by {source}, which beats the configuration file. "
                "Change it there, or start utterd without it.",
            )
        name = fields.text("name")[:100]
        selected = await self._daemon.pipeline.select(Delivery(voice=name, strict=True))
        name = selected.alias or selected.voice.name
        await self._daemon.pipeline.warm(name)  # a broken default would stop the next start
        return await self._save(fields, lambda config: _put(config, "voice", name))

    async def try_named(self, call: Call) -> Answer:
        """Speak with a named voice's unsaved values, and with the saved ones that it would keep."""
        fields, pipeline = await call.fields(), self._daemon.pipeline
        text, name, wanted = fields.text("text"), fields.text("name", ""), delivery_from(fields)
        saved = pipeline.options.named_voices.get(name)
        if saved and saved.prosody.volume and (wanted.speaker or not saved.speaker):
            wanted = replace(wanted, voice=name)
        # A request's prosody multiplies the voice's own, which the unsaved values replace.
        own = (await pipeline.select(Delivery(voice=wanted.voice, strict=True))).prosody
        pairs = zip(astuple(wanted.prosody), astuple(own), strict=True)
        delivery = replace(wanted, prosody=Prosody(*(new / (old or 1) for new, old in pairs)))
        request = Request(call.admit(text), delivery)
        return await send_speech(call.request, pipeline, request, page_output(text))

    async def save_named(self, call: Call) -> Answer:
        """Create a named voice, or with `replace` update one and keep its other settings."""
        fields = await call.fields()
        name, delivery = fields.text("name").strip(), delivery_from(fields)
        try:
            check_name(name)
        except UtterdError as error:
            raise HttpError(400, "invalid_value", str(error), "name") from None
        base, replaces = fields.text("voice"), fields.flag("replace")
        selected = await self._daemon.pipeline.select(delivery)
        if selected.alias and base.casefold() != name.casefold():
            raise BadRequest(f"{base} is a named voice itself. Start from an installed voice.")
        is_taken = await asyncio.to_thread(self._daemon.store.spelling, name)
        prosody = {key: f"{value:g}" for key, value in vars(delivery.prosody).items()}
        values = {"voice": base, "speaker": delivery.speaker, **prosody}

        def change(config: Document) -> None:
            voices = _section(config, _spelling(config, "named_voices"))
            written = _spelling(voices, name, str.casefold)
            if not replaces and (is_taken or written in voices):
                raise HttpError(409, "exists", f"There is a voice {name}. Choose another name.")
            if written not in voices and catalogue_entry(name):
                message = f"The catalogue has a voice {name}. Choose another name."
                raise HttpError(409, "exists", message)
            on_file = check_config(config, str(self._file.path)).named_voices.get(written)
            if on_file != self._daemon.settings().config.named_voices.get(written):
                raise self._file.changed_meanwhile()  # it was edited by hand and not reloaded
            section = _section(voices, written)
            for key, value in values.items():
                if (key, value) != ("volume", "1") or _spelling(section, key) in section:
                    _put(section, key, value)

        return await self._save(fields, change)

    async def delete_named(self, call: Call) -> Answer:
        fields = await call.fields()
        name = fields.text("name")[:100]
        settings, store = self._daemon.settings(), self._daemon.store
        in_use = await asyncio.to_thread(uses, settings, store, as_base=False)
        if use := in_use.get(name.casefold()):
            raise HttpError(409, "in_use", f"{name} was not deleted. {use}")

        def change(config: Document) -> None:
            voices = _section(config, _spelling(config, "named_voices"))
            if voices.pop(_spelling(voices, name, str.casefold), None) is None:
                raise BadRequest(f"The configuration has no named voice {name!r}. Reload utterd.")

        return await self._save(fields, change)

    async def _save(self, fields: Fields, change: Callable[[Document], None]) -> Answer:
        """Write the change and reload the settings. If the reload fails, restore the file."""
        file, revision = self._file, fields.text("revision")

        def checked_change(config: Document) -> None:
            check_config(config, str(file.path))
            change(config)

        async def save() -> Answer:
            try:
                old, new = await asyncio.to_thread(file.draft, revision, checked_change)
            except HttpError as error:
                if error.code == "changed_meanwhile":
                    await self._daemon.reload()  # so that the page can show what is there now
                raise
            await asyncio.to_thread(file.replace, old, new)
            try:
                await self._daemon.reload()
            except UtterdError as error:
                await asyncio.to_thread(file.replace, new, old)
                raise UtterdError(f"Nothing was changed. {error}") from None
            return {"revision": revision_of(new)}

        return await self._daemon.change(save)


def _editable(named: NamedVoiceSection) -> dict[str, Any]:
    return {key: getattr(named, key) for key in ("voice", "speaker", "rate", "pitch", "volume")}


def _spelling(section: Document, key: str, fold: Callable[[str], str] = key_name) -> str:
    """Return a key as the file spells it, or unchanged if the file lacks it."""
    return next((written for written in section if fold(written) == fold(key)), key)


def _section(parent: Document, key: str) -> Document:
    section: Document = dict(parent[key]) if isinstance(parent.get(key), dict) else {}
    parent[key] = section  # a copy, because a YAML alias may share the original
    return section


def _put(section: Document, key: str, value: str | None) -> None:
    if value is None:
        section.pop(_spelling(section, key), None)
    else:
        section[_spelling(section, key)] = value
