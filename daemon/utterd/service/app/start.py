"""The app's start.

1. After a restore, the user's own models are put back. The catalogue's, and the libraries of
   languages such as Japanese, are fetched again.
2. At the first start, a configuration is written that names a voice in Home Assistant's language.
3. The daemon starts, with the app's options laid over that file, and waits for the network.
4. Once it speaks, it is announced to the Supervisor.
"""

import asyncio
import contextlib
import functools
import itertools
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator

from utterd import paths
from utterd.atomic import replace_file
from utterd.child import child_command
from utterd.config.addresses import host_and_port
from utterd.config.settings import Settings, config_path, load_settings
from utterd.errors import UtterdError
from utterd.service.app.backup import awaiting_models, keep_own_models, restore_own_models
from utterd.service.app.options import as_overrides, read_options
from utterd.service.app.supervisor import Supervisor
from utterd.service.daemon import INGRESS_PEER, run_daemon
from utterd.voices.extra_installer import refresh_extras
from utterd.voices.starters import first_voice
from utterd.voices.store import Store

_log = logging.getLogger(__name__)
_LANGUAGE_PAUSES_SECONDS = (0, 1, 4, 15)
_LONGEST_PAUSE_SECONDS = 60
_FIRST_FILE = """\
# utterd's settings. Restart the app after a change. Its Documentation tab says what can go here.
voice: {voice}
"""


def run_app() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # until the daemon has its own handler
    url = os.environ.get("SUPERVISOR_API", "http://supervisor")
    supervisor, store = Supervisor(url, os.environ["SUPERVISOR_TOKEN"]), Store(paths.data_folder())
    options = read_options(store.root.parent / "options.json")
    restore_own_models(store)
    refresh_extras(store)
    if not options.voice:
        _write_first_settings(supervisor)
    read_settings = functools.partial(load_settings, overrides=as_overrides(options))
    if awaiting_models(store):
        _restore_default_voice(store, read_settings())
    try:
        run_daemon(
            read_settings,
            ingress_peer=INGRESS_PEER,
            keep_trying=True,
            when_ready=functools.partial(_when_ready, supervisor, store),
        )
    finally:
        keep_own_models(store)  # the Supervisor runs `before-backup` only in an app that is running


def _restore_default_voice(store: Store, settings: Settings) -> None:
    """Fetch the models that the user's own voices lack. Only the default voice is waited for."""
    named = {name.casefold(): each.voice for name, each in settings.speech.named_voices.items()}
    default = settings.speech.default_voice.casefold()
    default = named.get(default, default).casefold()
    for seconds in _pauses():
        subprocess.run(_fetch_command(), stdin=subprocess.DEVNULL)
        if default not in map(str.casefold, awaiting_models(store)):
            return
        _log.warning("The default voice lacks its model. Trying again in %d s.", seconds)
        time.sleep(seconds)


async def _keep_fetching_models(store: Store) -> None:
    for seconds in _pauses():
        await asyncio.sleep(seconds)
        with contextlib.suppress(UtterdError):  # the daemon reports a store that it cannot read
            if not await asyncio.to_thread(awaiting_models, store):
                return
            child = await asyncio.create_subprocess_exec(*_fetch_command())
            await child.wait()


def _fetch_command() -> list[str]:
    """Return the command that fetches models. As a child, it frees its memory when it ends."""
    return child_command("utterd.cli.container", ["after-restore"])


async def _when_ready(supervisor: Supervisor, store: Store, addresses: list[str]) -> None:
    await asyncio.gather(_announce(supervisor, addresses), _keep_fetching_models(store))


def _pauses() -> Iterator[int]:
    return itertools.chain([1, 2, 4, 8, 16, 32], itertools.repeat(_LONGEST_PAUSE_SECONDS))


def _write_first_settings(supervisor: Supervisor) -> None:
    """Write a first configuration, with a voice in Home Assistant's language.

    Once the voice is in the file, the page can change it, and a change of language does not.
    """
    path = config_path(Settings())
    if not os.path.lexists(path) and (language := _learn_language(supervisor)):
        voice = first_voice(language)
        _log.info("Home Assistant's language is %s, so the first voice is %s.", language, voice)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, _FIRST_FILE.format(voice=voice).encode())


def _learn_language(supervisor: Supervisor) -> str | None:
    for seconds in _LANGUAGE_PAUSES_SECONDS:  # Home Assistant may be starting too
        time.sleep(seconds)
        try:
            return supervisor.language()
        except UtterdError as error:
            _log.info("%s", error)
    _log.warning("Home Assistant's language is unknown. Choose a voice on the app's page.")
    return None


async def _announce(supervisor: Supervisor, addresses: list[str]) -> None:
    port = next(host_and_port(uri)[1] for uri in addresses if uri.startswith("tcp://"))
    for seconds in _pauses():
        try:
            uri = await asyncio.to_thread(supervisor.announce, port)
        except UtterdError as error:
            _log.warning("%s Trying again in %d s.", error, seconds)
            await asyncio.sleep(seconds)
        else:
            _log.info("Announced as %s. Add it under Settings, Devices & services.", uri)
            return
