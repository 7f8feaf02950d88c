import json
import subprocess

import pytest

from tests.support import needs
from tests.support.home import UTTERD, read_wav, running, wait_until
from tests.support.hub import stand_in_hub
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import read_catalogue
from utterd.voices.store import check_name


@pytest.fixture
def stock():
    graph = needs.stock_piper(DEFAULT_VOICE)
    return graph, graph.with_suffix(".onnx.json")


@pytest.fixture
def hub(home, stock):
    with stand_in_hub(home, {path.name: path.read_bytes() for path in stock}) as hub:
        yield hub


def snapshot(home):
    return {path: path.read_bytes() for path in home.store.root.rglob("*") if path.is_file()}


def test_the_catalogue_is_pinned_and_its_names_are_usable():
    catalogue = read_catalogue()
    assert sum(voice.engine == "piper" for voice in catalogue.values()) >= 191
    for voice in catalogue.values():
        check_name(voice.name)
        assert all(len(file.revision) == 40 or file.sha256 for file in voice.model.values())


@pytest.mark.heavy
def test_install_then_speak_offline_then_remove(home, hub):
    assert "Installed" in home.run("voices", "install", DEFAULT_VOICE.upper())
    hub.fault = "refused"
    assert "already" in home.run("voices", "install", DEFAULT_VOICE)
    assert json.loads((home.store.get(DEFAULT_VOICE).folder / "voice.json").read_text())["format"]
    assert f"{DEFAULT_VOICE}: en-US, piper, installed" in home.run("voices", "list", "--available")
    assert json.loads(home.run("voices", "list", "--json"))[0]["sample_rate"] == 22050
    home.run("say", "Hello", "-o", home.root / "hello.wav")
    assert read_wav(home.root / "hello.wav")[0].max() > 0.2
    home.run("voices", "remove", DEFAULT_VOICE)
    assert [path.name for path in snapshot(home)] == ["lock"]


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ("gated", "Accept its terms"),
        ("refused", "HTTP 403"),
        ("corrupt", "checksum is wrong"),
        ((429, {"Retry-After": 3600}), "try again in 60 minutes"),
        ("huge", "disk is full"),
    ],
)
def test_a_failed_download_says_why_and_harms_nothing(home, hub, fault, advice):
    home.add_hum()
    before, hub.fault = snapshot(home), fault
    assert advice in home.run("voices", "install", DEFAULT_VOICE, status=1)
    assert snapshot(home) == before


def test_a_file_that_is_not_the_catalogues_is_refused(home, hub):
    hub.files[f"{DEFAULT_VOICE}.onnx.json"] += b" "
    assert "checksum is wrong" in home.run("voices", "install", DEFAULT_VOICE, status=1)


@pytest.mark.heavy
@pytest.mark.usefixtures("converted_already")
def test_an_install_that_is_killed_is_resumed_and_cleaned_up_by_the_next(home, hub):
    hub.fault, hub.stall_at = "stall", 21_000_000
    with running([*UTTERD, "voices", "install", DEFAULT_VOICE], env=home.env) as install:
        assert hub.stalling.wait(60)
        (partial,) = home.store.root.glob("downloads/*/*.onnx")
        wait_until(lambda: partial.stat().st_size == hub.stall_at)
        install.kill()
    assert home.store.names() == []
    hub.fault = None
    assert "at 21.0MB of 63.5MB" in home.run("voices", "install", DEFAULT_VOICE)
    assert hub.starts == [0, 0, hub.stall_at]
    assert sorted(path.name for path in home.store.root.iterdir()) == ["lock", "models", "voices"]


@pytest.mark.parametrize(
    "megabytes", [20, *(pytest.param(size, marks=pytest.mark.heavy) for size in (80, 120))]
)
def test_a_disk_that_fills_during_conversion(home, stock, megabytes):
    needs.programs("unshare", "mount")
    home.store.root.mkdir(parents=True)
    script = f'mount -t tmpfs -o size={megabytes}m none "$0" || exit 77; "$@"; find "$0" -type f'
    add = [*UTTERD, "voices", "add", "x", "--engine", "piper", "--from", stock[0]]
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, home.store.root, *add],
        env=home.env,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        pytest.skip("cannot mount a small disk")
    if megabytes < 100:
        assert "The disk is full" in done.stderr
        assert done.stdout.split() == [str(home.store.root / "lock")]
    else:
        assert "Added x" in done.stdout


@pytest.mark.parametrize(
    ("graph", "config", "advice"),
    [
        (lambda b: b[:1000], bytes, "not an ONNX model"),
        (lambda b: b"version https://git-lfs", bytes, "not an ONNX model"),
        (bytes, lambda b: b[:100], "not a Piper voice configuration"),
        (bytes, lambda b: b.replace(b'"espeak",', b'"runic",'), "runic phonemiser"),
        (bytes, None, "x.onnx.json is missing"),
    ],
)
def test_adding_bad_files(home, stock, graph, config, advice):
    (home.root / "x.onnx").write_bytes(graph(stock[0].read_bytes()))
    if config:
        (home.root / "x.onnx.json").write_bytes(config(stock[1].read_bytes()))
    assert advice in home.run(
        "voices", "add", "x", "--engine", "piper", "--from", home.root, status=1
    )
    assert [path.name for path in snapshot(home)] == ["lock"]


def test_names_are_keys(home):
    home.add_hum()
    add = ["--engine", "hum", "--from", home.root / "hum.json"]
    assert "cannot be a voice's name" in home.run("voices", "add", "../x", *add, status=1)
    assert "installed already" in home.run("voices", "add", "HUM", *add, status=1)
    assert "not installed" in home.run("voices", "remove", "..", status=1)
    assert f"Did you mean {DEFAULT_VOICE}?" in home.run(
        "voices", "install", "en_US-ljspeach-medium", status=1
    )


def test_a_shared_model_goes_with_its_last_voice(home):
    first, second = home.add_hum("first"), home.add_hum("second")
    assert first.model_folder == second.model_folder
    home.store.remove("first")
    assert second.model_folder.exists()
    home.store.remove("second")
    assert not second.model_folder.exists()


@pytest.mark.parametrize(("content", "advice"), [("{", "damaged"), ('{"format": 99}', "Upgrade")])
def test_an_unreadable_voice_is_named_and_its_model_kept(home, content, advice):
    bad = home.add_hum("bad", "da")
    (bad.folder / "voice.json").write_text(content)
    home.add_hum("good")
    listing = home.run("voices", "list")
    assert "good: en-US" in listing
    assert advice in listing
    assert bad.model_folder.exists()
    home.run("voices", "remove", "bad")
    assert not bad.model_folder.exists()


def test_installing_again_mends_a_shared_model(home):
    first, second = home.add_hum("first"), home.add_hum("second")
    (first.model_folder / "settings.json").write_text("rot")
    home.store.remove("first")
    home.add_hum("first")
    home.run("voices", "verify", second.name)
