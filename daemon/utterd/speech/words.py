"""Makes one `Word` event for each written word, from the times that the sentences report."""

import re
from dataclasses import replace

from utterd.speech.request import Word
from utterd.speech.timing import TimedWord
from utterd.text.items import Boundary, Mark, Passage, Sentence, WrittenWord

_FINAL_STOP = re.compile(r"[.!?。！？؟।]\W*$")


class WordJoiner:
    """Joins a word that is spread over two sentences, and drops those of a repeated sentence.

    Unless a sentence plainly ends, its last word is held until the next passage shows whether
    the word goes on. A sentence is repeated when eSpeak takes over in the middle of it.
    """

    def __init__(self, sample_rate: int) -> None:
        self._sample_rate = sample_rate
        self._held: TimedWord | None = None
        self._sent: list[WrittenWord] = []
        """The words of this sentence so far, and the one before them."""

    def before(self, passage: Passage) -> list[Word]:
        """Return the held word, if the passage that comes next shows that it is over."""
        if isinstance(passage, Mark):
            return []
        del self._sent[:-1]
        if not isinstance(passage, Sentence):
            return self._release(ends_sentence=False)
        if self._held and self._held.written == passage.words[0].written:
            return []
        return self._release(passage.boundary >= Boundary.SENTENCE)

    def add(self, word: TimedWord) -> list[Word]:
        if word.written in self._sent or not word.written.text:
            return []
        if self._held and self._held.written == word.written:
            word, self._held = replace(word, start=self._held.start), None
        words = self._release(ends_sentence=False)
        self._held = word
        if word.last_spoken is None:
            words += self._release(ends_sentence=False)
        elif _FINAL_STOP.search(word.last_spoken) and _FINAL_STOP.search(word.written.after):
            words += self._release(ends_sentence=True)
        return words

    def finish(self) -> list[Word]:
        return self._release(ends_sentence=True)

    def _release(self, ends_sentence: bool) -> list[Word]:
        if not self._held:
            return []
        held, written, self._held = self._held, self._held.written, None
        self._sent.append(written)
        times = held.start / self._sample_rate, held.end / self._sample_rate
        around = written.before, written.after
        return [Word(written.text, written.start, written.end, *times, *around, ends_sentence)]
