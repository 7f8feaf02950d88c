"""Has spaCy tag ordinary English, which teaches the homograph classifier its grammar.

    python -m tools.homographs.tag_text TRAIN_TSV SHARE SPACY_MODEL > tagged.txt

SHARE is /usr/share on a system with Debian's wordnet-base, fortunes, gnome-user-docs and
libreoffice-help-en-us. Each line of the output is a sentence of `token/TAG` pairs.
"""

import argparse
import csv
import html
import re
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from utterd.text.pronounce.homographs.tokens import tokenize
from utterd.text.reader import ReadingOptions, read_whole

_PLAIN = re.compile(r"[A-Za-z ,.'?!;:-]+")
_PROSE = re.compile(r"[\w ,.'’?!;:()\"“”%-]+")
_SENTENCE_END = re.compile(r"(?<=[a-z)][a-z)][.?!])\s+(?=[A-Z])")


def wordnet(share: Path) -> Iterator[str]:
    """Yield the examples, and the definitions of verbs and nouns: commands and noun phrases."""
    for part in "noun", "verb", "adj", "adv":
        for number, line in enumerate((share / f"wordnet/data.{part}").read_text().splitlines()):
            gloss = line.partition(" | ")[2]
            yield from re.findall(r'"([^"]+)"', gloss)
            if part == "verb" or (part == "noun" and number % 3 == 0):
                yield gloss.partition(";")[0]


def fortunes(share: Path) -> Iterator[str]:
    for path in sorted(share.glob("games/fortunes/*.u8")):
        for entry in path.read_text(errors="replace").split("\n%\n"):
            yield re.split(r"\n\s+-- ", entry)[0]


def manuals(share: Path) -> Iterator[str]:
    pages = [*share.glob("help/C/*/*.page"), *share.glob("libreoffice/help/en-US/text/**/*.html")]
    for path in sorted(pages):
        for _, text in re.findall(r"<(p|title|h\d)\b[^>]*>(.*?)</\1>", path.read_text(), re.S):
            yield html.unescape(re.sub("<[^>]*>", "", text))


def sentences(wikipedia: Path, share: Path) -> Iterator[str]:
    """Yield each sentence once, as the normaliser would give it."""
    with wikipedia.open() as file:
        texts = [row["sentence"] for row in csv.DictReader(file, delimiter="\t")]
    for text in *wordnet(share), *fortunes(share), *manuals(share):
        parts = _SENTENCE_END.split(" ".join(text.split()))
        texts += [s for s in parts if _PROSE.fullmatch(s) and 1 <= s.count(" ") < 45]
    for text in dict.fromkeys(text[0].upper() + text[1:] for text in texts):
        if _PLAIN.fullmatch(text) and "--" not in text:
            yield text + "." * text[-1].isalpha()
        else:
            yield from read_whole(text, "en-US", ReadingOptions())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wikipedia", type=Path)
    parser.add_argument("share", type=Path)
    parser.add_argument("model", help="such as en_core_web_md")
    options = parser.parse_args()
    teacher = spacy.load(options.model, enable=["tok2vec", "tagger"])
    documents = (
        Doc(teacher.vocab, [token.text for token in tokenize(sentence.split())])
        for sentence in sentences(options.wikipedia, options.share)
    )
    for document in teacher.pipe(documents, batch_size=128):
        print(" ".join(f"{token.text}/{token.tag_}" for token in document))


if __name__ == "__main__":
    main()
