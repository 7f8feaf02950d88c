"""Installs the voices that a command was asked for and lacks."""

import logging
import subprocess
import sys
from dataclasses import replace

from utterd.errors import UtterdError
from utterd.service.settings import Settings
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import builtin_voice
from utterd.voices.store import Store

_log = logging.getLogger(__name__)


def provide_voices(store: Store, settings: Settings) -> Settings:
    """Install all that the settings name. Return them with the default voice settled."""
    config = settings.config
    default = ensure_installed(store, settings, config.voice)
    for name in dict.fromkeys([*config.preload, *config.languages.values(), *config.named_voices]):
        try:
            ensure_installed(store, settings, name)
        except UtterdError as error:
            _log.warning("%s", error)
    return replace(settings, speech=replace(settings.speech, default_voice=default))


def ensure_installed(store: Store, settings: Settings, name: str | None) -> str:
    """Return the name by which to ask for the voice, or for the default one if there is none."""
    if not name:
        usable = [voice.name for voice in store.voices()]
        name = usable[0] if usable and DEFAULT_VOICE not in usable else DEFAULT_VOICE
    named = {alias.casefold(): v.voice for alias, v in settings.speech.named_voices.items()}
    base = named.get(name.casefold(), name)
    if not store.spelling(base) and not builtin_voice(base):
        # In a process of its own, so that the converter's memory is given back afterwards.
        command = [sys.executable, "-P", "-m", "utterd", "voices", "install", "--", base]
        if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            raise UtterdError(f"The voice {base!r} could not be installed, for the reason above.")
    return store.spelling(name) or name
