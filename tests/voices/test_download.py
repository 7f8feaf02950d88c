"""Downloads over a bad network. The pauses are recorded, and take no time."""

import email.utils
import os
import random
import time
from types import SimpleNamespace

import huggingface_hub
import pytest

from tests.support.hub import hub_for_this_process, socks_proxy
from utterd.errors import UtterdError
from utterd.voices import download as downloading
from utterd.voices.catalogue import HubFile

CONTENT = random.Random(0).randbytes(1000)
FILE = HubFile("x.bin", repo="a/b", revision="1")
NOW = 1_800_000_000


@pytest.fixture
def hub(home, monkeypatch):
    with hub_for_this_process(home, {FILE.path: CONTENT}, monkeypatch) as hub:
        hub.pauses = []
        clock = SimpleNamespace(time=lambda: NOW, sleep=hub.pauses.append)
        monkeypatch.setattr(downloading, "time", clock)
        yield hub


def fetch(home):
    return downloading.download(FILE, home.store.download_folder).read_bytes()


def leave_a_part(home, hub):
    hub.fault = "cut"
    with pytest.raises(UtterdError, match=r"Check the network.*from where it stopped"):
        fetch(home)
    hub.fault, hub.starts = None, []
    (part,) = home.store.download_folder.glob("*/*")
    return part


@pytest.mark.parametrize("method", ["HEAD", "GET"])
@pytest.mark.parametrize(
    ("faults", "pauses"),
    [
        ([(429, {})], [1]),
        ([(500, {}), (502, {}), (504, {}), "hang up"], [1, 2, 4, 8]),
        ([(429, {"Retry-After": 17})], [17]),
        ([(503, {"Retry-After": email.utils.formatdate(NOW + 40, usegmt=True)})], [40]),
        ([(429, {"RateLimit": '"resolvers";r=0;t=55'})], [55]),
        ([(429, {"Retry-After": "soon"}), (429, {"Retry-After": -5})], [1, 2]),
    ],
)
def test_a_passing_fault_is_waited_out(home, hub, method, faults, pauses):
    hub.script[method] = list(faults)
    assert fetch(home) == CONTENT
    assert hub.pauses == pauses


@pytest.mark.parametrize(
    ("fault", "advice", "tries"),
    [
        ((503, {}), "HTTP 503.*try again later", 7),
        ((429, {"Retry-After": "9" * 400}), "asks for a pause", 1),
        ((404, {}), "has no .*HTTP 404.*Upgrade utterd", 1),
    ],
)
def test_a_lasting_fault_ends_the_download(home, hub, fault, advice, tries):
    hub.fault = fault
    with pytest.raises(UtterdError, match=advice):
        fetch(home)
    assert len(hub.pauses) == tries - 1


def test_someone_who_is_offline_is_told_soon(home, hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(UtterdError, match="Check the network"):
        fetch(home)
    assert hub.pauses == [1, 2]


def test_a_connection_may_drop_any_number_of_times_while_it_gets_further(home, hub):
    hub.fault = "drop"
    assert fetch(home) == CONTENT
    assert hub.starts == list(range(0, 1000, 100))


def test_a_mirror_that_ignores_ranges(home, hub):
    hub.takes_ranges, hub.script["GET"] = False, ["drop"]
    assert fetch(home) == CONTENT


def test_a_mirror_that_refuses_ranges(home, hub):
    hub.script["GET"] = ["drop", (416, {})]
    assert fetch(home) == CONTENT
    assert hub.starts == [0, 0]


@pytest.mark.parametrize(
    ("left", "starts"),
    [(CONTENT[:100], [100]), (CONTENT, []), (bytes(100), [100, 0]), (bytes(2000), [0])],
    ids=["part", "whole", "wrong", "too long"],
)
def test_what_an_earlier_try_left_is_used_if_it_is_right(home, hub, left, starts):
    leave_a_part(home, hub).write_bytes(left)
    assert fetch(home) == CONTENT
    assert hub.starts == starts


def test_an_abandoned_download_goes_after_a_week(home, hub):
    part = leave_a_part(home, hub)
    home.add_hum()
    assert part.exists()
    os.utime(part, (time.time() - 8 * 24 * 3600,) * 2)
    home.store.remove("hum")
    assert not home.store.download_folder.exists()


def test_through_a_socks_proxy(home, hub, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socks_proxy(hub) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        huggingface_hub.close_session()  # a session reads the variables once
        try:
            assert fetch(home) == CONTENT
        finally:
            huggingface_hub.close_session()
    assert set(proxy.asked_ports) == {hub.server_port}
