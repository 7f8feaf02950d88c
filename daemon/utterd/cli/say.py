"""`utterd say`"""

import argparse
import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from utterd.cli.arguments import AddParser, add_settings, between, settings_from
from utterd.errors import UtterdError
from utterd.text.items import FASTEST, HIGHEST, LOUDEST, LOWEST, SLOWEST, Prosody


def register(add_parser: AddParser) -> None:
    parser = add_parser("say", help="speak a text, or write it to a file")
    parser.add_argument("text", nargs="*", metavar="TEXT", help="without it, read standard input")
    parser.add_argument("--file", type=Path, help="read the text from this file")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="ending in .wav, .mp3, .ogg, .opus or .flac; - for WAV on stdout",
    )
    parser.add_argument(
        "--captions",
        type=Path,
        metavar="FILE",
        help="also write subtitles (.srt or .vtt), or the time of each word (.json)",
    )
    parser.add_argument(
        "--uri", dest="server", metavar="URI", help="speak through the daemon at this address"
    )
    add_settings(parser)
    parser.add_argument("--speaker", metavar="NAME", help="for a voice that has several")
    spans = ("--rate", SLOWEST, FASTEST), ("--pitch", LOWEST, HIGHEST), ("--volume", 0.0, LOUDEST)
    for flag, low, high in spans:
        limits = f"{low:g} to {high:g}"
        parser.add_argument(flag, type=between(low, high), default=1.0, metavar="X", help=limits)
    parser.add_argument(
        "--temperature", type=between(0.0, 5.0), metavar="T", help="the model's noise; 0 for none"
    )
    parser.add_argument(
        "--seed", type=between(0, 2**63 - 1), default=0, metavar="N", help="vary the delivery"
    )
    parser.add_argument("--spell", action="store_true", help="name each character")
    parser.add_argument("--literal", action="store_true", help="expand only numbers and symbols")
    parser.add_argument("--raw", action="store_true", help="skip text and audio processing")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import asyncio

    from utterd.cli import stdin
    from utterd.cli.speaking import say
    from utterd.frontends.captions import CaptionFile
    from utterd.speech.request import Delivery
    from utterd.text.verbosity import Verbosity
    from utterd.user_text import from_arguments

    if options.text and options.file:
        raise UtterdError("There is both a text and --file. Give one of them.")
    if options.captions:
        _check_captions_path(options)
    captions = CaptionFile(options.captions) if options.captions else None
    settings = settings_from(options)
    delivery = Delivery(
        voice=settings.config.voice if options.voice or "UTTERD_VOICE" in os.environ else None,
        speaker=options.speaker,
        prosody=Prosody(options.rate, options.pitch, options.volume),
        verbosity=Verbosity(spell=options.spell, literal=options.literal),
        seed=options.seed,
        temperature=options.temperature,
        raw=options.raw,
        markup=not options.spell,
    )
    text: str | Iterator[str]
    if options.text:
        text = from_arguments(options.text)
    elif options.file and options.file != Path("-"):
        text = stdin.read_file(options.file)
    else:
        text = stdin.read_text()
    speaking = say(
        text,
        delivery,
        options.output,
        settings,
        uri=options.server,
        # A running daemon has its own settings, so it would not know those of --config.
        alone=bool(options.config),
        captions=captions,
        percentage=bool(options.file),
    )
    asyncio.run(speaking)


def _check_captions_path(options: argparse.Namespace) -> None:
    """Refuse captions that would replace the text or the audio."""
    source = None if options.text else options.file or Path("-")
    for role, path, stream in (
        ("text", source, "/dev/stdin"),
        ("audio", options.output, "/dev/stdout"),
    ):
        if path and _is_same_file(options.captions, Path(stream) if path == Path("-") else path):
            raise UtterdError(
                f"{options.captions} is also the file for the {role}. Give --captions another name."
            )


def _is_same_file(one: Path, other: Path) -> bool:
    with contextlib.suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)
