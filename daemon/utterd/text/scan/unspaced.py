"""The characters of Chinese and Japanese, which are written without spaces between words.

A pattern with these ranges is slow to compile, so code that runs for every language uses the
functions, or compiles its pattern only when it meets such text.
"""

HIRAGANA = "\u3041-\u309f"
LETTERS = "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
"""Kana and Chinese characters, as the inside of a pattern's character class."""
STOPS = "。！？"
COMMAS = "、，；："
OPENERS = "「『【《〈〔"
CLOSERS = "」』】》〉〕"

_RANGES = [(LETTERS[at], LETTERS[at + 2]) for at in range(0, len(LETTERS), 3)]


def is_unspaced(char: str) -> bool:
    """Say whether a character is a kana or a Chinese character. Korean has spaces, so is not."""
    return char >= "\u3005" and any(first <= char <= last for first, last in _RANGES)


def is_hiragana(char: str) -> bool:
    return HIRAGANA[0] <= char <= HIRAGANA[-1]


def needs_no_space(char: str) -> bool:
    """Say whether a character is an unspaced letter, or the punctuation that goes with those."""
    return is_unspaced(char) or "\u3001" <= char <= "\u301f" or "\uff01" <= char <= "\uff65"
