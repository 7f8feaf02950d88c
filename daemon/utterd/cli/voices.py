"""`utterd voices`"""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from utterd.cli.arguments import AddParser
from utterd.engines import BUILT_IN, DEVICES, find_engine, manifest
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.voices.store import InstalledVoice, Store


def register(add_parser: AddParser) -> None:
    voices = add_parser("voices", help="list, install, update and remove voices")
    actions = voices.add_subparsers(title="actions", required=True, metavar="ACTION")

    listing = actions.add_parser("list", help="show the installed voices")
    listing.add_argument("--available", action="store_true", help="show the catalogue")
    listing.add_argument("--language", metavar="TAG", help="such as en, or en-GB")
    listing.add_argument("--engine", metavar="NAME", type=str.lower, help=", ".join(BUILT_IN))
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
    add.add_argument(
        "--speaker", metavar="NAME", help="one of the speakers in the files, or a blend"
    )
    add.add_argument("--transcript", metavar="TEXT", help="the words in a recording, for csm")
    add.add_argument(
        "--consent", action="store_true", help="the person in the recording has agreed to this"
    )
    add.set_defaults(run=_add)

    update = actions.add_parser("update", help="rebuild what an older release converted")
    update.add_argument("name", metavar="NAME", nargs="?", help="by default all that would gain")
    update.add_argument(
        "--from", dest="path", type=Path, metavar="PATH", help="the files that NAME was added from"
    )
    update.set_defaults(run=_update)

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
    every = _catalogue_rows() if options.available else _installed_rows()
    rows = sorted(_matching(every, options.language, options.engine), key=lambda r: not r["heard"])
    if options.json:
        print(json.dumps(rows, indent=2))
        return
    for row in rows:
        facts = [row["language"], row["engine"]]
        if row.get("speakers"):
            facts.append(f"{len(row['speakers'])} speakers")
        if options.available:
            facts.append("installed" if row["installed"] else f"{row['bytes'] / 1e6:.0f} MB")
        if options.available and row["heard"]:
            facts.append("heard")
        print(f"{row['name']}: {', '.join(facts)}")
    if every and not rows:
        wider = "Leave out --language or --engine." if options.available else "Try --available."
        print(f"No voice matches. {wider}")
    elif not rows:
        print("No voice is installed. To choose one, run: utterd voices list --available")


def _matching(
    rows: list[dict[str, Any]], language: str | None, engine: str | None
) -> list[dict[str, Any]]:
    from utterd.text.tags import base_language, canonical_tag

    if language:
        if not (tag := canonical_tag(language)):
            raise UtterdError(f"{language!r} is not a language tag. Write it like en-US or da.")
        rows = [row for row in rows if tag in (row["language"], base_language(row["language"]))]
    if engine:
        rows = [row for row in rows if row["engine"] == engine]
        if not rows and engine not in BUILT_IN:
            find_engine(engine)  # raises if there is no such engine
    return rows


def _installed_rows() -> list[dict[str, Any]]:
    from utterd.voices.catalogue import read_catalogue

    heard = {voice.name for voice in read_catalogue().values() if voice.heard}
    return [
        {
            "name": voice.name,
            "language": voice.language,
            "engine": voice.model.engine,
            "installed": True,
            "heard": voice.name in heard,
            "sample_rate": voice.model.info.sample_rate,
            "speakers": voice.model.info.speakers,
        }
        for voice in _store().voices()
    ]


def _catalogue_rows() -> list[dict[str, Any]]:
    from utterd.voices.catalogue import offered_voices

    installed = _store().names()
    return [
        {
            "name": voice.name,
            "language": voice.language,
            "engine": voice.engine,
            "installed": voice.name in installed,
            "heard": voice.heard,
            "bytes": voice.download_bytes,
            "licence": voice.licence,
        }
        for voice in offered_voices()
    ]


def _install(options: argparse.Namespace) -> None:
    install_from_catalogue(options.name)


def install_from_catalogue(wanted: str) -> None:
    from utterd.voices.catalogue import find_in_catalogue
    from utterd.voices.install import install
    from utterd.voices.names import installed_as

    name = installed_as(_store(), wanted)
    if name and name not in _store().lacking_models() and (installed := _store().get(name)):
        print(f"{installed.name} is installed already.")
        return
    entry = find_in_catalogue(wanted)
    voice = install(_store(), entry)
    print(f"Installed {voice.name}.")
    print(f"Licence: {entry.licence}. See {entry.url}")
    _show_notices(voice)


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
    _show_notices(voice)


def _ask_for_consent() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Has the speaker agreed to have their voice copied? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _show_notices(voice: "InstalledVoice") -> None:
    from utterd.voices.stand_ins import advice_if_slow

    for notice in manifest(voice.model.engine).notice, advice_if_slow(voice, _store()):
        if notice:
            print(notice)


def _update(options: argparse.Namespace) -> None:
    from utterd.paths import socket_path
    from utterd.voices.update import update

    if options.path and not options.name:
        raise UtterdError("--from is for one voice. Run: utterd voices update NAME --from PATH")
    outcome = update(_store(), options.name or None, options.path, in_use=socket_path().exists())
    for name in outcome.updated:
        print(f"Updated {name}.", flush=True)
    if outcome.failures:
        raise UtterdError("\n".join(outcome.failures))
    if not outcome.updated:
        print(f"{options.name} is up to date." if options.name else "No voice needs an update.")


def _verify(options: argparse.Namespace) -> None:
    from utterd.voices.builtin import builtin_voice
    from utterd.voices.verify import verify

    voice = builtin_voice(options.name) or _store().require(options.name)
    for finding in verify(voice, options.device):
        print(finding.text if finding.passed else f"Warning: {finding.text}")


def _remove(options: argparse.Namespace) -> None:
    """Remove a voice even if it is in use, because that is how a damaged one is repaired."""
    from utterd.config.settings import load_config
    from utterd.config.voice_uses import uses_of

    store, name = _store(), options.name
    try:
        uses = uses_of(name, load_config(), store)
        warnings = [f"{use.user} needs {name}: see `{use.key}`." for use in uses]
    except UtterdError as error:
        uses, warnings = [], [f"Cannot tell whether the configuration needs {name}. {error}"]
    store.remove(name)
    print(f"Removed {name}.", flush=True)
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if uses:
        print(
            "Choose another voice there and run `utterd reload`, or install this one again. "
            "Otherwise the next start or reload will try to download it.",
            file=sys.stderr,
        )
