"""Counts how requests went, keeps the latest for the page, and logs refusals.

All of it is made from utterd's own words, a client's address and the names of installed voices. A
client can send any amount, so the list and the log are both bounded.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from utterd.limited_log import LimitedLog
from utterd.speech import Outcome

_log = logging.getLogger(__name__)
_ROWS = 50
_ROWS_PER_CLIENT = 10
_CAUSES = {
    "address_not_allowed": "its address is not among those in `allow`",
    "bad_event": "it sent an event that is not valid Wyoming",
    "bad_http": "it is not valid HTTP",
    "bad_json": "the body is not valid JSON",
    "bad_request": "a field is wrong",
    "bad_ssml": "its SSML is not valid",
    "busy": "too many clients are connected, or too much text is waiting",
    "foreign_host": "it used a name for this machine that is not in `http_hosts`",
    "foreign_origin": "it came from a site that is not in `http_origins`",
    "internal_error": "utterd failed unexpectedly, and its log says where",
    "invalid_api_key": "the key is missing or wrong",
    "invalid_value": "a field is missing or has a wrong value",
    "missing_extra": "it needs an extra that is not installed",
    "not_found": "there is nothing at that path. A base URL must end in `/v1`",
    "not_json": "the body is not `application/json`",
    "not_supported": "it asks for something that utterd does not do",
    "owner_only": "only the owner may do that",
    "too_long": "it is too long",
    "too_slow": "its body took too long to arrive",
    "unavailable": "the voice failed, and the log says why",
    "unknown_voice": "the voice is not installed",
    "wrong_method": "the route does not take that method",
}


@dataclass
class Row:
    """One request, or a run of requests that were refused or failed in the same way."""

    client: str
    result: str
    cause: str | None
    voice: str | None
    fell_back: bool
    first_audio_ms: int | None
    time: int = field(compare=False)
    """When the last of them ended, in seconds since 1970."""
    count: int = field(default=1, compare=False)


class RequestLog:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.counts = dict.fromkeys(["spoken", "cancelled", "refused", "failed", "fell_back"], 0)
        """Totals since the daemon started. A request in `fell_back` is in another count too."""
        self.recent: list[Row] = []
        """The newest is first."""
        self._refusals = LimitedLog(_log, clock)

    def show(self, is_shown: bool) -> None:
        """Turn the debug line on or off. Libraries' debug logs stay off, as they may quote text."""
        _log.setLevel(logging.DEBUG if is_shown else logging.NOTSET)

    def observe(self, outcome: Outcome) -> None:
        self.counts[outcome.result] += 1
        self.counts["fell_back"] += outcome.fell_back
        self._keep(row := _row_of(outcome))
        if outcome.result == "refused":
            self._refusals.warn(f"A request from {row.client} was refused: {row.cause}.")
            return
        _log.debug(
            "Request: voice %s, %d characters, %s, %s%s.",
            row.voice or "none",
            outcome.text_chars,
            "no sound" if (ms := row.first_audio_ms) is None else f"first sound after {ms} ms",
            outcome.result,
            " with a fallback" * outcome.fell_back,
        )

    def _keep(self, row: Row) -> None:
        """Add a row. A busy client, such as a screen reader, replaces only its own rows."""
        own = [index for index, kept in enumerate(self.recent) if kept.client == row.client]
        if row.cause and own and self.recent[own[0]] == row:
            row.count += self.recent.pop(own[0]).count
        elif len(own) >= _ROWS_PER_CLIENT:
            del self.recent[own[-1]]
        self.recent = [row, *self.recent[: _ROWS - 1]]


def _row_of(outcome: Outcome) -> Row:
    cause = outcome.cause and _CAUSES.get(outcome.cause, outcome.cause.replace("_", " "))
    seconds = outcome.first_audio_seconds
    return Row(
        client=_client_of(outcome),
        result=outcome.result,
        cause=f"{cause} (HTTP {outcome.http_status})" if outcome.http_status else cause,
        voice=f"{outcome.named_voice} ({outcome.voice})" if outcome.named_voice else outcome.voice,
        fell_back=outcome.fell_back,
        first_audio_ms=None if seconds is None else round(1000 * seconds),
        time=int(time.time()),
    )


def _client_of(outcome: Outcome) -> str:
    """Return, for example, "curl at 192.168.1.5 over HTTP"."""
    if not (client := outcome.client):
        return "utterd itself"
    program = client.program or ("a screen reader" if outcome.is_interactive else "a client")
    place = f"at {client.address}" if client.address else "on this machine"
    return f"{program} {place} over {client.protocol}"
