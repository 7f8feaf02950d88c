"""`utterd serve`"""

import argparse
import contextlib
import os

from utterd.cli.arguments import AddParser, add_device, worker_options
from utterd.cli.voices import ensure_installed


def register(add_parser: AddParser) -> None:
    parser = add_parser("serve", help="run the daemon")
    parser.add_argument(
        "--uri",
        action="append",
        help="listen here in place of tcp://127.0.0.1:10200; may be repeated",
    )
    parser.add_argument("--voice", metavar="NAME", help="the default voice; installed if missing")
    add_device(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import asyncio

    from utterd import paths
    from utterd.service.daemon import serve
    from utterd.service.lexicon_file import read_lexicon
    from utterd.service.sockets import DEFAULT_URI, bound
    from utterd.speech.pipeline import SpeechOptions
    from utterd.text.reader import ReadingOptions
    from utterd.voices.store import Store

    store = Store(paths.data_folder())
    reading = ReadingOptions(read_lexicon())
    uris = options.uri or os.environ.get("UTTERD_URI", "").split() or [DEFAULT_URI]
    with contextlib.ExitStack() as stack:
        every_uri = dict.fromkeys([f"unix://{paths.socket_path()}", *uris])
        listeners = [stack.enter_context(bound(uri)) for uri in every_uri]
        voice = ensure_installed(store, options.voice or os.environ.get("UTTERD_VOICE"))
        asyncio.run(
            serve(store, SpeechOptions(voice, reading, workers=worker_options(options)), listeners)
        )
