"""Puts a checksum at the top of the files that set-up writes, to detect later edits."""

import hashlib
import re
from string import Template

from utterd import paths

_STAMP = b"# Written by utterd setup.\n"
# Version 0.1.0 wrote no checksum, so its files are matched against the templates instead. These
# patterns cover every value that it filled in.
_VALUES = {
    "program": r"""(?:"[^"\n]*/utterd"|'.*/utterd'|\S*/utterd)""",
    "readiness": r"(?:Type=notify\nWatchdogSec=120|Type=exec)",
    "socket": r"(?:Requires=utterd\.socket\nAfter=utterd\.socket)?",
    "also": r"(?:Also=utterd\.socket)?",
    "unit": r"(?:SystemdService=utterd\.service)?",
    "gpu_groups": r"(?:video|render|video render)?",
    "protect_home": r"(?:yes|read-only)",
}


def stamped(body: bytes) -> bytes:
    checksum = hashlib.sha256(body).hexdigest()[:16].encode()
    return _STAMP + b"# Checksum of the lines below: " + checksum + b"\n" + body


def has_stamp(content: bytes) -> bool:
    return _STAMP.strip() in content


def is_unedited(content: bytes) -> bool:
    if content == stamped(content.split(b"\n", 2)[-1]):
        return True
    templates = [*paths.shipped("systemd").iterdir(), *paths.shipped("config").iterdir()]
    return content.startswith(_STAMP) and any(
        re.fullmatch(_as_pattern(template.read_text("utf-8")), content.removeprefix(_STAMP))
        for template in templates
        if template.name.endswith((".service", ".socket", ".conf"))
    )


def _as_pattern(template: str) -> bytes:
    pieces = Template(template).safe_substitute({name: f"\0{name}\0" for name in _VALUES})
    return "".join(
        _VALUES[piece] if index % 2 else re.escape(piece)
        for index, piece in enumerate(pieces.split("\0"))
    ).encode()
