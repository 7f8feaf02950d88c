"""What Kokoro-FastAPI's clients send: each field is obeyed, or refused by name."""

import base64
import contextlib
import http.client
import io
import json
import sys
import wave

import numpy as np
import pytest
import soundfile

from tests.support.home import Home, wait_until
from tests.support.web import SPEECH, raw_speech, serving
from utterd.audio.samples import from_pcm
from utterd.errors import BadRequest
from utterd.frontends.encoders import load_aac

WORDS = "one two three four five"
TAGS = {"allow_voice_tags": True}
SSML = {"ssml": True} | TAGS


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        home.add_hum("hum-df_anna", "da-DK")
        home.configure("voice: hum\nnamed_voices: {night: {voice: hum, volume: 0.2, rate: 0.5}}\n")
        with serving(home) as (daemon, web):
            yield home, daemon, web


@pytest.fixture
def web(served):
    return served[2]


@pytest.fixture
def said(served, web):
    """Return what gives the sentences that the engine gets for a request."""

    def ask(text=None, path=SPEECH, **fields):
        served[0].forget()
        reply = web.ask(path, {"input": text, "response_format": "pcm"} | fields)
        assert reply.status == 200, reply.body
        return " ".join(served[0].hummed())

    return ask


def seconds(reply):
    assert reply.status == 200, reply.body
    return len(reply.body) / 48000


def longest_silence(reply):
    return np.diff(np.flatnonzero(np.abs(from_pcm(reply.body)) > 0.01)).max() / 24000


@pytest.mark.parametrize("speed", [0.25, 1, 3])
def test_a_pause_tag_is_a_silence_of_that_length_at_any_speed(web, speed):
    reply = web.say("one[PAUSE:1.5s]two", speed=speed)
    assert longest_silence(reply) == pytest.approx(1.5, abs=0.04 / min(speed, 1))


def test_only_a_whole_tag_is_a_tag(said):
    assert said("one [pause:1s] two") == "one two."
    assert "pause" in said("one [pause=1] two") and "pause" in said("one [pause:1] two")
    assert said("[voice:df_anna] 2 [rate:2] 3").startswith("voice")


def test_tags_change_the_voice_by_any_of_its_names(said):
    aliases = {"Narrator": "df_anna"}
    text = "2. [voice:DF_ANNA] 2. [voice:alloy] 2. [voice: narrator ] 2."
    assert said(text, voice_aliases=aliases, **TAGS) == "two. to. two. to."
    assert said("2", voice="narrator", voice_aliases=aliases) == "to."


@pytest.mark.parametrize(
    ("tags", "fields", "rate"),
    [
        ("[rate:2]", {}, 2),
        ("[rate:0.25]", {}, 0.25),
        ("[rate:0.5]", {"speed": 4}, 2),
        ("[rate:99]", {}, 4),
        ("", {"voice": "slow"}, 0.5),
        ("[rate:3]", {"voice": "slow"}, 1.5),
        ("[rate:3][voice:slow]", {}, 0.5),
        ("[voice:slow][voice:hum]", {}, 1),
        ('<speak><voice name="slow"><prosody rate="300%">', {"ssml": True}, 1.5),
    ],
)
def test_rates_multiply_and_a_voice_tag_resets_them(web, tags, fields, rate):
    ending = "</prosody></voice></speak>" * ("ssml" in fields)
    aliases = {"slow": {"voice": "hum", "rate": 0.5}}
    reply = web.say(tags + WORDS + ending, voice_aliases=aliases, **TAGS, **fields)
    assert seconds(reply) * rate == pytest.approx(seconds(web.say(WORDS)), rel=0.15)


def test_ssml_may_name_a_short_name_and_goes_back_after_it(said):
    text = '<speak><voice name="df_anna"><s>2.</s><s>3.</s></voice> 2. <!-- <voice name="x"> -->'
    assert said(text + "</speak>", **SSML) == "to. tre. two."
    assert said("1 < 2", **SSML) == said("1 < 2")


def test_a_dialogue(said, web):
    turns = [{"voice": "df_anna", "text": "2"}, {"voice_id": "hum", "text": "2"}]
    assert said(path="/dev/dialogue", turns=turns) == "to. two."
    body = {"inputs": turns, "pause_between_turns": 0.8, "response_format": "pcm"}
    assert longest_silence(web.ask("/dev/dialogue", body)) == pytest.approx(0.8, abs=0.06)


