"""Who may connect, and how much they may ask for. The amounts are far above real use."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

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
    header_bytes: int = 1 << 20
    body_bytes: int = 4 << 20
    text_chars: int = 1_000_000
    connections: int = 128
    idle_seconds: float = 600.0
    write_seconds: float = 600.0
    networks: tuple[IPv4Network | IPv6Network, ...] = tuple(map(ip_network, _PRIVATE))

    def allows(self, host: str) -> bool:
        """This machine is always allowed."""
        address = ip_address(host.partition("%")[0])
        address = getattr(address, "ipv4_mapped", None) or address
        return address.is_loopback or any(address in network for network in self.networks)
