"""Decides which voice speaks a request, and the order in which clients see the voices."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from utterd.engines import FALLBACK, is_heavy, manifest
from utterd.engines.espeak.languages import espeak_languages
from utterd.engines.protocol import VOICE_TYPES, Options
from utterd.errors import BadRequest, UnknownVoice, UtterdError
from utterd.speech.options import SpeechOptions
from utterd.speech.request import Delivery, Priority
from utterd.text.detect.choice import Languages
from utterd.text.items import Prosody
from utterd.text.tags import base_language, canonical_tag
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import builtin_voice, espeak_voice
from utterd.voices.mixes import BadMix, find_mix, full_name, may_be_mix
from utterd.voices.names import current_name
from utterd.voices.store import InstalledVoice

# speech-dispatcher's voice types differ by sex and age. A neural voice can only vary its pitch.
_PITCHES = dict(zip(VOICE_TYPES, [1.0, 0.9, 0.8, 1.06, 1.12, 1.19, 1.26, 1.35], strict=True))


class VoiceSource(Protocol):
    """A `VoiceList`, or the `Store` itself."""

    def voices(self) -> list[InstalledVoice]: ...

    def get(self, name: str) -> InstalledVoice | None: ...


@dataclass(frozen=True)
class SelectedVoice:
    """A voice, with the settings that a request or a named voice gives it."""

    voice: InstalledVoice
    speaker: str | None = None
    prosody: Prosody = Prosody()
    options: Options = ()
    alias: str | None = None
    """The named voice that led here."""
    warning: str = ""
    """What was asked for and could not be had."""
    by_language: bool = field(default=False, compare=False)
    """Whether nothing but its language chose it."""
    temperature: float | None = None
    lead_in: float | None = None
    tail: float | None = None
    pronounced_as: str | None = None
    """The language that it reads in, if that is not its own."""


class VoiceSelector:
    def __init__(
        self, store: VoiceSource, options: SpeechOptions, default_language: str | None = None
    ) -> None:
        """`default_language` is what the default voice spoke, in case it has gone since."""
        self._source = store
        self._options = options
        self._default_language = default_language
        self._named = {name.casefold(): voice for name, voice in options.named_voices.items()}

    def voices(self) -> list[InstalledVoice]:
        """Return the voices to offer: the default first, and eSpeak's last."""
        by_name = {voice.name.casefold(): voice for voice in self._source.voices()}
        offered = dict(by_name)
        for name, named in self._options.named_voices.items():
            base = by_name.get(named.voice.casefold()) or builtin_voice(named.voice)
            base = base or by_name.get(current_name(named.voice).casefold())
            if base := base or self._usable_mix(named.voice):
                offered.pop(name.casefold(), None)
                offered[name.casefold()] = replace(base, name=name)
        default = self._options.default_voice.casefold()
        if default not in offered and (mix := self._usable_mix(default)):
            offered.pop(mix.name.casefold(), None)  # the default may be its short name
            offered[default] = replace(mix, name=self._options.default_voice)
        voices = sorted(offered.values(), key=lambda voice: voice.name.casefold() != default)
        languages = dict.fromkeys(voice.language for voice in voices) or {"en-US": None}
        return voices + [espeak_voice(language) for language in languages]

    def other_languages(self) -> list[InstalledVoice]:
        """Return eSpeak's voice for each language that `voices` has none for."""
        offered = {voice.language for voice in self.voices()}
        return [espeak_voice(tag) for tag in espeak_languages() if tag not in offered]

    def languages_for(self, delivery: Delivery) -> Languages:
        """Return the languages that a request's text may choose among."""
        if delivery.priority is Priority.INTERACTIVE or delivery.verbosity.faithful:
            return Languages(self._languages, by_script=False)  # a screen reader chooses for itself
        is_open = not (delivery.voice or delivery.speaker or delivery.language)
        return Languages(self._languages, by_words=is_open and self._options.detect_language)

    @functools.cached_property
    def _languages(self) -> tuple[str, ...]:
        """Return the tag of the voice that would speak each language, the configured ones first."""
        voices = self._source.voices()
        tags = []
        for tag in self._options.language_voices:
            if chosen := self._configured_for(tag):
                is_regional = tag == base_language(tag) and _speaks(chosen.voice, tag)
                tags.append(chosen.voice.language if is_regional else tag)
        for code in dict.fromkeys(base_language(voice.language) for voice in voices):
            tags.append(_preferred([v for v in voices if _speaks(v, code)], code, None).language)
        return tuple(tags)

    def find(self, name: str, language: str | None = None) -> SelectedVoice | None:
        """Return the voice or mix of that name, if any. A damaged voice or a bad mix raises."""
        named = self._named.get(name.casefold())
        base = named.voice if named else name
        voice = self._source.get(base) or builtin_voice(base, language) or self._mix(base)
        if voice and named:
            selected = SelectedVoice(voice, named.speaker, named.prosody, named.options, name)
            return replace(
                selected, temperature=named.temperature, lead_in=named.lead_in, tail=named.tail
            )
        if voice and voice.name == self._options.default_voice:
            return SelectedVoice(voice, _speaker_named(self._options.default_speaker, voice))
        return SelectedVoice(voice) if voice else None

    def _mix(self, text: str) -> InstalledVoice | None:
        """Return a mix, or the one voice that a name without its engine's stands for."""
        voices = self._source.voices()
        if name := full_name(text, voices):
            return self._source.get(name)
        return find_mix(text, voices, self._source.get) if may_be_mix(text) else None

    def _usable_mix(self, text: str) -> InstalledVoice | None:
        try:
            return self._mix(text)
        except UtterdError:  # `voice_faults` reports it
            return None

    def find_intact(self, name: str, language: str | None = None) -> SelectedVoice | None:
        """Return the voice of that name, unless it is missing or damaged."""
        try:
            return self.find(name, language)
        except UtterdError:
            return None

    def select(self, delivery: Delivery) -> SelectedVoice:
        """Return the voice that was asked for, or else the best one for the language."""
        try:
            selected = self._named_or_best(delivery)
        except UtterdError:
            if delivery.strict or delivery.priority is not Priority.INTERACTIVE:
                raise
            selected = SelectedVoice(espeak_voice(delivery.language))
        if delivery.voice_type in VOICE_TYPES:
            selected = self._of_type(selected, delivery.voice_type, delivery.voice)
        if delivery.phonemes and not takes_phonemes(selected.voice):
            raise BadRequest(
                f"{selected.voice.name} takes only text, as all {selected.voice.model.engine} "
                "voices do. For phonemes, name a voice of another engine."
            )
        if delivery.pronounced_as:
            selected = _pronouncing(selected, delivery.pronounced_as)
        if not selected.alias and delivery.priority is Priority.BACKGROUND:
            prosody = selected.prosody * Prosody(self._options.rate)
            selected = replace(selected, prosody=prosody, temperature=self._options.temperature)
        speaker, warning = delivery.speaker or selected.speaker, selected.warning
        if speaker and speaker not in selected.voice.model.info.speakers:
            lack = f"{selected.voice.name} has no speaker {speaker[:80]!r}"
            if delivery.strict and delivery.speaker:
                raise UnknownVoice(f"{lack}. To see its speakers, run: utterd voices list --json")
            speaker, warning = None, f"{warning} {lack}; using its default.".lstrip()
        prosody = selected.prosody * delivery.prosody
        return replace(selected, speaker=speaker, prosody=prosody, warning=warning)

    def _of_type(self, selected: SelectedVoice, kind: str, name: str | None) -> SelectedVoice:
        """Use a named voice that is called after the type, or a speaker, or else the pitch."""
        is_chosen = name and self.find_intact(name)
        named = None if is_chosen or kind not in self._named else self.find_intact(kind)
        if named and _speaks(named.voice, selected.voice.language):
            return named
        if kind in selected.voice.model.info.speakers and kind != VOICE_TYPES[0]:
            return replace(selected, speaker=selected.speaker or kind)
        pitch = Prosody(pitch=1.0 if is_chosen else _PITCHES[kind])
        return replace(selected, prosody=selected.prosody * pitch)

    def _named_or_best(self, delivery: Delivery) -> SelectedVoice:
        name, asked = delivery.voice, canonical_tag(delivery.language or "")
        fault = ""
        try:
            selected = self.find(name, delivery.language) if name else None
        except BadMix as error:
            if delivery.strict:
                raise
            selected, fault = None, f" {error}"
        if selected:
            if not (delivery.language_first and asked) or _speaks(selected.voice, asked):
                return selected
            if (
                selected.voice.model.engine == FALLBACK
            ):  # a user who chose eSpeak wants it throughout
                return replace(selected, voice=espeak_voice(asked))
            name = None
        if name and delivery.strict:
            raise UnknownVoice(f"There is no voice {name[:80]!r}. See: utterd voices list")
        # A stale name such as da_DK-talesyntese-medium still tells its language.
        language = canonical_tag(delivery.language or name or "") or ""
        selected = self._configured_for(language)
        if not selected:
            selected = self._best_for(language)
            insists = delivery.language_first or delivery.priority is Priority.INTERACTIVE
            if insists and asked and not _speaks(selected.voice, asked):
                selected = SelectedVoice(espeak_voice(asked))
            # Without a region, what a name starts with may be no language: af_sky is English.
            elif (asked or "-" in language) and not _speaks(selected.voice, language):
                selected = _without_a_voice(language, selected)
        if name:
            warning = f"The voice {name[:80]!r} is not installed; using {selected.voice.name}."
            return replace(selected, warning=warning + fault)
        return selected

    def _configured_for(self, language: str) -> SelectedVoice | None:
        chosen = self._options.language_voices
        name = chosen.get(language) or chosen.get(base_language(language))
        return self.find_intact(name, language) if name else None

    def _best_for(self, language: str) -> SelectedVoice:
        """Return a voice that speaks the language, or else the default."""
        default = self.find_intact(self._options.default_voice, language)
        if default and language in ("", default.voice.language):
            return default
        voices = [*([default.voice] if default else []), *self._source.voices()]
        if speaking := [voice for voice in voices if _speaks(voice, language)]:
            best = _preferred(speaking, language, default.voice if default else None)
            if not default or best is not default.voice:
                return SelectedVoice(best, by_language=True)
        return default or self._in_place_of_default(voices)

    def _in_place_of_default(self, voices: Sequence[InstalledVoice]) -> SelectedVoice:
        """Keep the default's language, even if only eSpeak has it: another would be gibberish."""
        if not (language := self._default_language):
            if not voices:
                self.find(self._options.default_voice)  # if it is damaged, say that
                raise UtterdError(
                    f"No voice is installed. Run: utterd voices install {DEFAULT_VOICE}"
                )
            return SelectedVoice(first_choice(voices))
        speaking = [voice for voice in voices if _speaks(voice, language)]
        best = _preferred(speaking, language, None) if speaking else espeak_voice(language)
        selected = self._configured_for(language) or SelectedVoice(best)
        gone = f"The default voice {self._options.default_voice} is missing or damaged"
        return replace(selected, warning=f"{gone}; using {selected.voice.name}.")


