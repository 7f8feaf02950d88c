"""The API, as the official client and the others use it."""

import base64
import http.client
import io
import signal
import wave

import numpy as np
import openai
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support import needs
from tests.support.home import Home, wait_until
from tests.support.peer import Peer, samples_of
from tests.support.web import SPEECH, decoded, raw_speech, serving
from utterd import __version__
from utterd.audio.samples import from_pcm
from utterd.frontends.encoders import FORMATS

FIVE_WORDS = "one two three four five"
CONFIG = "voice: hum\nnamed_voices:\n  nova: {voice: hum, rate: 2}\n"


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        home.add_hum("dansk", "da-DK")
        home.configure(CONFIG)
        with serving(home) as (daemon, web):
            yield home, daemon, web


@pytest.fixture
def web(served):
    served[0].forget()
    return served[2]


@pytest.fixture
def client(web):
    with openai.OpenAI(base_url=f"{web.url}/v1", api_key="anything", max_retries=0) as client:
        yield client


def speak(client, text=FIVE_WORDS, **options):
    usual = {"model": "any name", "voice": "alloy", "response_format": "pcm"}
    return client.audio.speech.create(input=text, **usual | options)


def seconds(reply):
    return len(reply.content) / 48000


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_decodes_to_the_speech(client, name):
    needs.programs("ffmpeg")
    reply = speak(client, response_format=name)
    assert reply.response.headers["Content-Type"] == FORMATS[name].media_type
    samples, rate = decoded(reply.content, name)
    assert rate == (48000 if name == "opus" else 24000)  # Opus always decodes at that
    assert len(samples) / rate == pytest.approx(1.08, abs=0.1)
    assert np.argmax(np.abs(np.fft.rfft(samples))) * rate / len(samples) == pytest.approx(
        200, abs=3
    )


def test_a_language_chooses_the_voice_and_the_reading(client):
    danish = speak(client, "1999", voice="dansk").content
    assert speak(client, "1999").content != danish
    for voice in ("alloy", "hum"):
        assert speak(client, "1999", voice=voice, extra_body={"language": "da"}).content == danish
    with pytest.raises(openai.BadRequestError, match="language tag"):
        speak(client, extra_body={"language": "Danish"})


@pytest.mark.parametrize("speed", [0.25, 0.5, 2, 4])
def test_speed(client, speed):
    assert seconds(speak(client, speed=speed)) * speed == pytest.approx(
        seconds(speak(client)), 0.15
    )


def test_events_carry_the_same_audio(client, web):
    reply = web.say(FIVE_WORDS, stream_format="sse")
    *deltas, done = reply.events
    assert reply.headers["Content-Type"] == "text/event-stream"
    assert {delta["type"] for delta in deltas} == {"speech.audio.delta"}
    assert b"".join(base64.b64decode(delta["audio"]) for delta in deltas) == speak(client).content
    assert done["type"] == "speech.audio.done"
    usage = done["usage"]
    assert usage["total_tokens"] == usage["input_tokens"] + usage["output_tokens"] > len(FIVE_WORDS)
    assert speak(client, stream_format="sse").content == reply.body


@pytest.mark.parametrize("name", FORMATS)
def test_audio_comes_before_the_rest_is_computed(served, client, name):
    options = {"model": "tts-1", "voice": "alloy", "response_format": name}
    create = client.audio.speech.with_streaming_response.create
    with create(input="one two three gated five", **options) as reply:
        pieces = reply.iter_bytes(1000)
        assert len(next(pieces)) == 1000
        assert "gated" not in served[0].hummed("word")
        served[0].open_gate()
        assert b"".join(pieces)


def test_a_hang_up_cancels(served, web):
    home, cancelled = served[0], web.metric('requests_total{result="cancelled"}')
    with web.open(SPEECH, {"input": "one two gated three four five. Six."}) as response:
        response.read(100)
        home.wait_at_gate()
    wait_until(lambda: web.metric('requests_total{result="cancelled"}') == cancelled + 1)
    home.open_gate()
    web.say("afterwards")
    assert not {"five.", "Six."} & set(home.hummed("word"))


def test_stock_names_get_the_named_voice_or_the_default(client):
    usual = speak(client, voice="hum").content
    assert speak(client, voice="shimmer").content == usual
    assert speak(client, voice={"id": "HUM"}).content == usual
    assert len(speak(client, voice="nova").content) == pytest.approx(len(usual) / 2, 0.15)


@pytest.mark.parametrize(
    ("options", "param", "message"),
    [
        ({"voice": "dnask"}, "voice", "Did you mean dansk?"),
        ({"voice": "../x" * 9999}, "voice", "Did you mean"),
        ({"response_format": "m4a"}, "response_format", "mp3, opus, aac, flac, wav, pcm"),
        ({"speed": 4.5}, "speed", "from 0.25 to 4"),
        ({"stream_format": "ws"}, "stream_format", "audio, sse"),
        ({"text": ""}, "input", "not empty"),
        ({"text": ["a"]}, "input", "a string"),
    ],
)
def test_the_client_raises_the_cause(client, options, param, message):
    with pytest.raises(openai.BadRequestError, match=message) as caught:
        speak(client, **options)
    assert (caught.value.param, caught.value.type) == (param, "invalid_request_error")


def test_the_lists(client, web):
    voices = web.json("/v1/audio/voices")["voices"]
    assert voices[0] == {"id": "hum", "name": "hum", "language": "en-US"}
    assert {"dansk", "nova", "espeak-da-DK"} <= {voice["id"] for voice in voices}
    assert "tts-1" in [model.id for model in client.models.list()]
    assert client.models.retrieve("my/model").id == "my/model"


