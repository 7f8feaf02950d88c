"""`utterd serve`"""

import argparse
import functools

from utterd.cli import piper_flags
from utterd.cli.arguments import AddParser, add_settings


def register(add_parser: AddParser) -> None:
    parser = add_parser("serve", help="run the daemon")
    parser.add_argument(
        "--uri",
        action="append",
        help="listen here in place of tcp://127.0.0.1:10200; may be repeated",
    )
    parser.add_argument(
        "--http",
        action="append",
        metavar="HOST:PORT",
        help="serve the OpenAI speech API and the page here; may be repeated",
    )
    add_settings(parser)
    parser.add_argument(
        "--no-zeroconf",
        dest="zeroconf",
        action="store_const",
        const="false",
        help="do not announce the daemon on the network",
    )
    parser.add_argument(
        "--data-dir",
        action="append",
        metavar="DIR",
        help="import the Piper voices in this folder, which is only read; may be repeated",
    )
    parser.add_argument(
        "--program-name", metavar="NAME", help="piper makes Home Assistant's entity tts.piper"
    )
    parser.add_argument(
        "--debug",
        action="store_const",
        const="true",
        help="log a line on each request, without its text",
    )
    piper_flags.register(parser)
    parser.set_defaults(run=run, keep_trying=False)


def run(options: argparse.Namespace) -> None:
    from utterd.speech.workers.launch import discard_spare, launch_spare

    launch_spare()
    try:
        from utterd.config.settings import load_settings
        from utterd.service.daemon import run_daemon

        # The flags are converted later, so that their warnings follow the log's first line.
        overrides = functools.cache(lambda: piper_flags.adopt(options))
        run_daemon(
            lambda: load_settings(options.config, vars(options), overrides()),
            keep_trying=options.keep_trying,
        )
    finally:
        discard_spare()
