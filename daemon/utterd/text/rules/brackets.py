"""Names the brackets that change a formula's value, since a pause does not show where they end."""

import re
from collections.abc import Iterator

from utterd.text.languages import Language
from utterd.text.rule import Match, Rule
from utterd.text.rules.context import any_of, text_after, text_before

_INNER = r"\([^()]{1,80}\)"


def rules(language: Language) -> Iterator[Rule]:
    """Yield the rules for brackets.

    They run after the rules for operators, so that a dash or a slash in prose is not taken for one.
    """
    phrases = language.phrases
    if not phrases.open_bracket:
        return
    minus = rf"\b{phrases.minus}\b"
    raises = rf"\^|[²³]|{any_of([phrases.power, phrases.squared, phrases.cubed])}"
    scales = rf"[×÷]|\b{phrases.times}\b"
    a_sum = re.compile(rf"[\w)%'] ?(?:[+±]|{minus}) *[^ ]")
    a_product = re.compile(rf"{scales}|/")
    splits_a_product = re.compile(rf"(?:÷|√|{raises}) *$")
    splits_a_sum = re.compile(rf"(?:{scales}|{minus}) *$")
    takes_a_product = re.compile(rf" *(?:{raises})")
    takes_a_sum = re.compile(rf" *(?:{scales})")

    def read(match: Match) -> str | None:
        inside = match[1]
        outermost, before, after = (
            re.sub(_INNER, "x", inside),
            text_before(match),
            text_after(match),
        )
        binds_tightly = splits_a_product.search(before) or takes_a_product.match(after)
        if a_sum.search(outermost):
            matters = binds_tightly or splits_a_sum.search(before) or takes_a_sum.match(after)
        else:
            matters = binds_tightly and a_product.search(outermost)
        if not matters:
            return None
        gap = "" if before.endswith("^") else " "  # a caret is a power only if it touches
        return f"{gap}{phrases.open_bracket} {inside} {phrases.close_bracket}"

    yield Rule(r"\[([^\[\]]{3,120})\]", read, r"\[")
    yield Rule(rf"\(((?:[^()]|{_INNER}){{3,120}})\)", read, r"\(")
    yield Rule(r"\(([^()]{3,80})\)", read, r"\(")
