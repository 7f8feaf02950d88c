import pytest

from tests.support import needs, pulse, speechd


def files(home):
    paths = [
        path
        for name in ("config/speech-dispatcher", "data", "libexec")
        for path in (home.root / name).rglob("*")
    ]
    return {path: path.read_bytes() for path in paths if path.is_file()}


@pytest.mark.parametrize("listing", ["", 'AddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"'])
@pytest.mark.heavy
def test_the_module_list_gains_ours_and_loses_nothing(home, listing):
    needs.programs("speech-dispatcher", "pulseaudio", "parec", "pactl")
    with (speechd.configure(home) / "speechd.conf").open("a") as config:
        config.write(listing)
    before = files(home)
    with pulse.null_sink(home):
        with speechd.speech_dispatcher(home) as client:
            modules = client.command("LIST OUTPUT_MODULES")
        home.run("setup", "speech-dispatcher", "--default")
        once = files(home)
        home.run("setup", "speech-dispatcher")
        assert files(home) == once
        with speechd.speech_dispatcher(home) as client:
            assert {*client.command("LIST OUTPUT_MODULES")} == {*modules, "utterd"}
            assert "espeak-ng" in modules
            assert client.command("LIST SYNTHESIS_VOICES")[0] == "espeak-en-US\ten-US\tnone"
    home.run("setup", "speech-dispatcher", "--undo")
    assert files(home) == before


def test_a_new_config_includes_the_systems_and_later_edits_survive_undo(home):
    config = home.root / "config/speech-dispatcher/speechd.conf"
    home.run("setup", "speech-dispatcher", "--default")
    created = config.read_text()
    assert 'Include "/etc/speech-dispatcher/speechd.conf"' in created
    config.write_text(created + "DefaultRate 5\n")
    home.run("setup", "speech-dispatcher")
    assert config.read_text() == created + "DefaultRate 5\n"
    config.write_text(created)
    home.run("setup", "speech-dispatcher", "--undo")
    assert files(home) == {}
    config.write_bytes(b"DefaultRate 50")
    home.run("setup", "speech-dispatcher", "--default")
    config.write_bytes(config.read_bytes() + b"DefaultPitch 5\n")
    home.run("setup", "speech-dispatcher", "--undo")
    assert config.read_bytes().split() == b"DefaultRate 50 DefaultPitch 5".split()


def test_dbus_keeps_a_file_that_was_in_the_way(home):
    service = home.root / "data/dbus-1/services/org.utterd.Speech.Provider.service"
    service.parent.mkdir(parents=True)
    service.write_text("mine")
    for _ in range(2):
        home.run("setup", "dbus")
        assert "utterd serve" in service.read_text()
    home.run("setup", "dbus", "--undo")
    assert files(home) == {service: b"mine"}
    assert "nothing to undo" in home.run("setup", "dbus", "--undo")
