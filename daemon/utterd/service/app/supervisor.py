"""The three things that the app asks of Home Assistant's Supervisor."""

import http.client
import urllib.request
from typing import Any, TypeVar

import msgspec

from utterd.errors import UtterdError
from utterd.text.tags import canonical_tag

_ANSWER_SECONDS = 10
_Answer = TypeVar("_Answer")


class _Locale(msgspec.Struct):
    language: str
    country: str | None = None


class _App(msgspec.Struct):
    hostname: str


class _AppAnswer(msgspec.Struct):
    data: _App


class Supervisor:
    def __init__(self, url: str, token: str) -> None:
        self._url = url
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def language(self) -> str | None:
        """Return Home Assistant's language, with its country as the region if it names none."""
        locale = self._ask("/core/api/config", _Locale)
        tag = canonical_tag(locale.language)
        return canonical_tag(f"{tag}-{locale.country}") if tag and locale.country else tag

    def announce(self, port: int) -> str:
        """Have Home Assistant offer the Wyoming server as a device. Return its address."""
        host = self._ask("/addons/self/info", _AppAnswer).data.hostname
        uri = f"tcp://{host}:{port}"
        self._ask("/discovery", dict, {"service": "wyoming", "config": {"uri": uri}})
        return uri

    def _ask(self, path: str, kind: type[_Answer], body: dict[str, Any] | None = None) -> _Answer:
        content = msgspec.json.encode(body) if body else None
        request = urllib.request.Request(self._url + path, content, self._headers)
        try:
            with self._opener.open(request, timeout=_ANSWER_SECONDS) as reply:
                return msgspec.json.decode(reply.read(), type=kind)
        except (OSError, http.client.HTTPException, msgspec.MsgspecError) as error:
            raise UtterdError(f"The Supervisor did not answer {path} ({error}).") from None
