"""Edits values in a YAML text, and leaves every other character as it was.

PyYAML says where each key and value is, and only the parts that differ are rewritten. The text is
parsed again after each edit, until it holds what was wanted.

A deleted entry takes the comments on its own lines with it. A comment above it stays, since it may
be a heading or a disabled entry, and a blank line keeps it apart from the entry that follows.

ruamel.yaml would change more than the entry: it refuses tabs, mixes line ends in a CRLF file,
re-indents every line, and drops the comments that follow a deleted entry.
"""

import bisect
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode

from utterd.errors import UtterdError
from utterd.user_text import YAML_NULLS, compose, inherited_entries, is_merge

Document = dict[str, Any]
"""A parsed YAML file, in which every scalar is a string."""

Move = tuple[Sequence[str], Sequence[str]]
"""The keys that lead to an entry before an edit, and those that lead to it afterwards."""

_Edit = tuple[int, int, str]  # the start and end of a range, and the text to put there
_MAX_EDITS = 16
_PLAIN = re.compile(r"\w(?:[\w .+/'-]*[\w.+/'-])?")
_COMMENT = re.compile(r"#[^\r\n]*")
_FILLED_LINE = re.compile(r"[ \t]*\S")
_LINE_END = re.compile(r"\r\n?|\n|\Z")


def rewrite(
    text: str,
    wanted: Document,
    can_write: Callable[[str], bool] = lambda _: True,
    move: Move | None = None,
) -> str:
    """Edit `text` so that it parses to `wanted`. Values that `can_write` rejects are escaped.

    `move` names an entry that goes to another section, so that its comments can go with it.
    """
    carried: list[str] = []
    for done in range(_MAX_EDITS):
        try:
            editor = _Editor(text, can_write)
            if move and not done:
                carried = editor.comments_of(move[0])
            edit = editor.next_edit(wanted)
            if move and carried and not edit:
                edit, carried = editor.commenting(move[1], carried), []
        except yaml.YAMLError:
            break
        if not edit:
            return text
        text = text[: edit[0]] + edit[2] + text[edit[1] :]
    raise UtterdError("It is written in a way that the page cannot keep, such as with aliases.")


