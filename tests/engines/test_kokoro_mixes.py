"""Mixes and phonemes through a daemon, judged by the published graph."""

import shutil

import numpy as np
import pytest

from tests.support.home import Home, read_wav
from tests.support.kokoro import stock_graph
from tests.support.web import Web, serving
from utterd.audio.loudness import TARGET_DB, speech_level_db
from utterd.audio.samples import from_pcm
from utterd.engines.espeak.misaki import read_vocabulary
from utterd.engines.kokoro import files
from utterd.engines.kokoro.stages import SAMPLE_RATE
from utterd.engines.kokoro.statistics import MixedPredictor, Predictor, describe
from utterd.engines.kokoro.styles import ROWS, WIDTH

PHONEMIZE, GENERATE = "/dev/phonemize", "/dev/generate_from_phonemes"
KEY = "a-key-that-is-long-enough"
WAV_HEADER_BYTES = 44


def table(folder, name):
    return np.fromfile(folder / f"voices/{name}.bin", "<f4").reshape(ROWS, WIDTH)


@pytest.fixture(scope="module")
def served(kokoro_voice, kokoro_folder):
    """The second voice borrows the first's calibration, which takes half a minute to make."""
    with Home.temporary() as home:
        home.add_hum()
        home.store.model_folder(kokoro_voice.record.model).symlink_to(kokoro_voice.model_folder)
        for name in "af_heart", "af_bella":
            folder = shutil.copytree(kokoro_voice.folder, home.store.root / f"voices/kokoro-{name}")
            np.save(folder / files.STYLE, table(kokoro_folder, name))
        named = "named_voices: {both: {voice: af_heart(3)+af_bella}}"
        home.configure(f"voice: hum\nhttp_key: {KEY}\n{named}\n")
        with serving(home) as (daemon, web):
            yield home, Web(web.port, KEY)
            assert "Traceback" not in daemon.log


@pytest.mark.parametrize(
    ("voice", "heart", "bella", "phonemes"),
    [
        ("both", 3 / 4, 1 / 4, "həlˈO"),  # one word is always computed whole
        ("af_bella(4)-af_heart", -1 / 5, 4 / 5, "ðɪs ɪz ˈOnli ɐ tˈɛst."),
    ],
)
def test_phonemes_in_a_mix_give_the_published_graphs_audio(
    served, kokoro_folder, voice, heart, bella, phonemes
):
    reply = served[1].ask(GENERATE, {"phonemes": phonemes, "voice": voice})
    assert (reply.status, reply.headers["Content-Type"]) == (200, "audio/wav")
    style = heart * table(kokoro_folder, "af_heart") + bella * table(kokoro_folder, "af_bella")
    vocabulary = read_vocabulary(kokoro_folder / "tokenizer.json")
    feeds = {
        "input_ids": np.array([[0, *(vocabulary[sign] for sign in phonemes), 0]]),
        "style": style[None, len(phonemes)],
        "speed": np.ones(1, np.float32),
    }
    stock = stock_graph(kokoro_folder).run(feeds)["waveform"].ravel()
    ours = from_pcm(reply.body[WAV_HEADER_BYTES:])
    assert len(ours) == len(stock) and np.corrcoef(ours, stock)[0, 1] > 0.98


def test_say_streams_a_mix_at_the_usual_loudness(served):
    home, web = served
    home.run(
        "say", "It is a fine day.", "--voice", "af_heart(9)+af_bella", "-o", home.root / "a.wav"
    )
    assert abs(speech_level_db(read_wav(home.root / "a.wav")[0], SAMPLE_RATE) - TARGET_DB) < 3
    assert "both" in [voice["id"] for voice in web.json("/v1/audio/voices")["voices"]]


def test_a_text_is_phonemised_in_any_of_kokoros_languages(served):
    def phonemes(text, **fields):
        answer = served[1].json(PHONEMIZE, {"text": text} | fields)
        assert answer["tokens"] == []
        return answer["phonemes"]

    assert phonemes("Go. 2 cats!") == "ɡˈO. tˈu kˈæts!"
    assert phonemes("Go.", language="b") == "ɡˈQ."
    assert phonemes("2", language="e").startswith("dˈos")


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        (PHONEMIZE, {"text": ""}, 400, "`text`"),
        (PHONEMIZE, {"text": "Hi", "language": "?"}, 400, "`language`"),
        (PHONEMIZE, {"text": "Hej", "language": "da"}, 400, "cannot read da"),
        (GENERATE, {"phonemes": " .", "voice": "af_heart"}, 400, "no sounds"),
        (GENERATE, {"phonemes": "hˈI", "voice": "hum"}, 400, "takes only text"),
        (GENERATE, {"phonemes": "hˈI", "voice": "af_heart+af_sky"}, 400, "'af_sky' to mix"),
        (GENERATE, {"phonemes": "hˈI", "voice": "af_heart+hum"}, 400, "cannot be mixed"),
        (GENERATE, {"phonemes": "hˈI " * 600, "voice": "af_heart"}, 413, "2000 characters"),
        ("/v1/audio/voices/combine", b'"af_heart+af_bella"', 403, "named_voices"),
    ],
)
def test_what_cannot_be_done_is_refused_and_all_needs_the_key(served, path, body, status, message):
    reply = served[1].ask(path, body)
    assert reply.status == status and message in reply.error["message"]
    assert Web(served[1].port).ask(path, body).status == 401


def test_a_mixs_statistics_are_the_weighted_mean_of_its_parts():
    random = np.random.default_rng(0)
    sentences = [
        {"features": random.normal(size=(1, 4, 9)), "pitch": random.uniform(80, 300, (1, 9))}
        for _ in range(5)
    ]
    descriptions = list(map(describe, sentences[1:]))
    parts = [Predictor.fit(descriptions, random.normal(size=(4, 6))) for _ in range(2)]
    first, second = (part.predict(sentences[0]) for part in parts)
    mixed = MixedPredictor([(parts[0], 0.75), (parts[1], 0.25)]).predict(sentences[0])
    assert np.allclose(mixed["means"], 0.75 * first["means"] + 0.25 * second["means"])
    assert np.allclose(
        mixed["deviations"], first["deviations"] ** 0.75 * second["deviations"] ** 0.25
    )


def test_a_language_code_changes_how_a_voice_pronounces(served):
    own, american, spanish, german = (
        served[1].say("General.", voice="af_heart", lang_code=code) for code in (None, *"ae", "de")
    )
    assert (own.status, spanish.status, german.status) == (200, 200, 400)
    assert own.body == american.body != spanish.body
