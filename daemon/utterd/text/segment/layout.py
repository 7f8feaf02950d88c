"""Reads the shape of lines: Markdown's headings, lists, tables and fences, and wrapped prose."""

import re
from collections.abc import Iterator

from utterd.text.items import Boundary
from utterd.text.languages import Language
from utterd.text.scan.words import Word
from utterd.text.spans import Text
from utterd.text.verbosity import naming_language

_LINE_MARKER = re.compile(r"#{1,6}|[-*+•–—]|>+")
_EMPTY_CHECKBOX = re.compile(r"\[\]?|\]")
_LIST_NUMBER = re.compile(r"[*_]{0,2}(\d{1,3})([.)])[*_]{0,2}")
_VALUE = re.compile(r"[-−$£€]?\d")
_FENCE = re.compile(r"(?:```+|~~~+)[^`]*")
_WRAPPED_LINE_CHARS = 40
_FULL_LINE_CHARS = 55
_WIDEST_LINE_CHARS = 81


class Layout:
    """Passes words on, with a `Boundary` where a line ends a sentence. Markers become empty."""

    def __init__(self, language: Language | None, keep_markers: bool) -> None:
        self._keep_markers = keep_markers
        self.language = language
        self._at_line_start = True
        self._is_prose = True
        self._in_code = False
        self._on_fence = False
        self._line_chars = 0
        self._last_word = ""
        self._is_wrapped = False
        self._is_template = False
        self._list_number: Word | None = None
        self._last_list_number = 0

    @property
    def held_text(self) -> str:
        return self._list_number.text if self._list_number else ""

    def feed(self, word: Word) -> Iterator[Word | Boundary]:
        if self._list_number:
            yield from self.flush(None if word.newlines else word)
        if word.newlines:
            self._is_template = self._continues_a_template(word)
            self._is_wrapped = self._is_template or self._continues_the_line(word)
            if not self._is_wrapped:
                yield Boundary.PARAGRAPH if word.newlines > 1 else Boundary.SENTENCE
                self._at_line_start, self._is_prose = True, not self._in_code
            self._line_chars, self._on_fence = 0, False
        self._line_chars += len(word.text) + 1
        self._last_word = word.text
        self._at_line_start &= not self._keep_markers
        if self._at_line_start and _LIST_NUMBER.fullmatch(word.text):
            self._list_number, self._at_line_start = word, False
        elif self._at_line_start and word.text in ("[x]", "[X]"):
            self._is_prose = self._at_line_start = False
            done = naming_language(self.language).phrases.done
            yield word._replace(source=word.source.replaced(f"{done}:"))
        elif self._on_fence or (self._at_line_start and self._take_marker(word.text)):
            self._is_prose = False
            yield word._replace(source=Text())
        else:
            self._is_prose &= not (self._at_line_start and word.text.startswith("|"))
            self._at_line_start = False
            yield word

    def flush(self, following: Word | None = None) -> Iterator[Word]:
        """Settle whether a number that opens a line belongs to a list."""
        word, self._list_number = self._list_number, None
        if not word:
            return
        number = _LIST_NUMBER.fullmatch(word.text)
        assert number
        if following and (number[2] == ")" or not self._is_ordinal(int(number[1]), following.text)):
            self._is_prose, self._last_list_number = False, int(number[1])
            digits, after = word.source[slice(*number.span(1))], word.source[number.end(1) :]
            word = word._replace(source=digits + after[:1].replaced(","))
        yield word

    def _is_ordinal(self, number: int, following: str) -> bool:
        language = self.language
        if not language or not language.dotted_ordinals:
            return False
        if language.follows_ordinal(following):
            return True
        return following.islower() and number not in (1, self._last_list_number + 1)

    def _continues_a_template(self, word: Word) -> bool:
        """Say whether a line goes on with a sentence that a template has spread over several.

        A template puts each value on an indented line, often between empty ones. An indented list
        looks the same, so the first break must come where a sentence could not end.
        """
        text, last = word.text, self._last_word
        if not (self._is_prose and (word.is_indented or self._is_template)):
            return False
        if _LIST_NUMBER.fullmatch(text) or not (last[-1:].isalnum() or last.endswith(("%", "°"))):
            return False
        is_number, follows_a_number = bool(_VALUE.match(text)), bool(_VALUE.match(last))
        if text[0] in ",.!?" and not text[1:].isalnum():
            return True
        if is_number or text.endswith(":") or not (text[0].isalpha() or text[0] in "%°"):
            return is_number and not follows_a_number and (self._is_template or last.islower())
        if self._is_template and (not text[0].isupper() or (follows_a_number and word.is_indented)):
            return True
        is_alone = self._line_chars == len(last) + 1 and not self._is_template
        leads_on = self.language.cues.dangling | self.language.cues.link if self.language else ()
        return (last in leads_on and not is_alone) or (follows_a_number and text[0].islower())

    def _continues_the_line(self, word: Word) -> bool:
        text, last = word.text, self._last_word
        if word.newlines > 1 or self._in_code or _LIST_NUMBER.fullmatch(text):
            return False
        is_long = self._line_chars >= _WRAPPED_LINE_CHARS
        if self._is_prose and text[0].islower():
            dangles = bool(self.language and last in self.language.cues.dangling)
            dangles &= self._line_chars > len(last) + 1  # a word alone is an item of a list
            return is_long or dangles or last.endswith(",") or (self._is_wrapped and last.isalpha())
        if not is_long or not text.lstrip('$£€("')[:1].isalnum() or text.endswith(":"):
            return False
        is_full = self._line_chars >= _FULL_LINE_CHARS and last[-1].isalnum()
        if is_full and (text[0].islower() or (not last.islower() and text.isupper())):
            return True  # a list item, or a bulletin in capitals
        if self.language and last.lower() in self.language.cues.dangling:
            return last != "A" or text.isupper()
        if last.endswith(","):
            return self._is_prose
        if last[-1].isdigit() and text[0].isdigit():
            return False
        may_end = bool(self.language and last in self.language.tables.function_words)
        fits_a_margin = self._is_prose and self._line_chars <= _WIDEST_LINE_CHARS and not may_end
        return is_full and (self._is_wrapped or fits_a_margin)

    def _take_marker(self, text: str) -> bool:
        if _FENCE.fullmatch(text):
            self._in_code, self._on_fence = not self._in_code, True
            return True
        return bool(_LINE_MARKER.fullmatch(text) or _EMPTY_CHECKBOX.fullmatch(text))
