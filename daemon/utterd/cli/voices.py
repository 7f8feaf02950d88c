"""`utterd voices`"""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from utterd.cli.arguments import AddParser
from utterd.engines import BUILT_IN, DEVICES, find_engine

if TYPE_CHECKING:
    from utterd.voices.store import Store


def register(add_parser: AddParser) -> None:
    voices = add_parser("voices", help="list, install and remove voices")
    actions = voices.add_subparsers(title="actions", required=True, metavar="ACTION")

    listing = actions.add_parser("list", help="show the installed voices")
    listing.add_argument("--available", action="store_true", help="show the catalogue")
    listing.add_argument("--json", action="store_true")
    listing.set_defaults(run=_list)

    install = actions.add_parser("install", help="download a voice from the catalogue")
    install.add_argument("name", metavar="NAME")
    install.set_defaults(run=_install)

    add = actions.add_parser("add", help="install a voice from your own files")
    add.add_argument("name", metavar="NAME")
    add.add_argument("--engine", required=True, type=str.lower, help=", ".join(BUILT_IN))
    add.add_argument("--from", required=True, dest="path", type=Path, metavar="PATH")
    add.add_argument("--precision", type=str.lower, choices=["fp32", "fp16", "int8", "int4"])
    add.add_argument("--speaker", metavar="NAME", help="one of a file's speakers, for plapre")
    add.add_argument("--transcript", metavar="TEXT", help="the words in a recording, for csm")
    add.add_argument(
        "--consent", action="store_true", help="the person in the recording has agreed to this"
    )
    add.set_defaults(run=_add)

    verify = actions.add_parser("verify", help="check that an installed voice is whole and speaks")
    verify.add_argument("name", metavar="NAME")
    verify.add_argument("--device", type=str.lower, choices=DEVICES, default="cpu")
    verify.set_defaults(run=_verify)

    remove = actions.add_parser("remove", help="delete an installed voice")
    remove.add_argument("name", metavar="NAME")
    remove.set_defaults(run=_remove)


def _store() -> "Store":
    from utterd.paths import data_folder
    from utterd.voices.store import Store

    return Store(data_folder())


def _list(options: argparse.Namespace) -> None:
    rows = _catalogue_rows() if options.available else _installed_rows()
    if options.json:
        print(json.dumps(rows, indent=2))
        return
    for row in rows:
        facts = [row["language"], row["engine"]]
        if row.get("speakers"):
            facts.append(f"{len(row['speakers'])} speakers")
        if options.available:
            facts.append("installed" if row["installed"] else f"{row['bytes'] / 1e6:.0f} MB")
        print(f"{row['name']}: {', '.join(facts)}")
    if not rows:
        print("No voice is installed. To choose one, run: utterd voices list --available")


def _installed_rows() -> list[dict[str, Any]]:
    return [
        {
            "name": voice.name,
            "language": voice.language,
            "engine": voice.model.engine,
            "installed": True,
            "sample_rate": voice.model.info.sample_rate,
            "speakers": voice.model.info.speakers,
        }
        for voice in _store().voices()
    ]


def _catalogue_rows() -> list[dict[str, Any]]:
    from utterd.voices.catalogue import read_catalogue

    installed = _store().names()
    return [
        {
            "name": voice.name,
            "language": voice.language,
            "engine": voice.engine,
            "installed": voice.name in installed,
            "bytes": voice.download_bytes,
            "licence": voice.licence,
        }
        for voice in read_catalogue().values()
    ]


def _install(options: argparse.Namespace) -> None:
    from utterd.voices.catalogue import find_in_catalogue
    from utterd.voices.install import install

    if installed := _store().get(options.name):
        print(f"{installed.name} is installed already.")
        return
    entry = find_in_catalogue(options.name)
    voice = install(_store(), entry)
    print(f"Installed {voice.name}.")
    print(f"Licence: {entry.licence}. See {entry.url}")
    _show_notice(entry.engine)


def _add(options: argparse.Namespace) -> None:
    from utterd.user_text import from_arguments
    from utterd.voices.install import add

    typed = {"transcript": options.transcript, "speaker": options.speaker}
    voice = add(
        _store(),
        options.name,
        options.engine,
        options.path,
        options.precision,
        details={role: from_arguments([text]) for role, text in typed.items() if text is not None},
        has_consent=lambda: options.consent or _ask_for_consent(),
    )
    print(f"Added {voice.name} ({voice.language}).")
    _show_notice(options.engine)


def _ask_for_consent() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Has the speaker agreed to have their voice copied? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _show_notice(engine: str) -> None:
    if notice := getattr(find_engine(engine), "NOTICE", None):
        print(notice)


def _verify(options: argparse.Namespace) -> None:
    from utterd.voices.builtin import builtin_voice
    from utterd.voices.verify import verify

    voice = builtin_voice(options.name) or _store().require(options.name)
    for finding in verify(voice, options.device):
        print(finding.text if finding.passed else f"Warning: {finding.text}")


def _remove(options: argparse.Namespace) -> None:
    _store().remove(options.name)
    print(f"Removed {options.name}.")
