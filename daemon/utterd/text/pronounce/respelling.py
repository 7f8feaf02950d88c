"""Finds the stress that a respelling marks with capitals, as `wah-KEEN` and `shiVAWN` do."""

import re
import unicodedata
from collections.abc import Container

from utterd.text.sounds import Hint, Stressed
from utterd.text.spans import Text

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SHAPE = re.compile(r"(?:A?a+(?:-A?a+)*-?)?(AA+)(?:aa+)?(?:-A?a+)*")
_VOWEL = re.compile("[AEIOUYÆØŒ]")


class Respelling:
    """Another spelling of some written words.

    Capitals mark stress only beside small letters of the same word. Those of the written words,
    and an initialism's, are meant as letters: `USB-C` may be respelled `USB-see`.
    """

    def __init__(self, respelling: str, written: str, initialisms: Container[str]) -> None:
        self._stressed: dict[str, Stressed] = {}

        def lower_if_stressed(word: re.Match[str]) -> str:
            shape = "".join("A" if c.isupper() else "-" if c == "-" else "a" for c in word[0])
            match = _SHAPE.fullmatch(shape) if "AA" in shape and "a" in shape else None
            if not match:
                return word[0]
            start, end = match.span(1)
            capitals, lower = word[0][start:end], word[0].lower()
            is_letters = capitals in initialisms or (capitals in written and not written.isupper())
            is_letters |= capitals in re.findall(r"[^\W\d_]+", written)
            if is_letters or not _VOWEL.search(unicodedata.normalize("NFD", capitals)):
                return word[0]
            before, after = (_parts(part) for part in (word[0][:start], word[0][end:]))
            self._stressed[lower] = Stressed((*before, capitals.lower(), *after), len(before))
            return lower

        self.words = _WORD.sub(lower_if_stressed, respelling)
        """The respelling, with the capitals that mark stress made small."""

    def with_stress(self, text: Text) -> Text:
        """Put a hint on each word of a text that this respelling marked the stress of."""
        words = (word for word in _WORD.finditer(text.string) if word[0] in self._stressed)
        return text.spliced(
            (*word.span(), text[slice(*word.span())].hinted(Hint(self._stressed[word[0]])))
            for word in words
        )


def _parts(letters: str) -> list[str]:
    return [part for part in letters.lower().split("-") if part]
