"""Fetch, convert, try out, and only then commit a voice."""

import contextlib
import errno
import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from utterd.checksums import changed_files, digest, folder_checksums
from utterd.engines import find_engine
from utterd.engines.protocol import RECORDING, TRANSCRIPT, Files
from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice, HubFile, read_catalogue
from utterd.voices.store import FORMAT, InstalledVoice, ModelRecord, Store, VoiceRecord, check_name
from utterd.voices.verify import engine_findings, try_out

_log = logging.getLogger(__name__)


def install(store: Store, voice: CatalogueVoice) -> InstalledVoice:
    """Install a catalogue voice, unless it is there already."""
    with _installer(store, voice.engine) as installer:
        if installed := store.get(voice.name):
            return installed
        prompt = {**installer.fetch(voice.prompt), **installer.as_files(voice.details)}
        return installer.voice(voice.name, installer.published_model(voice), prompt, voice)


def add(
    store: Store,
    name: str,
    engine: str,
    path: Path,
    precision: str | None = None,
    *,
    details: Mapping[str, str] | None = None,
    has_consent: Callable[[], bool] = lambda: False,
) -> InstalledVoice:
    """Install a voice from files that are laid out as their publisher ships them.

    `has_consent` is asked only about a recording of a person.
    """
    check_name(name)
    if not path.exists():
        raise UtterdError(f"{path} does not exist. Give --from the voice's file or folder.")
    with _installer(store, engine, precision) as installer:
        if store.spelling(name):
            raise UtterdError(
                f"A voice named {name} is installed already. Choose another name, or first run: "
                f"utterd voices remove {name}"
            )
        source = find_engine(engine).locate(path)
        if unwanted := [role for role in details or {} if role not in source.details]:
            raise UtterdError(
                f"A {engine} voice takes no {unwanted[0]}. Leave out --{unwanted[0]}."
            )
        prompt = {**source.prompt, **installer.as_files(details or {})}
        if check_prompt := getattr(find_engine(engine), "check_prompt", None):
            check_prompt(prompt)
        if RECORDING in prompt:
            _check_recording(prompt, has_consent)
        if source.model:
            identity = sorted((role, digest(file, "sha256")) for role, file in source.model.items())
            model_id = installer.model(identity, lambda: source.model)
        else:
            model_id = installer.usual_model(source.needs)
        return installer.voice(name, model_id, prompt)


def _check_recording(prompt: Files, has_consent: Callable[[], bool]) -> None:
    if TRANSCRIPT not in prompt:
        raise UtterdError(
            "A recording needs the exact words that are spoken in it. Give them with "
            f"--transcript, or save them as {prompt[RECORDING].with_suffix('.txt')}."
        )
    if not has_consent():
        raise UtterdError(
            "A person's voice may be copied only with their consent. "
            "If the speaker has agreed, add --consent."
        )


class _Installer:
    def __init__(self, store: Store, staging: Path, engine: str, precision: str | None) -> None:
        self._store = store
        self._staging = staging
        self._engine = engine
        self._precision = precision

    def fetch(self, files: Mapping[str, HubFile]) -> Files:
        from utterd.voices.download import download

        return {role: download(file, self._new_folder(role)) for role, file in files.items()}

    def as_files(self, details: Mapping[str, str]) -> Files:
        for role, text in details.items():
            (self._staging / f"{role}.txt").write_bytes(text.encode())
        return {role: self._staging / f"{role}.txt" for role in details}

    def model(self, identity: object, files: Callable[[], Files]) -> str:
        """Return the model's id, converting it first unless it is installed and whole."""
        fingerprint = hashlib.sha256(repr((identity, self._precision)).encode()).hexdigest()
        model_id = f"{self._engine}-{fingerprint[:16]}"
        known = self._store.model(model_id)
        if not known or changed_files(self._store.model_folder(model_id), known.checksums):
            sources, staged = files(), self._new_folder("new-model")
            _log.info("Converting the model.")
            info = find_engine(self._engine).convert_model(sources, staged, self._precision)
            record = ModelRecord(FORMAT, self._engine, info, folder_checksums(staged))
            self._store.commit_model(staged, model_id, record)  # dropped if no voice follows
        return model_id

    def published_model(self, voice: CatalogueVoice) -> str:
        identity = sorted((file.repo, file.revision, file.path) for file in voice.model.values())
        return self.model(identity, lambda: self.fetch(voice.model))

    def usual_model(self, needs: Iterable[str]) -> str:
        """For a prompt on its own: an installed model, the catalogue's for choice, or that one."""
        known = [voice for voice in self._store.voices() if voice.model.engine == self._engine]
        known = [voice for voice in known if voice.model.checksums.keys() >= set(needs)]
        if known and not self._precision:
            return max(known, key=lambda voice: bool(voice.record.url)).record.model
        entry = next(voice for voice in read_catalogue().values() if voice.engine == self._engine)
        if self._precision and self._precision not in entry.precisions:
            raise UtterdError(
                f"The catalogue's {self._engine} model cannot be built at {self._precision}. "
                "Leave out --precision, or put the file in the model's own folder."
            )
        return self.published_model(entry)

    def voice(
        self, name: str, model_id: str, prompt: Files, entry: CatalogueVoice | None = None
    ) -> InstalledVoice:
        model, model_folder = self._store.model(model_id), self._store.model_folder(model_id)
        assert model
        staged = self._new_folder("new-voice")
        find_engine(self._engine).convert_prompt(prompt, model_folder, staged)
        trial = try_out(model, model_folder, staged, "cpu")
        record = VoiceRecord(
            format=FORMAT,
            model=model_id,
            language=entry.language if entry else model.info.language,
            level_db=round(trial.level_db, 2),
            publisher=entry.publisher if entry else "Added locally",
            url=entry.url if entry else "",
            checksums=folder_checksums(staged),
        )
        voice = self._store.commit_voice(staged, name, record)
        for finding in [trial.finding, *engine_findings(voice)]:
            _log.log(logging.INFO if finding.passed else logging.WARNING, "%s", finding.text)
        return voice

    def _new_folder(self, name: str) -> Path:
        (self._staging / name).mkdir()
        return self._staging / name


@contextlib.contextmanager
def _installer(store: Store, engine: str, precision: str | None = None) -> Iterator[_Installer]:
    try:
        with store.changing() as staging:
            yield _Installer(store, staging, engine, precision)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise UtterdError(
            f"The disk is full. Free some space in {store.root} and try again."
        ) from error
