"""The installed voices, kept in memory so that a request does not read the store."""

import asyncio
import time
from collections.abc import Iterable
from pathlib import Path

from utterd.engines import is_heavy
from utterd.errors import UtterdError
from utterd.voices.names import former_names
from utterd.voices.store import InstalledVoice, Store

_REVIEW_SECONDS = 2.0
_CLOCK_TICK_NS = 20_000_000

_Stamps = list[tuple[int, int, int] | None]


class VoiceList:
    """What a store held at one moment. It answers as the store would have, without any I/O."""

    def __init__(self, store: Store) -> None:
        self._voices, faults = store.scan()
        self._by_name = {voice.name.casefold(): voice for voice in self._voices}
        for former, name in former_names().items():  # a client may have stored one
            if voice := self._by_name.get(name.casefold()):
                self._by_name.setdefault(former, voice)
        self._faults = {name.casefold(): fault for name, fault in faults.items()}
        if len(engines := {voice.model.engine for voice in self._voices}) > 1:
            for engine in engines:
                is_heavy(engine)  # imports it now, and not while a request waits

    def voices(self) -> list[InstalledVoice]:
        return list(self._voices)

    def get(self, name: str) -> InstalledVoice | None:
        if fault := self._faults.get(name.casefold()):
            raise UtterdError(fault)
        return self._by_name.get(name.casefold())


class VoiceIndex:
    """Reads the store again only when it has changed.

    Installing, updating or removing a voice changes one of two folders, and is seen at once. A
    record that is edited in place is seen by a review of every record's time stamp.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._list: VoiceList | None = None
        self._folders: _Stamps | None = None
        self._records: _Stamps | None = None
        self._reviewed = 0.0
        self._reviewing: asyncio.Task[VoiceList] | None = None

    async def fetch(self, *, thoroughly: bool = False) -> VoiceList:
        """Return the list, reading the store on another thread if need be."""
        known = None if thoroughly else self._unchanged()
        if known and time.monotonic() - self._reviewed < _REVIEW_SECONDS:
            return known
        if self._reviewing and not known:
            await asyncio.wait([self._reviewing])  # it may have begun before the change
        if not self._reviewing or self._reviewing.done():
            self._reviewing = asyncio.create_task(asyncio.to_thread(self._review))
        return known or await asyncio.shield(self._reviewing)

    def _unchanged(self) -> VoiceList | None:
        return self._list if self._folders == self._folder_stamps() else None

    def _folder_stamps(self) -> _Stamps:
        return _stamps(self._store.root / name for name in ("voices", "models"))

    def _review(self) -> VoiceList:
        began, folders = time.time_ns(), self._folder_stamps()
        records = folders + _stamps(self._store.record_files())
        if self._list is None or records != self._records:
            self._list = VoiceList(self._store)
        # A second change within the same tick of the file system's clock would leave no trace.
        is_settled = all(abs(began - stamp[0]) > _CLOCK_TICK_NS for stamp in records if stamp)
        self._folders, self._records = (folders, records) if is_settled else (None, None)
        self._reviewed = time.monotonic()
        return self._list


def _stamps(paths: Iterable[Path]) -> _Stamps:
    def stamp(path: Path) -> tuple[int, int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_ctime_ns, status.st_ino, status.st_size

    return list(map(stamp, paths))
