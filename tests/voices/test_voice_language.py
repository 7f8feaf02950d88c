"""A language belongs to a voice: one model may speak several."""

from tests.support import hum
from utterd.engines.protocol import VoiceInfo


def test_two_voices_of_one_model_keep_their_own_languages(home, monkeypatch):
    plain = home.add_hum("plain")
    monkeypatch.setattr(hum, "convert_prompt", lambda *_: VoiceInfo("da-DK", "god morgen"))
    danish = home.add_hum("danish")
    assert danish.model_folder == plain.model_folder
    assert [(v.language, v.test_sentence) for v in home.store.voices()] == [
        ("da-DK", "god morgen"),
        ("en-US", "test"),
    ]
    home.run("voices", "verify", "danish")
    assert home.hummed() == ["god morgen"]


def test_install_tries_the_voices_own_sentence(home, monkeypatch):
    monkeypatch.setattr(hum, "convert_prompt", lambda *_: VoiceInfo("da-DK", "god morgen"))
    monkeypatch.setattr(home, "forget", lambda: None)
    home.add_hum()
    assert home.hummed() == ["god morgen"]
