"""`utterd say`"""

import argparse
import html
import os
from pathlib import Path

from utterd.cli.arguments import AddParser, add_settings, between, settings_from
from utterd.text.items import FASTEST, HIGHEST, LOWEST, SLOWEST, Prosody


def register(add_parser: AddParser) -> None:
    parser = add_parser("say", help="speak a text, or write it to a WAV file")
    parser.add_argument("text", nargs="*", metavar="TEXT", help="without it, read standard input")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.wav", help="- for stdout")
    add_settings(parser)
    parser.add_argument("--speaker", metavar="NAME", help="for a voice that has several")
    for flag, low, high in ("--rate", SLOWEST, FASTEST), ("--pitch", LOWEST, HIGHEST):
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
    from utterd.speech.request import Delivery
    from utterd.text.verbosity import Verbosity
    from utterd.user_text import from_arguments

    settings = settings_from(options)
    delivery = Delivery(
        voice=settings.config.voice if options.voice or "UTTERD_VOICE" in os.environ else None,
        speaker=options.speaker,
        prosody=Prosody(options.rate, options.pitch),
        verbosity=Verbosity(spell=options.spell, literal=options.literal),
        seed=options.seed,
        temperature=options.temperature,
        raw=options.raw,
    )
    text = from_arguments(options.text) if options.text else None
    if options.spell:
        text = html.escape(text or "".join(stdin.read_text()).strip("\r\n"))
    asyncio.run(say(text, delivery, options.output, settings))
