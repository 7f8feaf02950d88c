"""The sounds that SSML's `<audio>` may play.

A request's text gives only a key into the list that is made here, and never a path or an address.
The decoder is imported only when it is needed, since most installations have no chime.
"""

import asyncio
import contextlib
import logging
import os
import re
from collections import OrderedDict
from collections.abc import Hashable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from utterd.audio.limiter import Limiter
from utterd.audio.loudness import Gain
from utterd.audio.resample import Resampler
from utterd.audio.samples import Chain, Samples
from utterd.errors import UtterdError
from utterd.text.scan.markup import MarkupScanner
from utterd.text.scan.ssml import chime_key
from utterd.text.scan.tokens import Tag
from utterd.text.spans import Text

if TYPE_CHECKING:
    from utterd.audio.sound_file import Sound

_log = logging.getLogger(__name__)
_ENDINGS = (".wav", ".flac", ".mp3", ".ogg", ".opus")
_CACHE_BYTES = 24 << 20  # four of the longest chimes
_ENTRY_BYTES = 1024
_AUDIO_TAG = re.compile(r"(?i)<audio\b[^<]*")


def find_chimes(folder: Path) -> dict[str, Path]:
    """Return the folder's sounds by name, with and without the ending. Warn of unfit ones."""
    try:
        files = sorted(path for path in folder.resolve().iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise UtterdError(
            f"Cannot read the chimes in {folder}: {error.strerror}. Create that folder, or correct "
            "`chimes` in the configuration."
        ) from None
    chimes: dict[str, Path] = {}
    for path in (path for path in files if path.suffix.lower() in _ENDINGS):
        from utterd.audio.sound_file import check_header

        try:
            with _opened(path) as content:
                check_header(content)
            chimes[chime_key(path.name)] = path
            chimes.setdefault(chime_key(path.stem), path)
        except UtterdError as error:
            _log.warning("%s", error)
    return chimes


class ChimeCache:
    """Decodes each chime once for all requests, and again when its file changes.

    One thread does the work and owns the cache. So only one file is decoded at a time, and a
    request that is cancelled while it waits costs nothing.
    """

    def __init__(self) -> None:
        self.missed = 0
        """How many `<audio>` tags have played nothing."""
        self._thread = ThreadPoolExecutor(1, "chimes")
        self._decoded: OrderedDict[Hashable, Sound | str] = OrderedDict()

    async def sound(self, path: Path) -> "Sound | None":
        """Return a chime's sound. If it cannot be played, log why and return None."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._load, path)
        except UtterdError as error:
            _log.warning("%s", error)
            return None

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _load(self, path: Path) -> "Sound":
        from utterd.audio import sound_file

        with _opened(path) as content:
            status = os.fstat(content.fileno())
            key = path, status.st_ino, status.st_size, status.st_ctime_ns
            if key not in self._decoded:
                try:
                    self._decoded[key] = sound_file.decode(content)
                except sound_file.UnfitSound as fault:  # it is as slow to find out again
                    self._decoded[key] = str(fault)
            self._decoded.move_to_end(key)
            found = self._decoded[key]
            while sum(map(_size, self._decoded.values())) > _CACHE_BYTES:
                self._decoded.popitem(last=False)
            if isinstance(found, str):
                raise sound_file.UnfitSound(found)
            return found


class RequestChimes:
    """The chimes of one request. A name is `in` it if that chime can be played.

    The reader asks this at each `<audio>`, and speaks the words inside the tag if the answer is
    no. It cannot wait for a file, so `prepare` must see each piece of text before the reader does.
    """

    def __init__(self, paths: Mapping[str, Path], cache: ChimeCache) -> None:
        self._paths, self._cache = paths, cache
        self._playable: dict[str, bool] = {}
        self._has_warned = False

    async def prepare(self, text: str) -> None:
        """Decode the chimes that the text's tags name, to learn which of them can be played."""
        for source in _AUDIO_TAG.findall(text) if self._paths else ():
            for tag in MarkupScanner(True).feed(Text.at(0, source), final=True):
                name = chime_key(tag.attributes.get("src", "")) if isinstance(tag, Tag) else ""
                if name in self._paths and name not in self._playable:
                    self._playable[name] = bool(await self._cache.sound(self._paths[name]))

    def __contains__(self, name: object) -> bool:
        """Say whether a chime can be played, and count it as missed if not."""
        if isinstance(name, str) and self._playable.get(name, name in self._paths):
            return True
        self._cache.missed += 1
        if name not in self._paths and not self._has_warned:
            self._has_warned = True
            _log.warning(
                "An <audio> tag names no known chime. Compare its src with the files in the "
                "chimes folder. After adding a file there, run: utterd reload"
            )
        return False

    async def samples(self, name: str, sample_rate: int, volume: float) -> Iterator[Samples]:
        """Return a chime in pieces. One that has just gone bad must not cost the message."""
        if sound := await self._cache.sound(self._paths[name]):
            return _rendered(sound, sample_rate, volume)
        self._playable[name] = False
        self._cache.missed += 1
        return iter(())


def _rendered(sound: "Sound", sample_rate: int, volume: float) -> Iterator[Samples]:
    """Yield a second at a time, so that a request holds no copy of the whole sound."""
    rate = sound.sample_rate
    resampling = [] if rate == sample_rate else [Resampler(rate, sample_rate)]
    stages = Chain(*resampling, Gain(volume), Limiter(sample_rate))
    for start in range(0, len(sound.samples), rate):
        yield stages.push(sound.samples[start : start + rate])
    yield stages.flush()


def _size(entry: "Sound | str") -> int:
    return _ENTRY_BYTES + (0 if isinstance(entry, str) else entry.samples.nbytes)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """Open a chime's file. Whatever is wrong with it becomes an error that names it."""
    from utterd.audio.sound_file import UnfitSound

    try:
        if not path.is_file() or path.resolve().parent != path.parent:
            raise UnfitSound("it is not a file in that folder. Copy the sound there.")
        with path.open("rb") as content:
            yield content
    except OSError as error:
        raise UtterdError(
            f"The chime {path} is left out: {error.strerror}. Check its owner and permissions."
        ) from None
    except UnfitSound as fault:
        raise UtterdError(f"The chime {path} is left out: {fault}") from None
