"""How this daemon is run, and the advice that holds for any client."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Literal, NamedTuple


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Guide:
    """Steps to take in order, the values that the last one enters, and remarks.

    Whatever is to be typed is in backticks.
    """

    steps: list[str]
    values: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Deployment:
    wyoming: Sequence[Address] = ()
    """The TCP addresses that are bound, which may differ from those that were configured."""
    http: Sequence[Address] = ()
    from_systemd: Sequence[Address] = ()
    """Those of `wyoming` that a socket unit passed in."""
    kind: Literal["plain", "user service", "system service", "container", "app"] = "plain"
    host_name: str = ""
    network_address: str | None = None
    """The machine's main address, if it has a network."""
    allows_own_network: bool = True
    config_file: str | None = None
    """It is left out for those who may not see it."""
    overridden: Mapping[str, str] = field(default_factory=dict)
    """For each key that the file cannot change, the flag or variable that sets it."""
    awaiting_restart: Sequence[str] = ()
    """The keys that have been changed and reloaded, but need a restart."""
    zeroconf: bool = True
    announced: str | None = None
    has_key: bool = False
    http_hosts: Sequence[str] = ()
    default_voice: str = ""

    def host_of(self, listener: Address) -> str | None:
        """Return the address by which other machines reach a listener, if there is one."""
        is_any = ip_address(listener.host).is_unspecified
        return self.network_address if is_any else listener.host

    def place_of(self, key: str) -> str:
        """Return where a setting is made."""
        source = self.overridden.get(key)
        if not source:
            return f"`{key}` in {self._file}"
        return source if "`" in source else f"`{source}`"

    def how_to_listen(self, key: Literal["listen", "http"], value: str) -> str:
        """Return the step that changes an address, in the place that decides it."""
        source = self.overridden.get(key)
        if key in self.awaiting_restart:
            return self.how_to_apply(key)
        if not source:
            return f"Put `{key}: {value}` in {self._file}, and {self.restart}."
        change = f"`{source} {value}`" if source.startswith("-") else f"`{source}={value}`"
        place = {
            "plain": "Start utterd again",
            "user service": "Run `systemctl --user edit --full utterd`, and restart the unit",
            "system service": "Run `sudo systemctl edit --full utterd`, and restart the unit",
        }.get(self.kind, "Create the container again")
        return f"{place} with {change} in place of the present `{source}`, which beats the file."

    def how_to_apply(self, key: str) -> str:
        return f"{self.place_of(key)} has changed since the start. To apply it, {self.restart}."

    @property
    def restart(self) -> str:
        return {
            "plain": "restart utterd",
            "user service": "run `systemctl --user restart utterd`",
            "system service": "run `sudo systemctl restart utterd`",
            "container": "restart the container",
            "app": "restart the app",
        }[self.kind]

    @property
    def notes_on_allow(self) -> list[str]:
        if self.allows_own_network:
            return []
        return [
            f"Machines on the network of `{self.network_address}` are refused. To let them in, add "
            f"that network to {self.place_of('allow')}, and run `utterd reload`."
        ]

    @property
    def _file(self) -> str:
        return f"`{self.config_file}`" if self.config_file else "the configuration file"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def open_to_network(listeners: Sequence[Address]) -> Address | None:
    return next((each for each in listeners if not is_loopback(each.host)), None)
