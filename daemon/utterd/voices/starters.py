"""Chooses the voice that a new installation starts with, from Unicode's locale data (CLDR)."""

from babel.core import get_global
from babel.languages import get_official_languages

from utterd.engines.espeak.languages import espeak_languages
from utterd.text.tags import base_language, canonical_tag
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import espeak_voice
from utterd.voices.catalogue import read_catalogue


def first_voice(language: str) -> str:
    """Return the catalogue's voice for a language, or else eSpeak's.

    If neither has the language, the main language of its home country serves, as German does for
    Swiss German. The usual default is the last resort.
    """
    tag = canonical_tag(language) or ""
    starters = [voice for voice in read_catalogue().values() if voice.starter_rank is not None]
    starters.sort(key=lambda voice: voice.starter_rank or 0)
    in_espeak = {base_language(each) for each in espeak_languages()}
    for wanted in [tag, *_home_languages(tag)]:
        base = base_language(wanted)
        if voices := [voice for voice in starters if base_language(voice.language) == base]:
            return min(voices, key=lambda voice: _distance(wanted, voice.language)).name
        if base in in_espeak:
            return espeak_voice(base).name
    return DEFAULT_VOICE


def _distance(wanted: str, offered: str) -> int:
    """Count the steps from a locale up to a group that it shares with the other one."""
    ours, theirs = _groups(wanted), _groups(offered)
    return next((steps for steps, group in enumerate(ours) if group in theirs), len(ours))


def _groups(tag: str) -> list[str]:
    """Return a locale and the wider ones that it is part of, such as `es_AR` and `es_419`."""
    parents, groups = get_global("parent_exceptions"), [tag.replace("-", "_")]
    while groups[-1] in parents:
        groups.append(parents[groups[-1]])
    return groups


def _home_languages(tag: str) -> list[str]:
    """Return the official languages of the country where a language is at home, largest first."""
    country = get_global("likely_subtags").get(base_language(tag), "").rpartition("_")[2]
    official = get_official_languages(country, de_facto=True)
    return [found for each in official if (found := canonical_tag(f"{each}-{country}"))]
