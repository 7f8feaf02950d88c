"""The page's routes that edit the configuration file: the default voice and named voices."""

import asyncio
from collections.abc import Callable

from utterd.config.editing import Document
from utterd.config.settings import check_config, config_path
from utterd.config.validation import key_name
from utterd.errors import BadRequest, UtterdError
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.routes import Answer, Call
from utterd.speech import Delivery
from utterd.voices.store import check_name
from utterd.web.page_routes import delivery_from
from utterd.web.running_daemon import RunningDaemon
from utterd.web.user_file import UserFile, revision_of
from utterd.web.voice_routes import use_of


class ConfigRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon

    @property
    def _file(self) -> UserFile:
        return UserFile(config_path(self._daemon.settings()), "configuration")

    async def state(self, call: Call) -> Answer:
        file = self._file
        return await asyncio.to_thread(
            lambda: {"revision": revision_of(file.read()), "read_only": file.obstacle()}
        )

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
        rate, pitch = (f"{x:g}" for x in (delivery.prosody.rate, delivery.prosody.pitch))
        values = {"voice": base, "speaker": delivery.speaker, "rate": rate, "pitch": pitch}

        def change(config: Document) -> None:
            voices = _section(config, _spelling(config, "named_voices"))
            written = _spelling(voices, name, str.casefold)
            if not replaces and (is_taken or written in voices):
                raise HttpError(409, "exists", f"There is a voice {name}. Choose another name.")
            on_file = check_config(config, str(self._file.path)).named_voices.get(written)
            if on_file != self._daemon.settings().config.named_voices.get(written):
                raise self._file.changed_meanwhile()  # it was edited by hand and not reloaded
            section = _section(voices, written)
            for key, value in values.items():
                _put(section, key, value)

        return await self._save(fields, change)

    async def delete_named(self, call: Call) -> Answer:
        fields = await call.fields()
        name = fields.text("name")[:100]
        if use := use_of(name, self._daemon.settings(), as_base=False):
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
