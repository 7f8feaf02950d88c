"""Fetch, convert, try out, and only then commit a voice."""

import contextlib
import errno
import hashlib
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from utterd.audio.loudness import speech_level_db
from utterd.engines import find_engine
from utterd.engines.protocol import Files, ModelInfo, Timing, Utterance
from utterd.engines.runtime import Runtime
from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice, HubFile
from utterd.voices.checksums import digest, folder_checksums
from utterd.voices.store import FORMAT, InstalledVoice, ModelRecord, Store, VoiceRecord, check_name

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Plan:
    name: str
    engine: str
    model_identity: object
    model_files: Callable[[], Files]  # not called if the model is installed already
    prompt_files: Files
    precision: str | None = None
    language: str | None = None
    publisher: str = "Added locally"
    url: str = ""


def install(store: Store, voice: CatalogueVoice) -> InstalledVoice:
    """Install a catalogue voice, unless it is there already."""
    from utterd.voices.download import download

    with _changing(store) as staging:
        if installed := store.get(voice.name):
            return installed

        def fetch(files: dict[str, HubFile]) -> Files:
            return {role: download(file, _new(staging / role)) for role, file in files.items()}

        plan = _Plan(
            name=voice.name,
            engine=voice.engine,
            model_identity=sorted((f.repo, f.revision, f.path) for f in voice.model.values()),
            model_files=lambda: fetch(voice.model),
            prompt_files=fetch(voice.prompt),
            language=voice.language,
            publisher=voice.publisher,
            url=voice.url,
        )
        return _carry_out(plan, store, staging)


def add(
    store: Store, name: str, engine: str, path: Path, precision: str | None = None
) -> InstalledVoice:
    """Install a voice from files that are laid out as their publisher ships them."""
    check_name(name)
    if not path.exists():
        raise UtterdError(f"{path} does not exist. Give --from the voice's file or folder.")
    with _changing(store) as staging:
        if store.spelling(name):
            raise UtterdError(
                f"A voice named {name} is installed already. Choose another name, or first run: "
                f"utterd voices remove {name}"
            )
        source = find_engine(engine).locate(path)
        identity = sorted((role, digest(file, "sha256")) for role, file in source.model.items())
        plan = _Plan(name, engine, identity, lambda: source.model, source.prompt, precision)
        return _carry_out(plan, store, staging)


@contextlib.contextmanager
def _changing(store: Store) -> Iterator[Path]:
    try:
        with store.changing() as staging:
            yield staging
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise UtterdError(
            f"The disk is full. Free some space in {store.root} and try again."
        ) from error


def _carry_out(plan: _Plan, store: Store, staging: Path) -> InstalledVoice:
    engine = find_engine(plan.engine)
    identity = repr((plan.model_identity, plan.precision)).encode()
    model_id = f"{plan.engine}-{hashlib.sha256(identity).hexdigest()[:16]}"
    model = store.model(model_id)
    if model is None:
        files, staged = plan.model_files(), _new(staging / "new-model")
        _log.info("Preparing %s.", plan.name)
        info = engine.convert_model(files, staged, plan.precision)
        model = ModelRecord(FORMAT, plan.engine, info, folder_checksums(staged))
        store.commit_model(staged, model_id, model)  # discarded again if no voice comes to use it
    model_folder, staged = store.model_folder(model_id), _new(staging / "new-voice")
    engine.convert_prompt(plan.prompt_files, model_folder, staged)
    record = VoiceRecord(
        format=FORMAT,
        model=model_id,
        language=plan.language or model.info.language,
        level_db=_measure_level(plan.engine, model.info, model_folder, staged),
        publisher=plan.publisher,
        url=plan.url,
        checksums=folder_checksums(staged),
    )
    return store.commit_voice(staged, plan.name, record)


def _measure_level(engine: str, info: ModelInfo, model_folder: Path, voice_folder: Path) -> float:
    voice = find_engine(engine).load(model_folder, Runtime()).voice(voice_folder, None)
    chunks = [c for c in voice.speak(Utterance(info.test_sentence)) if not isinstance(c, Timing)]
    if not chunks or not all(np.isfinite(chunk).all() for chunk in chunks):
        raise UtterdError("The model gives no usable sound. Fetch its files again.")
    return round(speech_level_db(np.concatenate(chunks), info.sample_rate), 2)


def _new(folder: Path) -> Path:
    folder.mkdir()
    return folder
