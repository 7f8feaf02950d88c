"""Finds the settings that name a voice, and explains those whose voice is missing or broken."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from utterd.config.schema import Config
from utterd.errors import UtterdError
from utterd.voices.builtin import builtin_voice
from utterd.voices.mixes import BadMix, find_mix, voices_needed
from utterd.voices.names import current_name, installed_as, suggestion
from utterd.voices.store import InstalledVoice, Store


@dataclass(frozen=True)
class VoiceUse:
    key: str
    """The setting, such as `languages.de`."""
    user: str
    """The start of a message about this use, such as "The default voice"."""
    voice: str
    speaker: str | None = None


def voice_uses(config: Config) -> list[VoiceUse]:
    """Return the settings that name a voice. A named voice is listed once, by its base voice."""
    aliases = {alias.casefold() for alias in config.named_voices}
    uses = [VoiceUse("voice", "The default voice", config.voice)] if config.voice else []
    uses += [VoiceUse("preload", "Preloading", name) for name in config.preload]
    for tag, name in config.languages.items():
        uses.append(VoiceUse(f"languages.{tag}", f"The language {tag}", name))
    uses = [use for use in uses if use.voice.casefold() not in aliases]
    for alias, named in config.named_voices.items():
        user = f"The named voice {alias}"
        if alias.casefold() == (config.voice or "").casefold():
            user += ", which is the default,"
        uses.append(VoiceUse(f"named_voices.{alias}", user, named.voice, named.speaker))
    return uses


def _parts(use: VoiceUse, store: Store) -> list[VoiceUse]:
    """Return a use for each voice of a mix. One that is written wrongly needs no voice."""
    try:
        return [replace(use, voice=name) for name in voices_needed(use.voice, store)]
    except BadMix:
        return []


def _uses_of_parts(config: Config, store: Store) -> list[VoiceUse]:
    return [part for use in voice_uses(config) for part in _parts(use, store)]


def uses_of(name: str, config: Config, store: Store) -> list[VoiceUse]:
    """Return the settings that name this installed voice, by its current or a former name."""
    installed = store.spelling(name)
    uses = _uses_of_parts(config, store) if installed else []
    return [use for use in uses if installed_as(store, use.voice) == installed]


def missing_voices(config: Config, store: Store) -> list[str]:
    names = dict.fromkeys(use.voice for use in _uses_of_parts(config, store))
    return [name for name in names if not (installed_as(store, name) or builtin_voice(name))]


def voice_faults(config: Config, store: Store, failed_installs: Collection[str]) -> list[str]:
    """Return a message, with the cure, for each setting whose voice or speaker is unusable."""
    faults = []
    for use in voice_uses(config):
        try:
            missing = [part for part in _parts(use, store) if not _find(part.voice, store)]
            voice = None if missing else _find(use.voice, store) or _find_mix(use.voice, store)
        except UtterdError as error:
            faults.append(f"{use.user} needs {use.voice}. {error}")
            continue
        for part in missing:
            cause = _why_missing(part, config, store, failed_installs)
            faults.append(f"{use.user} needs {part.voice}, which {cause}")
        if voice and use.speaker and use.speaker not in (speakers := voice.model.info.speakers):
            faults.append(
                f"{use.user} needs the speaker {use.speaker}, which {voice.name} does not have."
                f"{suggestion(use.speaker, speakers)} Correct `{use.key}` in the configuration."
            )
    return faults


def _find(name: str, store: Store) -> InstalledVoice | None:
    installed = installed_as(store, name)
    return store.get(installed) if installed else builtin_voice(name)


def _find_mix(text: str, store: Store) -> InstalledVoice | None:
    return find_mix(text, store.voices(), store.get)


def _why_missing(
    use: VoiceUse, config: Config, store: Store, failed_installs: Collection[str]
) -> str:
    from utterd.voices.catalogue import offered_voices  # imported late, because it is slow

    offered = [voice.name for voice in offered_voices()]
    if current_name(use.voice).casefold() not in map(str.casefold, offered):
        if use.voice.casefold() in map(str.casefold, config.named_voices):
            return f"is a named voice itself. Give `{use.key}` an installed voice."
        nearest = suggestion(use.voice, store.names()) or suggestion(use.voice, offered)
        return (
            f"is neither installed nor in the catalogue.{nearest} "
            f"Correct `{use.key}` in the configuration."
        )
    if use.voice in failed_installs:
        return (
            "the daemon could not install. Its log says why. "
            f"Put that right, or change `{use.key}`, and run: utterd reload"
        )
    return f"is not installed. Run: utterd voices install {use.voice}"
