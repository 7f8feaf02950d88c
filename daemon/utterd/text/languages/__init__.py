"""One folder per language: `tables.yaml`, and a `grammar` module for what a table cannot hold."""

import functools
import importlib
from importlib import resources

from utterd.text.languages.language import Language
from utterd.text.languages.tables import parse_tables
from utterd.text.tags import base_language, canonical_tag

__all__ = ["Language", "find_language"]


def find_language(tag: str) -> Language | None:
    """Return None for a language that has no rules."""
    return _load(canonical_tag(tag) or "und")


@functools.lru_cache(64)
def _load(tag: str) -> Language | None:
    code = base_language(tag)
    source = resources.files(__name__) / code / "tables.yaml"
    if not source.is_file():
        return None
    tables = parse_tables(source.read_bytes(), code)
    grammar = importlib.import_module(f"{__name__}.{code}.grammar").for_region(tag[len(code) + 1 :])
    return Language(tables, grammar)
