"""`utterd setup`"""

import argparse
import sys

from utterd.cli.arguments import AddParser
from utterd.cli.questions import confirmed


def register(add_parser: AddParser) -> None:
    setup = add_parser("setup", help="connect utterd to other programs")
    targets = setup.add_subparsers(title="targets", dest="target", required=True, metavar="TARGET")
    speechd = targets.add_parser("speech-dispatcher", help="offer the voices to screen readers")
    speechd.add_argument("--default", action="store_true", help="make it the default synthesiser")
    targets.add_parser("dbus", help="start the daemon when a D-Bus client asks for it")
    systemd = targets.add_parser("systemd", help="run the daemon as a service")
    systemd.add_argument("--system", action="store_true", help="for the machine, not this user")
    for target in targets.choices.values():
        target.add_argument("--undo", action="store_true", help="put everything back")
    setup.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from utterd.service.setup import desktop, units

    if options.target == "systemd":
        steps = (units.system_service if options.system else units.user_service)(undo=options.undo)
    elif options.target == "dbus":
        steps = desktop.dbus(undo=options.undo)
    else:
        steps = desktop.speech_dispatcher(undo=options.undo, as_default=options.default)
    step = None
    for step in steps:
        print(step)
    if not step:
        print("There was nothing to undo.")
    if options.target == "speech-dispatcher" and not options.undo:
        _offer_voice()


def _offer_voice() -> None:
    """Recommend the best voice for fast speech. It is downloaded only if the user says yes."""
    from utterd.cli.voices import install_from_catalogue
    from utterd.paths import data_folder
    from utterd.voices import SCREEN_READER_VOICE as VOICE
    from utterd.voices.store import Store

    print(f"For fast English, choose the voice {VOICE} in your screen reader.")
    if Store(data_folder()).spelling(VOICE):
        return
    if sys.stdout.isatty() and confirmed("Download it now? It is 8 MB."):
        install_from_catalogue(VOICE)
    else:
        print(f"To install it, run: utterd voices install {VOICE}")
