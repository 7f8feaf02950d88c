import pytest

from utterd.errors import UtterdError
from utterd.voices import DEFAULT_VOICE


def test_a_sound_voice(piper_home):
    output = piper_home.run("voices", "verify", DEFAULT_VOICE)
    assert "checksums are right" in output
    assert "on cpu" in output


def test_espeak(home):
    assert "The test sentence took" in home.run("voices", "verify", "espeak")


def test_a_changed_file(home):
    voice = home.add_hum()
    (voice.model_folder / "settings.json").write_text("{}")
    assert "settings.json is damaged" in home.run("voices", "verify", "hum", status=1)


@pytest.mark.parametrize(
    ("amplitude", "cause"), [(0, "silent"), (0.0001, "silent"), (float("nan"), "no usable sound")]
)
def test_a_voice_that_makes_no_sound_is_not_installed(home, amplitude, cause):
    with pytest.raises(UtterdError, match=cause):
        home.add_hum(amplitude=amplitude)
    assert not home.store.names() and not home.store.model_ids()


def test_a_voice_that_is_too_loud_is_a_warning_at_install_and_then_an_error(home, caplog):
    home.add_hum(amplitude=4)
    assert "not like speech" in caplog.text
    assert "not like speech" in home.run("voices", "verify", "hum", status=1)