def test_a_named_voice_that_opens_a_dialogue_keeps_its_rate_and_volume_to_itself(web):
    def dialogue(*voices):
        turns = [{"voice": voice, "text": WORDS} for voice in voices]
        return web.ask("/dev/dialogue", {"turns": turns, "response_format": "pcm"})

    mixed = dialogue("night", "hum")
    assert seconds(mixed) < 0.9 * seconds(dialogue("night", "night"))
    peaks = np.abs(from_pcm(mixed.body))
    assert peaks[:12000].max() == pytest.approx(0.2 * peaks[-24000:].max(), rel=0.2)


@pytest.mark.parametrize(
    "turns", [[], [1], [{"voice": "hum", "text": " "}], [{"voice": "hum] [voice:a", "text": "a"}]]
)
def test_a_wrong_dialogue_is_refused(web, turns):
    assert web.ask("/dev/dialogue", {"turns": turns}).error["code"] == "invalid_value"


def test_with_voice_tags_each_word_names_its_voice(web):
    body = {"input": "One [pause:0.1s] two [voice:df_anna]tre", "stream": False} | TAGS
    entries = web.json("/dev/captioned_speech", body)["timestamps"]
    named = [(entry["word"], entry["voice"]) for entry in entries]
    assert named == [("One", "hum"), ("two", "hum"), ("tre", "df_anna")]


def test_volume(web):
    usual, half = (from_pcm(web.say(WORDS, volume_multiplier=v).body) for v in (None, 0.5))
    assert half == pytest.approx(usual / 2, abs=1e-3)


def test_a_language_code_chooses_a_voice_only_if_none_is_named(said, web):
    assert said("2", voice="alloy", lang_code="da") == "to."
    assert said("3/4/2025", voice="hum", lang_code="b") != said("3/4/2025", lang_code="a")
    refusal = web.say("2", voice="hum", lang_code="e")
    assert refusal.status == 400 and "hum cannot read es" in refusal.error["message"]


