"""Text as people's editors, pipes and locales really deliver it."""

import codecs
import contextlib
import gc
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from utterd.errors import UtterdError


def to_text(content: bytes) -> str:
    """Read UTF-8, UTF-16 with a BOM, or else Windows-1252."""
    from bs4.dammit import UnicodeDammit  # only now, since it is slow to import

    if content in (b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""  # the library takes an empty file for a failure
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Give `to_text` a stream as it arrives, in pieces that cut no character in two."""
    held = bytearray()
    for chunk in chunks:
        held += chunk
        if len(held) > 1 or held.isascii():
            # No later piece of UTF-16 would have the BOM, so that waits for the end.
            is_wide = held.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            whole = 0 if is_wide else codecs.utf_8_decode(held, "ignore")[1]
            yield to_text(bytes(held[:whole]))
            del held[:whole]
    yield to_text(bytes(held))


def from_arguments(arguments: Iterable[str]) -> str:
    """Join command-line words, whatever the locale made of their bytes."""
    return to_text(os.fsencode(" ".join(arguments)))


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would quietly keep the last of two equal keys, and so lose a whole section."""
        own, seen = [pair for pair in node.value if not is_merge(*pair)], set()
        for key in (key for key, _ in own if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"it has {key.value[:40]!r} twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        plain = yaml.MappingNode(node.tag, own, node.start_mark, node.end_mark)
        return self.inherited(node) | super().construct_mapping(plain, deep)

    def inherited(self, node: yaml.MappingNode) -> dict[Any, Any]:
        entries: dict[Any, Any] = {}
        for value in (value for key, value in node.value if is_merge(key, value)):
            for source in reversed(_merged_nodes(value)):  # the first of a list wins
                entries |= self.construct_object(source, deep=True)
        return entries


def is_merge(key: yaml.Node, value: yaml.Node) -> bool:
    """Say whether this is YAML's `<<: *base`. Before plain text, `<<` is a word like any other."""
    if not isinstance(key, yaml.ScalarNode) or key.value != "<<" or key.style:
        return False
    return all(isinstance(source, yaml.MappingNode) for source in _merged_nodes(value))


def inherited_entries(node: yaml.MappingNode) -> dict[Any, Any]:
    """Return what a mapping gets through `<<`, before its own keys override any of it."""
    return _Loader("").inherited(node)


def _merged_nodes(value: yaml.Node) -> list[yaml.Node]:
    return value.value if isinstance(value, yaml.SequenceNode) else [value]


def parse_yaml(content: bytes, source: str) -> Any:
    """Read every scalar as text, so that `no` can be Norwegian. Tabs may indent."""
    written = to_text(content).replace("\xa0", " ")
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(2), written).replace(
        "\t", " "
    )
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        place = error.problem_mark.line if error.problem_mark else 0
        nearby = written.splitlines()[max(0, place - 1) : place + 1]
        cure = "Correct that line."
        if any(re.match(r" *\t", each) for each in nearby):
            cure = "A tab indents there, and counts as two spaces. Line it up with its neighbours."
        raise UtterdError(f"{source}{line} is not valid YAML: {error.problem}. {cure}") from None
    except (yaml.YAMLError, RecursionError):
        raise UtterdError(f"{source} is not plain YAML. Save it as UTF-8 text.") from None


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Collect no garbage meanwhile. A pass over a large file's YAML nodes stops every thread."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
