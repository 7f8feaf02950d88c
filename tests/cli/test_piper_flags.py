import re
import subprocess
import sys

import pytest

from tests.support.peer import Peer, samples_of
from tests.support.speech import gaps
from tests.support.tiny_piper import write_tiny_piper
from utterd.cli import make_parser, piper_flags
from utterd.config.settings import load_settings


def test_its_command_line_starts_the_daemon(home):
    home.add_hum()
    (folder := home.root / "piper").mkdir()
    write_tiny_piper(folder)
    (folder / "half.onnx").touch()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    flags = "--voice hum --speaker 1 --noise-scale 0.25 --sentence-silence 1 --noise-w 0.3"
    flags += " --local-files-only --update-voices --debug --program-name piper"
    with home.daemon("--data-dir", folder, *flags.split()) as daemon, Peer(daemon.port) as peer:
        (program,) = peer.ask("describe").data["tts"]
        quiet = samples_of(peer.say("One. Two."))
        assert home.hummed("temperature")[-2:] == [0.25, 0.25]
        assert (quiet == samples_of(peer.say("One. Two.", voice={"speaker": "quiet"}))).all()
        assert samples_of(peer.say("abc", voice={"name": "tiny"})).any()
    assert program["name"] == "piper" and max(gaps(quiet)) == pytest.approx(1, abs=0.1)
    assert re.findall(r"(\S+) is ignored", daemon.log) == ["--noise-w", "--update-voices"]
    assert "half.onnx is left out" in daemon.log
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_what_the_other_flags_mean(home):
    home.configure("device: cpu\npauses: {tail: 2}\nzeroconf: no")
    flags = "--length-scale 0.8 --sentence-silence 0 --zeroconf --use-cuda --web-server"
    options = make_parser().parse_args(["serve", *flags.split()])
    config = load_settings(None, vars(options), piper_flags.adopt(options)).config
    assert (config.rate, config.pauses.sentence, config.pauses.tail) == (1.25, 0, 2)
    assert (config.zeroconf, config.zeroconf_name) == (True, "piper")
    assert (config.device, config.http) == ("auto", ["127.0.0.1:5000"])


def test_a_bad_value_names_its_flag(home):
    assert "--noise-scale: temperature: is '9'" in home.run("serve", "--noise-scale=9", status=1)


@pytest.mark.heavy
def test_no_flag_of_the_real_program_is_unknown(home):
    pytest.importorskip("wyoming_piper")
    usage = subprocess.check_output([sys.executable, "-m", "wyoming_piper", "--help"], text=True)
    theirs = set(re.findall(r"(?<=[\[, ])--[a-z][a-z-]+[a-z]\b", usage.partition("options:")[0]))
    ours = re.sub(r"-\n\s+", "-", home.run("serve", "--help"))
    assert len(theirs) > 25 and theirs <= set(re.findall(r"--[a-z-]+", ours))
