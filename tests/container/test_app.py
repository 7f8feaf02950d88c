"""The image's entry point, run outside an image: as Home Assistant's app, and by itself."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import needs
from tests.support.home import REPOSITORY, running, wait_until
from tests.support.hub import stand_in_hub
from tests.support.namespace import network_namespace
from tests.support.peer import Peer, samples_of
from tests.support.supervisor import APP, ENTRY_POINT, back_up, prepare_app, stand_in_supervisor
from tests.support.tiny_piper import write_tiny_piper
from utterd.voices import DEFAULT_VOICE

HOME_ASSISTANT = REPOSITORY / ".peers/home-assistant/bin/python"


def offered(daemon):
    with Peer(daemon.port) as peer:
        (program,) = peer.ask("describe").data["tts"]
    return program["name"], [voice["name"] for voice in program["voices"]]


def entry_point(home, *arguments):
    return home.completed([*ENTRY_POINT, *arguments])


def test_it_applies_its_options_takes_up_pipers_voices_and_announces_itself(home):
    home.add_hum()
    (shared := home.root / "share/piper").mkdir(parents=True)
    write_tiny_piper(shared)
    before = {path: path.read_bytes() for path in shared.iterdir()}
    with stand_in_supervisor() as supervisor:
        supervisor.not_ready = ["/discovery"]
        prepare_app(
            home, supervisor.url, voice="hum", lead_in=1.0, program_name="piper", debug=True
        )
        with home.started(ENTRY_POINT, until="Announced") as app, Peer(app.port) as peer:
            assert offered(app) == ("piper", ["hum", "tiny", "espeak-en-US"])
            assert not samples_of(peer.say("Hello."))[:16000].any()
            assert entry_point(home, "health").returncode == 0
    assert app.process.returncode == 0
    assert "voice hum, 6 characters" in app.log and "Trying again" in app.log
    (message,) = supervisor.messages
    assert message["service"] == "wyoming"
    assert message["config"] == {"uri": f"tcp://localhost:{app.port}"}
    assert {path: path.read_bytes() for path in shared.iterdir()} == before


def test_the_first_voice_follows_the_language_and_is_waited_for(home):
    with stand_in_supervisor(language="nl", country="BE") as supervisor:
        supervisor.not_ready = ["/core/api/config"]
        prepare_app(home, supervisor.url)
        home.variables["HF_HUB_OFFLINE"] = "1"
        with home.started(ENTRY_POINT, until="Is the network down? Trying again") as app:
            assert (
                "voice: nl_BE-nathalie-medium\n"
                in (home.root / "config/utterd/config.yaml").read_text()
            )
            assert entry_point(home, "health").returncode == 1
            assert "still starting" in entry_point(home, "reload").stderr
            assert supervisor.messages == []
            home.add_hum("nl_BE-nathalie-medium", "nl-BE")
            wait_until(lambda: supervisor.messages)
            assert offered(app)[1][0] == "nl_BE-nathalie-medium"
        supervisor.core_config["language"] = "de"
        with home.started(ENTRY_POINT) as app:
            assert offered(app)[1][0] == "nl_BE-nathalie-medium"


def test_a_mistyped_voice_is_not_waited_for(home):
    prepare_app(home, "http://127.0.0.1:1", voice="ljspeech")
    done = entry_point(home)
    assert done.returncode == 1 and "Did you mean en_US-ljspeech" in done.stderr


def test_without_a_supervisor_flags_go_to_serve_and_words_are_commands(home):
    home.add_hum()
    home.add_hum("other")
    home.variables |= {"UTTERD_URI": "tcp://127.0.0.1:0", "WYOMING_PIPER_ARGS": "--no-streaming"}
    assert "other: en-US, hum" in entry_point(home, "voices", "list").stdout
    with home.started([*ENTRY_POINT, "--voice", "other"]) as daemon:
        assert offered(daemon)[1][0] == "other"
    assert "--no-streaming is ignored" in daemon.log
    assert entry_point(home, "health").returncode == 1


def test_a_full_disk_leaves_no_empty_first_configuration(home):
    with stand_in_supervisor(language="de") as supervisor:
        prepare_app(home, supervisor.url)
        command = ["prlimit", "--fsize=0", *ENTRY_POINT]
        done = subprocess.run(command, env=home.env, capture_output=True, text=True)
    assert done.returncode == 1 and "config.yaml" in done.stderr
    assert list((home.root / "config/utterd").iterdir()) == []


@pytest.mark.heavy
@pytest.mark.usefixtures("converted_already")
def test_a_restore_has_the_users_voices_and_fetches_the_catalogues(home):
    published = {p.name: p.read_bytes() for p in needs.stock_piper(DEFAULT_VOICE).parent.iterdir()}
    data, backup = home.root / "data", home.root / "backup"
    with stand_in_supervisor() as supervisor, stand_in_hub(home, published) as hub:
        prepare_app(home, supervisor.url)
        with home.started(ENTRY_POINT):
            home.add_hum("mine")
            assert entry_point(home, *shlex.split(APP["backup_pre"])[1:]).returncode == 0
            back_up(data, backup)
        assert sum(path.stat().st_size for path in backup.rglob("*")) < 1e6
        shutil.rmtree(data)
        backup.rename(data)
        hub.script["HEAD"] = ["refused"]
        with home.started(ENTRY_POINT) as app, Peer(app.port) as peer:
            assert offered(app)[1][:2] == [DEFAULT_VOICE, "mine"]
            assert samples_of(peer.say("Good morning.")).max() > 0.2
            samples_of(peer.say("Mine.", voice={"name": "mine"}))
    assert home.hummed() == ["Mine."] and "Trying again in 2 s" in app.log


@pytest.mark.heavy
def test_real_home_assistant_takes_the_discovery_and_ingress_is_the_owner(home):
    if not HOME_ASSISTANT.exists():
        pytest.skip("needs Home Assistant, which .ci/install-home-assistant installs")
    needs.programs("ffmpeg")
    home.add_hum()
    stand_in = [sys.executable, "-m", "tests.support.supervisor"]
    with (
        network_namespace() as inside,
        running([*inside, *stand_in], stdout=subprocess.PIPE, env=home.env) as supervisor,
    ):
        url = supervisor.stdout.readline().decode().strip()
        prepare_app(home, url, own_ports=True, voice="hum", program_name="piper")
        subprocess.run([*inside, *"ip address add 172.30.32.2 dev lo".split()], check=True)
        with home.started([*inside, *ENTRY_POINT], until="Announced"):
            client = REPOSITORY / "tests/support/home_assistant_client.py"
            command = [*inside, HOME_ASSISTANT, "-I", client, home.root, url]
            seen = json.loads(subprocess.check_output(command, timeout=200))
            roles = [role_of(source, inside, home) for source in ("172.30.32.2", "127.0.0.1")]
    assert seen.pop("bytes") > 20_000 and home.hummed() == ["The door is open."]
    assert seen == {"step": "hassio_confirm", "title": "utterd", "entity": "tts.piper"}
    assert roles == ["owner", "client"]


def role_of(source, inside, home):
    web = f"Web({APP['ingress_port']}, source={source!r})"
    script = f"from tests.support.web import Web; print({web}.json('/api/session')['role'])"
    command = [*inside, sys.executable, "-c", script]
    return subprocess.check_output(command, env=home.env, text=True).strip()
