"""Footnote marks, and the references that search assistants put in their answers."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import any_of, word_before

_NUMBERS = r"[1-9]\d{0,2}(?: ?[-–,;] ?[1-9]\d{0,2}){0,8}"
_MACHINE_MADE = (
    r"【[^【】]{0,60}†[^【】]{0,80}】|【\d[\d:, ]{0,12}】|\[\d{1,3}(?::\d{1,3})?†[^\[\]]{0,80}\]"
    r"|\[\^\w{1,20}\^?\]|\[\[\d{1,2}\]\]\([^ ()]*\)|:?contentReference\[oaicite:\d+\]\{index=\d+\}"
    r"|\[(?:cite|citation|oaicite|web|doc|ref)(?:_start|_end|[:_]? ?\d[\d, -]{0,20})\]"
    r"|\b(?:(?:file)?cite ?)?turn\d+(?:search|news|view|file|forecast)\d+"
)
_INDEXED_NAME = re.compile(r"(?:`[^` ]*|_\w*|[a-z][A-Z]\w*|\w\.\w+|\b[^\W\d]|\b(?:arr|arg[sv]))$")


def rules(language: Language | None) -> Iterator[Rule]:
    leads_to_a_value = language.cues.link | language.cues.dangling if language else frozenset()
    labels = language.cues.label if language else frozenset()
    citation_cues = language.cues.citation if language else frozenset()

    def read_numbered(match: Match) -> str | None:
        """Tell "at night [1]." from "x[1]" and "the list is [1, 2]"."""
        before = match.string[max(0, match.start() - 30) : match.start()]
        after = match.string[match.end() :]
        if not before:
            return "" if not after.strip(".") or after[1:2].isupper() else None
        if before.endswith(":") and word_before(match) in citation_cues:
            return ""
        if "=" in match.string or before[-1] in ":([":
            return None
        if match[0][0] != " ":
            return None if _INDEXED_NAME.search(before) else ""
        word = before.rpartition(" ")[2]
        return None if word in leads_to_a_value or word.lower() in labels else ""

    places = any_of(language.tables.before_numbers if language else ())
    mark = rf"\[{_NUMBERS}(?:, ?{places}\. ?\d{{1,4}}(?:[-–]\d{{1,4}})?)?\](?:\([^ ()]*\))?"
    yield Rule(rf" ?(?:{_MACHINE_MADE})", "", r"[\[【]|turn\d")
    yield Rule(rf" ?{mark}(?:,? ?{mark})*", read_numbered, r"\[\d")
    yield Rule(
        r"(?<=[^\W\d]{2}[.,])[⁰¹²³⁴-⁹]+|(?<=[a-z]{2})¹(?![⁰¹²³⁴-⁹])|(?<=[a-z]{5})[¹²³⁴-⁹]+(?=[.,]|$)(?<!s[²³])",
        "",
        "[¹²³⁴-⁹]",
    )
    if language and language.cues.citation:
        cue = any_of(language.cues.citation)
        yield Rule(rf"(?i) ?\[{cue}(?: {cue}|:? ?\d[\d, ]{{0,12}})\](?!\()", "", r"\[")
