"""The steps that Status gives, for each way of running the daemon."""

import json
import socket
from dataclasses import replace

import pytest

from tests.support.web import owner_of, serving
from utterd.service.surroundings import kind_from
from utterd.web.connecting import home_assistant, open_webui
from utterd.web.connecting.deployment import Address, Deployment

PAGE = "http://127.0.0.1:10280/"
LOCAL = Deployment(
    wyoming=[Address("127.0.0.1", 10200)],
    http=[Address("127.0.0.1", 10280)],
    host_name="attic",
    network_address="192.168.1.5",
    config_file="/etc/utterd/config.yaml",
    default_voice="anna",
)
OPEN = replace(LOCAL, wyoming=[Address("0.0.0.0", 10300)], http=[Address("0.0.0.0", 10280)])
CONTAINER = replace(
    OPEN,
    kind="container",
    network_address="172.17.0.2",
    overridden={"listen": "UTTERD_URI", "http": "UTTERD_HTTP", "zeroconf": "UTTERD_ZEROCONF"},
    zeroconf=False,
)
APP = replace(
    CONTAINER,
    kind="app",
    host_name="a0d7-utterd",
    http=[Address("0.0.0.0", 8099), Address("0.0.0.0", 10280)],
)
DISCOVERED = "that it has discovered"


def check(guide, present, absent):
    values = [f"{name}: {value}" for name, value in guide.values.items()]
    text = "\n".join([*guide.steps, *values, *guide.notes])
    assert [part for part in present if part not in text] == [], text
    assert [part for part in [*absent, "None", "``"] if part in text] == [], text
    assert text.count("`") % 2 == 0


# fmt: off
HOME_ASSISTANT = {
    "loopback": (
        LOCAL,
        ["`listen: tcp://0.0.0.0:10200` in `/etc/utterd/config.yaml`", "Host: `192.168.1.5`",
         "the host `127.0.0.1` and the port `10200`"], [DISCOVERED]),
    "--uri": (
        replace(LOCAL, wyoming=[Address("::1", 7)], overridden={"listen": "--uri"}),
        ["`--uri tcp://0.0.0.0:7`", "Port: `7`"], ["config.yaml", "10200"]),
    "a variable in a unit": (
        replace(LOCAL, kind="user service", overridden={"listen": "UTTERD_URI"}),
        ["systemctl --user edit", "`UTTERD_URI=tcp://0.0.0.0:10200`"], ["config.yaml", "sudo"]),
    "the system service": (
        replace(LOCAL, kind="system service"), ["`sudo systemctl restart utterd`"], ["--user"]),
    "a socket unit": (
        replace(LOCAL, kind="user service", from_systemd=LOCAL.wyoming),
        ["`ListenStream=127.0.0.1:10200` to `ListenStream=0.0.0.0:10200`",
         "`listen: tcp://0.0.0.0:10200`"], []),
    "an open socket unit": (
        replace(LOCAL, wyoming=[Address("::", 9), *LOCAL.wyoming], from_systemd=[Address("::", 9)]),
        ["Host: `192.168.1.5`", "Port: `9`"], ["ListenStream", "listen:"]),
    "a Unix socket alone": (
        replace(LOCAL, wyoming=[]), ["no TCP port", "Port: `10200`"], ["127.0.0.1"]),
    "changed, not restarted": (
        replace(LOCAL, awaiting_restart=["listen"]), ["To apply it, restart"], ["Put", "Port"]),
    "announced": (
        replace(OPEN, announced="utterd at 192.168.1.5:10300"),
        [DISCOVERED, "Host: `192.168.1.5`", "Port: `10300`"], ["so far"]),
    "not yet announced": (OPEN, ["Add integration"], ["discover"]),
    "--no-zeroconf": (
        replace(OPEN, zeroconf=False, overridden={"zeroconf": "--zeroconf"}),
        ["not discover utterd, because of `--no-zeroconf`"], [DISCOVERED]),
    "zeroconf: false": (
        replace(OPEN, zeroconf=False), ["`zeroconf` in `/etc/utterd/config.yaml`"], [DISCOVERED]),
    "one interface": (
        replace(OPEN, wyoming=[*LOCAL.wyoming, Address("10.0.0.7", 5)]),
        ["Host: `10.0.0.7`", "Port: `5`"], ["192.168"]),
    "no network": (replace(OPEN, network_address=None), ["no network address"], ["0.0.0.0"]),
    "a network that is not allowed": (
        replace(OPEN, network_address="100.64.0.3", allows_own_network=False),
        ["`100.64.0.3` are refused", "`allow` in"], []),
    "a container": (
        CONTAINER, ["`-p 10300:10300`", "runs the container"], ["172.17", "127.0", DISCOVERED]),
    "a container on loopback": (
        replace(CONTAINER, wyoming=LOCAL.wyoming),
        ["Only this container", "Create the container again with `UTTERD_URI="], ["127.0"]),
    "a container on the host's network": (
        replace(CONTAINER, zeroconf=True, announced="utterd", network_address="192.168.1.5"),
        [DISCOVERED, "Host: `192.168.1.5`"], ["publish"]),
    "the app": (APP, [DISCOVERED, "Host: `a0d7-utterd`"], ["172.17", "publish", "UTTERD"]),
}
OPEN_WEBUI = {
    "loopback": (
        LOCAL, PAGE,
        ["URL: `http://127.0.0.1:10280/v1`", "`http: 0.0.0.0:10280` in `/etc/utterd/config.yaml`",
         "Key: Anything", "Voice: `anna`"], ["proxy"]),
    "--http": (
        replace(LOCAL, overridden={"http": "--http"}), PAGE, ["`--http 0.0.0.0:10280`"], ["yaml"]),
    "IPv6": (
        replace(LOCAL, http=[Address("::1", 80)]), "http://[::1]/",
        ["`http://[::1]:80/v1`"], ["proxy"]),
    "the network, seen from this machine": (
        OPEN, PAGE, ["URL: `http://192.168.1.5:10280/v1`"], ["127.0", "only on"]),
    "no network": (
        replace(OPEN, network_address=None), PAGE, ["URL: `http://127.0.0.1:10280/v1`"], []),
    "a key in the file": (
        replace(OPEN, has_key=True), PAGE, ["`http_key` in `/etc/utterd"], ["Anything"]),
    "a key in a variable": (
        replace(OPEN, has_key=True, overridden={"http_key": "UTTERD_HTTP_KEY"}), PAGE,
        ["Key: The value of `UTTERD_HTTP_KEY`"], ["yaml"]),
    "a proxy": (
        LOCAL, "https://example.org/tts/", ["`https://example.org/tts/v1`", ":10280/v1`"], []),
    "a container, on another port": (
        CONTAINER, "http://nas.local:8000/",
        ["URL: `http://nas.local:8000/v1`", "`http://NAME:10280/v1`"], ["172.17", "only on"]),
    "a container on loopback": (
        replace(CONTAINER, http=LOCAL.http), PAGE,
        ["Only this container", "`UTTERD_HTTP=0.0.0.0:10280`"], ["works only on the machine"]),
    "Compose": (
        replace(CONTAINER, http_hosts=["tts.example.org", "utterd"]), PAGE,
        ["`http://utterd:10280/v1`", "publish the port as `10280:10280`"], ["NAME", "172.17"]),
    "the app": (
        replace(APP, has_key=True, overridden={"http_key": "the app's option `http_key`"}),
        "https://x.ui.nabu.casa/api/hassio_ingress/token/",
        ["URL: `http://a0d7-utterd:10280/v1`", "under Network", "of the app's option `http_key`"],
        ["8099", "ingress"]),
}
# fmt: on


