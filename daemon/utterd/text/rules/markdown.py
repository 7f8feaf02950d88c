"""Markdown that changes what a sentence says: struck text, and links by reference."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule

_STRUCK = re.compile(r"(?<![\w~])~~(?![ ~])((?:[^~]|~(?!~))+)(?<! )~~(?![~\w])")
_LINK_DEFINITION = r"""^\[[^\[\]^][^\[\]]*\]: <?(?:\w+://|mailto:|\.{0,2}/|#)[^ ]*(?: ["'(].*)?$"""
_REFERENCE_LINK = r"(?<![\w\]])!?\[([^\[\]]+)\]\[([^\[\]]*)\](?![\[(])"


def rules(language: Language | None) -> Iterator[Rule]:
    crossed_out = language.phrases.crossed_out if language else ""

    def read_struck(match: Match) -> str:
        """Leave it out, as a reader would. If nothing else is there, say that it is crossed out."""
        is_alone = not any(map(str.isalnum, _STRUCK.sub("", match.string)))
        return f"{crossed_out}: {match[0]}" if is_alone and crossed_out else ""

    yield Rule(_STRUCK.pattern, read_struck, "~~")
    yield Rule(_LINK_DEFINITION, "", r"\]: ")
    yield Rule(_REFERENCE_LINK, _read_reference_link, r"\]\[")


def is_inside_struck_text(words: str) -> bool:
    return words.count("~~") % 2 == 1 and bool(re.search(r"(?<![\w~])~~(?![ ~])", words))


def _read_reference_link(match: Match) -> str | None:
    """Make "[the map][m]" an ordinary link, but not a log's "[info][db]" or "[1][2]"."""
    label, reference = match[1], match[2]
    follows_a_word = match.string[: match.start()].rstrip()[-1:].isalpha()
    is_link = " " in label or follows_a_word or reference.lower() in ("", label.lower())
    return f"[{label}]()" if is_link and re.search(r"[^\W\d]", label) else None