@pytest.mark.parametrize(
    ("option", "text", "reading"),
    [
        ("normalize", "It is $5.", "five dollars"),
        ("unit_normalization", "It is 10 kg.", "kilograms"),
        ("url_normalization", "See https://example.com now.", "example dot com"),
        ("email_normalization", "Write to a.b@example.com now.", "A dot B"),
        ("optional_pluralization_normalization", "You have 3 message(s).", "messages"),
        ("phone_normalization", "Call 555-123-4567 now.", "four five six seven"),
        ("replace_remaining_symbols", "Salt & pepper.", "and"),
    ],
)
def test_each_normalization_option_turns_off_its_own_reading(said, option, text, reading):
    other = "url_normalization" if option == "unit_normalization" else "unit_normalization"
    assert reading.lower() in said(text, normalization_options={option: True, other: False}).lower()
    assert reading.lower() not in said(text, normalization_options={option: False}).lower()


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"volume_multiplier": 5}, "volume_multiplier"),
        ({"lang_code": "q"}, "lang_code"),
        ({"lang_code": "a", "language": "da"}, "lang_code"),
        ({"normalization_options": False}, "normalization_options"),
        ({"normalization_options": {"secret": False}}, "normalization_options"),
        ({"voice_aliases": {"secret": ""}}, "voice_aliases"),
        ({"voice_aliases": {"secret": {"voice": "hum", "rate": 9}}}, "voice_aliases"),
        ({"input": "One. [voice:nobody] Two."} | TAGS, "voice"),
        ({"input": '<speak><voice name="nobody">Two</voice></speak>'} | SSML, "voice"),
        ({"input": "<speak>secret <voice>"} | SSML, None),
        ({"input": '<!DOCTYPE a [<!ENTITY b "secret">]><speak>&b;</speak>'} | SSML, None),
        ({"ssml": True}, "allow_voice_tags"),
        ({"return_download_link": True, "return_timing": True}, "return_timing"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_before_any_audio(web, fields, param):
    reply = web.ask(SPEECH, {"input": "secret"} | fields)
    assert (reply.status, reply.error["param"]) == (400, param)
    assert b"secret" not in reply.body


def test_a_text_may_not_name_voices_without_end(web):
    assert web.say("".join(f"[voice:v{n}] a" for n in range(100)), **TAGS).status == 413


@pytest.mark.parametrize("path", [SPEECH, "/dev/captioned_speech"])
@pytest.mark.parametrize("name", ["wav", "flac"])
def test_a_whole_answer_gives_its_true_length(web, path, name):
    pcm = web.say(WORDS).body
    reply = web.ask(path, {"input": WORDS, "response_format": name, "stream": False})
    assert int(reply.headers["Content-Length"]) == len(reply.body)
    audio = reply.body if path == SPEECH else base64.b64decode(reply.json["audio"])
    assert soundfile.read(io.BytesIO(audio), dtype="int16")[0].tobytes() == pcm
    if name == "wav":
        with wave.open(io.BytesIO(audio)) as wav:
            assert wav.getnframes() == len(pcm) // 2


def test_a_whole_answer_that_outgrows_its_memory_is_streamed_and_loses_nothing(web):
    body = {"input": "[pause:60s]" * 48 + "one", "response_format": "pcm", "stream": False}
    with web.open(SPEECH, body) as response:
        assert "Content-Length" not in response.headers
        size = sum(map(len, iter(lambda: response.read(1 << 20), b"")))
    assert size == 48 * 60 * 48000 + len(web.say("one").body)
    assert "Content-Length" in web.say("[pause:60s]", stream=False).headers


def test_a_hang_up_cancels_a_whole_answer(served, web):
    home, cancelled = served[0], web.metric('requests_total{result="cancelled"}')
    with web.socket() as peer:
        peer.sendall(raw_speech(input="one gated two", stream=False))
        home.wait_at_gate()
    wait_until(lambda: web.metric('requests_total{result="cancelled"}') == cancelled + 1)
    home.open_gate()


def test_a_download_link_gives_the_same_speech_in_its_own_format(web):
    reply = web.say(WORDS, return_download_link=True, download_format="flac")
    kept = web.ask(f"/v1{reply.headers['X-Download-Path']}?name=../my%20talk.sh")
    assert kept.headers["Content-Disposition"] == "attachment; filename=my_talk.flac"
    assert soundfile.read(io.BytesIO(kept.body), dtype="int16")[0].tobytes() == reply.body


def test_speech_that_fails_leaves_no_download(web):
    body = {"input": "One two three. Four fail.", "return_download_link": True}
    with web.open(SPEECH, body) as response, pytest.raises(http.client.IncompleteRead):
        response.read()
    assert web.ask(f"/v1{response.headers['X-Download-Path']}").status == 404


def test_the_old_list_of_voices_is_of_strings(web):
    names = [voice["id"] for voice in web.json("/v1/audio/voices")["voices"]]
    assert web.json("/v1/audio/voices?legacy=true") == {"voices": names}


@pytest.mark.parametrize(
    ("ssml", "voice", "text"),
    [
        ('a<break time="250ms"/>b<break strength="none"/>', "", "a [pause:0.25s] b"),
        ('<voice name="x">a</voice><prosody rate="50%">b</prosody>', "", "ab"),
        (
            '<prosody rate="fast">a<voice name="x">b</voice></prosody>c',
            "y",
            "[rate:1.25] a [voice:x] [rate:1.25] b [voice:y] [rate:1.25] [rate:1.0] c",
        ),
        (
            '<s><sub alias="a">b</sub></s><phoneme ph="ʃ">c</phoneme><desc>d</desc>',
            "",
            "a [c](/ʃ/)",
        ),
    ],
)
def test_ssml_is_translated_into_tags(web, ssml, voice, text):
    assert web.json("/dev/ssml", {"text": f"<speak>{ssml}</speak>", "voice": voice})["text"] == text


def test_text_that_is_not_ssml_is_not_translated(web):
    assert web.json("/dev/ssml", {"text": "a  <b> [pause:1s]"}) == {"text": "a  <b> [pause:1s]"}
    assert "break" in json.loads(web.ask("/dev/ssml").body)["elements"]


def test_translations_that_are_not_read_count_towards_the_limit_on_waiting_text(web):
    def ssml(voices):  # each end tag becomes 2 kB
        return {"text": "<speak>" + '<voice name="a"/>' * voices + "</speak>", "voice": "😀" * 500}

    assert web.ask("/dev/ssml", ssml(7000)).status == 413
    with contextlib.ExitStack() as unread:
        answers = (unread.enter_context(web.open("/dev/ssml", ssml(1900))) for _ in range(30))
        assert 429 in (answer.status for answer in answers)
    wait_until(lambda: web.ask("/dev/ssml", ssml(1900)).status == 200)


def test_without_its_library_aac_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "utterd.frontends.aac", raising=False)
    with pytest.raises(BadRequest, match=r"utterd\[aac\]"):
        load_aac()
