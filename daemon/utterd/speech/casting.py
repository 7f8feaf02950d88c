"""Decides which voice speaks a request."""

import logging
from dataclasses import dataclass, replace

from utterd.engines import HEAVY
from utterd.engines.protocol import Steering
from utterd.errors import UtterdError
from utterd.speech.options import SpeechOptions
from utterd.speech.request import Delivery, Priority
from utterd.text.items import Prosody
from utterd.text.tags import base_language, canonical_tag
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import builtin_voice, espeak_voice
from utterd.voices.store import InstalledVoice, Store

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Role:
    voice: InstalledVoice
    speaker: str | None = None
    prosody: Prosody = Prosody()
    steering: Steering = Steering()


class Casting:
    def __init__(self, store: Store, options: SpeechOptions) -> None:
        self._store = store
        self._options = options
        self._named = {name.casefold(): voice for name, voice in options.named_voices.items()}
        self._reported: str | None = None

    def voices(self) -> list[InstalledVoice]:
        """Return the voices as they are on disk now: the default first, and eSpeak's last."""
        voices = self._store.voices()
        by_name = {voice.name.casefold(): voice for voice in voices}
        for name, named in self._options.named_voices.items():
            if base := by_name.get(named.voice.casefold()) or builtin_voice(named.voice):
                voices = [*(v for v in voices if v.name != name), replace(base, name=name)]
        voices.sort(key=lambda voice: voice.name != self._options.default_voice)
        languages = dict.fromkeys(voice.language for voice in voices) or {"en-US": None}
        return voices + [espeak_voice(language) for language in languages]

    def find(self, name: str, language: str | None = None) -> Role | None:
        named = self._named.get(name.casefold())
        base = named.voice if named else name
        voice = self._store.get(base) or builtin_voice(base, language)
        if not voice:
            return None
        return Role(voice, named.speaker, named.prosody, named.steering) if named else Role(voice)

    def cast(self, delivery: Delivery) -> Role:
        try:
            role = self._named_or_best(delivery)
        except UtterdError:
            if delivery.priority is not Priority.INTERACTIVE:
                raise
            role = Role(espeak_voice(delivery.language))
        speaker = delivery.speaker or role.speaker
        known = speaker if speaker in role.voice.model.info.speakers else None
        if speaker and not known:
            self._warn(f"{role.voice.name} has no speaker {speaker[:80]!r}; using its default.")
        return replace(role, speaker=known, prosody=role.prosody * delivery.prosody)

    def _named_or_best(self, delivery: Delivery) -> Role:
        if delivery.voice and (role := self.find(delivery.voice, delivery.language)):
            return role
        # A stale name such as da_DK-talesyntese-medium still tells its language.
        language = canonical_tag(delivery.language or delivery.voice or "") or ""
        chosen, base = self._options.language_voices, base_language(language)
        name = chosen.get(language) or chosen.get(base)
        role = self.find(name) if name else None
        if not role:
            role = self._best_for(language)
            foreign = delivery.language and base not in ("", base_language(role.voice.language))
            if foreign and delivery.priority is Priority.INTERACTIVE:
                role = Role(espeak_voice(language))
        if delivery.voice:
            self._warn(
                f"The voice {delivery.voice[:80]!r} is not installed; using {role.voice.name}."
            )
        return role

    def _warn(self, warning: str) -> None:
        if warning != self._reported:  # not once per keystroke
            self._reported = warning
            _log.warning("%s", warning)

    def _best_for(self, language: str) -> Role:
        """Prefer the language, then a light engine, then the exact region, then the default."""
        base = base_language(language)
        default = self.find(self._options.default_voice, language)
        roles = [default] if default else []
        if not default or language not in ("", default.voice.language):
            roles += [Role(voice) for voice in self._store.voices()]
        if not roles:
            raise UtterdError(f"No voice is installed. Run: utterd voices install {DEFAULT_VOICE}")
        return max(
            roles,
            key=lambda role: (
                base_language(role.voice.language) == base,
                role is default or role.voice.model.engine not in HEAVY,
                role.voice.language == language != base,
            ),
        )
