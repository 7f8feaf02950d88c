"""Text as people's editors, pipes and locales really deliver it."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from utterd.errors import UtterdError

_FALLBACK = "utterd.cp1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error(_FALLBACK, _as_windows_1252)


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Read UTF-8, UTF-16 with a BOM, or else Windows-1252."""
    decoder = None
    for chunk in chunks:
        if decoder is None:
            wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            make = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")
            decoder = make("replace" if wide else _FALLBACK)
        yield decoder.decode(chunk)
    if decoder:
        yield decoder.decode(b"", final=True)


def from_arguments(arguments: Iterable[str]) -> str:
    """Join command-line words, whatever the locale made of their bytes."""
    return "".join(decode([os.fsencode(" ".join(arguments))]))


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would quietly keep the last of two equal keys, and so lose a whole section."""
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"it has {key.value[:40]!r} twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse_yaml(content: bytes, source: str) -> Any:
    """Read every scalar as text, so that `no` can be Norwegian. Tabs may indent."""
    text = "".join(decode([content])).replace("\xa0", " ")
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(2), text).replace("\t", " ")
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UtterdError(
            f"{source}{line} is not valid YAML: {error.problem}. Correct that line."
        ) from None
    except (yaml.YAMLError, RecursionError):
        raise UtterdError(f"{source} is not plain YAML. Save it as UTF-8 text.") from None
