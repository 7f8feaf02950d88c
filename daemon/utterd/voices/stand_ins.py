"""Suggests a quicker voice for one that is too slow on this machine.

A catalogue says which voice each of its own stands in for, so no engine is named here.
"""

from collections.abc import Mapping

from utterd.errors import UtterdError
from utterd.voices.catalogue import CatalogueVoice, read_catalogue
from utterd.voices.store import InstalledVoice, Store


def advice_if_slow(voice: InstalledVoice, store: Store, device: str = "auto") -> str:
    """Return what to tell the user, or nothing if the voice keeps up or has no stand-in."""
    if not (voice.record.is_slow_on_cpu and _is_cpu(device)):
        return ""
    if not (other := find_stand_in(voice, read_catalogue())):
        return ""
    likeness = "the same voice" if other.stands_in_for == voice.name else "a voice of its kind"
    text = f"{voice.name} is too slow to stream on this CPU. {other.name} is {likeness}"
    if other.name in store.names():
        return f"{text}, far quicker, and already installed."
    return f"{text}, and far quicker. To get it, run `utterd voices install {other.name}`."


def find_stand_in(
    voice: InstalledVoice, catalogue: Mapping[str, CatalogueVoice]
) -> CatalogueVoice | None:
    """Return the voice's own stand-in, or else one for a voice of its engine and language."""
    fitting = [
        other
        for other in catalogue.values()
        if other.stands_in_for and other.language == voice.language
        if catalogue[other.stands_in_for].engine == voice.model.engine
    ]
    return min(fitting, key=lambda other: other.stands_in_for != voice.name, default=None)


def _is_cpu(device: str) -> bool:
    try:
        from utterd.engines.runtime.devices import choose_device

        return choose_device(device) == "cpu"
    except (ImportError, UtterdError):  # `doctor` reports these under its devices
        return False
