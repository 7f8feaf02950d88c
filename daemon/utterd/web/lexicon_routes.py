"""The page's routes that list, try and edit the lexicon's entries."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from utterd.config.editing import Document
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
    parse_lexicon,
    read_entry,
    scope_of,
)
from utterd.text.pronounce.lookup import Pattern, Reading
from utterd.text.sounds import Borrowed, Ipa
from utterd.user_text import YAML_NULLS, collector_paused
from utterd.web.page_routes import page_output
from utterd.web.running_daemon import RunningDaemon
from utterd.web.user_file import UserFile, revision_of

_READING_CHARS = 5000


@dataclass(frozen=True)
class _Entry:
    language: str
    word: str
    value: str | dict[str, str]
    """The entry as it will be written in the file."""
    reading: Reading
    is_pattern: bool


class LexiconRoutes:
    def __init__(self, daemon: RunningDaemon) -> None:
        self._daemon = daemon

    @property
    def _file(self) -> UserFile:
        return UserFile(lexicon_path(self._daemon.settings().config), "lexicon")

    async def entries(self, call: Call) -> Answer:
        """List the file's entries. They are also applied, in case it was edited by hand."""

        async def read() -> Answer:
            listing, lexicon = await asyncio.to_thread(_listing, self._file)
            self._use(lexicon)
            return listing

        return await self._daemon.change(read)

    async def trial(self, call: Call) -> Answer:
        """Speak an unsaved entry's word with a lexicon that has it, to sound as it will later."""
        text, delivery = _trial_from(await call.fields())
        request = Request(call.admit(text), delivery)
        return await send_speech(call.request, self._daemon.pipeline, request, page_output(text))

    async def save(self, call: Call) -> Answer:
        """Add an entry, or put it in place of the one that `replaces` names."""
        fields = await call.fields()
        entry, old = _entry_from(fields), fields.section("replaces")
        replaced = (old.text("language"), old.text("word")) if old else None
        return await self._edit(fields, lambda lexicon: _put(lexicon, entry, replaced))

    async def delete(self, call: Call) -> Answer:
        fields = await call.fields()
        language, word = fields.text("language"), fields.text("word")
        return await self._edit(fields, lambda lexicon: _remove(lexicon, language, word))

    async def _edit(self, fields: Fields, change: Callable[[Document], None]) -> Answer:
        file, revision = self._file, fields.text("revision")

        def write() -> tuple[Lexicon, bytes]:
            with collector_paused():
                old, new = file.draft(revision, change)
                try:
                    lexicon = parse_lexicon(new, str(file.path))
                except UtterdError as error:
                    raise BadRequest(f"Nothing was saved. {error}") from None
            file.replace(old, new)
            return lexicon, new

        async def edit() -> Answer:
            lexicon, content = await asyncio.to_thread(write)
            self._use(lexicon)
            return {"revision": revision_of(content)}

        return await self._daemon.change(edit)

    def _use(self, lexicon: Lexicon) -> None:
        settings = self._daemon.settings()
        self._daemon.use(replace(settings, speech=replace(settings.speech, lexicon=lexicon)))


def _listing(file: UserFile) -> tuple[dict[str, Any], Lexicon]:
    content, rows = file.read(), []
    with collector_paused():
        document = file.document(content)
        try:
            lexicon = parse_lexicon(content, str(file.path))
        except UtterdError as error:
            raise BadRequest(str(error)) from None
    version = next((value for key, value in document.items() if key.lower() == "version"), "1")
    for language in filter(scope_of, document):  # which skips `version` and a shared `base: &base`
        for word, value in _words(document, language).items():
            reading, is_pattern = read_entry(word, value, 1 if version == "1" else FORMAT)
            kind, said = _as_typed(reading)
            row = {"language": language, "word": word, "kind": kind, "reading": said}
            rows.append(row | {"pattern": is_pattern})
    state = {"revision": revision_of(content), "read_only": file.obstacle()}
    return state | {"path": str(file.path), "entries": rows}, lexicon


def _as_typed(reading: Reading) -> tuple[str, str]:
    """Return a reading's key in the file, and its value."""
    if isinstance(reading, Ipa):
        return "ipa", reading.ipa
    return ("lang", reading.language) if isinstance(reading, Borrowed) else ("say", reading)


def _entry_from(fields: Fields) -> _Entry:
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
    return _Entry(language, word, said if is_plain else value, reading, is_pattern)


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


def _put(lexicon: Document, entry: _Entry, replaced: tuple[str, str] | None) -> None:
    if not lexicon:
        lexicon["version"] = str(FORMAT)
    sections = [key for key in lexicon if scope_of(key) == entry.language] or [entry.language]
    for key in sections:
        if entry.word in _words(lexicon, key) and (key, entry.word) != replaced:
            raise HttpError(409, "exists", f"{entry.word} has an entry already. Edit that one.")
    if replaced and replaced[0] in sections and replaced[1] in _words(lexicon, replaced[0]):
        pairs = _words(lexicon, replaced[0]).items()
        new = entry.word, entry.value
        lexicon[replaced[0]] = dict(new if pair[0] == replaced[1] else pair for pair in pairs)
        return
    if replaced:
        _remove(lexicon, *replaced)
    lexicon[sections[-1]] = _words(lexicon, sections[-1]) | {entry.word: entry.value}


def _remove(lexicon: Document, language: str, word: str) -> None:
    words = dict(_words(lexicon, language))
    if words.pop(word, None) is None:
        raise BadRequest(f"The lexicon has no entry for {word[:40]!r}. Reload the page.")
    lexicon[language] = words


def _words(lexicon: Document, language: str) -> Document:
    if not (words := lexicon.get(language)) or words in YAML_NULLS:
        return {}
    if not isinstance(words, dict):
        raise BadRequest(f"In the lexicon, {language[:40]!r} is not a language with entries.")
    return words
