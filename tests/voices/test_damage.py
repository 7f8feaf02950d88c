"""A damaged record costs its own voice, and no other."""

import json
import os
import subprocess

import pytest

from tests.support import hum, needs
from tests.support.home import UTTERD
from tests.support.peer import Peer, samples_of
from utterd.engines.protocol import ModelInfo
from utterd.errors import UtterdError


def setting(key, value):
    def damage(path):
        record = json.loads(path.read_text())
        (record["info"] if key in record.get("info", {}) else record)[key] = value
        path.write_text(json.dumps(record))

    return damage


def replaced_by(make):
    def damage(path):
        path.unlink()
        make(path)

    return damage


OF_EITHER = {
    "fifo": replaced_by(os.mkfifo),
    "folder": replaced_by(os.mkdir),
    "loop": replaced_by(lambda path: path.symlink_to(path)),
    "huge": lambda path: os.truncate(path, 2**36),
    "not-utf8": lambda path: path.write_bytes(path.read_bytes().replace(b"da-DK", b"\xff")),
    "deep": lambda path: path.write_text('{"x": ' + "[" * 200_000),
    "format": setting("format", 0),
    "language": setting("language", "da\0"),
    "no-language": setting("language", ""),
    "sentence": setting("test_sentence", " "),
    "checksums": setting("checksums", {"../../lock": "0"}),
}
OF_A_VOICE = {
    "nul": setting("model", "a\0b"),
    "path": lambda path: path.write_text(path.read_text().replace('"hum-', '"../models/hum-')),
    "number": setting("model", 7),
    "nan": setting("level_db", float("nan")),
    "level": setting("level_db", 1e308),
}
OF_A_MODEL = {
    "rate-0": setting("sample_rate", 0),
    "rate-huge": setting("sample_rate", 10**12),
    "rate-text": setting("sample_rate", "16000"),
    "engine": setting("engine", "gone"),
    "converter": setting("converter", -1),
}
DAMAGE = {
    **{f"voice-{name}": ("voice", how) for name, how in (OF_EITHER | OF_A_VOICE).items()},
    **{f"model-{name}": ("model", how) for name, how in (OF_EITHER | OF_A_MODEL).items()},
}


def add_damaged(home, name):
    voice, (kind, damage) = home.add_hum(name, "da-DK", own_model=name), DAMAGE[name]
    damage((voice.folder if kind == "voice" else voice.model_folder) / f"{kind}.json")


@pytest.mark.parametrize("name", DAMAGE)
def test_the_voice_is_named_and_the_cure_works(home, name):
    good = home.add_hum("good")
    add_damaged(home, name)
    assert home.store.voices() == [good]
    with pytest.raises(UtterdError, match=f"{name} is damaged .*json.*voices remove {name}"):
        home.store.get(name)
    home.store.remove(name)
    assert home.store.names() == ["good"]
    is_kept = DAMAGE[name][0] == "model"  # without its record, nothing shows which files are ours
    assert len(home.store.model_ids()) == 1 + is_kept
    assert home.add_hum(name, "da-DK", own_model=name) in home.store.voices()


def test_a_daemon_goes_on_with_the_other_voices(home):
    home.add_hum("zed")
    add_damaged(home, "voice-nul")
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        for name in DAMAGE.keys() - {"voice-nul"}:
            add_damaged(home, name)
        names = [voice["name"] for voice in peer.ask("describe").data["tts"][0]["voices"]]
        assert [name for name in names if not name.startswith("espeak")] == ["zed"]
        assert len(samples_of(peer.say("Hello.", voice={"language": "en-GB"})))
        (error,) = peer.say("Hej.", voice={"name": "model-rate-0"})
        assert (error.type, error.data["code"]) == ("error", "synthesis-failed")
        assert "its sample_rate is impossible" in error.data["text"]
        assert "utterd voices remove model-rate-0" in error.data["text"]
        assert "Hej." not in home.hummed()  # no other voice spoke in its place
        assert "model-rate-0 is damaged" in daemon.log


def run_unprivileged(home, *arguments):
    """Root can read any folder, except from a user namespace in which it is nobody."""
    prefix = [] if os.geteuid() else ["unshare", "--user"]
    needs.programs(*prefix[:1])
    if subprocess.call([*prefix, "true"]):
        pytest.skip("cannot give up root's rights")
    command = [*prefix, *UTTERD, *arguments]
    done = subprocess.run(command, env=home.env, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_a_folder_that_cannot_be_read(home):
    good = home.add_hum("good")
    home.add_hum("shut", "da-DK").folder.chmod(0)
    listing = run_unprivileged(home, "voices", "list")
    assert "good: en-US" in listing
    assert "shut is damaged" in listing
    assert "Removed shut" in run_unprivileged(home, "voices", "remove", "shut")
    good.folder.parent.chmod(0)
    assert "Check its owner and permissions" in run_unprivileged(home, "voices", "remove", "good")
    good.folder.parent.chmod(0o700)
    assert home.store.voices() == [good]


def test_install_stores_nothing_that_could_not_be_read(home, monkeypatch):
    monkeypatch.setattr(hum, "convert_model", lambda *_: ModelInfo(0, "en", "test"))
    with pytest.raises(UtterdError, match="impossible sample_rate"):
        home.add_hum()
    assert not home.store.model_ids()
