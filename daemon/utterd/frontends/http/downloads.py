"""Keeps the audio of requests that ask for a download link: in memory, and for a short while."""

import asyncio
import re
import secrets
from pathlib import PurePosixPath

from aiohttp import web

from utterd.frontends.encoders import FORMATS
from utterd.frontends.http.access import Role
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.held_file import HeldFile, Room
from utterd.frontends.http.routes import Answer, Call, Route

_KEPT_MINUTES = 10
_MOST_MIB = 64
_MOST_FILES = 256
_NAME_CHARS = 100


class Downloads:
    def __init__(
        self, most_bytes: int = _MOST_MIB << 20, seconds: float = 60 * _KEPT_MINUTES
    ) -> None:
        self.room, self._seconds = Room(most_bytes), seconds
        self._files: dict[str, tuple[HeldFile, asyncio.TimerHandle]] = {}
        """The finished ones, the oldest first."""

    def route(self) -> Route:
        return Route("GET", "/v1/download/{file}", Role.CLIENT, self._send, is_shared=True)

    def find(self, name: str) -> HeldFile | None:
        return self._files[name][0] if name in self._files else None

    def keep(self, name: str, file: HeldFile) -> None:
        expiry = asyncio.get_running_loop().call_later(self._seconds, self._forget, name)
        self._files[name] = file, expiry
        self.make_room()

    def make_room(self) -> bool:
        """Forget the oldest files until the rest fit, and say whether they do."""
        while self._files and (self.room.is_exceeded or len(self._files) > _MOST_FILES):
            self._forget(next(iter(self._files)))
        return not self.room.is_exceeded

    def _forget(self, name: str) -> None:
        file, expiry = self._files.pop(name)
        expiry.cancel()
        file.close()

    async def _send(self, call: Call) -> Answer:
        name = call.request.match_info["file"]
        if not (file := self.find(name)):
            raise HttpError(
                404,
                "not_found",
                f"There is no such file. One is kept for {_KEPT_MINUTES} minutes after its speech "
                f"has ended, while all fit in {_MOST_MIB} MiB. Save the answer's own audio.",
            )
        format_name = name.partition(".")[2]
        saved_as = f"{_safe_stem(call.request.query.get('name', '')) or 'speech'}.{format_name}"
        response = web.StreamResponse(headers=attachment(saved_as))
        response.content_type, response.content_length = FORMATS[format_name].media_type, file.size
        await response.prepare(call.request)
        for index in range(len(file.blocks) if call.request.method == "GET" else 0):
            if not file.blocks:  # it was forgotten while a slow client read it
                response.force_close()
                break
            await response.write(bytes(file.blocks[index]))
        return response


class Download:
    """A copy of one request's audio. It is dropped unless the speech ends and the copy fits."""

    def __init__(self, downloads: Downloads, format_name: str) -> None:
        self._name = f"{secrets.token_urlsafe(16)}.{format_name}"
        self._downloads = downloads
        self._file: HeldFile | None = HeldFile(format_name, downloads.room)
        self.headers = {
            "X-Download-Path": f"/download/{self._name}",  # clients put `/v1` before it
            "Access-Control-Expose-Headers": "X-Download-Path",
        }

    def push(self, pcm: bytes) -> None:
        if self._file:
            self._file.push(pcm)
            if not self._downloads.make_room():
                self.close()

    def finish(self) -> None:
        if file := self._file:
            self._file = None
            file.finish()
            self._downloads.keep(self._name, file)

    def close(self) -> None:
        if file := self._file:
            self._file = None
            file.close()


def attachment(file_name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename={file_name}"}


def _safe_stem(wished: str) -> str:
    stem = re.sub(r"[^A-Za-z0-9._-]+", "_", PurePosixPath(wished).stem)
    return stem[:_NAME_CHARS].strip("._-")
