"""The table of homographs and their senses, from `senses.tsv`."""

import functools
from pathlib import Path
from typing import NamedTuple


class Sense(NamedTuple):
    """One way to say a word. A word's first sense is the one that the others are scored against.

    `stem` is the word whose weights this one shares, as "records" shares those of "record".
    `classes` has a letter from `grammar.CLASSES` for each word class that the sense can have.
    """

    word: str
    stem: str
    id: str
    classes: str
    american: str
    british: str

    @property
    def key(self) -> str:
        """The name under which this sense's own weights are stored."""
        return f"{self.stem} {self.id.rpartition('_')[2]}"


@functools.cache
def senses_by_word() -> dict[str, list[Sense]]:
    """Return the senses of each word in lower case.

    A word with one sense is an inflection, such as "excused", that eSpeak NG is apt to give
    the sound of the wrong sense.
    """
    table: dict[str, list[Sense]] = {}
    for line in Path(__file__).with_name("senses.tsv").read_text("utf-8").splitlines()[1:]:
        sense = Sense(*line.split("\t"))
        table.setdefault(sense.word, []).append(sense)
    return table
