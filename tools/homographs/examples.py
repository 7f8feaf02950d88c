"""Reads labelled sentences, and scores the installed classifier on them.

    python -m tools.homographs.examples FILE...

A file has the columns `homograph`, `wordid` and `sentence`. If the word may occur twice, a
column `start` gives its offset in bytes.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from utterd.text.pronounce.homographs import find_homographs
from utterd.text.pronounce.homographs.tokens import tokenize
from utterd.text.reader import ReadingOptions, read_whole


class Example(NamedTuple):
    """A normalised sentence. `at` indexes its tokens, and is None if the homograph was lost."""

    words: list[str]
    at: int | None
    sense: str


def read_examples(path: Path) -> Iterator[Example]:
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            word, text = row["homograph"].lower(), row["sentence"]
            before = text.encode()[: int(row.get("start", 0))].decode(errors="ignore")
            earlier = sum(token.lower == word for token in tokenize(before.split()))
            places = [
                (sentence.split(), at)
                for sentence in read_whole(text, "en-US", ReadingOptions())
                for at, token in enumerate(tokenize(sentence.split()))
                if token.lower == word
            ]
            yield Example(*(places[earlier:] or [([], None)])[0], row["wordid"])


def is_right(example: Example) -> bool:
    if example.at is None:
        return False
    found = find_homographs(example.words, "en-US").get(tokenize(example.words)[example.at].word)
    return found is not None and found.sense == example.sense


if __name__ == "__main__":
    for name in sys.argv[1:]:
        results = list(map(is_right, read_examples(Path(name))))
        print(f"{name}: {sum(results)}/{len(results)} ({sum(results) / len(results):.1%})")
