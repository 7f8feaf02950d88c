"""`utterd serve`"""

import argparse

from utterd.cli.arguments import AddParser, add_settings, settings_from


def register(add_parser: AddParser) -> None:
    parser = add_parser("serve", help="run the daemon")
    parser.add_argument(
        "--uri",
        action="append",
        help="listen here in place of tcp://127.0.0.1:10200; may be repeated",
    )
    add_settings(parser)
    parser.add_argument(
        "--no-zeroconf",
        dest="zeroconf",
        action="store_const",
        const="false",
        help="do not announce the daemon on the network",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from utterd.service.daemon import run_daemon

    run_daemon(lambda: settings_from(options))
