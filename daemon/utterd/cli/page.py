"""`utterd page`"""

import argparse

from utterd.cli.arguments import AddParser
from utterd.errors import UtterdError

_ANSWER_SECONDS = 5


def register(add_parser: AddParser) -> None:
    parser = add_parser("page", help="print the link that opens the daemon's page as its owner")
    parser.add_argument("--new", action="store_true", help="make all earlier links stop working")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from utterd.service.sockets import reachable_urls
    from utterd.web import owner

    renewed = owner.new_token() if options.new else None
    urls = _daemon_urls()
    token = renewed or owner.read_token() or owner.new_token()
    for link in dict.fromkeys(each for url in urls for each in reachable_urls(url)):
        print(f"{link}/#owner={token}")  # browsers never send what follows the #


def _daemon_urls() -> list[str]:
    from utterd.cli.asking import ask_daemon
    from utterd.frontends.wyoming.events import STATUS

    status = ask_daemon(STATUS, _ANSWER_SECONDS, start="utterd serve --http 127.0.0.1:10280")
    if not status.get("http"):
        raise UtterdError(
            "The daemon's HTTP is off. Put `http: 127.0.0.1:10280` in the configuration, or give "
            "`utterd serve` --http, and restart it."
        )
    return list(status["http"])
