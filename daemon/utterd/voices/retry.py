"""Decides whether a request that failed is worth making again, and when."""

import email.utils
from collections.abc import Mapping
from datetime import UTC

from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

LONGEST_WAIT_SECONDS = 330  # the hub counts requests in windows of five minutes

_WAITS_SECONDS = (1, 2, 4, 8, 15, 30)
_WAITS_TO_CONNECT = 2  # someone who is simply offline should soon be told
# By name, because the hub's HTTP library varies by release.
_NETWORK_ERRORS = {"NetworkError", "TimeoutException", "RemoteProtocolError", "ConnectionError"}


def seconds_to_wait(
    error: Exception, failures: int, has_connected: bool, now: float
) -> float | None:
    """Return the pause before the next try, or None to give up.

    `failures` counts the earlier ones since the download last got further.
    """
    kinds, status = {kind.__name__ for kind in type(error).__mro__}, status_of(error)
    if "OfflineModeIsEnabled" in kinds:
        return None
    if not (kinds & _NETWORK_ERRORS or status in (408, 429) or 500 <= (status or 0) < 600):
        return None
    is_unreachable = not has_connected and kinds & {"ConnectError", "ConnectTimeout"}
    if failures >= (_WAITS_TO_CONNECT if is_unreachable else len(_WAITS_SECONDS)):
        return None
    wait = max(_WAITS_SECONDS[failures], seconds_asked(error, now))
    return wait if wait <= LONGEST_WAIT_SECONDS else None


def status_of(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def seconds_asked(error: BaseException, now: float) -> float:
    """Return the pause that the server asked for: in seconds, as a date, or as its rate limit."""
    headers: Mapping[str, str] = getattr(getattr(error, "response", None), "headers", {})
    asked = headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return min(float(asked), 1e9)
    try:
        moment = email.utils.parsedate_to_datetime(asked)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - now
    except (ValueError, OverflowError):
        limit = parse_ratelimit_headers(headers)
        return limit.reset_in_seconds if limit and not limit.remaining else 0
