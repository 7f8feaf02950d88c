"""More than one language or voice in a request."""

import numpy as np
import pytest

from tests.support.hum import RATE
from tests.support.speech import hear, speak
from utterd.engines.protocol import Manifest
from utterd.speech import Delivery, Pipeline, Priority, Prosody, SpeechOptions, Verbosity
from utterd.speech.options import NamedVoice
from utterd.speech.synthesizer import Synthesizer


@pytest.fixture
async def pipeline(home):
    home.add_hum()
    home.add_hum("dane", "da-DK")
    options = SpeechOptions("hum", named_voices={"female2": NamedVoice("dane")})
    async with Pipeline(home.store, options) as pipeline:
        yield pipeline


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Hi <lang xml:lang="da">21 grader</lang> 2', "hum: Hi enogtyve grader two."),
        (
            '<speak xml:lang="da-DK">2 <s xml:lang="en">2</s>2</speak>',
            "dane: to.|hum: two.|dane: to.",
        ),
        ('<voice name="dane">2 <lang xml:lang="en">2</voice> 3', "dane: to|hum: two|hum: three."),
        ('<voice name="nobody">2</voice>', "hum: two"),
        ('Say <voice xml:lang="cy">bore da</voice>.', "hum: Say|espeak-cy: bore da"),
    ],
)
async def test_markup_switches_the_reading_and_the_voice(pipeline, monkeypatch, text, expected):
    spoken, pieces = [], Synthesizer.pieces

    def noting(self, selected, utterance, *rest):
        spoken.append(f"{selected.voice.name}: {utterance.text}")
        return pieces(self, selected, utterance, *rest)

    monkeypatch.setattr(Synthesizer, "pieces", noting)
    events = speak(pipeline, text)
    assert (await anext(events)).sample_rate == RATE
    assert np.abs(await hear(events)).max() > 0.1
    assert "|".join(spoken) == expected


@pytest.mark.parametrize(
    ("voice", "tag", "expected"),
    [
        ("night", 'lang xml:lang="da"', ("dane", 1.5, 0.15)),
        ("night", 'lang xml:lang="cy"', ("espeak-cy", 1.5, 0.15)),
        ("night", 'voice name="dane"', ("dane", 1.5, 0.15)),
        ("night", 'voice name="loud"', ("dane", 1.5, 0.15)),
        ("quiet", 'voice name="dane"', ("dane", 1, 0.15)),
        ("quiet", 'voice name="loud"', ("dane", 0.8, 0.15)),
        ("robot", 'lang xml:lang="da"', ("espeak-da", 1, 0.15)),
        ("hum", 'voice name="loud"', ("dane", 0.8, 1)),
    ],
)
async def test_a_named_voices_rate_and_volume_hold_throughout(
    pipeline, monkeypatch, voice, tag, expected
):
    named = {
        "night": NamedVoice("hum", prosody=Prosody(rate=1.5, volume=0.3)),
        "quiet": NamedVoice("hum", prosody=Prosody(volume=0.3)),
        "robot": NamedVoice("espeak-en-US", prosody=Prosody(volume=0.3)),
        "loud": NamedVoice("dane", prosody=Prosody(rate=0.8, volume=2)),
    }
    pipeline.configure(SpeechOptions("hum", named_voices=named, rate=2))
    spoken, pieces = [], Synthesizer.pieces

    def noting(self, selected, utterance, *rest):
        spoken.append((selected.voice.name, selected.prosody.rate, selected.prosody.volume))
        return pieces(self, selected, utterance, *rest)

    monkeypatch.setattr(Synthesizer, "pieces", noting)
    await hear(speak(pipeline, f"<{tag}>La la.", voice=voice, prosody=Prosody(volume=0.5)))
    assert spoken == [expected]


