"""The steps that installing and updating share: fetch, convert, try out, and only then commit."""

import contextlib
import errno
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from utterd.checksums import changed_files, folder_checksums
from utterd.engines import find_engine, manifest
from utterd.engines.protocol import DataFile, Files, ModelInfo, VoiceInfo
from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice, HubFile, published_data, read_catalogue
from utterd.voices.extra_installer import providing_extras
from utterd.voices.model_ids import Identity, first_id, make_id, published_identity
from utterd.voices.ownership import delete_files
from utterd.voices.store import FORMAT, InstalledVoice, ModelRecord, Store, VoiceRecord, cure
from utterd.voices.verify import engine_findings, try_out

_log = logging.getLogger(__name__)


class Installer:
    def __init__(self, store: Store, staging: Path, engine: str, precision: str | None) -> None:
        self._store = store
        self._staging = staging
        self._engine = engine
        self._precision = precision
        self._downloads: list[Path] = []

    def fetch(self, files: Mapping[str, HubFile]) -> Files:
        """Download the smallest first, so that the engine can refuse the voice before the rest."""
        from utterd.voices.download import download

        fetched: dict[str, Path] = {}
        check = manifest(self._engine).check_download
        for role, file in sorted(files.items(), key=lambda item: item[1].size or 0):
            fetched[role] = download(file, self._store.download_folder)
            self._downloads.append(fetched[role])
            if check:
                providing_extras(lambda: check(fetched))
        return fetched

    def discard_downloads(self) -> None:
        for path in self._downloads:
            with contextlib.suppress(OSError):  # the voice is installed all the same
                delete_files(path.parent, [path])

    def as_files(self, details: Mapping[str, str]) -> Files:
        for role, text in details.items():
            (self._staging / f"{role}.txt").write_bytes(text.encode())
        return {role: self._staging / f"{role}.txt" for role in details}

    def model(self, identity: Identity, files: Callable[[], Files]) -> str:
        """Return the id of the newest model made from these files, converting them if need be."""
        first = make_id(self._engine, identity, self._precision)
        builds = [each for each in self._store.model_ids() if first_id(each) == first]
        model_id = max(builds, key=lambda each: (len(each), each), default=first)
        self.build(model_id, files)
        return model_id

    def build(self, model_id: str, files: Callable[[], Files]) -> ModelRecord:
        """Convert the files to a model of this id, unless it is installed and whole."""
        known = self._store.model(model_id)
        if known and not changed_files(self._store.model_folder(model_id), known.checksums):
            return known
        sources, staged = files(), self._new_folder()
        _log.info("Converting the model.")
        info = find_engine(self._engine).convert_model(sources, staged, self._precision)
        for data in missing_data(self._engine, staged):
            try:
                self._add_data(data, staged)
            except UtterdError as error:
                if not data.is_optional:
                    raise
                _log.warning("%s The voice speaks without it until: utterd voices update", error)
        return self._commit_model(staged, model_id, info)

    def complete(self, voice: InstalledVoice, model_id: str) -> ModelRecord:
        """Install a copy of a voice's model under a new id, with the data files that it lacks."""
        if changed := changed_files(voice.model_folder, voice.model.checksums):
            raise UtterdError(f"{changed[0]} is damaged or missing. {cure(voice.name)}")
        staged = self._new_folder()
        for data in missing_data(self._engine, voice.model_folder):
            self._add_data(data, staged)
        for name in voice.model.checksums:
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(voice.model_folder / name, staged / name)
        return self._commit_model(staged, model_id, voice.model.info)

    def _add_data(self, data: DataFile, folder: Path) -> None:
        try:
            fetched = self.fetch({data.name: published_data(self._engine)[data.name]})
        except UtterdError as error:
            raise UtterdError(f"Cannot fetch {data.name}, for {data.purpose}. {error}") from error
        shutil.copyfile(fetched[data.name], folder / data.name)

    def _commit_model(self, staged: Path, model_id: str, info: ModelInfo) -> ModelRecord:
        converter = manifest(self._engine).converter
        record = ModelRecord(FORMAT, self._engine, info, folder_checksums(staged), converter)
        self._store.commit_model(staged, model_id, record)
        return record

    def published_model(self, voice: CatalogueVoice) -> str:
        return self.model(published_identity(voice.model), lambda: self.fetch(voice.model))

    def usual_model(self, needs: Iterable[str]) -> str:
        """Return a model's id for a prompt that came without a model.

        An installed model is used, preferably the catalogue's. Otherwise the catalogue's is
        installed.
        """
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
        staged = self._new_folder()
        given = find_engine(self._engine).convert_prompt(prompt, model_folder, staged)
        own = given if isinstance(given, VoiceInfo) else None
        sentence = own.test_sentence if own else None
        trial = try_out(model, model_folder, staged, "cpu", sentence)
        if trial.is_silent:
            raise UtterdError(
                f"{name} was not installed: its test sentence was silent. "
                "Check that its files are whole and belong together."
            )
        record = VoiceRecord(
            format=FORMAT,
            model=model_id,
            language=(entry or own or model.info).language,
            level_db=round(trial.level_db, 2),
            publisher=entry.publisher if entry else "Added locally",
            url=entry.url if entry else "",
            checksums=folder_checksums(staged),
            test_sentence=sentence,
            order=self._store.order_for(name),
            is_slow_on_cpu=trial.is_slow,
            cpu_pace=trial.pace,
        )
        voice = self._store.commit_voice(staged, name, record)
        for finding in [trial.finding, *engine_findings(voice)]:
            _log.log(logging.INFO if finding.passed else logging.WARNING, "%s", finding.text)
        return voice

    def _new_folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._staging)) / "new"  # mkdtemp's own is private
        folder.mkdir()
        return folder


def missing_data(engine: str, model_folder: Path) -> list[DataFile]:
    ask = manifest(engine).missing_data
    return ask(model_folder) if ask else []


@contextlib.contextmanager
def installing(store: Store, engine: str, precision: str | None = None) -> Iterator[Installer]:
    """Lock the store for one install. If that fails, its downloads stay for the next try."""
    with minding_the_disk(store), store.changing() as staging:
        installer = Installer(store, staging, engine, precision)
        yield installer
        installer.discard_downloads()


@contextlib.contextmanager
def minding_the_disk(store: Store) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise UtterdError(
            f"The disk is full. Free some space in {store.root} and try again."
        ) from error
