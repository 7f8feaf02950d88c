"""Who may do what."""

import signal
import socket
import subprocess
import sys
from dataclasses import replace

import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.home import Home, wait_until
from tests.support.web import INGRESS_PEER, SPEECH, Web, owner_of, serving
from utterd.config.settings import load_settings
from utterd.errors import UtterdError
from utterd.frontends.http.access import Policy, Role, check_host, role_of
from utterd.frontends.http.errors import HttpError

CHAT = "https://chat.example.org"
CONFIG = f"http_key: sesame\nhttp_hosts: [tts.example.org]\nhttp_origins: [{CHAT}]\n"
OPEN = [
    "/",
    "/page/main.js",
    "/health",
    "/metrics",
    "/v1/models",
    "/v1/audio/voices",
    "/api/voices",
]
OWNERS_READS = ["doctor", "installs", "config", "lexicon"]
OWNERS_CHANGES = [
    *("voices/sample", "voices/remove", "installs/start", "installs/cancel", "config/default"),
    *("config/save-named", "config/delete-named", "lexicon/try", "lexicon/save", "lexicon/delete"),
]


@pytest.fixture(scope="module")
def guarded():
    with Home.temporary() as home:
        home.add_hum()
        home.configure(CONFIG)
        home.configure("en:\n  Siobhan: shivawn\n", "lexicon.yaml")
        with serving(home) as (_, web):
            yield home, web


def test_the_key_guards_speech_and_not_the_lists(guarded):
    home, web = guarded
    assert [web.ask(path).status for path in OPEN] == [200] * len(OPEN)
    for path in (SPEECH, "/dev/captioned_speech", "/api/speech", "/api/reading", "/api/sounds"):
        assert web.ask(path, {"input": "Hi", "text": "Hi"}).error["code"] == "invalid_api_key"
    client = openai.OpenAI(base_url=f"{web.url}/v1", api_key="sesam")
    with client, pytest.raises(openai.AuthenticationError, match="http_key"):
        client.audio.speech.create(model="tts-1", voice="alloy", input="Hi")
    assert replace(web, secret="sesame").say("Hi").status == 200
    assert owner_of(home, web).say("Hi").status == 200


@pytest.mark.parametrize("secret", [None, "sesame", "x" * 43])
def test_only_the_owner_downloads_changes_or_sees_the_lexicon(guarded, secret):
    web = replace(guarded[1], secret=secret)
    claims = {"X-Ingress-Path": "/api/hassio_ingress/x", "X-Forwarded-For": "172.30.32.2"}
    replies = [web.ask(f"/api/{path}", headers=claims) for path in OWNERS_READS]
    replies += [web.ask(f"/api/{path}", {}, claims) for path in OWNERS_CHANGES]
    assert {(reply.status, reply.error["code"]) for reply in replies} == {(401, "owner_only")}


def test_a_reading_shows_the_lexicon_to_the_owner_alone(guarded):
    home, web = guarded
    asked = "/api/reading", {"text": "Siobhan is 5."}
    assert replace(web, secret="sesame").json(*asked)["sentences"] == ["Siobhan is five."]
    assert owner_of(home, web).json(*asked)["sentences"] == ["shivawn is five."]


def test_the_link_holds_a_private_token_that_can_be_renewed(guarded):
    home, web = guarded
    file, first = home.store.root / "owner-token", owner_of(home, web)
    assert file.stat().st_mode & 0o777 == 0o600
    assert home.run("page") == f"{web.url}/#owner={first.secret}\n"
    second = Web(web.port, home.run("page", "--new").strip().partition("=")[2])
    assert [each.ask("/api/lexicon").status for each in (first, second)] == [401, 200]
    file.chmod(0o644)  # others may have read it
    assert second.ask("/api/lexicon").status == 401
    assert second.secret not in home.run("page")
    assert first.secret not in (home.root / "daemon.log").read_text()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((name, 200) for name in ("LOCALHOST:80", "[::1]:1", "192.168.1.5", "pi.local.")),
        *(
            (name, 200)
            for name in ("host.docker.internal", "TTS.example.org", socket.gethostname())
        ),
        *(
            (name, 403)
            for name in ("example.org", "localhost.example.org", "8.8.8.8", "a@localhost")
        ),
    ],
)
def test_host(guarded, host, status):
    reply = guarded[1].ask("/v1/models", headers={"Host": host})
    assert reply.status == status
    assert status == 200 or "http_hosts" in reply.error["message"]


