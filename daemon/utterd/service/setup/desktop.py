"""Registers utterd with speech-dispatcher and D-Bus."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from utterd.frontends.dbus import BUS_NAME
from utterd.service.setup import edits, speechd_conf, speechd_symbols, units

_ADDS_MODULE = re.compile(rb"(?im)^[ \t]*AddModule\b(?![ \t]*\"utterd\")")
_INCLUDES = re.compile(rb'(?im)^[ \t]*Include[ \t]+"(/[^"*]+)"')


def module_link() -> Path:
    libexec = os.path.normpath(platformdirs.user_data_path() / ".." / "libexec")
    return Path(libexec, "speech-dispatcher-modules", "sd_utterd")


def dbus_service_file() -> Path:
    return platformdirs.user_data_path() / "dbus-1" / "services" / f"{BUS_NAME}.service"


def speech_dispatcher(*, undo: bool, as_default: bool) -> Iterator[str]:
    config = speechd_conf.user_config()
    if undo:
        yield from speechd_conf.remove_lines(config)  # first, since they name the link
        yield from edits.remove_link(module_link())
        return
    theirs, earlier = speechd_conf.own_lines(config), speechd_conf.our_lines(config)
    # A user's file replaces the system's, symbol handling and all.
    include, default = speechd_conf.INCLUDE, speechd_conf.DEFAULT
    inherited = [include] if theirs is None or include in earlier else []
    in_force = "\n".join([*inherited, ""]).encode() + (theirs or b"")
    lines = speechd_symbols.lines_to_add(in_force, speechd_conf.SYSTEM_CONFIG.parent)
    if _lists_modules(in_force):
        lines.append(f'AddModule "utterd" "{module_link()}" "utterd.conf"')
    if as_default or default in earlier:
        lines.append(default)
    platformdirs.user_data_path(ensure_exists=True)  # the server's path to modules goes through it
    yield from edits.link(module_link(), edits.program("sd_utterd"))
    if lines or include in earlier:
        yield from speechd_conf.add_lines(config, inherited + lines)
    else:
        yield from speechd_conf.remove_lines(config)
    yield "Log out and in, or restart speech-dispatcher. Then try: spd-say -o utterd Hello"


def dbus(*, undo: bool) -> Iterator[str]:
    if undo:
        yield from edits.remove_files([dbus_service_file()])
        return
    content = edits.template(
        "config",
        f"{BUS_NAME}.service",
        # Escaped for the file, and then quoted for its shell-like reader.
        program=shlex.quote(str(edits.program("utterd"))).replace("\\", "\\\\"),
        unit="SystemdService=utterd.service" if units.user_unit().exists() else "",
    )
    yield from edits.write_files({dbus_service_file(): content})


def _lists_modules(config: bytes) -> bool:
    """Say whether a configuration lists other modules.

    Any AddModule line turns off the detection of modules. So utterd needs such a line if other
    modules have one, and must not add one otherwise.
    """
    included = [Path(os.fsdecode(path)) for path in _INCLUDES.findall(config)]
    texts = [
        config.removeprefix(b"\xef\xbb\xbf"),
        *(p.read_bytes() for p in included if p.is_file()),
    ]
    return any(map(_ADDS_MODULE.search, texts))
