"""What the page's list says of each voice, and when its version changes."""

import math
from dataclasses import replace

import msgspec
import pytest

from tests.support.web import owner_of, serving
from utterd.config.schema import Config, NamedVoiceSection
from utterd.config.settings import Settings
from utterd.engines.protocol import Manifest
from utterd.speech import SpeechOptions, VoiceSelector
from utterd.speech.options import NamedVoice
from utterd.voices import mixes
from utterd.voices.catalogue import read_catalogue
from utterd.web.voice_listing import listing
from utterd.web.voice_speed import Speed, Speeds, model_of


@pytest.fixture(scope="module")
def catalogue():
    return read_catalogue()


def test_publishers_qualities_and_sexes(catalogue):
    rated = [voice for voice in catalogue.values() if voice.engine in ("piper", "kokoro")]
    assert [voice.name for voice in rated if not voice.quality] == []
    described = {name: (voice.quality, voice.sex) for name, voice in catalogue.items()}
    assert described["ca_ES-upc_ona-x_low"] == ("very low", "")
    assert described["en_GB-southern_english_female-low"] == ("low", "female")
    assert described["kokoro-am_adam"] == ("grade F+", "male")


def test_speed_is_claimed_only_from_a_measurement(home, catalogue):
    medium, other, high = (
        catalogue[name]
        for name in ("en_US-john-medium", "da_DK-talesyntese-medium", "en_GB-cori-high")
    )
    voice = home.add_hum()

    def speeds(loaded, **record):
        record = msgspec.structs.replace(voice.record, model=model_of(medium), **record)
        known = Speeds([(replace(voice, record=record), medium)], {record.model: loaded})
        return [known.of(model_of(entry), entry) for entry in (medium, other, high)]

    untimed = "cpu", math.inf
    slow = Speed(False, 0.8, "cpu")
    assert speeds(untimed, cpu_pace=0.8) == [slow, replace(slow, like=medium.name), None]
    assert speeds(("cuda", 50), cpu_pace=0.8)[0] == Speed(True, 50, "cuda")
    assert speeds(untimed, cpu_pace=None) == [None] * 3
    assert speeds(untimed, cpu_pace=None, is_slow_on_cpu=True)[0] == Speed(False, None, "cpu")


def test_a_mix_is_broken_only_if_a_part_is_missing(home, monkeypatch):
    monkeypatch.setattr(mixes, "manifest", lambda _: Manifest(mixes=True))
    for name in ("hum-low", "hum-high"):
        home.add_hum(name)
    bases = {"both": "low(3)+high", "half": "low+af_sky", "wrong": "low(0)+high"}
    config = Config(named_voices={name: NamedVoiceSection(voice=v) for name, v in bases.items()})
    speech = SpeechOptions("low", named_voices={name: NamedVoice(v) for name, v in bases.items()})
    offered = VoiceSelector(home.store, speech).voices()
    listed = listing(offered, Settings(config, speech=speech), home.store, {})["voices"]
    rows = {row["name"]: row for row in listed}
    broken = {name: row["installable"] for name, row in rows.items() if "broken" in row}
    assert broken == {"half": ["kokoro-af_sky"], "wrong": []}
    assert "both is made from it" in rows["hum-high"]["in_use"]
    assert "default" in rows["hum-low"]["in_use"]


def test_versions_change_with_what_they_follow_and_damaged_voices_are_listed(home):
    home.add_hum()
    home.configure("voice: hum\nhttp_key: sesame\n")
    with serving(home) as (_, web):
        owner = owner_of(home, web)
        assert set(web.json("/api/versions")["versions"]) == {"session", "voices"}
        versions = owner.json("/api/versions")["versions"]

        def changed():
            before = versions.copy()
            versions.update(owner.json("/api/versions")["versions"])
            return {name for name in ("voices", "config") if before[name] != versions[name]}

        owner.say("Hello.")
        assert changed() == set()
        spare = home.add_hum("spare")
        assert changed() == {"voices"}
        (spare.folder / "voice.json").write_text("{")
        assert changed() == {"voices"}
        rows = {row["name"]: row for row in web.json("/api/voices")["voices"]}
        assert rows["spare"] == {"name": "spare", "installed": False, "broken": "damaged"}
        home.configure("voice: spare\nhttp_key: sesame\n")
        assert changed() == {"config"}
        assert not owner.json("/api/config")["is_in_force"]