@pytest.mark.parametrize(
    "host", ["homeassistant:10280", "HomeAssistant.", "cellar", "1a2b3c4d-utterd.local.hass.io:80"]
)
def test_the_app_answers_to_home_assistants_names(host):
    app = Policy(ingress_peer=INGRESS_PEER)
    check_host(app, host, "127.0.0.1")
    foreign = [
        "",
        "a@b",
        "[2606:4700::1]",
        "hass.io",
        "homeassistant.example.org",
        "xlocal.hass.io",
    ]
    for policy, refused in [(Policy(), host), *((app, name) for name in foreign)]:
        with pytest.raises(HttpError):
            check_host(policy, refused, "127.0.0.1")


def test_origin_and_cors(guarded):
    owner = owner_of(*guarded)

    def answer(path, origin, **more):
        reply = owner.ask(path, headers={"Origin": origin, **more})
        return reply.status, reply.headers["Access-Control-Allow-Origin"]

    assert answer("/api/lexicon", owner.url) == (200, None)
    for foreign in ("https://example.org", "null", "http://127.0.0.1:1"):
        assert answer("/v1/models", foreign) == (403, None)
    assert answer("/v1/models", CHAT) == (200, CHAT)
    assert answer("/api/lexicon", CHAT) == (403, None)
    behind_proxy = {"Sec-Fetch-Site": "same-origin"}
    assert answer("/api/lexicon", "https://tts.example.org", **behind_proxy) == (200, None)
    asking = {"Origin": CHAT, "Access-Control-Request-Headers": "authorization"}
    allowed = guarded[1].ask(SPEECH, headers=asking, method="OPTIONS").headers
    assert allowed["Access-Control-Allow-Origin"] == CHAT
    assert allowed["Access-Control-Allow-Headers"] == "authorization"
    assert owner.ask(SPEECH, b'{"input": "Hi"}', {"Content-Type": "text/plain"}).status == 415


def test_as_the_app_ingress_is_the_owner_and_a_reload_changes_the_key(home):
    home.add_hum()
    with serving(home, as_app=True) as (daemon, web):
        ingress = replace(web, source=INGRESS_PEER)
        theirs = {"Host": "home.example.org", "Origin": "https://home.example.org"}
        assert ingress.ask("/api/lexicon", headers=theirs).status == 200
        assert ingress.ask("/api/lexicon", headers=theirs | {"Origin": CHAT}).status == 403
        assert web.ask("/api/lexicon", headers={"X-Forwarded-For": INGRESS_PEER}).status == 401
        assert web.ask("/v1/models", headers={"Origin": CHAT}).status == 403
        assert web.say("Hi").status == 200
        home.configure(CONFIG)
        daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "Reloaded" in daemon.log)
        assert (web.say("Hi").status, ingress.say("Hi").status) == (401, 200)


def test_otherwise_that_address_is_anybody(guarded):
    assert replace(guarded[1], source=INGRESS_PEER).ask("/api/lexicon").status == 401


@given(st.text(st.characters(codec=None)), st.text("az09.-", min_size=1))
def test_no_header_makes_a_stranger_known(text, label):
    assert role_of(Policy(key="sesame"), f"Bearer {text}", lambda: None) is Role.VISITOR
    for host in (f"{label}.example.org", f"localhost{text}.example.org"):
        with pytest.raises(HttpError):
            check_host(Policy(), host, "127.0.0.1")


def test_it_is_off_by_default_and_then_not_imported(home):
    home.add_hum()
    assert "not running" in home.run("page", status=1)
    with home.daemon() as daemon:
        assert "HTTP is off" in home.run("page", status=1)
    assert "http" not in daemon.log and not (home.store.root / "owner-token").exists()
    program = "import sys, utterd.cli, utterd.service.daemon; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    costly = ("aiohttp", "prometheus", "soundfile", "utterd.frontends.http", "utterd.web.serving")
    assert not [name for name in loaded if name.startswith(costly)]


def test_the_key_the_variable_and_the_flag(home, monkeypatch):
    home.configure("HTTP: 0.0.0.0:1")
    assert load_settings().config.http == ["0.0.0.0:1"]
    monkeypatch.setenv("UTTERD_HTTP", "localhost:2 [::]:2")
    monkeypatch.setenv("UTTERD_HTTP_KEY", "sesame")
    assert (load_settings().config.http[1], load_settings().config.http_key) == ("[::]:2", "sesame")
    assert load_settings(None, {"http": ["http://a:3/"]}).config.http == ["http://a:3/"]


@pytest.mark.parametrize(
    "line", ["http: 8080", "http_key: søster", "http_hosts: http://a", "http_origins: a.org"]
)
def test_a_wrong_setting_is_named(home, line):
    home.configure(line)
    with pytest.raises(UtterdError, match=rf"config\.yaml: {line.split()[0]} .*(Write|Use) "):
        load_settings()


def test_a_port_that_is_taken(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        said = home.run("serve", "--uri", "tcp://127.0.0.1:0", "--http", address, status=1)
    assert "already in use. Choose another address with --http" in said
