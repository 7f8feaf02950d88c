"""`utterd normalize`"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from utterd.cli.arguments import AddParser, settings_from
from utterd.errors import UtterdError
from utterd.text.tags import canonical_tag


def register(add_parser: AddParser) -> None:
    parser = add_parser("normalize", help="print the sentences that would be spoken")
    parser.add_argument("text", nargs="*", metavar="TEXT", help="without it, read standard input")
    parser.add_argument("--file", type=Path, help="read the text from this file")
    parser.add_argument("--voice", metavar="NAME", help="read as for this voice")
    parser.add_argument("--lang", metavar="TAG", help="default: the voice's, or else en-US")
    parser.add_argument(
        "--jsonl", action="store_true", help="a JSON string in, and a JSON array out, per line"
    )
    parser.add_argument("--literal", action="store_true", help="expand only numbers and symbols")
    parser.add_argument(
        "--screen-reader", action="store_true", help="read faithfully, as for speech-dispatcher"
    )
    parser.add_argument(
        "--punctuation", type=str.lower, choices=["none", "some", "most", "all"], default="none"
    )
    parser.add_argument(
        "--phonemes", action="store_true", help="show the sounds, in IPA or as --voice gets them"
    )
    parser.add_argument("--lexicon", metavar="FILE", help="in place of your usual one")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from utterd.cli import stdin
    from utterd.cli.reading import sentence_reader
    from utterd.user_text import from_arguments

    if options.text and options.file:
        raise UtterdError("There is both a text and --file. Give one of them.")
    if options.lang is not None and not canonical_tag(options.lang):
        raise UtterdError(f"{options.lang!r} is not a language tag. Write it like en-US or da.")
    read = sentence_reader(options, settings_from(options))
    pieces: Iterable[str]
    if options.text:
        pieces = [from_arguments(options.text)]
    elif options.file and options.file != Path("-"):
        pieces = stdin.read_file(options.file)
    else:
        pieces = stdin.read_text()
    if options.jsonl:
        for text in _json_strings(pieces):
            print(json.dumps(list(read([text])), ensure_ascii=False), flush=True)
    else:
        for sentence in read(pieces):
            print(sentence, flush=True)


def _json_strings(pieces: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(_lines(pieces), 1):
        if not line.strip():
            continue
        try:
            text = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            text = None
        if not isinstance(text, str):
            raise UtterdError(
                f'Line {number} is not a JSON string. Write it like "Hello", or leave out --jsonl.'
            )
        yield text


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        yield from lines
    yield rest