async def test_a_voice_type_is_a_named_voice_or_one_of_espeaks(pipeline):
    async def voice(**delivery):
        return (await pipeline.select(Delivery(voice_type="female2", **delivery))).voice.name

    assert (await voice(language="da"), await voice(language="en")) == ("dane", "hum")

    async def hertz(kind):
        samples = await hear(speak(pipeline, "Mmm, mmm.", voice="espeak", voice_type=kind))
        return np.abs(np.fft.rfft(samples, 22050))[:300].argmax()

    male, female, again = await hertz("male1"), await hertz("female1"), await hertz("male1")
    assert female > 1.4 * max(male, again)


@pytest.mark.parametrize(
    ("pace", "delivery", "expected"),
    [
        (0.5, {"language": "es"}, "espeak-es"),
        (0.5, {"voice": "dora"}, "dora"),
        (0.5, {"voice": "es_ES-removed-medium"}, "dora"),
        (3, {"language": "es"}, "dora"),
    ],
)
async def test_an_engine_can_ask_not_to_be_chosen_where_it_is_slow(
    home, monkeypatch, pace, delivery, expected
):
    home.add_hum()
    home.add_hum("dora", "es", pace=pace)
    monkeypatch.setattr(
        "utterd.speech.voice_choice.manifest", lambda _: Manifest(chosen_if_slow=False)
    )
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        events = speak(pipeline, "Hola.", **delivery)
        assert (await anext(events)).voice == expected
        assert np.abs(await hear(events)).max() > 0.1


DANISH = "Vaskemaskinen har været færdig i 21 minutter."


async def voices_heard(pipeline, monkeypatch, text, **delivery):
    heard, pieces = [], Synthesizer.pieces

    def noting(self, selected, *rest):
        heard.append((selected.voice.name, selected.prosody.rate, selected.prosody.volume))
        return pieces(self, selected, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Synthesizer, "pieces", noting)
        await hear(speak(pipeline, text, **delivery))
    return heard


async def test_the_text_chooses_the_voice_only_where_nothing_else_does(pipeline, monkeypatch):
    async def voices(**delivery):
        text = f"{DANISH} Please empty it soon."
        return [name for name, *_ in await voices_heard(pipeline, monkeypatch, text, **delivery)]

    assert await voices() == ["dane", "hum"]
    assert await voices(voice="hum") == await voices(language="en") == ["hum", "hum"]
    assert await voices(verbosity=Verbosity(faithful=True)) == ["hum", "hum"]
    assert "dane" not in await voices(priority=Priority.INTERACTIVE)
    pipeline.configure(SpeechOptions("hum", detect_language=False))
    assert await voices() == ["hum", "hum"]


async def test_a_named_default_keeps_its_rate_and_volume_in_another_language(pipeline, monkeypatch):
    night = NamedVoice("hum", prosody=Prosody(1.5, 1, 0.2))
    pipeline.configure(SpeechOptions("night", {"da": "espeak"}, {"night": night}))
    assert await voices_heard(pipeline, monkeypatch, DANISH) == [("espeak-da", 1.5, 0.2)]


@pytest.mark.parametrize(
    ("delivery", "expected"),
    [
        ({"language": "nl_BE"}, "espeak-nl-BE"),
        ({"voice": "nl_NL-gone-medium"}, "espeak-nl-NL"),
        ({"voice": "af_sky"}, "hum"),
        ({"language": "zz"}, "hum"),
    ],
)
async def test_espeak_speaks_a_language_that_has_no_voice(
    pipeline, monkeypatch, caplog, delivery, expected
):
    assert await voices_heard(pipeline, monkeypatch, "Hallo.", **delivery) == [(expected, 1, 1)]
    assert f"using {expected}" in caplog.text


async def test_one_language_never_loads_the_detector(home, monkeypatch):
    monkeypatch.setattr("utterd.text.detect.choice.scorer_for", pytest.fail)
    home.add_hum(), home.add_hum("brit", "en-GB")
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await pipeline.warm("hum")
        assert await voices_heard(pipeline, monkeypatch, DANISH) == [("hum", 1, 1)]
