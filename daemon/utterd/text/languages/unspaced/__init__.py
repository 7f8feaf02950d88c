"""Japanese and Mandarin. They write numbers in the same shapes, and differ in their words."""

import functools
from typing import TYPE_CHECKING

from utterd.text.tags import base_language, canonical_tag

if TYPE_CHECKING:
    from utterd.text.languages.unspaced.wording import Wording


@functools.lru_cache(32)
def find_wording(tag: str) -> "Wording | None":
    """Return None for any other language, which then loads nothing more from here."""
    code = base_language(canonical_tag(tag) or "und")
    if code == "ja":
        from utterd.text.languages.unspaced.japanese import Japanese

        return Japanese()
    if code in ("zh", "cmn"):
        from utterd.text.languages.unspaced.mandarin import Mandarin

        return Mandarin(is_taiwanese=canonical_tag(tag) == f"{code}-TW")
    return None
