"""Installing Plapre and speaking Danish, as a user does."""

import json
import shutil

import numpy as np
import pytest

from tests.support.hub import stand_in_hub
from tests.support.peer import Peer, samples_of
from tests.support.plapre_inputs import SPEAKERS
from tests.support.speech import hear, speak
from utterd.audio.samples import to_pcm
from utterd.engines import plapre
from utterd.engines.plapre import files
from utterd.engines.plapre.speakers import read_vector
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.speech.options import SpeechOptions
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Priority
from utterd.voices.catalogue import read_catalogue
from utterd.voices.install import add

VECTOR = np.linspace(-2, 2, 128, dtype=np.float32)
WORDS = "Det er enogtyve komma fem grader celsius klokken fjorten tredive."


def test_a_catalogue_voice_is_given_danish_words_through_wyoming(
    home, plapre_export, plapre_oracles
):
    home.add_hum()
    served = {path.name: path.read_bytes() for path in plapre_export.rglob("*.*")}
    with stand_in_hub(home, served) as hub:
        said = home.run("voices", "install", "plapre-ida")
        home.run("voices", "install", "plapre-kaj")
    assert all(word in said for word in ("syv.ai", "CC BY 4.0", "Kanade", "CosyVoice"))
    assert len(hub.downloaded) == len(set(hub.downloaded))
    for name in ("ida", "kaj"):
        stored = np.load(home.store.get(f"plapre-{name}").folder / files.VECTOR)
        np.testing.assert_array_equal(stored, plapre_oracles.speakers[name])
    home.configure("named_voices: {terse: {voice: plapre-ida, end_boost: 5}}")
    with home.daemon("--voice", "hum") as daemon, Peer(daemon.port) as peer:

        def heard(text, **voice):
            return to_pcm(samples_of(peer.say(text, voice=voice or {"language": "da"})))

        # The noise is seeded, so the same audio means the same words.
        assert heard("Det er 21,5 °C kl. 14.30.") == heard(WORDS, name="plapre-ida")
        assert heard(WORDS) != heard(WORDS.replace("fem", "syv"))
        assert len(heard("Ja.", name="terse")) < 0.8 * len(heard("Ja."))
    assert not home.hummed()


async def test_a_screen_reader_that_asks_for_danish_gets_plapre(home, plapre_voice, monkeypatch):
    home.add_hum()
    home.copy_voice(plapre_voice)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        await pipeline.warm("tor")
        worker, given = await pipeline.pool.worker(home.store.get("tor")), []
        really = worker.speak
        monkeypatch.setattr(worker, "speak", lambda *a: given.append(a[2].text) or really(*a))
        text = "Det er 21,5 °C kl. 14.30."
        events = speak(pipeline, text, language="da", priority=Priority.INTERACTIVE)
        assert (await anext(events)).voice == "tor"
        assert len(await hear(events)) > 24000
    assert WORDS in given


def test_the_catalogue_has_the_five_speakers():
    voices = [voice for voice in read_catalogue().values() if voice.engine == "plapre"]
    assert {(v.name, v.language, v.details["speaker"]) for v in voices} == {
        (f"plapre-{name}", "da-DK", name) for name in SPEAKERS
    }


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--speaker", "typo"], "no speaker 'typo'"), (["--precision", "int4"], "built at int4")],
)
def test_a_mistake_costs_no_download(home, flags, message):
    np.save(vector := home.root / "me.npy", VECTOR)
    with stand_in_hub(home, {}) as hub:
        said = home.run(
            "voices", "add", "me", "--engine", "plapre", "--from", vector, *flags, status=1
        )
    assert message in said
    assert not hub.downloaded


def test_a_users_vector_shares_the_installed_model(home, plapre_voice):
    home.copy_voice(plapre_voice)
    np.save(home.root / "me.npy", VECTOR)
    assert "syv.ai" in home.run(
        "voices", "add", "me", "--engine", "plapre", "--from", home.root / "me.npy"
    )
    mine = home.store.get("me")
    assert (mine.record.model, mine.language) == (plapre_voice.record.model, "da-DK")
    model = plapre.load(mine.model_folder, Runtime())
    sounds = [
        list(model.voice(v.folder, None).speak(Utterance("Ja."))) for v in (mine, plapre_voice)
    ]
    assert not np.allclose(sounds[0][-1][:99], sounds[1][-1][:99], atol=1e-3)


def save_tensor(path, values):
    import torch

    torch.save(torch.from_numpy(values), path)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.JSON", lambda path: path.write_text(json.dumps([VECTOR.tolist()]), "utf-8-sig")),
        ("a.json", lambda path: path.write_text(json.dumps({"Me": VECTOR.tolist()}), "utf-16")),
        ("a.txt", lambda path: np.savetxt(path, VECTOR, newline="\r\n")),
        ("a.csv", lambda path: np.savetxt(path, VECTOR[None], delimiter=",")),
        ("a.csv", lambda path: np.savetxt(path, VECTOR[None], '"%.9g"', delimiter=";")),
        pytest.param("a.pt", lambda path: save_tensor(path, VECTOR), marks=pytest.mark.heavy),
    ],
)
def test_a_vector_is_read_as_people_save_it(tmp_path, name, write):
    write(tmp_path / name)
    np.testing.assert_allclose(read_vector(tmp_path / name, None), VECTOR)


@pytest.mark.parametrize(
    ("name", "content", "speaker", "message"),
    [
        ("a.json", "[1, 2]", None, "holds 2 numbers. Give 128"),
        ("a.json", '{"a": {"b": 1}}', None, "128 numbers"),
        ("a.txt", "nan " * 128, None, "missing or infinite"),
        ("a.npy", "", None, "128 numbers"),
        ("a.wav", "", None, "cannot take a recording"),
        ("a.json", '{"ida": [1]}', "dv", "Choose from: ida"),
    ],
)
def test_a_bad_vector_is_refused(tmp_path, name, content, speaker, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(UtterdError, match=message):
        read_vector(tmp_path / name, speaker)


@pytest.mark.parametrize("name", [*files.KEPT.values(), *files.CONVERTED.values()])
def test_a_file_that_was_cut_short_is_named(home, plapre_export, name):
    path = shutil.copytree(plapre_export, home.root / "export") / name
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UtterdError, match=name if ".onnx" in name else path.name):
        add(home.store, "tor", "plapre", home.root / "export", "int8")
