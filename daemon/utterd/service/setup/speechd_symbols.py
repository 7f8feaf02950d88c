"""Works out whether speech-dispatcher rewrites the signs in Orca's text, and how to stop it.

With its stock settings, the server names some signs and drops the rest before any module gets the
text, so `!=` becomes "equals". It has no setting for one module, but it has one for one client.
Orca puts its synthesiser's name in its client name, up to Orca 49.
"""

import fnmatch
import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from utterd.text.languages import find_language
from utterd.text.languages.unspaced import find_wording
from utterd.text.tags import canonical_tag

ORCA_WITH_UTTERD, ANY_ORCA = "*:orca:utterd", "*:orca:*"

_DIRECTIVE = re.compile(rb'(?m)^[ \t]*(\w+)[ \t]*"?([^"\r\n]*)')
_MAX_INCLUDE_DEPTH = 4


def section(client: str) -> str:
    """Return the lines of `speechd.conf` that leave a client's signs to the module."""
    return f'BeginClient "{client}"\nSymbolsPreproc "no"\nEndClient'


def lines_to_add(config: bytes, folder: Path) -> list[str]:
    """Return the section for Orca with utterd, unless it would be needless or harmful."""
    names = [name for name, _ in _directives(config, folder)]
    is_balanced = names.count("beginclient") == names.count("endclient")  # or the server would exit
    is_wanted = is_balanced and has_names_for_signs() and rewrites(config, folder, ORCA_WITH_UTTERD)
    return [section(ORCA_WITH_UTTERD)] if is_wanted else []


def has_names_for_signs() -> bool:
    """Say whether utterd can name signs in the user's language. The server has many more."""
    chosen = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    tag = canonical_tag(next(filter(None, chosen), "")) or "en"
    return bool(find_language(tag) or find_wording(tag))


def rewrites(config: bytes, folder: Path, client: str) -> bool:
    """Say whether the server rewrites this client's signs. Includes are relative to `folder`."""
    general, own, pattern, has_files = "none", None, None, False
    for name, value in _directives(config, folder):
        if name in ("beginclient", "endclient"):
            pattern = value or None
        elif name == "symbolspreprocfile":
            has_files = True
        elif name == "symbolspreproc" and not pattern:
            general = value
        elif name == "symbolspreproc" and pattern and fnmatch.fnmatchcase(client, pattern):
            own = value
    return has_files and (own or general).lower() != "no"


def _directives(config: bytes, folder: Path, depth: int = 0) -> Iterator[tuple[str, str]]:
    for written, argument in _DIRECTIVE.findall(config):
        name, value = written.decode().lower(), os.fsdecode(argument).strip()
        if name != "include":
            yield name, value
        elif value and depth < _MAX_INCLUDE_DEPTH:
            # Path.glob would raise an error at some patterns, such as "**.conf".
            for match in sorted(glob.glob(value, root_dir=folder)):  # noqa: PTH207
                file = folder / match
                if file.is_file() and os.access(file, os.R_OK):
                    yield from _directives(file.read_bytes(), folder, depth + 1)