def takes_phonemes(voice: InstalledVoice) -> bool:
    return voice.model.engine != FALLBACK and manifest(voice.model.engine).takes_phonemes


def _pronouncing(selected: SelectedVoice, tag: str) -> SelectedVoice:
    """Have a voice read in a language. One that knows only its own keeps its accent."""
    voice, engine = selected.voice, selected.voice.model.engine
    if tag in (voice.language, base_language(voice.language)):
        return selected
    known = () if engine == FALLBACK else manifest(engine).languages
    kin = [each for each in known if base_language(each) == base_language(tag)]
    if kin:
        return replace(selected, pronounced_as=tag if tag in kin else kin[0])
    if _speaks(voice, tag):
        return selected
    raise BadRequest(
        f"{voice.name} cannot read {tag}. It reads {', '.join(known or [voice.language])}. "
        "Choose a voice for that language, or leave the language out."
    )


def _without_a_voice(language: str, default: SelectedVoice) -> SelectedVoice:
    """Return eSpeak NG for a language that no voice speaks, or the default if it cannot either."""
    has_it = base_language(language) in map(base_language, espeak_languages())
    selected = SelectedVoice(espeak_voice(language)) if has_it else default
    return replace(
        selected,
        warning=f"No installed voice speaks {language}; using {selected.voice.name}. "
        f"To find one, run: utterd voices list --available --language {base_language(language)}",
    )


