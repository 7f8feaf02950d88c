"""Reads text and YAML from users' files, pipes and arguments, in whatever common encoding."""

import codecs
import contextlib
import gc
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from utterd.errors import UtterdError

YAML_NULLS = ("", "~", "null", "Null", "NULL")
_EMPTY_FILES = {
    b"": "utf-8",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}


def text_and_encoding(content: bytes) -> tuple[str, str]:
    """Decode UTF-8, UTF-16 with a BOM, or else Windows-1252. The text has no BOM."""
    from bs4.dammit import UnicodeDammit  # imported late, because it is slow

    if content in _EMPTY_FILES:  # the library treats an empty text as a failure
        return "", _EMPTY_FILES[content]
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"


def to_text(content: bytes) -> str:
    return text_and_encoding(content)[0]


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode a stream as it arrives, holding back a character that is cut between two chunks.

    One call to `to_text` would delay speech until the pipe closes, and Python's incremental
    decoders must be told the encoding in advance.
    """
    held = bytearray()
    for chunk in chunks:
        held += chunk
        if len(held) > 1 or held.isascii():
            # Only the first chunk of UTF-16 has the BOM, so it is decoded whole at the end.
            is_wide = held.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            whole = 0 if is_wide else codecs.utf_8_decode(held, "ignore")[1]
            yield to_text(bytes(held[:whole]))
            del held[:whole]
    yield to_text(bytes(held))


def from_arguments(arguments: Iterable[str]) -> str:
    """Join command-line arguments, decoding their bytes again in case the locale is wrong."""
    return to_text(os.fsencode(" ".join(arguments)))


class _QuickComposer(yaml.composer.Composer):
    """Builds nodes from the events of libyaml, which parses many times as fast as PyYAML.

    libyaml's own composer would crash on deep nesting, and stall other threads until it was done.
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        parser: Any = yaml.CBaseLoader(text)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event, self.resolve = parser.get_event, parser.resolve
        self.descend_resolver = parser.descend_resolver
        self.ascend_resolver = parser.ascend_resolver

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event: Any = self.peek_event()
        if type(event) is not yaml.ScalarEvent or event.anchor:
            return super().compose_node(parent, index)
        event = self.get_event()
        return yaml.ScalarNode("", event.value, event.start_mark, event.end_mark, event.style)


def compose(text: str) -> yaml.Node | None:
    """Return YAML's nodes. PyYAML reads what libyaml refuses, and explains an error better."""
    if yaml.__with_libyaml__ and "\ufeff" not in text:  # libyaml takes a stray BOM for an indent
        with contextlib.suppress(yaml.YAMLError):
            return _QuickComposer(text).get_single_node()
    root: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    return root


class _Loader(yaml.BaseLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        if isinstance(node, yaml.ScalarNode):  # a long lexicon has little else
            return node.value
        return super().construct_object(node, deep)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Apply `<<` merges and refuse a repeated key, which would silently hide a section."""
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
            for source in reversed(_merged_nodes(value)):  # in `<<: [*a, *b]`, `a` wins
                entries |= self.construct_object(source, deep=True)
        return entries


def is_merge(key: yaml.Node, value: yaml.Node) -> bool:
    """Say whether this pair is YAML's `<<: *base`. In `<<: some text` it is an ordinary key."""
    if not isinstance(key, yaml.ScalarNode) or key.value != "<<" or key.style:
        return False
    return all(isinstance(source, yaml.MappingNode) for source in _merged_nodes(value))


def inherited_entries(node: yaml.MappingNode) -> dict[Any, Any]:
    """Return the entries that a mapping inherits through `<<`, even those that it overrides."""
    return _Loader("").inherited(node)


def _merged_nodes(value: yaml.Node) -> list[yaml.Node]:
    return value.value if isinstance(value, yaml.SequenceNode) else [value]


def parse_yaml(content: bytes, source: str) -> Any:
    """Parse YAML, allowing tabs. Scalars stay strings, so `no` means Norwegian and not false."""
    written = to_text(content).replace("\xa0", " ")
    indented = re.sub(r"(?m)^ *\t[ \t]*", lambda indent: indent[0].expandtabs(2), written)
    text = indented.replace("\t", " ")
    try:
        root = compose(text)
        return root and _Loader("").construct_document(root)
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
    """Pause garbage collection. Scanning a large file's YAML nodes would stall every thread."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
