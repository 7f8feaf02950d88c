"""How a mix of voices is read, refused and looked after. `test_kokoro_mixes` has its sound."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.home import Home
from utterd.config.schema import Config, NamedVoiceSection
from utterd.config.settings import Settings
from utterd.config.voice_uses import missing_voices, uses_of, voice_faults
from utterd.engines.protocol import Manifest
from utterd.service import provision
from utterd.speech import BadMix, Delivery, SpeechOptions, UnknownVoice, VoiceSelector
from utterd.speech.options import NamedVoice
from utterd.voices import mixes
from utterd.voices.mixes import MAX_PARTS, read_mix, spellings

BELLA, SKY, AMY = "kokoro-af_bella", "kokoro-af_sky", "en_US-amy-low"
KNOWN = spellings([(BELLA, "kokoro"), (SKY, "kokoro"), (AMY, "piper"), ("c++", "piper")])


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("af_bella+af_sky", {BELLA: 1 / 2, SKY: 1 / 2}),
        ("af_bella(2)+af_sky(1)", {BELLA: 2 / 3, SKY: 1 / 3}),
        (" AF_Sky (.5) + af_bella( 1.5 ) ", {SKY: 1 / 4, BELLA: 3 / 4}),
        ("af_bella(3)-af_sky", {BELLA: 3 / 4, SKY: -1 / 4}),
        ("af_bella-af_sky", {BELLA: 1 / 2, SKY: -1 / 2}),
        ("kokoro-af_bella-kokoro-af_sky(3)", {BELLA: 1 / 4, SKY: -3 / 4}),
        ("af_sky+af_bella+kokoro-af_sky(2)", {SKY: 3 / 4, BELLA: 1 / 4}),
        ("af_bella(1e308)+af_sky(1e308)", {BELLA: 1 / 2, SKY: 1 / 2}),
        ("af_bella(7)", {BELLA: 1}),
        ("c+++en_US-amy-low", {"c++": 1 / 2, AMY: 1 / 2}),
        ("en_US-joe-low(3)+af_sky", {"en_US-joe-low": 3 / 4, SKY: 1 / 4}),
    ],
)
def test_each_weight_is_divided_by_the_sum_of_all(text, shares):
    found = read_mix(text, KNOWN)
    assert found == pytest.approx(shares) and list(found) == list(shares)


@pytest.mark.parametrize("text", ["af_bella", AMY, "en_US-joe-low", "af_bella-old", "-", "a--b"])
def test_a_name_with_hyphens_is_no_mix(text):
    assert read_mix(text, KNOWN) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[(text, "empty part") for text in ["af_sky+", "+af_sky", "af_sky++af_bella"]],
        *[(f"af_sky({w})+af_bella", "above 0") for w in ["0", "-1", "", "x", "nan", "inf"]],
        *[(text, "not a voice") for text in ["af_sky(2", "af_sky(1)(2)", "(2)", "af_sky(2)x"]],
        ("af_sky+-af_bella", "not a voice"),
        ("+".join(["af_sky"] * (MAX_PARTS + 1)), f"at most {MAX_PARTS} parts"),
        ("af_sky+af_bella(1." + "0" * 500 + ")", "at most 500 characters"),
    ],
)
def test_a_mix_that_is_written_wrongly_is_refused(text, message):
    with pytest.raises(BadMix, match=message):
        read_mix(text, KNOWN)


@given(st.lists(st.sampled_from(["af_sky", BELLA, "x", "2", ".", " ", *"+-()"]), max_size=12))
def test_any_text_is_a_mix_or_a_name_or_is_refused(pieces):
    try:
        shares = read_mix("".join(pieces), KNOWN)
    except BadMix:
        return
    assert shares is None or (all(shares) and sum(map(abs, shares.values())) < 1.001)


@pytest.fixture(scope="module")
def store():
    with Home.temporary() as home:
        home.add_hum("hum-low")
        home.add_hum("hum-high")
        home.add_hum("dansk", "da-DK")
        yield home.store


@pytest.fixture
def humming_mixes(monkeypatch):
    monkeypatch.setattr(mixes, "manifest", lambda _: Manifest(mixes=True))


def select(store, name, strict=True):
    options = SpeechOptions("dansk", named_voices={"both": NamedVoice("low(3)+high")})
    return VoiceSelector(store, options).select(Delivery(voice=name, strict=strict))


@pytest.mark.parametrize("name", ["low+high", "low-high", "both", "espeak+low"])
def test_an_engine_that_cannot_mix_says_so(store, name):
    with pytest.raises(BadMix, match="voices cannot be mixed"):
        select(store, name)
    instead = select(store, name, strict=False)
    assert instead.voice.name == "dansk" and "cannot be mixed" in instead.warning


@pytest.mark.usefixtures("humming_mixes")
def test_only_installed_voices_of_one_model_are_mixed(store):
    parts = select(store, "both").voice.parts
    assert [(voice.name, share) for voice, share in parts] == [
        ("hum-low", 0.75),
        ("hum-high", 0.25),
    ]
    assert select(store, "low(2)").voice == store.get("hum-low")
    with pytest.raises(BadMix, match="different models"):
        select(store, "low+dansk")
    for name in "hihg", "../voices/hum-high", str(store.get("hum-high").folder):
        with pytest.raises(UnknownVoice, match="to mix"):
            select(store, f"low+{name}")


@pytest.mark.usefixtures("humming_mixes")
def test_a_mix_that_is_the_default_is_offered_first(store):
    selector = VoiceSelector(store, SpeechOptions("Low+high"))
    assert selector.voices()[0].name == selector.select(Delivery()).voice.name == "Low+high"


def configured(mix):
    return Config(named_voices={"both": NamedVoiceSection(voice=mix)})


@pytest.mark.usefixtures("humming_mixes")
def test_the_configuration_needs_each_part(store):
    config = configured("low(3)+high")
    assert not voice_faults(config, store, ()) and not missing_voices(config, store)
    assert [use.key for use in uses_of("hum-high", config, store)] == ["named_voices.both"]
    assert not uses_of("dansk", config, store)
    assert missing_voices(configured("af_bella(2)-af_sky"), store) == [BELLA, SKY]
    for mix, cure in [
        ("low+af_sky", f"voices install {SKY}"),
        ("low+hiigh", "Did you mean hum-high?"),
        ("low(0)+high", "above 0"),
        ("low+dansk", "different models"),
    ]:
        (fault,) = voice_faults(configured(mix), store, ())
        assert fault.startswith("The named voice both") and cure in fault


def test_the_missing_parts_are_installed_together(store, monkeypatch):
    commands = []
    monkeypatch.setattr(provision, "_run", lambda *words: not commands.append(words))
    mix = "af_bella(2)+low+af_sky"
    assert provision.ensure_installed(store, Settings(Config()), mix) == mix
    assert commands == [("install", "--", BELLA, SKY)]


def test_one_voice_answers_to_its_short_name(store):
    assert select(store, "LOW").voice == store.get("hum-low")
    assert mixes.voices_needed("low", store) == ["hum-low"]
    names = [voice.name for voice in VoiceSelector(store, SpeechOptions("low")).voices()]
    assert names[0] == "low" and "hum-low" not in names
