"""The app's start.

1. After a restore, the user's own models are put back. The daemon fetches the catalogue's.
2. At the first start, a configuration is written that names a voice in Home Assistant's language.
3. The daemon starts, with the app's options laid over that file, and waits for the network.
4. Once it speaks, it is announced to the Supervisor.
"""

import asyncio
import functools
import logging
import os
import signal
import sys
import time

from utterd import paths
from utterd.engines.espeak_languages import espeak_languages
from utterd.errors import UtterdError
from utterd.service.app.backup import keep_own_models, restore_own_models
from utterd.service.app.options import as_overrides, read_options
from utterd.service.app.supervisor import Supervisor
from utterd.service.daemon import INGRESS_PEER, run_daemon
from utterd.service.settings import Settings, config_path, load_settings
from utterd.service.sockets import host_and_port
from utterd.text.tags import base_language
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import espeak_voice
from utterd.voices.catalogue import starter_for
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
    if not options.voice:
        _write_first_settings(supervisor)
    try:
        run_daemon(
            lambda: load_settings(overrides=as_overrides(options)),
            ingress_peer=INGRESS_PEER,
            keep_trying=True,
            when_ready=functools.partial(_announce, supervisor),
        )
    finally:
        keep_own_models(store)  # the Supervisor runs `before-backup` only in an app that is running


def first_voice(language: str) -> str:
    """Return the catalogue's voice for a language, or else eSpeak's, or else the usual default."""
    spoken = {base_language(tag) for tag in espeak_languages()}
    base = base_language(language)
    return starter_for(language) or (espeak_voice(base).name if base in spoken else DEFAULT_VOICE)


def _write_first_settings(supervisor: Supervisor) -> None:
    """The voice goes in the file, where the page can change it and a new language does not."""
    path = config_path(Settings())
    if not os.path.lexists(path) and (language := _learn_language(supervisor)):
        voice = first_voice(language)
        _log.info("Home Assistant's language is %s, so the first voice is %s.", language, voice)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_FIRST_FILE.format(voice=voice), encoding="utf-8")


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
    seconds = 1
    while True:
        try:
            uri = await asyncio.to_thread(supervisor.announce, port)
        except UtterdError as error:
            _log.warning("%s Trying again in %d s.", error, seconds)
            await asyncio.sleep(seconds)
            seconds = min(2 * seconds, _LONGEST_PAUSE_SECONDS)
        else:
            _log.info("Announced as %s. Add it under Settings, Devices & services.", uri)
            return
