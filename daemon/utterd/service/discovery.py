"""Announces the daemon over zeroconf, so that Home Assistant offers to add it."""

import asyncio
import contextlib
import hashlib
import ipaddress
import logging
import socket
from collections.abc import Sequence
from pathlib import Path

import ifaddr

SERVICE_TYPE = "_wyoming._tcp.local."

_log = logging.getLogger(__name__)
_USUAL_PORT = 10200
_MDNS_GROUP = ("224.0.0.251", 5353)
_RECHECK_SECONDS = 15  # the network may come up late, or hand out another address
_MAX_NAME_BYTES = 63


class Announcer:
    def __init__(self, listeners: Sequence[socket.socket], name: str | None) -> None:
        addresses = [s.getsockname()[:2] for s in listeners if s.family != socket.AF_UNIX]
        self._public = next(
            (a for a in addresses if not ipaddress.ip_address(a[0]).is_loopback), None
        )
        self._name = name
        self.announced: str | None = None

    async def run(self) -> None:
        """Announce until cancelled, and then withdraw. With only loopback, return at once."""
        if not self._public:
            return
        host, port = self._public
        while True:
            if address := reachable_address(host):
                try:
                    await self._announce_while_valid(host, address, port)
                    continue
                except Exception as error:  # zeroconf's own, or the network's
                    _log.warning("Discovery failed, so add the server by its address: %r", error)
                    return
            await asyncio.sleep(_RECHECK_SECONDS)

    async def _announce_while_valid(self, host: str, address: str, port: int) -> None:
        from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

        name = (self._name or _stable_name(port)).replace(".", "-")
        name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
        service = AsyncServiceInfo(
            SERVICE_TYPE,
            f"{name}.{SERVICE_TYPE}",
            port,
            parsed_addresses=[address],
            server=f"{_stable_name(port)}.local.",
        )
        async with AsyncZeroconf(interfaces=[address]) as zeroconf:  # its exit withdraws the name
            try:
                await (await zeroconf.async_register_service(service))
                self.announced = f"{name} at {address}:{port}"
                _log.info("Announced as %s.", self.announced)
                while reachable_address(host) == address:  # noqa: ASYNC110 - there is no event
                    await asyncio.sleep(_RECHECK_SECONDS)
            finally:
                self.announced = None


def _stable_name(port: int) -> str:
    """Return a name that is unique to this machine. Home Assistant identifies a server by it."""
    host = socket.gethostname().partition(".")[0][:40]
    machine = b""
    with contextlib.suppress(OSError):
        machine = Path("/etc/machine-id").read_bytes()
    name = f"utterd-{host}-{hashlib.sha256(b'utterd' + machine).hexdigest()[:6]}"
    return name if port == _USUAL_PORT else f"{name}-{port}"


def reachable_address(host: str) -> str | None:
    """Return the address to announce, or None if there is no network.

    For "all interfaces" it is the address that multicast is sent from, which avoids announcing a
    container bridge.
    """
    if not ipaddress.ip_address(host).is_unspecified:
        return host
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, contextlib.suppress(OSError):
        probe.connect(_MDNS_GROUP)  # looks up the route, and sends nothing
        if (routed := str(probe.getsockname()[0])) != "0.0.0.0":
            return routed
    addresses = [ip.ip for nic in ifaddr.get_adapters() for ip in nic.ips if isinstance(ip.ip, str)]
    return next((a for a in addresses if not ipaddress.ip_address(a).is_loopback), None)