def first_choice(voices: Sequence[InstalledVoice]) -> InstalledVoice:
    """Return the voice to use where none is set: the one that was installed first.

    Old records do not tell which that was. Among them it is the usual default, or a light one.
    """
    earliest = min(voice.record.order for voice in voices)
    voices = [voice for voice in voices if voice.record.order == earliest]
    usual = [voice for voice in voices if voice.name == DEFAULT_VOICE]
    return _preferred(usual or voices, "", None)


def _preferred(
    voices: Sequence[InstalledVoice], language: str, default: InstalledVoice | None
) -> InstalledVoice:
    """Prefer the default or a light engine, then the exact region, then the first installed."""
    engines = {voice.model.engine for voice in voices}
    heavy = set(filter(is_heavy, engines)) if len(engines) > 1 else set()
    return max(
        voices,
        key=lambda voice: (
            voice is default or voice.model.engine not in heavy,
            voice.language == language != base_language(language),
            voice is default,
            -voice.record.order,
        ),
    )


def _speaker_named(wish: str | None, voice: InstalledVoice) -> str | None:
    """Take a number for a speaker's place, unless it is a name. A lone speaker is number 0."""
    speakers = voice.model.info.speakers
    by_place = {str(place): name for place, name in enumerate(speakers or [""])}
    return wish if not wish or wish in speakers else by_place.get(wish, wish) or None


def _speaks(voice: InstalledVoice, language: str) -> bool:
    return base_language(voice.language) == base_language(language)
