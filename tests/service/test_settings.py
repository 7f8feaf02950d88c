import re

import msgspec
import pytest

from tests.support.home import REPOSITORY
from utterd.config.schema import Config
from utterd.config.settings import load_settings
from utterd.errors import UtterdError
from utterd.frontends.limits import Limits
from utterd.text.items import Prosody

EXAMPLE = (REPOSITORY / "config/example.yaml").read_text()


def load(home, text, encoding="utf-8", **flags):
    (home.root / "words.yaml").touch()
    (home.root / "sounds").mkdir(exist_ok=True)
    (home.root / "my.yaml").write_bytes(text.encode(encoding))
    return load_settings(home.root / "my.yaml", flags)


def test_the_example_shows_the_defaults_and_every_key(home):
    assert load(home, EXAMPLE).config == load(home, "").config == Config()
    uncommented = re.sub(r"(?m)^#(?! \S|$)", "", EXAMPLE)
    assert all(re.search(rf"(?m)^{key}:", uncommented) for key in Config.__struct_fields__)
    speech = load(home, uncommented).speech
    assert speech.language_voices["no"] == "no_NO-talesyntese-medium"
    assert speech.named_voices["brisk"].prosody == Prosody(1.25, 1, 0.8)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_write_it(home, encoding):
    text = "Device: CPU\r\nZeroconf: No\r\npreload: a\r\nPauses:\r\n\tlead-in: 0,5\r\nvoice:\r\n"
    config = load(home, text, encoding).config
    assert msgspec.structs.replace(config, pauses=Config().pauses) == Config(
        device="cpu", zeroconf=False, preload=["a"]
    )
    assert config.pauses.lead_in == 0.5


def test_flags_beat_variables_which_beat_the_file(home, monkeypatch):
    monkeypatch.setenv("UTTERD_VOICE", "variable")
    monkeypatch.setenv("UTTERD_DEVICE", "cuda")
    config = load(home, "voice: file\nthreads: 3\ndevice: webgpu", device=["cpu", "x=auto"]).config
    assert (config.voice, config.threads) == ("variable", 3)
    assert (config.device, config.devices) == ("cpu", {"x": "auto"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prelaod: [a]", "prelaod: is not a setting. Did you mean preload?"),
        ("pauses:\n  sentense: 1", "Did you mean pauses.sentence?"),
        ("threads: many", "threads: is 'many'. Write a whole number from 1 to 256"),
        ("pauses: {tail: nan}", "pauses.tail: is 'nan'"),
        ("unload_after_seconds: 1,800", "in plain digits"),
        ("pauses: 3", "pauses: must be a section"),
        ("device: gpu", "Choose from: auto, cpu, cuda, webgpu"),
        ("named_voices: {x: {rate: 2}}", "named_voices.x.voice: is missing"),
        ("languages: {English: a}", "languages: 'English' is not a language tag"),
        ("allow: [192.168.1.*]", "allow: '192.168.1.*' is not a network"),
        ("listen: 10200", "listen: '10200' is not an address"),
        ("version: 2\nnew: x", "version: is 2"),
        ("voice: a\n  b: c", "line 2"),
        ("voice: a\nvoice: b", "voice' twice"),
        ("just words", "must be a section"),
        pytest.param("a: " + "[\n" * 5000, "YAML", id="deep"),
    ],
)
def test_an_error_names_the_file_and_the_key(home, text, message):
    with pytest.raises(UtterdError, match=rf"my\.yaml.*{re.escape(message)}"):
        load(home, text)


def test_who_is_allowed(home):
    hosts = ["127.0.0.1", "::1", "192.168.1.9", "::ffff:10.0.0.1", "fe80::1%eth0", "203.0.113.9"]
    assert list(map(Limits().allows, hosts)) == [True] * 5 + [False]
    chosen = load(home, "allow: [203.0.113.0/24]").limits
    assert list(map(chosen.allows, hosts)) == [True, True, False, False, False, True]
