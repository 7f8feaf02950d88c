"""Divides a rewritten sentence into spoken words, and finds the written word behind each.

Most words can be traced by their spans alone. But one rule may rewrite several written words at
once, as in "12345 km/h", and then the spoken words are shared out by what each resembles.
"""

import bisect
import itertools
import re
from collections.abc import Iterator, Sequence

from utterd.text.items import SpokenWord, WrittenWord
from utterd.text.languages import Language
from utterd.text.rules.numerals import read_whole
from utterd.text.scan import unspaced
from utterd.text.sounds import Hint, Ipa, Sound
from utterd.text.spans import Text

_OPENERS = "\"'([{¿¡" + unspaced.OPENERS
_CLOSERS = "\"')]}.,;:!?。！？，：；、؟،।" + unspaced.CLOSERS
_PARTS = re.compile(r"\d{1,15}|[^\W\d_]+")
_DOTTED = re.compile(r"(?:[^\W\d_]\.){2,}")
_TABLE_RULE = re.compile(r" *\|")
_STEM = 4
# What it is worth to give a spoken word to a written one: if it is part of that word's reading, if
# that word had none yet, if the two start alike, and if that word is not a number.
_SAME, _FIRST, _SAME_INITIAL, _NOT_A_NUMBER = 1.0, 0.6, 0.5, 0.01


def spoken_words(read: Text, written: Text, language: Language | None) -> list[SpokenWord]:
    """Return the words of `read`, which is the text `written` after the rules have expanded it."""
    spoken, tokens = list(_with_sounds(read)), _tokens(written)
    if not spoken:
        return []
    spans = [_span_of_letters(word) for word, _, _ in spoken]
    if not written.string.isascii():
        firsts = {start for start, _ in spans}
        tokens = [part for token in tokens for part in _cut_unspaced(token, firsts)]
    starts, ends = zip(*(token.span for token in tokens), strict=True)
    candidates = [
        (min(bisect.bisect_right(ends, start), len(ends) - 1), bisect.bisect_left(starts, end))
        for start, end in spans
    ]
    owners: list[int] = []
    for (first, stop), group in itertools.groupby(candidates):
        count = len(list(group))
        if stop - first > 1:
            words = [text for _, text, _ in spoken[len(owners) : len(owners) + count]]
            among = [token.string for token in tokens[first:stop]]
            owners += [first + index for index in _share(words, among, language)]
        else:
            owners += [first] * count
    owners = list(itertools.accumulate(owners, max))
    records = _written_words(tokens, owners)
    return [
        SpokenWord(text, _within(span, starts[owner], ends[owner]), records[owner], sound)
        for (_, text, sound), span, owner in zip(spoken, spans, owners, strict=True)
    ]


def _tokens(text: Text) -> list[Text]:
    """Split a text at its spaces, but not within one span, or after a word that a rule added."""
    tokens: list[Text] = []
    for word in text.words():
        last = tokens[-1].origins if tokens else ()
        if last and (word.origins[0].start < last[-1].end or not any(o.written for o in last)):
            word = tokens.pop().then(" ") + word
        tokens.append(word)
    return tokens


def _cut_unspaced(token: Text, firsts: set[int]) -> list[Text]:
    """Cut Chinese or Japanese at the offsets where spoken words start, as no space shows them."""
    string, origins, cuts = token.string, token.origins, [0]
    if not any(map(unspaced.needs_no_space, string)):
        return [token]
    for at in range(1, len(token)):
        if origins[at].start in firsts and origins[at].start >= origins[at - 1].end:
            cut = len(string[:at].rstrip(unspaced.OPENERS + "(["))
            cut -= origins[cut - 1].written in ("“", "‘")
            if any(map(str.isalnum, string[cuts[-1] : max(cut, 0)])):
                cuts.append(cut)
    return [token[start:end] for start, end in itertools.pairwise([*cuts, len(token)])]


def _with_sounds(text: Text) -> Iterator[tuple[Text, str, Sound | None]]:
    """Yield each word, what an engine that takes no sounds should say for it, and its sound."""
    runs = text.hint_runs()
    if not runs:
        yield from ((word, word.string, None) for word in text.words())
        return
    ipa_left = {hint: hint.reading.ipa for *_, hint in runs if isinstance(hint.reading, Ipa)}
    words = [part for word in text.words() for part in _cut_between_hints(word)]
    hinted = [(word, word.hint_runs()) for word in words]
    last_word_of = {hint: word for word, own in hinted for *_, hint in own}
    for word, own in hinted:
        if not own or isinstance(reading := own[0][2].reading, str):
            yield word, word.string, None
            continue
        start, end, hint = own[0]
        if hint in ipa_left:
            reading = Ipa(_take_ipa(ipa_left, hint, is_last=last_word_of[hint] is word))
        before, after = word.string[:start], word.string[end:]
        yield word, word.string if hint.has_words else before + after, Sound(reading, before, after)


