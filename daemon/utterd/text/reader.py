"""Streamed text in, sentences of speakable words out.

    pronunciation -> characters -> markup -> hidden -> phrases -> ssml -> words
        -> layout -> segmenter, which follows the language -> rewriter -> splitting

A faithful reading has its own, gentler, characters, layout and rules, and hides nothing.

Every character carries its place in the source through all of them: see `spans`.

The stages of the first line hold back whatever more text could still change, and the others see
whole words only. So the result depends on the text alone, never on how it was cut, unless the
caller stops waiting and calls `release`.
"""

import functools
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace

from utterd.text.detect.choice import LanguageChooser, Languages
from utterd.text.detect.segments import LanguageSegmenter
from utterd.text.items import (
    Boundary,
    Chime,
    Item,
    Mark,
    Passage,
    Pause,
    Prosody,
    Sentence,
    Speaker,
    Turn,
)
from utterd.text.languages import find_language
from utterd.text.pronounce.ipa import PronunciationScanner
from utterd.text.pronounce.lexicon import Lexicon
from utterd.text.rewriter import Rewriter
from utterd.text.rules.faithful import Lines, clean_faithfully
from utterd.text.scan.characters import CharacterCleaner
from utterd.text.scan.hidden import HiddenText
from utterd.text.scan.markup import MarkupScanner
from utterd.text.scan.phrases import BorrowedWords, StruckText
from utterd.text.scan.ssml import Directive, SsmlInterpreter
from utterd.text.scan.tokens import Token
from utterd.text.scan.words import Word, WordSplitter
from utterd.text.segment.endings import Ending, looks_finished
from utterd.text.segment.layout import Layout
from utterd.text.segment.sentences import Segment, Segmenter
from utterd.text.segment.splitting import fit
from utterd.text.sounds import Borrowed
from utterd.text.spans import Text
from utterd.text.tags import base_language
from utterd.text.verbosity import Verbosity, announce_capital, announce_inner_capitals

DEFAULT_MAX_CHARS = 300
FINISHED_SECONDS = 0.2
DOUBTFUL_SECONDS = 1.5
_SLICE_CHARS = 2000  # a character with its origin takes far more memory than without
_MAX_WAITING_MARKS = 1000  # several for each word of the longest sentence


@dataclass(frozen=True)
class ReadingOptions:
    lexicon: Lexicon = Lexicon()
    verbosity: Verbosity = Verbosity()
    markup: bool = True
    chimes: Container[str] = frozenset()
    languages: Languages = Languages()


