"""Splits an utterance that is too long for a model to take at once."""

from collections.abc import Callable, Iterator

from utterd.engines.protocol import Synthesis, Timing


def halved_to_fit(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Cut at the space nearest the middle until every part fits."""
    if len(text) < 2 or fits(text):
        yield text
        return
    middle = len(text) // 2
    spaces = [index for index, char in enumerate(text[:-1]) if char == " " and index]
    cut = min(spaces, key=lambda index: abs(index - middle), default=middle)
    yield from halved_to_fit(text[:cut], fits)
    yield from halved_to_fit(text[cut:].lstrip(), fits)


def in_parts(
    text: str, fits: Callable[[str], bool], speak: Callable[[str], Synthesis]
) -> Synthesis:
    """Speak a text in parts that fit. Each `Timing` covers all the words up to its part's end."""
    word_starts: list[int] = []
    samples = end = 0
    for part in halved_to_fit(text, fits):
        start, offset = text.index(part, end), samples
        continues_a_word, end = 0 < start == end, start + len(part)
        for piece in speak(part):
            if isinstance(piece, Timing):
                word_starts += [offset + at for at in piece.word_starts[continues_a_word:]]
                yield Timing(tuple(word_starts))
            else:
                samples += len(piece)
                yield piece
