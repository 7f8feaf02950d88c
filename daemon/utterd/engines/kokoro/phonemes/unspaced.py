"""What Japanese and Mandarin share: punctuation, foreign words, given sounds and word bounds.

Neither is written with spaces, so one of an utterance's words may be a whole clause. The sentence
is read whole, because a character's reading depends on its neighbours. Each token knows its place
in the text, so that a given sound can then replace it.
"""

import bisect
import itertools
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

from utterd.engines.espeak.misaki import Phonemizer
from utterd.engines.protocol import Utterance
from utterd.text.sounds import Borrowed, Ipa, Pronunciation, Sound
from utterd.text.tags import base_language

_OPENING = "“("
_WRITTEN_MARKS = {"“": "“「『《〈【«", "”": "”」』》〉】»", ",": ",、", ".": ".。", "—": "—―–"}
_MARKS = {mark: sign for sign, marks in _WRITTEN_MARKS.items() for mark in marks}
_MARKS |= {mark: mark for mark in '?!:;()"'}
_LETTERS = r"(?:(?![\u3000-\u9fff\uf900-\ufaff\U00020000-\U000323af])[^\W\d_])+"
_FOREIGN_OR_MARK = re.compile(
    rf"({_LETTERS}(?:['’]{_LETTERS})*)|([ぁ-ゖァ-ヺ][ぁ-ゖァ-ヺー]*)|\.{{2,}}|."
)


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    signs: str | None
    """None if the language has no reading for it: punctuation, or a word of another script."""
    is_attached: bool = False
    """Whether it follows the token before without a space."""

    @property
    def is_spoken(self) -> bool:
        return any(map(str.isalpha, self.signs or ""))


class UnspacedPhonemizer(Phonemizer, ABC):
    """Words that the language cannot read are said as English, which Kokoro's voices all know."""

    def __init__(self, locale: str, vocabulary: dict[str, int]) -> None:
        super().__init__(locale, vocabulary)
        self._english = Phonemizer("en-US", vocabulary)
        self.read("一")  # loads the dictionaries

    @abstractmethod
    def read(self, text: str) -> list[Token]:
        """Return the tokens of a text, in order."""

    @abstractmethod
    def from_ipa(self, ipa: str) -> str:
        """Return the signs for a user's IPA."""

    def pieces(self, utterance: Utterance) -> list[str]:
        text, words = utterance.text, utterance.text.split(" ")
        starts = list(itertools.accumulate((len(word) + 1 for word in words[:-1]), initial=0))
        tokens = self.read(text)
        for start, word, sound in zip(starts, words, utterance.sounds, strict=False):
            if sound and not self._is_own(sound.pronunciation):
                start, end = start + len(sound.before), start + len(word) - len(sound.after)
                given = Token(start, end, self._given(text[start:end], sound.pronunciation))
                tokens = self._with_token(tokens, given, text)
        pieces = _laid_out([each for token in tokens for each in self._filled(token, text)], starts)
        return pieces if utterance.timed else ["".join(pieces)]

    def _is_own(self, how: Pronunciation) -> bool:
        return isinstance(how, Borrowed) and base_language(how.language) == self._locale

    def _given(self, written: str, how: Pronunciation) -> str:
        if isinstance(how, Ipa):
            return " ".join(self.from_ipa(how.ipa).split())
        return self._in_english(Utterance(written, sounds=(Sound(how),)))

    def _in_english(self, word: Utterance) -> str:
        return "".join(self._english.pieces(word)).strip(" .")

    def _with_token(self, tokens: list[Token], given: Token, text: str) -> list[Token]:
        """Put a token in. What is left of a token that it partly covers is read again."""
        before, after = [], []
        for token in tokens:
            if token.end <= given.start:
                before.append(token)
            elif token.start >= given.end:
                after.append(token)
            else:
                before += self._read_part(text, token.start, given.start)
                after += self._read_part(text, given.end, token.end)
        return [*before, given, *after]

    def _read_part(self, text: str, start: int, end: int) -> list[Token]:
        tokens = self.read(text[start:end]) if start < end else []
        return [replace(each, start=each.start + start, end=each.end + start) for each in tokens]

    def _filled(self, token: Token, text: str) -> Iterator[Token]:
        """Yield a token with signs that the model knows. An unread one may become several."""
        if token.signs is not None:
            yield replace(token, signs="".join(map(self._known, token.signs)))
            return
        for match in _FOREIGN_OR_MARK.finditer(text, token.start, token.end):
            plain = unicodedata.normalize("NFKC", match[0])
            if match[1]:
                signs = self._in_english(Utterance(plain))
            elif match[2]:
                signs = self._given(plain, Borrowed("ja"))
            else:
                signs = "…" if plain.startswith("..") else _MARKS.get(plain, "")
            yield Token(*match.span(), "".join(map(self._known, signs)))


def _laid_out(tokens: list[Token], word_starts: list[int]) -> list[str]:
    """Join tokens with spaces, and cut them into the pieces that `Transcriber` describes."""
    signs, spans = "", dict[int, tuple[int, int]]()
    for token in tokens:
        if not token.signs:
            continue
        takes_space = token.signs in _OPENING or (token.is_spoken and not token.is_attached)
        if signs and takes_space and signs[-1] not in _OPENING:
            signs += " "
        if token.is_spoken:
            word = bisect.bisect_right(word_starts, token.start) - 1
            spans[word] = spans.get(word, (len(signs),))[0], len(signs) + len(token.signs)
        signs += token.signs
    cuts = [0]
    for word in range(len(word_starts)):
        cuts += spans.get(word, (cuts[-1], cuts[-1]))
    return [signs[start:end] for start, end in itertools.pairwise([*cuts, len(signs)])]


def rewritten(text: str, table: dict[str, str]) -> str:
    """Replace each of a table's keys by its value, the longest first."""
    keys = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
    return re.sub(keys, lambda match: table[match[0]], text)
