"""`utterd voices`"""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from utterd.cli.arguments import AddParser
from utterd.cli.questions import confirmed
from utterd.engines import BUILT_IN, DEVICES, find_engine, manifest
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.voices.catalogue import CatalogueVoice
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

    install = actions.add_parser("install", help="download voices from the catalogue")
    install.add_argument("names", metavar="NAME", nargs="*")
    install.add_argument(
        "--engine", metavar="NAME", type=str.lower, help="all of this engine's voices"
    )
    install.add_argument("--language", metavar="TAG", help="with --engine, only this language's")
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
    if options.language and not options.engine:
        raise UtterdError("--language narrows --engine. Give an engine too.")
    if not (options.names or options.engine):
        raise UtterdError("Name the voices to install, or give --engine for all of one engine's.")
    rows = _matching(_catalogue_rows(), options.language, options.engine) if options.engine else []
    if options.engine and not rows:
        raise UtterdError("No voice matches. To see them all, run: utterd voices list --available")
    if megabytes := _download_bytes([row["name"] for row in rows if not row["installed"]]) / 1e6:
        print(f"{len(rows)} voices match, with up to {megabytes:,.0f} MB to download.", flush=True)
    install_from_catalogue(*options.names, *(row["name"] for row in rows))


def _download_bytes(names: list[str]) -> int:
    """Add up the voices' files. A model that several of them share counts once."""
    from utterd.voices.catalogue import read_catalogue

    catalogue = read_catalogue() if names else {}
    return sum(file.size or 0 for file in {f for name in names for f in catalogue[name].files})


def install_from_catalogue(*wanted: str) -> None:
    """Install each voice. Every name is checked first, and one failure does not stop the rest."""
    from utterd.voices.install_plan import plan_installs

    plan = plan_installs(_store(), wanted)
    for name in plan.present:
        print(f"{name} is installed already.", flush=True)
    failed, shown = [], set[str]()
    for number, entry in enumerate(plan.entries, 1):
        if len(plan.entries) > 1:
            print(f"Installing {entry.name}, {number} of {len(plan.entries)}.", flush=True)
        try:
            _install_one(entry, shown)
        except (UtterdError, OSError) as error:
            if len(plan.entries) == 1 or isinstance(error, BrokenPipeError):
                raise
            failed.append(entry.name)
            print(f"Warning: {entry.name} was not installed. {error}", file=sys.stderr)
    if failed:
        raise UtterdError(
            f"{len(failed)} of {len(plan.entries)} voices could not be installed, for the reasons "
            f"above. To try again, run: utterd voices install {' '.join(failed)}"
        )


def _install_one(entry: "CatalogueVoice", shown: set[str]) -> None:
    """Install a voice, and show those of its notices that are not among the `shown` ones."""
    from utterd.voices.install import install

    voice = install(_store(), entry)
    print(f"Installed {voice.name}.", flush=True)
    notices = [f"Licence: {entry.licence}. See {entry.url}", *_notices(voice)]
    for notice in notices:
        if notice not in shown:
            print(notice, flush=True)
    shown.update(notices)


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
        has_consent=lambda: (
            options.consent or confirmed("Has the speaker agreed to have their voice copied?")
        ),
    )
    print(f"Added {voice.name} ({voice.language}).")
    for notice in _notices(voice):
        print(notice)


def _notices(voice: "InstalledVoice") -> list[str]:
    from utterd.voices.stand_ins import advice_if_slow

    notices = manifest(voice.model.engine).notice, advice_if_slow(voice, _store())
    return [notice for notice in notices if notice]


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
