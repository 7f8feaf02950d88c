"""Binds the addresses that the daemon listens on."""

import contextlib
import errno
import fcntl
import os
import socket
from collections.abc import Iterator
from pathlib import Path

from utterd.config.addresses import host_and_port, http_address
from utterd.errors import UtterdError


@contextlib.contextmanager
def bound(uri: str) -> Iterator[socket.socket]:
    """Listen on `tcp://HOST:PORT` or `unix://PATH`."""
    scheme, _, rest = uri.partition("://")
    with contextlib.ExitStack() as stack:
        try:
            if scheme.lower() == "unix" and rest:
                listener = stack.enter_context(_bound_unix(Path(rest)))
            else:
                listener = stack.enter_context(_bound_tcp(*host_and_port(uri)))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise UtterdError(
                    f"{uri} is in use. Stop the program that has it (wyoming-piper uses port "
                    "10200 too), or choose another address with --uri."
                ) from None
            raise UtterdError(
                f"Cannot listen on {uri}: {error.strerror or error}. Choose another address."
            ) from None
        yield listener


def bound_http(address: str) -> socket.socket:
    host, port = http_address(address)
    try:
        return _bound_tcp(host, port)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise UtterdError(
            f"Cannot serve HTTP on {address}: {cause}. Choose another address with --http."
        ) from None


def url_of(listener: socket.socket) -> str:
    return uri_of(listener).replace("tcp://", "http://")


def reachable_urls(url: str) -> list[str]:
    """Return the URLs that a browser can open, for one that may stand for every address."""
    host, port = http_address(url)
    if host not in ("0.0.0.0", "::"):
        return [url]
    import ifaddr

    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return [f"http://{address}:{port}" for address in dict.fromkeys(["127.0.0.1", *own])]


def uri_of(listener: socket.socket) -> str:
    if listener.family == socket.AF_UNIX:
        return f"unix://{listener.getsockname()}"
    host, port = listener.getsockname()[:2]
    return f"tcp://[{host}]:{port}" if ":" in host else f"tcp://{host}:{port}"


def _bound_tcp(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")


@contextlib.contextmanager
def _bound_unix(path: Path) -> Iterator[socket.socket]:
    running = UtterdError(f"utterd is already running on {path}. Stop it first.")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with path.with_name(f"{path.name}.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise running from None
        if path.is_socket():
            with socket.socket(socket.AF_UNIX) as probe:
                probe.setblocking(False)
                if probe.connect_ex(os.fspath(path)) != errno.ECONNREFUSED:  # systemd holds it
                    raise running
            path.unlink()  # left by a daemon that was killed
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(os.fspath(path))
            ours = path.lstat()
            try:
                path.chmod(0o600)
                listener.listen()
                yield listener
            finally:
                with contextlib.suppress(FileNotFoundError):
                    if os.path.samestat(path.lstat(), ours):
                        path.unlink()
