"""Kokoro-FastAPI's route, read in the ways that its own examples read it."""

import base64
import http.client
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import needs
from tests.support.home import Home, wait_until
from tests.support.web import decoded, serving
from utterd.frontends.encoders import FORMATS
from utterd.frontends.http.captioned import CaptionedDocument, CaptionedLines
from utterd.frontends.limits import Account, Limits, Workload
from utterd.speech import Word

ROUTE = "/dev/captioned_speech"
APART = 'One. <break time="400ms"/> Two. <break time="700ms"/> Three.'


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        home.add_hum("hum-af_heart", "da-DK")
        home.configure("voice: hum\n")
        with serving(home) as (_, web):
            yield home, web


@pytest.fixture
def web(served):
    served[0].forget()
    return served[1]


def gathered(body):
    """Return the audio and the entries of an answer, whether it is lines or one object."""
    parts = [json.loads(line) for line in body.decode().splitlines()]
    assert all(list(part) == ["audio", "audio_format", "timestamps"] for part in parts)
    audio = b"".join(base64.b64decode(part["audio"], validate=True) for part in parts)
    return audio, [entry for part in parts for entry in part["timestamps"]]


def captioned(web, text, **fields):
    reply = web.ask(ROUTE, {"model": "kokoro", "input": text} | fields)
    assert (reply.status, reply.headers["Content-Type"]) == (200, "application/json")
    return gathered(reply.body)


def sounds_in(audio, name):
    """Return the start and end of each stretch of sound that ffmpeg decodes, in seconds."""
    samples, rate = decoded(audio, name)
    loud = np.flatnonzero(np.abs(samples) > 0.2 * samples.max()) / rate
    return [(run[0], run[-1]) for run in np.split(loud, np.flatnonzero(np.diff(loud) > 0.05) + 1)]


@pytest.mark.parametrize(
    ("name", "speed"), [*((name, 1) for name in FORMATS), *(("mp3", s) for s in (0.25, 0.5, 2, 4))]
)
def test_the_times_are_those_of_the_decoded_audio(web, name, speed):
    needs.programs("ffmpeg")
    audio, entries = captioned(web, APART, response_format=name, speed=speed)
    times = [(each["start_time"], each["end_time"]) for each in entries if each["word"] != "."]
    assert np.array(times) == pytest.approx(np.array(sounds_in(audio, name)), abs=0.03)


def test_both_forms_have_the_speech_routes_audio_and_the_written_words(web):
    text = 'She said, "It is **$12.50**!" Really?'
    lines, whole = captioned(web, text), captioned(web, text, stream=False)
    assert lines == whole and whole[0] == web.say(text, response_format="mp3").body
    words = [entry["word"] for entry in whole[1]]
    assert words == ["She", "said", ",", '"', "It", "is", "$12.50", "!", '"', "Really", "?"]
    times = [entry[key] for entry in whole[1] for key in ("start_time", "end_time")]
    assert times == sorted(times)


@pytest.mark.parametrize(("stream", "nothing"), [(True, []), (False, None)])
def test_without_timestamps(web, stream, nothing):
    fields = {"stream": stream, "return_timestamps": False, "response_format": "opus"}
    reply = web.ask(ROUTE, {"input": "Hello there."} | fields)
    assert reply.headers["Content-Disposition"] == "attachment; filename=speech.opus"
    for part in map(json.loads, reply.body.splitlines()):
        assert part["audio"] and (part["audio_format"], part["timestamps"]) == (
            "audio/opus",
            nothing,
        )


def test_a_voice_answers_to_its_short_name(served, web):
    captioned(web, "2", voice="af_heart")
    assert served[0].hummed() == ["to."]


def test_audio_comes_early_and_a_hang_up_cancels(served, web):
    home, cancelled = served[0], web.metric('requests_total{result="cancelled"}')
    with web.open(ROUTE, {"input": "one two three gated five. Six."}) as response:
        assert response.read(1000).startswith(b'{"audio":"')
        home.wait_at_gate()
    wait_until(lambda: web.metric('requests_total{result="cancelled"}') == cancelled + 1)
    home.open_gate()
    web.say("afterwards")
    assert "Six." not in home.hummed("word")


@pytest.mark.parametrize("stream", [True, False])
def test_a_failure_is_an_error_or_an_incomplete_body(web, stream):
    assert web.ask(ROUTE, {"input": "fail", "stream": stream}).status == 503
    late = {"input": "One two three. Four fail.", "stream": stream}
    if stream:
        with pytest.raises(http.client.IncompleteRead):
            web.ask(ROUTE, late)
    else:
        assert web.ask(ROUTE, late).status == 503


@pytest.mark.parametrize("wrong", [{"stream": 2}, {"return_timestamps": "x"}, {"voice": "af_no"}])
def test_a_wrong_field_is_named(web, wrong):
    reply = web.ask(ROUTE, {"input": "Hi"} | wrong)
    assert (reply.status, {reply.error["param"]}) == (400, set(wrong))


@given(st.lists(st.binary(min_size=1) | st.text(min_size=1)))
def test_any_audio_and_any_words_come_through(pieces):
    document = CaptionedDocument("mp3", Account(Workload()), has_times=True)
    for framing in (CaptionedLines("mp3"), document):
        body = [
            framing.word(Word(piece, 0, 1, 0, 1))
            if isinstance(piece, str)
            else framing.audio(piece)
            for piece in pieces
        ]
        audio, entries = gathered(b"".join([*body, *framing.end(0)]))
        assert audio == b"".join(piece for piece in pieces if isinstance(piece, bytes))
        assert [entry["word"] for entry in entries] == [p for p in pieces if isinstance(p, str)]


def test_the_whole_answer_holds_little_and_is_charged_for_it():
    workload, count = Workload(), 5000
    document = CaptionedDocument("pcm", Account(workload), has_times=True)
    tracemalloc.start()
    for place in range(count):
        document.audio(bytes(1000))
        document.word(Word("a", 0, 1, place * 0.237, place * 0.237 + 0.2))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / 3 < workload.held_bytes < held
    most_words = Limits().text_chars // 2
    assert workload.held_bytes / count * most_words < Limits().client_queue_bytes * 0.6
    assert len(json.loads(b'{"audio":"' + b"".join(document.end(0)))["timestamps"]) == count
