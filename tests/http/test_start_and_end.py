"""What a monitor sees while the daemon starts, and what is left when it is killed."""

import psutil

from tests.support.home import UTTERD, wait_until
from tests.support.hub import stand_in_hub
from tests.support.web import Web, owner_of, serving
from utterd import __version__
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import find_in_catalogue


def stall(hub):
    config = find_in_catalogue(DEFAULT_VOICE).model["config"]
    hub.files[config.path], hub.fault = bytes(config.size), "stall"


def test_health_says_starting_until_there_is_a_voice(home):
    command = [*UTTERD, "serve", "--uri", "tcp://127.0.0.1:0", "--http", "127.0.0.1:0"]
    with stand_in_hub(home, {}) as hub:
        stall(hub)
        with home.started(command, until="Downloading") as daemon:
            sockets = psutil.Process(daemon.process.pid).net_connections()
            listening = sorted((each.fd, each.laddr.port) for each in sockets)
            reply = Web(listening[-1][1]).ask("/health")
    assert (reply.status, reply.json["status"]) == (503, "starting")
    assert "still being installed" in reply.error["message"]


def test_the_version_is_in_the_first_log_line_health_and_metrics(home):
    home.add_hum()
    with serving(home, "--data-dir", home.root / "absent") as (daemon, web):
        assert web.json("/health")["version"] == __version__
        assert web.metric(f'build_info{{version="{__version__}"}}') == 1
    assert daemon.log.splitlines()[0] == f"Starting utterd {__version__}."


def test_the_pages_install_ends_with_a_killed_daemon(home):
    home.add_hum()
    with stand_in_hub(home, {}) as hub, serving(home) as (daemon, web):
        stall(hub)
        owner_of(home, web).json("/api/installs/start", {"name": DEFAULT_VOICE})
        assert hub.stalling.wait(60)
        (child,) = [each for each in daemon.workers if "install" in each.cmdline()]
        child.suspend()  # so that nothing but the kernel can end it
        daemon.process.kill()
        try:
            wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
        except AssertionError:
            child.kill()
            raise
