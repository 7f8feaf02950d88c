"""The languages that eSpeak NG has, read from its data without loading the library."""

import functools
import re
from pathlib import Path

from utterd.text.tags import canonical_tag


@functools.cache
def espeak_languages() -> list[str]:
    import espeakng_loader

    files = [
        path for path in Path(espeakng_loader.get_data_path()).glob("lang/**/*") if path.is_file()
    ]
    names = re.findall(rb"(?m)^language\s+(\S+)", b"\n".join(map(Path.read_bytes, files)))
    return sorted({tag for name in names if (tag := canonical_tag(name.decode()))})
