"""Turns our errors into HTTP statuses and OpenAI's error documents."""

import json
import logging
from http import HTTPStatus
from typing import Any

from utterd.errors import describe
from utterd.frontends.acceptor import NotAllowed
from utterd.speech import BadRequest, Busy, TooLong, UnknownVoice, UtterdError

_log = logging.getLogger(__name__)
_KINDS = (
    (UnknownVoice, 400, "unknown_voice", "voice"),
    (TooLong, 413, "too_long", None),
    (NotAllowed, 403, "address_not_allowed", None),
    (BadRequest, 400, "bad_request", None),
    (Busy, 429, "busy", None),
    (UtterdError, 503, "unavailable", None),
)
_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


class HttpError(UtterdError):
    """An error that has its status already. `param` is the request's field that caused it."""

    def __init__(self, status: int, code: str, message: str, param: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.param = status, code, param

    @property
    def headers(self) -> dict[str, str]:
        return _HEADERS.get(self.status, {})

    @property
    def document(self) -> dict[str, Any]:
        usual = "server_error" if self.status >= 500 else "invalid_request_error"
        kind = _TYPES.get(self.status, usual)
        fields = {"message": str(self), "type": kind, "param": self.param, "code": self.code}
        return {"error": fields}


def as_http_error(error: BaseException) -> HttpError:
    """Return what to tell the client, and log the error if it is our fault."""
    if isinstance(error, HttpError):
        return error
    if not isinstance(error, BadRequest | Busy):
        _log.warning("A request failed: %s", describe(error))
    for kind, status, code, param in _KINDS:
        if isinstance(error, kind):
            return HttpError(status, code, str(error), param)
    return HttpError(500, "internal_error", "utterd failed unexpectedly. See its log.")


def encode_refusal(refusal: HttpError) -> bytes:
    """Return a whole response, for a connection that is not let in."""
    body = json.dumps(refusal.document)
    headers = refusal.headers | {
        "Content-Type": "application/json",
        "Content-Length": str(len(body)),
        "Connection": "close",
    }
    lines = [f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", body]).encode()