def _take_ipa(left: dict[Hint, str], hint: Hint, *, is_last: bool) -> str:
    """Return the next word of a hint's IPA. Its last written word gets all that remain."""
    taken, _, left[hint] = (left[hint], "", "") if is_last else left[hint].partition(" ")
    return taken


def _cut_between_hints(word: Text) -> list[Text]:
    """Cut a word before its second hint, and before one that follows a letter directly.

    In Chinese and Japanese, what follows a hint is another word too.
    """
    runs, string = word.hint_runs(), word.string
    starts = {at for at, _, _ in runs if at != runs[0][0] or string[:at][-1:].isalnum()}
    cuts = sorted(starts | {at for _, at, _ in runs if unspaced.is_unspaced(string[at : at + 1])})
    return [word[start:end] for start, end in itertools.pairwise([0, *cuts, len(word)])]


def _span_of_letters(word: Text) -> tuple[int, int]:
    """Return a word's span without its punctuation, which may have come from a neighbour."""
    return (word if word.string.isalnum() else word[_core(word.string)]).span


def _core(string: str) -> slice:
    start, end = len(string) - len(string.lstrip(_OPENERS)), len(string.rstrip(_CLOSERS))
    return slice(start, end) if start < end else slice(0, len(string))


def _within(span: tuple[int, int], start: int, end: int) -> tuple[int, int]:
    first, last = max(span[0], start), min(span[1], end)
    return (first, last) if first < last else (start, end)


def _written_words(tokens: Sequence[Text], owners: Sequence[int]) -> dict[int, WrittenWord]:
    """Describe each token that is spoken. One that is not, such as a dash, joins a neighbour."""
    records: dict[int, WrittenWord] = {}
    for index, following in itertools.pairwise([*dict.fromkeys(owners), len(tokens)]):
        token = tokens[index]
        if token.string.isalnum() and following == index + 1 and (records or not index):
            records[index] = WrittenWord(token.written.strip(), *token.span)
            continue
        core = _core(token.string)
        if token.origins[core.start] == token.origins[0]:  # an opener that a rule wrote
            core = slice(0, core.stop)
        if token.origins[core.stop - 1] == token.origins[-1] or _DOTTED.fullmatch(token.string):
            core = slice(core.start, len(token))
        earlier = [] if records else [each.written for each in tokens[:index]]
        later = [each.written for each in tokens[index + 1 : following]]
        before = _TABLE_RULE.sub("", " ".join([*earlier, token[: core.start].written])).lstrip()
        after = _TABLE_RULE.sub("", " ".join([token[core.stop :].written, *later])).rstrip()
        records[index] = WrittenWord(token[core].written.strip(), *token[core].span, before, after)
    return records


def _share(spoken: Sequence[str], written: Sequence[str], language: Language | None) -> list[int]:
    """Return the index of the written word for each spoken one, in order, by the best total fit."""
    stems = [_stems(word, language) for word in written]
    paths: list[tuple[float, list[int]]] = [(-1e9, [])] * len(written)
    for position, word in enumerate(spoken):
        own, earlier = _stems(word, None), (-1e9 if position else 0.0, list[int]())
        for index, staying in enumerate(paths):
            moving = earlier[0] + _FIRST, earlier[1]
            score, path = max(staying, moving, key=lambda each: each[0])
            earlier = max(earlier, staying, key=lambda each: each[0])
            paths[index] = score + _fit(word, own, written[index], stems[index]), [*path, index]
    return max(paths, key=lambda each: each[0])[1]


def _stems(word: str, language: Language | None) -> set[str]:
    """Return the first letters of each part of a word, and of each of its numbers' words."""
    parts = _PARTS.findall(word)
    numbers = [read_whole(p, language) for p in parts if p.isascii() and p.isdigit() and language]
    return {part[:_STEM].lower() for part in [*parts, *_PARTS.findall(" ".join(numbers))]}


def _fit(spoken: str, spoken_stems: set[str], written: str, written_stems: set[str]) -> float:
    letters = "".join(filter(str.isalpha, written)).lower()
    is_same, starts_alike = spoken_stems & written_stems, letters[:1] == spoken[:1].lower()
    is_number = any(map(str.isdigit, written))
    return (_SAME if is_same else _SAME_INITIAL * starts_alike) + _NOT_A_NUMBER * (not is_number)
