"""The limits that all front ends share, and the memory that each client's requests hold."""

import asyncio
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from utterd.speech import Busy, Client, Item, Mark, TooLong

REQUEST_BYTES = 4096
"""The memory that a waiting request takes, besides its text."""

_ITEM_BYTES = 200
_MAX_JSON_VALUES = 20_000
_WIDEST_CHAR_BYTES = 4
_ALWAYS_ROOM_BYTES = 64 << 10
_WORTH_TRIMMING_BYTES = 1 << 20
_PRIVATE = (
    "10.0.0.0/8",
    "172.16.0.0/12",
    "192.168.0.0/16",
    "169.254.0.0/16",
    "fc00::/7",
    "fe80::/10",
)


@dataclass(frozen=True)
class Limits:
    """Who may connect, and how much they may ask for. The amounts are far above real use."""

    header_bytes: int = 1 << 20
    body_bytes: int = 4 << 20
    text_chars: int = 1_000_000
    connections: int = 128
    idle_seconds: float = 600.0
    write_seconds: float = 600.0
    networks: tuple[IPv4Network | IPv6Network, ...] = tuple(map(ip_network, _PRIVATE))
    client_queue_bytes: int = 10 << 20
    total_queue_bytes: int = 64 << 20

    def allows(self, host: str) -> bool:
        """Say whether an address may connect. This machine always may."""
        address = plain_address(host)
        return address.is_loopback or any(address in network for network in self.networks)

    def check_length(self, chars: int) -> None:
        if chars > self.text_chars:
            raise TooLong(f"The text is over {self.text_chars} characters. Send it in parts.")

    @property
    def largest_request_bytes(self) -> int:
        """Return the most memory that one request can take. Lower queue limits are raised to it."""
        text_bytes = _WIDEST_CHAR_BYTES * self.text_chars
        return self.header_bytes + self.body_bytes + text_bytes + REQUEST_BYTES


class Workload:
    """The limits in force, and the memory that all clients' unfinished requests hold."""

    def __init__(self, limits: Limits = Limits()) -> None:
        self.limits = limits
        self.held_bytes = 0
        self._freed_bytes = 0
        self._much_freed = asyncio.Event()

    async def wait_until_much_is_freed(self) -> None:
        await self._much_freed.wait()
        self._much_freed.clear()

    def adjust(self, size: int) -> None:
        self.held_bytes += size
        self._freed_bytes += max(0, -size)
        if self._freed_bytes >= _WORTH_TRIMMING_BYTES:
            self._freed_bytes = 0
            self._much_freed.set()


class Account:
    """One client's share of the workload. Closing it gives back all that it holds."""

    def __init__(self, workload: Workload) -> None:
        self._workload = workload
        self._held_bytes = 0

    def charge(self, size: int) -> None:
        """Add to the bytes that this client holds, or raise `Busy`.

        A client that holds little is never refused because of what others hold. The limit on
        connections bounds the memory that such clients can take.
        """
        limits, held = self._workload.limits, self._held_bytes + size
        if held > max(limits.client_queue_bytes, limits.largest_request_bytes):
            raise Busy("This client has too much text waiting. Let some be spoken first.")
        total = max(limits.total_queue_bytes, limits.largest_request_bytes)
        if held > _ALWAYS_ROOM_BYTES and self._workload.held_bytes + size > total:
            raise Busy("utterd has too much text waiting. Send less at once, or try again later.")
        self._held_bytes = held
        self._workload.adjust(size)

    def refund(self, size: int) -> None:
        self._held_bytes -= size
        self._workload.adjust(-size)

    def close(self) -> None:
        self.refund(self._held_bytes)


def plain_address(host: str) -> IPv4Address | IPv6Address:
    """Return an address without its zone, and as IPv4 if it only wraps one."""
    address = ip_address(host.partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def client_at(protocol: str, host: str | None, program: str | None = None) -> Client:
    """Return a client for the list of requests. One on a Unix socket has no `host`."""
    return Client(protocol, str(plain_address(host)) if host else None, program)


def size_of(item: Item) -> int:
    """Return the most memory that a piece of a request can hold while it waits."""
    if isinstance(item, str):
        return len(item) * (1 if item.isascii() else _WIDEST_CHAR_BYTES)
    return _ITEM_BYTES + (size_of(item.name) if isinstance(item, Mark) else 0)


def has_too_many_values(source: bytearray) -> bool:
    """Count JSON values without parsing, since parsing a megabyte of them blocks the event loop."""

    def signs(json_text: bytes | bytearray) -> int:
        return sum(map(json_text.count, (b",", b":", b"[")))

    if signs(source) <= _MAX_JSON_VALUES:
        return False
    pieces = source.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * _MAX_JSON_VALUES)
    return signs(b"".join(pieces[::2])) > _MAX_JSON_VALUES  # every other piece is a string
