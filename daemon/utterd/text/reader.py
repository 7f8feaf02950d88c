"""Cuts streamed text into sentences."""

import re

from utterd.text.items import Boundary, Item, Passage, Sentence

_END = re.compile(r"""[.!?]["')]*\s+(?=[^\sa-z])|\n""")
_LOOKS_FINISHED = re.compile(r"""[^\W\d]{3}[.!?]["')]*\s*$""")
_UNSPEAKABLE = re.compile("[\0-\t\v-\x1f\x7f\ud800-\udfff]")


class Reader:
    def __init__(self, language: str, max_chars: int) -> None:
        self._max_chars = max_chars
        self._text = ""
        self._boundary = Boundary.SENTENCE

    @property
    def patience(self) -> float | None:
        """Seconds without new text after which `release` is due; None to wait for ever."""
        return 0.15 if _LOOKS_FINISHED.search(self._text) else None

    def feed(self, item: Item) -> list[Passage]:
        if not isinstance(item, str):
            return [*self.release(), item]
        self._text += _UNSPEAKABLE.sub(" ", item)
        passages: list[Passage] = []
        while True:
            if end := _END.search(self._text, 0, self._max_chars):
                passages += self._take(end.end(), Boundary.SENTENCE)
            elif len(self._text) > self._max_chars:
                space = self._text.rfind(" ", 1, self._max_chars)
                passages += self._take(space if space > 0 else self._max_chars, Boundary.WORD)
            else:
                return passages

    def release(self) -> list[Passage]:
        return self._take(len(self._text), Boundary.SENTENCE)

    def finish(self) -> list[Passage]:
        return self.release()

    def _take(self, length: int, following: Boundary) -> list[Passage]:
        text, self._text = " ".join(self._text[:length].split()), self._text[length:]
        boundary, self._boundary = self._boundary, following
        return [Sentence(text, boundary=boundary)] if any(map(str.isalnum, text)) else []
