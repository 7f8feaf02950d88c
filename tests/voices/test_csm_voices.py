"""Installing CSM and making its voices, as a user does."""

import os
import pty
import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from tests.support.csm_inputs import CODEBOOKS, RATE, TRANSCRIPT, babble
from tests.support.home import UTTERD
from tests.support.hub import stand_in_hub
from tests.support.peer import Peer, samples_of
from utterd.engines import csm
from utterd.engines.csm import files
from utterd.engines.csm.recording import read_recording
from utterd.engines.csm.steps import FastSteps
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.speech.options import SpeechOptions
from utterd.speech.request import Delivery
from utterd.speech.selection import VoiceSelector
from utterd.voices.install import add

ADD = ["voices", "add", "anna", "--engine", "csm", "--from"]


@pytest.fixture
def recording(home, csm_voice):
    home.copy_voice(csm_voice)
    soundfile.write(home.root / "anna.wav", babble(2), RATE)
    return home.root / "anna.wav"


def test_the_int4_export_speaks_through_wyoming(home, csm_oracle, recording):
    from tests.support.csm import write_export

    export = write_export(csm_oracle, home.root / "export", "int4", kyutai=False)
    said = home.run(*ADD, export, "--precision", "int4", "--transcript", "Good day.")
    assert all(word in said for word in ("Apache-2.0", "Kyutai", "consent", "no watermark"))
    voice = home.store.get("anna")
    assert isinstance(csm.load(voice.model_folder, Runtime()).steps, FastSteps)
    assert (voice.folder / files.TRANSCRIPT).read_text() == "Good day."
    assert np.load(voice.folder / files.CODES).shape == (25 + 2 * 9, CODEBOOKS)
    with home.daemon("--voice", "anna") as daemon, Peer(daemon.port) as peer:
        events = peer.say("It is 5 °C.")
        assert events[0].data["rate"] == RATE
        assert len(events) > 10
        assert samples_of(events).std() > 0.01
        np.testing.assert_array_equal(samples_of(events), samples_of(peer.say("It is 5 °C.")))
    with pytest.raises(UtterdError, match="kyutai/mimi"):
        csm.convert_prompt({"recording": recording}, voice.model_folder, home.root)
    with_encoder = add(
        home.store, "bo", "csm", recording, details={"transcript": "Hi."}, has_consent=lambda: True
    )
    assert with_encoder.record.model == home.store.get("me").record.model


def test_csm_is_chosen_for_a_language_only_if_no_lighter_voice_speaks_it(home, csm_voice):
    def chosen(default):
        return (
            VoiceSelector(home.store, SpeechOptions(default))
            .select(Delivery(language="en-US"))
            .voice.name
        )

    home.copy_voice(csm_voice)
    home.add_hum("dane", "da-DK")
    assert chosen("dane") == "me"
    home.add_hum("scot", "en-GB")
    assert (chosen("dane"), chosen("me")) == ("scot", "me")


def test_the_catalogues_voice_is_downloaded_and_generated(home, csm_export):
    served = {name: (csm_export / name).read_bytes() for name in files.EXPORT.values()}
    served["model.safetensors"] = (csm_export / files.KYUTAI_CHECKPOINT).read_bytes()
    with stand_in_hub(home, served):
        assert "no watermark" in home.run("voices", "install", "csm-default")
    assert (home.store.get("csm-default").model_folder / files.ENCODER).exists()


def test_a_recording_needs_its_words_and_consent(home, recording, csm_voice):
    assert "--transcript" in home.run(*ADD, recording, "--consent", status=1)
    (home.root / "ANNA.TXT").write_bytes("Good\r\nmorning, Zoë.\r\n".encode("utf-16"))
    assert "--consent" in home.run(*ADD, recording, stdin=b"y\n", status=1)
    assert not home.store.get("anna")
    home.run(*ADD, recording, "--consent")
    voice = home.store.get("anna")
    assert voice.record.model == csm_voice.record.model
    assert (voice.folder / files.TRANSCRIPT).read_bytes() == "Good morning, Zoë.".encode()
    assert np.load(voice.folder / files.CODES).shape == (25, CODEBOOKS)


@pytest.mark.parametrize(("answer", "added"), [(b"\n", False), (b"Yes\n", True)])
def test_a_terminal_is_asked_for_consent(home, recording, answer, added):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = [*UTTERD, *ADD, recording, "--transcript", TRANSCRIPT]
    done = subprocess.run(command, env=home.env, stdin=terminal, capture_output=True)
    os.close(keyboard)
    os.close(terminal)
    assert b"Has the speaker agreed" in done.stdout
    assert bool(home.store.get("anna")) == added


@pytest.mark.parametrize(
    ("name", "rate", "channels", "encoding"),
    [
        ("a.wav", 8000, 1, "PCM_16"),
        ("a.WAV", 44100, 2, "PCM_24"),
        ("a.wav", 48000, 6, "FLOAT"),
        ("a.flac", 96000, 2, "PCM_16"),
    ],
)
def test_any_usual_recording_reads_the_same(tmp_path, name, rate, channels, encoding):
    soundfile.write(tmp_path / name, np.tile(babble(2, rate)[:, None], channels), rate, encoding)
    error = read_recording(tmp_path / name, RATE) - babble(2)
    assert np.abs(error[:-100]).max() < 0.01  # the abrupt end rings


@pytest.mark.parametrize(
    ("samples", "transcript", "message"),
    [
        (None, "Hi.", "not a recording"),
        (babble(0.5), "Hi.", "1 to 30 seconds"),
        (np.ones(31 * RATE) / 2, "Hi.", "1 to 30 seconds"),
        (np.zeros(2 * RATE), "Hi.", "no sound"),
        (babble(2), " ", "1 to 800"),
        (babble(2), "word " * 10**5, "1 to 800"),
    ],
    ids=["text", "short", "long", "silent", "no words", "a book"],
)
def test_a_bad_recording_is_refused(home, recording, samples, transcript, message):
    if samples is None:
        recording.write_text("hello")
    else:
        soundfile.write(recording, samples, RATE)
    with pytest.raises(UtterdError, match=message):
        add(
            home.store,
            "anna",
            "csm",
            recording,
            details={"transcript": transcript},
            has_consent=lambda: True,
        )
    assert home.store.names() == ["me"]


@pytest.mark.parametrize("role", files.EXPORT)
def test_a_file_that_was_cut_short_is_named(home, csm_export, role):
    path = shutil.copytree(csm_export, home.root / "export") / files.EXPORT[role]
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UtterdError, match="/".join(files.EXPORT[role].split("/")[-2:])):
        add(home.store, "anna", "csm", home.root / "export")
    path.unlink()
    with pytest.raises(UtterdError, match=f"lacks {files.EXPORT[role]}"):
        add(home.store, "anna", "csm", home.root / "export")
