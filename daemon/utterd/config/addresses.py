"""Parses the addresses that the daemon is configured to listen on."""

from urllib.parse import urlsplit

from utterd.errors import UtterdError


def http_address(address: str) -> tuple[str, int]:
    """Return the host and port of `HOST:PORT`, which may be pasted from a browser."""
    try:
        return host_and_port(f"tcp://{address.lower().removeprefix('http://')}")
    except UtterdError:
        raise UtterdError(
            f"{address!r} is not HOST:PORT. Write 127.0.0.1:10280 for this machine, or "
            "0.0.0.0:10280 for the network."
        ) from None


def check_uri(uri: str) -> None:
    if not (uri.lower().startswith("unix://") and len(uri) > len("unix://")):
        host_and_port(uri)


def host_and_port(uri: str) -> tuple[str, int]:
    try:
        parts = urlsplit(uri)
        host, port = parts.hostname, parts.port
        if parts.scheme != "tcp" or not host or port is None:
            raise ValueError
    except ValueError:
        raise UtterdError(
            f"{uri!r} is not an address. Write it like tcp://0.0.0.0:10200 or unix:///path."
        ) from None
    return host, port
