"""Streamed text in, sentences of speakable words out.

    characters -> markup -> ssml -> words -> layout -> segmenter -> rules -> splitting

The first four stages hold back whatever more text could still change, and the others see whole
words only. So the result depends on the text alone, never on how it was cut, unless the caller
stops waiting and calls `release`.
"""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from utterd.text.characters import CharacterCleaner
from utterd.text.endings import Ending, looks_finished
from utterd.text.items import Boundary, Item, Mark, Passage, Pause, Prosody, Sentence
from utterd.text.languages import find_language
from utterd.text.layout import Layout
from utterd.text.lexicon import Lexicon
from utterd.text.markup import MarkupScanner, Tag
from utterd.text.rules import rules_for
from utterd.text.rules.say_as import say_as
from utterd.text.segmenter import Segment, Segmenter
from utterd.text.splitting import fit
from utterd.text.ssml import Directive, SsmlInterpreter
from utterd.text.verbosity import Verbosity, announce_capital, punctuation_rule
from utterd.text.words import Word, WordSplitter

DEFAULT_MAX_CHARS = 300
FINISHED_SECONDS = 0.2
DOUBTFUL_SECONDS = 1.5


@dataclass(frozen=True)
class ReadingOptions:
    lexicon: Lexicon = Lexicon()
    verbosity: Verbosity = Verbosity()


class Reader:
    def __init__(
        self,
        language: str,
        max_chars: int = DEFAULT_MAX_CHARS,
        options: ReadingOptions = ReadingOptions(),
    ) -> None:
        self._language = find_language(language)
        self._max_chars = max_chars
        self._capitals = options.verbosity.capitals
        punctuation = punctuation_rule(options.verbosity.punctuation, self._language)
        lexicon = options.lexicon.rule(language)
        self._rules = rules_for(self._language, lexicon, punctuation, options.verbosity.literal)
        self._cleaner = CharacterCleaner()
        self._scanner = MarkupScanner()
        self._ssml = SsmlInterpreter(functools.partial(say_as, self._language))
        self._words = WordSplitter()
        self._layout = Layout(self._language, keep_markers=bool(punctuation))
        self._segmenter = Segmenter(self._language, max(max_chars, DEFAULT_MAX_CHARS))
        self._prosody = Prosody()
        self._boundary = Boundary.SENTENCE
        self._ready: list[Passage] = []

    @property
    def patience(self) -> float | None:
        """Seconds without new text after which `release` is due; None to wait for ever."""
        if self._words.newlines and self._segmenter.last_word:
            return FINISHED_SECONDS
        partial = self._words.partial
        ending = self._segmenter.ending_with(partial)
        if ending is Ending.NONE and self._segmenter.ending_with("") is Ending.CERTAIN:
            return FINISHED_SECONDS  # only the first word of the next sentence is unfinished
        word = partial or self._segmenter.last_word or self._layout.held_text
        if ending is Ending.NONE:
            return DOUBTFUL_SECONDS if word.endswith((":", ".")) else None
        return FINISHED_SECONDS if looks_finished(ending, word, bool(partial)) else DOUBTFUL_SECONDS

    def feed(self, item: Item) -> list[Passage]:
        if isinstance(item, str):
            self._interpret(self._scanner.feed(self._cleaner.feed(item)))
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
            self._speak(self._segmenter.flush(Boundary.SENTENCE))
        return self._take_ready()

    def finish(self) -> list[Passage]:
        self._interpret(self._scanner.feed(self._cleaner.flush(), final=True))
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

    def _interpret(self, tokens: Iterable[str | Tag]) -> None:
        for token in tokens:
            for directive in self._ssml.feed(token):
                self._obey(directive)

    def _obey(self, directive: str | Directive) -> None:
        match directive:
            case str():
                self._lay_out(self._words.feed(directive))
            case Mark():
                self._words.mark(directive)
            case Boundary():
                self._end(directive)
            case Pause():
                self._end(Boundary.CLAUSE)
                self._ready.append(directive)
            case Prosody() if directive != self._prosody:
                self._end(Boundary.WORD)
                self._prosody = directive

    def _lay_out(self, words: Iterable[Word]) -> None:
        for word in words:
            for piece in self._layout.feed(word):
                if isinstance(piece, Word):
                    for spoken in announce_capital(piece, self._capitals, self._language):
                        self._speak(self._segmenter.feed(spoken))
                else:
                    self._speak(self._segmenter.flush(piece))

    def _end(self, boundary: Boundary) -> None:
        self._lay_out(self._words.flush())
        for word in self._layout.flush():
            self._speak(self._segmenter.feed(word))
        if self._segmenter.ending_with("") is Ending.CERTAIN:
            boundary = max(boundary, Boundary.SENTENCE)
        self._speak(self._segmenter.flush(boundary))
        self._ready += self._words.take_marks()

    def _speak(self, segments: Iterable[Segment]) -> None:
        for text, boundary in segments:
            for rule in self._rules if text.text else ():
                text.apply(rule)
            if boundary >= Boundary.SENTENCE and text.text[-1:].isalnum():
                text.text += "."  # models mumble or run on without one
            for words, anchors, cut in fit(text, self._max_chars, self._language):
                following = boundary if cut is None else cut
                if any(map(str.isalnum, words)):
                    self._ready.append(Sentence(words, anchors, self._boundary, self._prosody))
                    self._boundary = following
                else:
                    self._ready += [anchor.mark for anchor in anchors]
                    self._boundary = max(self._boundary, following)


def read_whole(text: str, language: str, options: ReadingOptions) -> list[str]:
    """Return the sentences that would be spoken."""
    reader = Reader(language, options=options)
    return [p.text for p in reader.read([text]) if isinstance(p, Sentence)]
