"""Which voice speaks, as the store changes under a running pipeline."""

import contextlib
import dataclasses
import sys
import time

import pytest

from tests.support.speech import hear, speak
from utterd.config.settings import Settings
from utterd.service.provision import ensure_installed
from utterd.speech import BadRequest, Delivery, Pipeline, Priority, SpeechOptions, UnknownVoice
from utterd.speech.workers.eviction import Usage, model_to_unload
from utterd.speech.workers.scheduler import PlaybackClock, most_urgent, next_turn
from utterd.voices import DEFAULT_VOICE


@pytest.fixture
async def pipeline(home):
    home.add_hum()
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        yield pipeline


async def voice_for(pipeline, **delivery):
    async with contextlib.aclosing(speak(pipeline, "Hi.", **delivery)) as events:
        return (await anext(events)).voice


def test_with_no_default_set_the_first_voice_stays_the_default(home):
    first = home.add_hum("zed")
    home.add_hum("abe", "de")
    home.add_hum(DEFAULT_VOICE)
    assert ensure_installed(home.store, Settings(), None) == first.name
    home.store.remove("zed")
    assert ensure_installed(home.store, Settings(), None) == "abe"


async def test_a_second_voice_of_a_language_does_not_take_it_over(pipeline, home):
    home.add_hum("zara", "de"), home.add_hum("anke", "de")
    assert await voice_for(pipeline, language="de") == "zara"


def test_among_voices_with_no_recorded_order_a_light_one_beats_the_alphabet(home):
    heavy = home.add_hum("csm-default", amplitude=0.4)
    record = heavy.model_folder / "model.json"
    record.write_text(record.read_text().replace('"engine": "hum"', '"engine": "csm"'))
    home.add_hum("en_US-zed")
    for record in home.store.root.glob("voices/*/voice.json"):
        record.write_text(record.read_text().replace('"order"', '"unknown"'))
    home.add_hum("abe")
    assert ensure_installed(home.store, Settings(), None) == "en_US-zed"


@pytest.mark.parametrize("loss", ["removed", "damaged"])
async def test_the_language_of_a_lost_default_is_kept(pipeline, home, caplog, loss):
    home.add_hum("dane", "da-DK")
    assert await voice_for(pipeline) == "hum"
    if loss == "removed":
        home.store.remove("hum")
        assert await voice_for(pipeline, voice="hum") == "espeak-en-US"
    else:
        (home.store.get("hum").folder / "voice.json").write_text("{")
        await pipeline.list_voices()
    assert await voice_for(pipeline) == "espeak-en-US"
    assert "The default voice hum is missing or damaged; using espeak-en-US" in caplog.text
    assert await voice_for(pipeline, language="da") == "dane"
    home.add_hum("welsh-english", "en-GB")
    assert await voice_for(pipeline) == "welsh-english"


async def test_a_keystroke_reads_no_file_and_still_sees_a_new_voice(pipeline, home):
    reads, root = [], str(home.store.root)
    sys.addaudithook(lambda _, about: about and root in str(about[0]) and reads.append(about[0]))
    time.sleep(0.03)  # a change within one tick of the file system's clock is looked at again
    await pipeline.list_voices()
    assert reads
    reads.clear()
    for _ in range(20):
        await pipeline.select(Delivery(voice="hum", priority=Priority.INTERACTIVE))
    assert reads == []
    home.add_hum("new")
    assert await voice_for(pipeline, voice="new") == "new"
    root = "\0"  # an audit hook cannot be removed


@pytest.mark.parametrize("delivery", [{"voice": "gone"}, {"speaker": "nobody"}])
@pytest.mark.parametrize("priority", [Priority.INTERACTIVE, Priority.BACKGROUND])
async def test_a_strict_request_gets_its_voice_or_an_error(pipeline, delivery, priority):
    with pytest.raises(UnknownVoice, match="utterd voices list"):
        await voice_for(pipeline, strict=True, priority=priority, **delivery)


@pytest.mark.parametrize("raw", [False, True])
async def test_a_wanted_sample_rate(pipeline, raw):
    own = await hear(speak(pipeline, "la la la", raw=raw))
    events = speak(pipeline, "la la la", raw=raw, sample_rate=24000)
    assert (await anext(events)).sample_rate == 24000
    wanted = await hear(events)
    assert len(wanted) == pytest.approx(1.5 * len(own), abs=3)
    assert wanted.std() == pytest.approx(own.std(), rel=0.01)
    with pytest.raises(BadRequest, match="8000 to 192000"):
        Delivery(sample_rate=0)


async def test_without_markup_a_tag_is_text(pipeline, home):
    await hear(speak(pipeline, "Use <break/> here.", markup=False))
    assert "break" in " ".join(home.hummed())


def test_a_client_that_is_far_ahead_is_not_interactive():
    background = PlaybackClock(Priority.BACKGROUND, 0, runs_dry=11)
    greedy = PlaybackClock(Priority.INTERACTIVE, 0, runs_dry=60)
    assert most_urgent([greedy, background], now=10) is background


def test_a_starved_background_request_gets_one_turn_in_a_while():
    key, background = PlaybackClock(Priority.INTERACTIVE, 10), PlaybackClock(Priority.BACKGROUND, 0)
    assert next_turn({key: 10, background: 9.5}, last_background_turn=0, now=10) is key
    assert next_turn({key: 10, background: 8}, last_background_turn=0, now=10) is background
    assert next_turn({key: 10, background: 8}, last_background_turn=9.9, now=10) is key


def test_a_speaking_model_makes_room_only_after_its_turn():
    speaking = Usage(loaded_seconds=60, unused_seconds=0.5, in_mid_sentence=True)
    just_loaded = dataclasses.replace(speaking, loaded_seconds=1)
    assert model_to_unload({"a": speaking}, waited_seconds=1) is None
    assert model_to_unload({"a": just_loaded}, waited_seconds=60) is None
    assert model_to_unload({"a": just_loaded, "b": speaking}, waited_seconds=60) == "b"
