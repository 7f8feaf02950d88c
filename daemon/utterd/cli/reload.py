"""`utterd reload`"""

import argparse

from utterd.cli.arguments import AddParser
from utterd.errors import UtterdError


def register(add_parser: AddParser) -> None:
    parser = add_parser("reload", help="have the daemon read its settings again; say what changed")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from utterd.cli.asking import ask_daemon
    from utterd.frontends.wyoming.events import RELOAD, STATUS

    if "counts" not in ask_daemon(STATUS, seconds=5):  # an older daemon would never answer RELOAD
        raise UtterdError("The running daemon is an older utterd. Restart it instead.")
    answer = ask_daemon(RELOAD, seconds=None)  # it may have to download a voice
    if "refused" in answer:
        raise UtterdError(f"The old settings stay in force. {answer['refused']}")
    for line in answer["changed"]:
        print(line)
    faults = answer.get("faults")  # an older daemon reports none
    if answer["restart"]:
        print(f"Restart utterd to apply: {', '.join(answer['restart'])}.")
    elif not (answer["changed"] or faults):
        print("Nothing has changed.")
    if faults:
        raise UtterdError("\n".join([*faults, "The other settings are in force."]))