class _Editor:
    def __init__(self, text: str, can_write: Callable[[str], bool]) -> None:
        self._text, self._can_write = text, can_write
        self._newline = self._line_end(0)[0] or "\n"
        self._shifts = [(0, 0)]
        """Pairs of a position in the parsed text, and the characters that tabs added before it."""
        plain = re.sub(r"(?m)^ *\t[ \t]*", self._expand, text.replace("\xa0", " "))
        self._root = compose(plain.replace("\t", " "))

    def _expand(self, indent: re.Match[str]) -> str:
        """Turn an indent's tabs into spaces, as `parse_yaml` does, and record the shift."""
        spaces = indent[0].expandtabs(2)
        shift = self._shifts[-1][1] + len(spaces) - len(indent[0])
        self._shifts.append((indent.end() + shift, shift))
        return spaces

    def next_edit(self, wanted: Document) -> _Edit | None:
        if isinstance(self._root, MappingNode):
            return self._within(self._root, wanted)
        if wanted and self._root and _is_written_null(self._root):
            return self._start(self._root), self._end(self._root), ""
        return self._lines_after(len(self._text), wanted, "") if wanted else None

    def comments_of(self, keys: Sequence[str]) -> list[str]:
        """Return the comments that would be deleted with an entry."""
        return [comment[0] for comment in self._own_comments(*self._find(keys))]

    def commenting(self, keys: Sequence[str], comments: list[str]) -> _Edit:
        """Return the edit that writes comments above an entry."""
        mapping, place = self._find(keys)
        key = mapping.value[place][0]
        start = self._line_start(self._start(key))
        return start, start, "".join(self._indent(key) + c + self._newline for c in comments)

    def _find(self, keys: Sequence[str]) -> tuple[MappingNode, int]:
        """Return the mapping that holds an entry, and the entry's place in it."""
        mapping = self._root
        for key in keys[:-1]:
            mapping = _own_entries(mapping).get(key) if isinstance(mapping, MappingNode) else None
        if not isinstance(mapping, MappingNode) or keys[-1] not in _own_entries(mapping):
            raise yaml.YAMLError  # it is inherited through `<<`
        return mapping, [key.value for key, _ in mapping.value].index(keys[-1])

    def _within(self, mapping: MappingNode, wanted: Document) -> _Edit | None:
        own, inherited = _own_entries(mapping), inherited_entries(mapping)
        if inherited.keys() - wanted.keys():
            raise yaml.YAMLError  # a key inherited through `<<` can be overridden, but not deleted
        added = {k: v for k, v in wanted.items() if k not in own and inherited.get(k) != v}
        names = [] if inherited else list(wanted)  # a rename is recognised by its position
        for place, (key, value) in enumerate(mapping.value):
            is_same = isinstance(value, ScalarNode) and value.value == wanted.get(key.value)
            if is_same or is_merge(key, value):
                continue
            if key.value not in wanted:
                if place < len(names) and names[place] in added:  # renamed, so its comments stay
                    return self._start(key), self._end(key), self._inline(names[place])
                return self._removal(mapping, place)
            if edit := self._change(key, value, wanted[key.value], bool(mapping.flow_style)):
                return edit
        return self._addition(mapping, added) if added else None

    def _change(self, key: Node, value: Node, wanted: Any, in_flow: bool) -> _Edit | None:
        is_alias = self._start(value) < self._end(key)  # the parser gives its anchor's position
        if isinstance(value, MappingNode) and isinstance(wanted, dict) and not is_alias:
            return self._within(value, wanted)
        if _means(value, wanted):
            return None
        if is_alias:
            raise yaml.YAMLError
        start, end = self._start(value), self._end(value)
        if start == end and not in_flow and isinstance(wanted, dict):
            return self._lines_after(end, wanted, self._indent(key) + self._step(key))
        if self._text[self._line_start(self._start(key)) : self._start(key)].strip() == "?":
            raise yaml.YAMLError  # after `? key`, an added colon would become part of the key
        if comments := self._comments(self._end(key), end, [value]):
            return self._comments_above(key, comments)
        if _is_written_null(value) and not in_flow and isinstance(wanted, dict):
            return self._end(key), end, ":"  # the next edit adds the entries, a line for each
        if self._line_start(start) <= self._start(key) and start < end:
            return start, end, self._inline(wanted)
        return self._end(key), end, f": {self._inline(wanted)}"

    def _addition(self, mapping: MappingNode, added: Document) -> _Edit:
        if not mapping.flow_style:
            return self._lines_after(self._end(mapping), added, self._indent(mapping.value[0][0]))
        if not mapping.value:
            return self._end(mapping) - 1, self._end(mapping) - 1, self._inline(added)[1:-1]
        key, value = mapping.value[-1]
        is_alias = self._start(value) < self._end(key)  # the parser gives no end for an alias
        end = self._end(mapping) - 1 if is_alias else self._pair_end(key, value)
        return end, end, f", {self._inline(added)[1:-1]}"

    def _removal(self, mapping: MappingNode, place: int) -> _Edit:
        key, value = mapping.value[place]
        start, end = self._start(key), self._pair_end(key, value)
        if not mapping.flow_style:
            start, end = self._line_start(start), self._line_end(end).end()
            is_between = self._follows_comment(start) and _FILLED_LINE.match(self._text, end)
            return start, end, self._newline if is_between else ""
        if place + 1 < len(mapping.value):
            end = self._start(mapping.value[place + 1][0])
        else:
            end = self._end(mapping) - 1
            start = self._pair_end(*mapping.value[place - 1]) if place else start
        own = {comment.start() for comment in self._own_comments(mapping, place)}
        kept = (c[0] for c in self._comments(start, end, [key, value]) if c.start() not in own)
        return start, end, "".join(f" {c}{self._newline}{self._indent(key)} " for c in kept)

    def _own_comments(self, mapping: MappingNode, place: int) -> list[re.Match[str]]:
        """Return the comments on an entry's lines, but not one that it shares with a neighbour."""
        key, value = mapping.value[place]
        start, end = self._start(key), self._pair_end(key, value)
        line_end = self._line_end(end).start()
        if mapping.flow_style:
            later = mapping.value[place + 1 : place + 2]
            after = self._start(later[0][0]) if later else self._end(mapping)
            before = self._pair_end(*mapping.value[place - 1]) if place else -1
            if after <= line_end or before >= self._line_start(start):
                line_end = end
        return self._comments(start, line_end, [key, value])

    def _follows_comment(self, line_start: int) -> bool:
        before = self._text[:line_start].removesuffix("\n").removesuffix("\r")
        return before[self._line_start(len(before)) :].lstrip().startswith("#")

    def _comments_above(self, key: Node, comments: list[re.Match[str]]) -> _Edit:
        """Move the first comment out of a value that is about to be replaced."""
        start, comment = self._line_start(self._start(key)), comments[0]
        moved = self._indent(key) + comment[0] + self._newline
        return start, comment.end(), moved + self._text[start : comment.start()]

    def _comments(self, start: int, end: int, nodes: list[Node]) -> list[re.Match[str]]:
        """Return the comments in a range, which are in the gaps between its scalars."""
        spans = [(self._start(s), self._end(s)) for node in nodes for s in _scalars(node)]
        edges = [start, *(edge for span in spans if span[0] >= start for edge in span), end]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return [comment for gap in gaps for comment in _COMMENT.finditer(self._text, *gap)]

    def _lines_after(self, position: int, entries: Document, indent: str) -> _Edit:
        ending, lines = self._line_end(position), self._block(entries, indent)
        is_open = not ending[0] and self._line_start(ending.end()) < ending.end()
        text = self._newline * is_open + "".join(line + self._newline for line in lines)
        return ending.end(), ending.end(), text

    def _block(self, entries: Document, indent: str) -> Iterator[str]:
        for key, value in entries.items():
            if isinstance(value, dict):
                yield f"{indent}{self._inline(key)}:"
                yield from self._block(value, indent + ("\t" if "\t" in indent else "  "))
            else:
                yield f"{indent}{self._inline(key)}: {self._inline(value)}"

    def _inline(self, value: Any) -> str:
        if isinstance(value, dict):
            pairs = (f"{self._inline(key)}: {self._inline(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if not (value.isprintable() and self._can_write(value)):
            return yaml.safe_dump(value, default_style='"', width=1 << 20).strip()
        return value if _PLAIN.fullmatch(value) else "'{}'".format(value.replace("'", "''"))

    def _step(self, key: Node) -> str:
        """Return one level of indent, in the style that the file already uses."""
        used = re.search(r"(?m)^[ \t]+(?=[^\s#])", self._text)
        return self._indent(key) or (used[0] if used else "  ")

    def _indent(self, node: Node) -> str:
        line = self._text[self._line_start(self._start(node)) : self._start(node)]
        return line[: len(line) - len(line.lstrip())]

    def _line_start(self, position: int) -> int:
        return max(self._text.rfind(ending, 0, position) for ending in "\r\n") + 1

    def _line_end(self, position: int) -> re.Match[str]:
        ending = _LINE_END.search(self._text, position)
        assert ending
        return ending

    def _start(self, node: Node) -> int:
        return self._position(node.start_mark.index)

    def _end(self, node: Node) -> int:
        """Return where a node's text ends. The parser's end includes trailing comments."""
        if isinstance(node, ScalarNode) and node.style in ("|", ">"):
            return len(self._text[: self._position(node.end_mark.index)].rstrip())
        if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
            return self._position(node.end_mark.index)
        last = node.value[-1]
        return self._pair_end(*last) if isinstance(node, MappingNode) else self._end(last)

    def _pair_end(self, key: Node, value: Node) -> int:
        return max(self._end(key), self._end(value))

    def _position(self, index: int) -> int:
        place = bisect.bisect_right(self._shifts, index, key=lambda shift: shift[0]) - 1
        return index - self._shifts[place][1]


def _means(node: Node, value: Any) -> bool:
    """Say whether a node has this value. An empty section is the same as no value."""
    if isinstance(node, ScalarNode):
        return bool(node.value == (value or ""))
    if not isinstance(node, MappingNode):
        is_alike = isinstance(value, list) and len(value) == len(node.value)
        return is_alike and all(map(_means, node.value, value))
    own, inherited = _own_entries(node), inherited_entries(node)
    if not isinstance(value := value or {}, dict) or value.keys() != own.keys() | inherited.keys():
        return False
    return all(_means(own[k], v) if k in own else inherited[k] == v for k, v in value.items())


def _is_written_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and bool(node.value) and node.value in YAML_NULLS


def _own_entries(mapping: MappingNode) -> dict[str, Node]:
    return {key.value: value for key, value in mapping.value if not is_merge(key, value)}


def _scalars(node: Node) -> Iterator[Node]:
    if isinstance(node, ScalarNode):
        yield node
    else:
        for child in node.value:
            for part in child if isinstance(child, tuple) else [child]:
                yield from _scalars(part)
