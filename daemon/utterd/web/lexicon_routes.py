"""The page's routes that list, try and edit the lexicon's entries."""

import asyncio
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from utterd.config.editing import Document, Move
from utterd.config.settings import lexicon_path
from utterd.errors import BadRequest, UtterdError
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.routes import Answer, Call
from utterd.frontends.http.streaming import send_speech
from utterd.speech import Delivery, Request
from utterd.text.pronounce.lexicon import (
    EVERY_LANGUAGE,
    FORMAT,
    KINDS,
    Lexicon,
    lexicon_from,
    read_entry,
    scope_of,
)
from utterd.text.pronounce.lookup import Pattern
from utterd.user_text import collector_paused
from utterd.web.lexicon_entries import Entry, Place, overriding, put, remove, rows
from utterd.web.page_routes import page_output
from utterd.web.running_daemon import RunningDaemon
from utterd.web.user_file import UserFile, revision_of

_READING_CHARS = 5000


@dataclass(frozen=True)
class _Parsed:
    content: bytes
    document: Document
    lexicon: Lexicon


class LexiconRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon
        self._latest = _Parsed(b"", {}, Lexicon())
        """The file as it was last read or written, which saves parsing it again for each edit."""

    @property
    def _file(self) -> UserFile:
        return UserFile(lexicon_path(self._daemon.settings().config), "lexicon")

    async def entries(self, call: Call) -> Answer:
        """List the file's entries. They are also applied, in case it was edited by hand."""
        file = self._file

        def listing() -> dict[str, Any]:
            parsed = self._parse(file, file.read())
            state = {"revision": revision_of(parsed.content), "read_only": file.obstacle()}
            return state | {"path": str(file.path), "entries": rows(parsed.document)}

        return await self._in_turn(listing)

    async def trial(self, call: Call) -> Answer:
        """Speak an unsaved entry's word with a lexicon that has it, to sound as it will later."""
        text, delivery = _trial_from(await call.fields())
        request = Request(call.admit(text), delivery)
        return await send_speech(call.request, self._daemon.pipeline, request, page_output(text))

    async def save(self, call: Call) -> Answer:
        """Add an entry, or put it in place of the one that `replaces` names."""
        fields, file = await call.fields(), self._file
        entry, old = _entry_from(fields), fields.section("replaces")
        replaced, revision = _place_from(old) if old else None, fields.text("revision")
        example = fields.text("example", "")[:_READING_CHARS]

        def write() -> dict[str, Any]:
            content, document = self._open(file, revision)
            place, move = put(document, entry, replaced)
            saved = self._write(file, content, document, move) | place._asdict()
            return saved | {"overridden_by": overriding(document, place, example)}

        return await self._in_turn(write)

    async def delete(self, call: Call) -> Answer:
        fields, file = await call.fields(), self._file
        place, revision = _place_from(fields), fields.text("revision")

        def write() -> dict[str, Any]:
            content, document = self._open(file, revision)
            remove(document, place)
            return self._write(file, content, document)

        return await self._in_turn(write)

    async def _in_turn(self, work: Callable[[], dict[str, Any]]) -> Answer:
        """Read or write the file on a thread, and then speak by what it holds."""

        async def run() -> Answer:
            answer = await asyncio.to_thread(collector_paused()(work))
            settings, digest = self._daemon.settings(), zlib.crc32(self._latest.content)
            if digest != settings.lexicon_digest:
                speech = replace(settings.speech, lexicon=self._latest.lexicon)
                self._daemon.use(replace(settings, speech=speech, lexicon_digest=digest))
            return answer

        return await self._daemon.change(run)

    def _parse(self, file: UserFile, content: bytes) -> _Parsed:
        if content != self._latest.content:
            document = file.document(content)
            self._latest = _Parsed(content, document, _checked(document, file))
        return self._latest

    def _open(self, file: UserFile, revision: str) -> tuple[bytes, Document]:
        """Return the content, and its sections to change. It need not be a valid lexicon yet."""
        content = file.read_to_edit(revision)
        if content == self._latest.content:
            return content, dict(self._latest.document)
        return content, file.document(content)

    def _write(
        self, file: UserFile, old: bytes, document: Document, move: Move | None = None
    ) -> dict[str, Any]:
        lexicon = _checked(document, file, "Nothing was saved. ")
        new = file.rewritten(old, document, move)
        file.replace(old, new)
        self._latest = _Parsed(new, document, lexicon)
        return {"revision": revision_of(new)}


def _checked(document: Document, file: UserFile, outcome: str = "") -> Lexicon:
    try:
        return lexicon_from(document, str(file.path))
    except UtterdError as error:
        raise BadRequest(f"{outcome}{error}") from None


def _place_from(fields: Fields) -> Place:
    return Place(fields.text("language"), fields.text("word"))


def _entry_from(fields: Fields) -> Entry:
    word, said = fields.text("word").strip(), fields.text("reading").strip()
    kind, is_pattern = fields.choice("kind", KINDS, "say"), fields.flag("pattern")
    if said.startswith("[[") and said.endswith("]]"):
        kind = "ipa"
    if not is_pattern:
        word = " ".join(word.split())
    if not (language := scope_of(fields.text("language"))):
        raise HttpError(400, "invalid_value", "Write the language like en-US or da.", "language")
    value = {"pattern": "true", kind: said} if is_pattern else {kind: said}
    if not (word and said):
        raise BadRequest("An entry needs a word, and how to say it.")
    try:
        reading = read_entry(word, value, FORMAT)[0]
        if is_pattern:
            Pattern(word, reading)
    except UtterdError as error:
        raise BadRequest(f"The entry for {word[:40]!r} {error}") from None
    is_plain = value == {"say": said}
    return Entry(language, word, said if is_plain else value, reading, is_pattern)


def _trial_from(fields: Fields) -> tuple[str, Delivery]:
    """Return the text that shows an entry, and how to speak it. A pattern needs an example."""
    entry = _entry_from(fields)
    text = fields.text("example", "")[:_READING_CHARS] if entry.is_pattern else entry.word
    if entry.is_pattern and not any(Pattern(entry.word, entry.reading).find(text)):
        raise BadRequest("The expression matches nothing in the example. Change one of them.")
    document = {"version": str(FORMAT), EVERY_LANGUAGE: {entry.word: entry.value}}
    language = None if entry.language == EVERY_LANGUAGE else entry.language
    lexicon = lexicon_from(document, "The entry")
    return text, Delivery(language=language, language_first=True, markup=False, lexicon=lexicon)
