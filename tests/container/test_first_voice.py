"""The voice that the app starts with, in each of Home Assistant's languages."""

import functools

import pytest

from utterd.service.app.start import first_voice
from utterd.text.tags import base_language, canonical_tag
from utterd.voices import DEFAULT_VOICE, starters
from utterd.voices.builtin import builtin_voice
from utterd.voices.catalogue import offered_voices, read_catalogue

# As of Home Assistant 2026.2.
LANGUAGES = """af ar bg bn bs ca cs cy da de el en en-GB eo es es-419 et eu fa fi fr fy ga gl gsw he
hi hr hu hy id is it ja ka ko lb lt lv mk ml nb nl nn pl pt pt-BR ro ru sk sl sq sr sr-Latn sv ta te
th tr uk ur vi zh-Hans zh-Hant""".split()


@pytest.fixture(autouse=True)
def catalogue_is_read_once(monkeypatch):
    monkeypatch.setattr(starters, "read_catalogue", functools.cache(read_catalogue))


@pytest.mark.parametrize(
    ("languages", "voice"),
    [
        ("sr sr-Latn sr-RS", "espeak-sr"),
        ("es-419 es-MX es-AR es-US", "es_MX-ald-medium"),
        ("es es-ES es-DE gl", "es_ES-davefx-medium"),
        ("nn nn-NO nb no", "no_NO-talesyntese-medium"),
        ("gsw gsw-CH de-CH", "de_DE-thorsten-medium"),
        ("en-GB en-AU en-IE", "en_GB-cori-medium"),
        ("en en-US en-CA xx", DEFAULT_VOICE),
        ("pt pt-AO", "pt_PT-tugão-medium"),
        ("pt-BR", "pt_BR-faber-medium"),
        ("nl fy", "nl_NL-pim-medium"),
        ("he-IL", "he_IL-saspeech-medium"),
        ("mk-MK", "espeak-mk"),
    ],
)
def test_regions_and_related_languages(languages, voice):
    assert {first_voice(language) for language in languages.split()} == {voice}


def test_every_language_gets_its_own_or_the_one_that_its_speakers_also_read():
    offered, borrowed = {voice.name: voice for voice in offered_voices()}, {}
    neural = {base_language(voice.language) for voice in offered.values()}
    for tag in map(canonical_tag, LANGUAGES):
        name = first_voice(tag)
        spoken = base_language((offered.get(name) or builtin_voice(name)).language)
        assert name in offered or spoken not in neural, tag
        if spoken != base_language(tag):
            borrowed[tag] = spoken
    assert borrowed == {"fy": "nl", "gl": "es", "gsw": "de", "nn": "no"}


def test_the_starters_can_be_installed_and_the_sorbian_one_is_not_listed_as_serbian():
    catalogue = read_catalogue()
    ranked = [voice for voice in catalogue.values() if voice.starter_rank is not None]
    assert sorted(voice.starter_rank for voice in ranked) == list(range(len(ranked)))
    assert not any(voice.obstacle for voice in ranked)
    assert catalogue["sr_RS-serbski_institut-medium"].language == "dsb-DE"