@pytest.mark.parametrize(
    ("fields", "headers"),
    [
        pytest.param({"voice": "alloy", "lang_code": "a"}, {}, id="Open WebUI"),
        pytest.param({"voice": "alloy", "input": ".", "speed": 1.0}, {}, id="openai_tts"),
        pytest.param(
            {"voice": "echo", "response_format": "mp3", "speed": "1"},
            {"Authorization": "Bearer "},
            id="SillyTavern",
        ),
        pytest.param({"voice": None, "backend": "piper", "input": "Hi \ud83d"}, {}, id="LibreChat"),
    ],
)
def test_a_client_that_expects_mp3(web, fields, headers):
    needs.programs("ffmpeg")
    reply = web.ask(SPEECH, {"model": "tts-1", "input": "Hello"} | fields, headers)
    assert reply.headers["Content-Type"] == "audio/mpeg"
    once = len(decoded(reply.body, "mp3")[0])
    assert len(decoded(reply.body * 2, "mp3")[0]) >= 2 * once > 0  # LibreChat joins its replies


def test_what_open_webui_and_wyoming_openai_look_for(web):
    assert web.json("/v1/audio/models")["models"][0] == {"id": "tts-1", "name": "tts-1"}
    assert web.ask("/v1/readyz").status == 404
    assert web.ask("/health").body != b"OK"
    assert web.json("/v1/test") == {"status": "ok"}
    with wave.open(io.BytesIO(web.say("Hello", response_format="wav").body)) as wav:
        assert wav.getparams()[:3] == (1, 2, 24000)
        assert from_pcm(wav.readframes(10**6)).any()


def test_livekits_events_hold_mp3_and_pipecat_gets_pcm(client, web):
    needs.programs("ffmpeg")
    options = {"model": "gpt-4o-mini-tts", "voice": "ash", "instructions": "Be kind."}
    reply = web.say("Hello", response_format="mp3", stream_format="sse", **options)
    audio = b"".join(base64.b64decode(event["audio"]) for event in reply.events[:-1])
    assert decoded(audio, "mp3")[0].max() > 0.1
    assert from_pcm(speak(client, **options).content).max() > 0.1


def test_a_failure_before_any_sound_is_an_error(client):
    with pytest.raises(openai.InternalServerError, match="ValueError") as caught:
        speak(client, "fail")
    assert caught.value.status_code == 503


@pytest.mark.parametrize("fields", [{}, {"response_format": "mp3"}, {"stream_format": "sse"}])
def test_a_later_failure_is_not_a_complete_body(web, fields):
    with pytest.raises(http.client.IncompleteRead) as caught:
        web.say("one two three. Four fail.", **fields)
    assert len(caught.value.partial) > 1000
    assert b"speech.audio.done" not in caught.value.partial
    assert (b'"type": "error"' in caught.value.partial) == ("stream_format" in fields)


def test_nor_is_it_to_the_official_client_or_over_http_1_0(client, web):
    with pytest.raises(openai.APIConnectionError):
        speak(client, "one two three. Four fail.")
    with web.socket() as peer, pytest.raises(ConnectionResetError):
        peer.sendall(raw_speech("1.0", input="one two three. Four fail."))
        peer.makefile("rb").read()


def test_text_reaches_no_log_or_metric(served, web):
    web.say("Fail. Swordfish.")
    web.say("swordfish", speed="swordfish")
    web.ask("/swordfish?input=swordfish")
    web.ask("/v1/models/swordfish")
    for wire in b"swordfish\r\n\r\n", raw_speech(input="x").replace(b"Host", b"swordfish Host"):
        with web.socket() as peer:
            peer.sendall(wire)
            assert b" 400 " in peer.recv(9999)
    assert "wordfish" not in served[1].log + web.ask("/metrics").body.decode()


def test_metrics_count_every_front_end(served, web):
    names = ['requests_total{result="spoken"}', "failures_total", "fallbacks_total"]
    names += ["first_sound_seconds_count", 'http_responses_total{route="/v1/test",status="200"}']
    before = [web.metric(name) or 0 for name in names]
    web.say("Hello.")
    web.say("fail")
    web.ask("/v1/test")
    with Peer(served[1].port) as peer:
        assert samples_of(peer.say("fail", utterd={"priority": "interactive"})).any()
        loaded = len(peer.ask("utterd-status").data["models"])
    assert [web.metric(n) - old for n, old in zip(names, before, strict=True)] == [2, 1, 1, 2, 1]
    assert web.metric("loaded_models") == loaded >= 2
    reply = web.ask("/metrics")
    assert reply.headers["Content-Type"].startswith("text/plain; version=0.0.4")
    kinds = {each.name: each.type for each in text_string_to_metric_families(reply.body.decode())}
    assert kinds["utterd_first_sound_seconds"] == "histogram"


def test_health_follows_the_default_voice_and_stopping_cuts_speech_off(home):
    voice = home.add_hum()
    with serving(home) as (daemon, web):
        assert web.json("/health") == {"status": "ok", "voice": "hum", "version": __version__}
        (settings := voice.model_folder / "settings.json").rename(home.root / "kept")
        for worker in daemon.workers:
            worker.kill()
        failing = wait_until(lambda: (reply := web.ask("/health")).status == 503 and reply)
        assert "does not speak" in failing.error["message"]
        (home.root / "kept").rename(settings)
        wait_until(lambda: web.ask("/health").status == 200)
        with web.open(SPEECH, {"input": "one two gated"}) as response:
            daemon.process.send_signal(signal.SIGTERM)
            with pytest.raises((ConnectionResetError, http.client.IncompleteRead)):
                response.read()
        assert daemon.process.wait(20) == 0