class Reader:
    def __init__(
        self,
        language: str,
        max_chars: int = DEFAULT_MAX_CHARS,
        options: ReadingOptions = ReadingOptions(),
        language_of: Callable[[str], str | None] = lambda voice: None,
    ) -> None:
        """`language_of` tells what a voice speaks, if markup should name one."""
        self._usual_tag, self._language_of = language, language_of
        self._max_chars = max_chars
        self._options, self._faithful = options, options.verbosity.faithful
        self._offset = 0
        self._sounds = PronunciationScanner(tags=options.markup, brackets=not self._faithful)
        self._cleaner = CharacterCleaner()
        self._scanner = MarkupScanner(options.markup, ssml_only=self._faithful)
        self._hidden = HiddenText()
        self._struck, self._borrowed = StruckText(), BorrowedWords()
        self._ssml = SsmlInterpreter(
            lambda *request: self._rewriter.say_as(*request), options.chimes
        )
        self._words = WordSplitter()
        self._prosody, self._speaker = Prosody(), Speaker()
        self._turn, self._markups_prosody, self._markups_speaker = Turn(), Prosody(), Speaker()
        self._start_in(language)
        self._boundary = Boundary.SENTENCE
        self._waiting_marks = 0
        self._ready: list[Passage] = []

    def _start_in(self, tag: str) -> None:
        """Begin a stretch of text in a language. Its words cannot overrule what markup says."""
        languages = self._options.languages
        if self._faithful:
            languages = Languages(languages.tags, by_script=False)
        elif self._speaker != Speaker():
            languages = replace(languages, by_words=False)
        keep_markers = self._options.verbosity.punctuation != "none"
        self._layout = Lines() if self._faithful else Layout(find_language(tag), keep_markers)
        self._segments = LanguageSegmenter(LanguageChooser(tag, languages), self._segmenter_for)
        self._read_in(tag)

    def _read_in(self, tag: str) -> None:
        self._tag, self._language = tag, find_language(tag)
        self._rewriter = self._rewriter_for(tag)
        if isinstance(self._layout, Layout):
            self._layout.language = self._language

    def _rewriter_for(self, tag: str) -> Rewriter:
        options = self._options
        return Rewriter(tag, options.lexicon, options.verbosity, options.languages.tags)

    def _segmenter_for(self, tag: str) -> Segmenter:
        joins = functools.partial(self._options.lexicon.joins, tag)
        return Segmenter(find_language(tag), max(self._max_chars, DEFAULT_MAX_CHARS), joins)

    @property
    def _segmenter(self) -> Segmenter:
        return self._segments.segmenter

    @property
    def patience(self) -> float | None:
        """Seconds without new text after which `release` is due; None to wait for ever."""
        partial = self._words.partial
        if self._words.newlines and self._segmenter.last_word:
            return FINISHED_SECONDS
        if self._segments.is_holding and not (partial or self._segmenter.last_word):
            return FINISHED_SECONDS
        ending = self._segmenter.ending_with(partial)
        if ending is Ending.NONE and self._segmenter.ending_with("") is Ending.CERTAIN:
            return FINISHED_SECONDS  # only the first word of the next sentence is unfinished
        word = partial or self._segmenter.last_word or self._layout.held_text
        if ending is Ending.NONE:
            return DOUBTFUL_SECONDS if word.endswith((":", ".")) else None
        return FINISHED_SECONDS if looks_finished(ending, word, bool(partial)) else DOUBTFUL_SECONDS

    def feed(self, item: Item) -> list[Passage]:
        if isinstance(item, str):
            for start in range(0, len(item), _SLICE_CHARS):
                self._scan(item[start : start + _SLICE_CHARS])
        else:
            self._obey(item)
        return self._take_ready()

    def release(self) -> list[Passage]:
        """Stop waiting for the text that would confirm the end of a sentence."""
        partial = self._words.partial
        if (
            not partial
            or partial.endswith(":")
            or self._segmenter.ending_with(partial) is not Ending.NONE
        ):
            self._end(Boundary.SENTENCE)
        else:
            self._speak(self._segments.flush(Boundary.SENTENCE))
        return self._take_ready()

    def finish(self) -> list[Passage]:
        self._scan("", final=True)
        self._interpret_shown(self._hidden.flush())
        self._interpret(self._struck.flush())
        self._interpret_ssml(self._borrowed.flush())
        for text in self._ssml.flush():
            self._obey(text)
        self._end(Boundary.SENTENCE)
        return self._take_ready()

    def read(self, items: Iterable[Item]) -> Iterator[Passage]:
        """Read to the end, with no idle time."""
        for item in items:
            yield from self.feed(item)
        yield from self.finish()

    def _take_ready(self) -> list[Passage]:
        ready, self._ready = self._ready, []
        return ready

    def _scan(self, piece: str, *, final: bool = False) -> None:
        text = self._sounds.feed(Text.at(self._offset, piece), final=final)
        self._offset += len(piece)
        if self._faithful:
            self._interpret(self._scanner.feed(text, final=final))
            return
        for token in self._scanner.feed(self._cleaner.feed(text, final=final), final=final):
            self._interpret_shown(self._hidden.feed(token))

    def _interpret_shown(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            self._interpret(self._struck.feed(token))

    def _interpret(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            self._interpret_ssml(self._borrowed.feed(token))

    def _interpret_ssml(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            for directive in self._ssml.feed(token):
                self._obey(directive)

    def _obey(self, directive: Text | Directive | Turn) -> None:
        match directive:
            case Text():
                text = clean_faithfully(directive) if self._faithful else directive
                self._lay_out(self._words.feed(text))
            case Mark():
                self._words.mark(directive)
                self._waiting_marks += 1
                if self._waiting_marks > _MAX_WAITING_MARKS:
                    self._end(Boundary.WORD)
            case Boundary():
                self._end(directive)
            case Pause() | Chime():
                self._end(Boundary.CLAUSE)
                self._ready.append(directive)
            case Prosody():
                self._markups_prosody = directive
                self._change_manner()
            case Speaker():
                self._markups_speaker = directive
                self._change_manner()
            case Turn():
                if directive.voice != self._turn.voice:
                    self._end(Boundary.SENTENCE)
                self._turn = directive
                self._change_manner()

    def _change_manner(self) -> None:
        """Go on with the speaker and the prosody that the turn and the markup now add up to."""
        prosody = self._markups_prosody * Prosody(self._turn.rate)
        speaker = self._markups_speaker
        speaker = replace(speaker, voice=speaker.voice or self._turn.voice)
        if (prosody, speaker) != (self._prosody, self._speaker):
            self._end(Boundary.WORD)
        self._prosody = prosody
        if speaker != self._speaker:
            self._speaker = speaker
            self._start_in(self._tag_for(speaker))

    def _tag_for(self, speaker: Speaker) -> str:
        """Return the language to read in. Plain "en" keeps the region of an English voice."""
        voices = (speaker.voice and self._language_of(speaker.voice)) or self._usual_tag
        return (
            voices if speaker.language in (None, base_language(voices)) else speaker.language or ""
        )

    def _lay_out(self, words: Iterable[Word]) -> None:
        for word in words:
            for piece in self._layout.feed(word):
                if isinstance(piece, Word):
                    for spoken in announce_capital(
                        piece, self._options.verbosity.capitals, self._language
                    ):
                        self._speak(self._segments.feed(spoken))
                else:
                    self._speak(self._segments.feed(piece))

    def _end(self, boundary: Boundary) -> None:
        self._lay_out(self._words.flush())
        for word in self._layout.flush():
            self._speak(self._segments.feed(word))
        if self._segmenter.ending_with("") is Ending.CERTAIN:
            boundary = max(boundary, Boundary.SENTENCE)
        self._speak(self._segments.flush(boundary))
        self._ready += self._words.take_marks()

    def _speak(self, segments: Iterable[tuple[str, Segment]]) -> None:
        for tag, (text, marks, boundary, _) in segments:
            self._waiting_marks = 0
            if tag != self._tag:
                self._read_in(tag)
            speaker, rewriter = self._reading_of(text)
            capitals = self._options.verbosity.capitals
            text, capital_marks = announce_inner_capitals(text, capitals, self._language)
            marks = sorted([*marks, *capital_marks], key=lambda placed: placed[0])
            spoken = rewriter.rewrite(text, is_whole=boundary >= Boundary.SENTENCE)
            for words, anchors, cut in fit(spoken, marks, self._max_chars, self._language):
                following = boundary if cut is None else cut
                if any(any(map(str.isalnum, word.shown)) for word in words):
                    self._ready.append(
                        Sentence(words, anchors, self._boundary, self._prosody, speaker)
                    )
                    self._boundary = following
                else:
                    self._ready += [anchor.mark for anchor in anchors]
                    self._boundary = max(self._boundary, following)

    def _reading_of(self, text: Text) -> tuple[Speaker, Rewriter]:
        """Choose who reads a sentence. One with only borrowed words is in their language."""
        speaker = self._speaker
        if self._tag != self._tag_for(speaker):
            speaker = replace(speaker, language=self._tag)
        if not text.hint_runs():
            return speaker, self._rewriter
        readings = {
            origin.hint and origin.hint.reading
            for char, origin in zip(text.string, text.origins, strict=True)
            if char.isalnum()
        }
        if len(readings) != 1 or not isinstance(reading := readings.pop(), Borrowed):
            return speaker, self._rewriter
        speaker = Speaker(reading.language, speaker.voice)
        return speaker, self._rewriter_for(self._tag_for(speaker))


def read_whole(text: str, language: str, options: ReadingOptions) -> list[str]:
    """Return the sentences that would be spoken, as they are shown to people."""
    reader = Reader(language, options=options)
    return [p.shown for p in reader.read([text]) if isinstance(p, Sentence)]
