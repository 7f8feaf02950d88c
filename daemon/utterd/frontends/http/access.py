"""Decides who a request is from, and whether it may be answered.

A browser sends requests on behalf of any site that its user visits, so `Origin` is checked. A site
can also point its own name at this machine (DNS rebinding), so `Host` is checked too.
"""

import contextlib
import hmac
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Address, IPv6Address

from utterd.frontends.http.errors import HttpError
from utterd.frontends.limits import plain_address

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d*)?")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".home.arpa")  # nobody can register these
_APP_ENDING = ".local.hass.io"  # how Home Assistant's apps name one another


class Role(IntEnum):
    """What a client is allowed to do. Each role includes those before it."""

    VISITOR = 0
    """May see the page, the lists of voices, health and metrics."""
    CLIENT = 1
    """May have text spoken. That is everybody, unless a key is set."""
    OWNER = 2


@dataclass(frozen=True)
class Policy:
    key: str | None = None
    hosts: tuple[str, ...] = ()
    """Names for this machine, besides its addresses and the local ones."""
    origins: tuple[str, ...] = ()
    """Sites whose scripts may use the API. `*` is every site."""
    ingress_peer: str | None = None
    """The address of a proxy that has logged the owner in. It is never taken from a header."""

    def is_ingress(self, peer: str) -> bool:
        return self.ingress_peer is not None and _address(peer) == _address(self.ingress_peer)

    def shares_with(self, origin: str) -> bool:
        return bool({"*", origin.lower()} & {site.lower().rstrip("/") for site in self.origins})


def check_host(policy: Policy, host: str, own_address: str) -> None:
    match = _HOST.fullmatch(host.lower())
    name = match[1] or match[2] if match else ""
    if address := _address(name):
        is_ours = not address.is_global or address == _address(own_address)
    else:
        is_ours = name == "localhost" or name.endswith(_LOCAL_ENDINGS)
    if policy.ingress_peer and name and not address:
        # An app is reached by the name of Home Assistant's machine, which is not the container's
        # own. No site can have a name without a dot.
        is_ours = is_ours or "." not in name or name.endswith(_APP_ENDING)
    if not (is_ours or name in map(str.lower, policy.hosts)):
        raise HttpError(
            403,
            "foreign_host",
            f"utterd does not answer to the name {(name or host)[:80]!r}. "
            "If that is yours, add it to `http_hosts` in the configuration.",
        )


def check_origin(policy: Policy, headers: Mapping[str, str], *, is_shared: bool) -> None:
    """Refuse another site's request, unless the route is shared and the site is configured."""
    origin, site = headers.get("Origin"), headers.get("Sec-Fetch-Site")
    if origin is None or (is_shared and policy.shares_with(origin)):
        return
    # The browser's `Sec-Fetch-Site` header stays right behind a proxy that changes Host. Browsers
    # send it only to HTTPS sites and localhost.
    matches = origin.lower().partition("://")[2] == headers.get("Host", "?").lower()
    if not (site in ("same-origin", "none") if site else matches):
        cure = "add it to `http_origins` in the configuration" if is_shared else "use the API"
        raise HttpError(
            403, "foreign_origin", f"The site {origin[:80]!r} may not ask this. To let it, {cure}."
        )


def role_of(policy: Policy, authorization: str, owner_token: Callable[[], str | None]) -> Role:
    scheme, _, secret = authorization.strip().partition(" ")
    secret = secret.strip() if scheme.lower() == "bearer" else ""
    if secret and _is_same(secret, owner_token()):
        return Role.OWNER
    return Role.CLIENT if not policy.key or _is_same(secret, policy.key) else Role.VISITOR


def require(needed: Role, role: Role) -> None:
    if role < needed is Role.OWNER:
        raise HttpError(
            401,
            "owner_only",
            "Only the owner may do this. On the machine that runs utterd, run `utterd page` and "
            "open the link.",
        )
    if role < needed:
        raise HttpError(
            401,
            "invalid_api_key",
            "The key is missing or wrong. Send utterd's `http_key` as `Authorization: Bearer KEY`.",
        )


def _is_same(given: str, secret: str | None) -> bool:
    sent, kept = (text.encode(errors="backslashreplace") for text in (given, secret or ""))
    return bool(secret) and hmac.compare_digest(sent, kept)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with contextlib.suppress(ValueError):
        return plain_address(text)
    return None