@pytest.mark.parametrize("case", HOME_ASSISTANT)
def test_home_assistant(case):
    deployment, present, absent = HOME_ASSISTANT[case]
    check(home_assistant.guide(deployment, PAGE), present, absent)


@pytest.mark.parametrize("case", OPEN_WEBUI)
def test_open_webui(case):
    deployment, page, present, absent = OPEN_WEBUI[case]
    check(open_webui.guide(deployment, page), present, absent)


@pytest.mark.parametrize(
    ("groups", "manager", "is_marked", "kind"),
    [
        ("0::/user.slice/user-1000.slice/session-2.scope", None, False, "plain"),
        ("0::/system.slice/utterd.service", None, False, "system service"),
        ("0::/user.slice/user@1000.service/app.slice/utterd.service", None, False, "user service"),
        ("0::/", None, True, "container"),
        ("0::/", "podman", False, "container"),
        ("0::/", "lxc", True, "plain"),
    ],
)
def test_what_runs_the_daemon(groups, manager, is_marked, kind):
    assert kind_from(groups, manager, is_marked) == kind


def test_a_daemon_gives_its_own_facts_and_its_file_only_to_the_owner(home):
    home.add_hum()
    home.configure("http_key: sesame")
    home.variables["container"] = ""
    with serving(home, "--no-zeroconf") as (daemon, web):
        assert web.ask("/api/connecting").status == 401
        shown = owner_of(home, web).json("/api/connecting")
        client = replace(web, secret="sesame")
        to_client = client.ask("/api/connecting", headers={"Referer": "http://[:x"}).json
        assert "`--uri`, which beats the file" in home.run("doctor")
    assert f"`--uri tcp://0.0.0.0:{daemon.port}`" in shown["home_assistant"]["steps"][0]
    assert "`--no-zeroconf`" in shown["home_assistant"]["notes"][-1]
    assert shown["open_webui"]["values"]["API Base URL"] == f"`{web.url}/v1`"
    assert f"{home.root}/config/utterd/config.yaml" in shown["open_webui"]["values"]["API Key"]
    assert str(home.root) not in json.dumps(to_client)
    assert "sesame" not in json.dumps([shown, to_client])


def test_the_app_gives_its_own_name(home):
    home.add_hum()
    with serving(home, as_app=True) as (_, web):
        url = web.json("/api/connecting")["open_webui"]["values"]["API Base URL"]
        host = f"{socket.gethostname()}:{web.port}"
        assert url == f"`http://{host}/v1`"
        assert web.ask("/v1/audio/voices", headers={"Host": host}).status == 200


def test_a_container_gives_the_address_that_the_browser_used(home):
    home.add_hum()
    home.variables["container"] = "podman"
    with serving(home) as (_, web):
        shown = web.ask("/api/connecting", headers={"Host": "nas.local:8000"}).json
    assert shown["open_webui"]["values"]["API Base URL"] == "`http://nas.local:8000/v1`"
    assert "`nas.local`" in shown["home_assistant"]["values"]["Host"]
