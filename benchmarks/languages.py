"""Counts the sentences that get the right language, where a request names none.

    python -m benchmarks.languages en=english.txt de=german.txt fr=french.txt ...

Each file has one sentence to a line. The first language is the default voice's, and all of its
sentences are read. Of each other language, 200 sentences of five words or more are.
"""

import argparse
from pathlib import Path

from utterd.text.detect.choice import Languages
from utterd.text.items import Sentence
from utterd.text.reader import Reader, ReadingOptions

SENTENCES = 200
LEAST_WORDS = 5


def is_read_in(language, line, tags):
    """Say whether every part of a line goes to the language's voice."""
    reader = Reader(tags[0], options=ReadingOptions(languages=Languages(tags, by_words=True)))
    sentences = [passage for passage in reader.read([line]) if isinstance(passage, Sentence)]
    return all((sentence.speaker.language or tags[0]) == language for sentence in sentences)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="LANGUAGE=FILE")
    parser.add_argument("--verbose", action="store_true", help="print the sentences that go wrong")
    options = parser.parse_args()
    files = dict(pair.split("=", 1) for pair in options.files)
    tags = tuple(files)
    for language, path in files.items():
        lines = list(filter(str.strip, Path(path).read_text("utf-8-sig").splitlines()))
        if language != tags[0]:
            lines = [line for line in lines if len(line.split()) >= LEAST_WORDS][:SENTENCES]
        wrong = [line for line in lines if not is_read_in(language, line, tags)]
        print(f"{language}: {len(lines) - len(wrong)} of {len(lines)}")
        if options.verbose:
            print(*(f"    {line}" for line in wrong), sep="\n")


if __name__ == "__main__":
    main()
