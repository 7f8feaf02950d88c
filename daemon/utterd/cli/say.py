"""`utterd say`"""

import argparse
import os
from pathlib import Path

from utterd.cli.arguments import AddParser, add_device, between, worker_options


def register(add_parser: AddParser) -> None:
    parser = add_parser("say", help="speak a text, or write it to a WAV file")
    parser.add_argument("text", nargs="*", metavar="TEXT", help="without it, read standard input")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.wav", help="- for stdout")
    parser.add_argument("--voice", metavar="NAME", help="installed if missing")
    parser.add_argument("--speaker", metavar="NAME", help="for a voice that has several")
    parser.add_argument("--rate", type=between(0.5, 5.0), default=1.0, metavar="X", help="0.5 to 5")
    parser.add_argument(
        "--temperature", type=between(0.0, 5.0), metavar="T", help="the model's noise; 0 for none"
    )
    parser.add_argument(
        "--seed", type=between(0, 2**63 - 1), default=0, metavar="N", help="vary the delivery"
    )
    parser.add_argument("--literal", action="store_true", help="expand only numbers and symbols")
    parser.add_argument("--raw", action="store_true", help="skip text and audio processing")
    add_device(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import asyncio

    from utterd.cli.speaking import say
    from utterd.speech.request import Delivery
    from utterd.text.items import Prosody
    from utterd.user_text import from_arguments

    delivery = Delivery(
        voice=options.voice or os.environ.get("UTTERD_VOICE"),
        speaker=options.speaker,
        prosody=Prosody(rate=options.rate),
        seed=options.seed,
        temperature=options.temperature,
        literal=options.literal,
        raw=options.raw,
    )
    asyncio.run(
        say(
            from_arguments(options.text) if options.text else None,
            delivery,
            options.output,
            worker_options(options),
        )
    )
