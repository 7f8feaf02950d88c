"""What users have installed must open in every later release. Add formats here; change none."""

import shutil
from pathlib import Path

import pytest

from tests.support.home import read_wav
from tests.support.peer import Peer, samples_of

RELEASED = Path(__file__).parent / "released"

FORMAT_1 = {
    "models/hum-0123456789abcdef/settings.json": '{"language": "da-DK"}',
    "models/hum-0123456789abcdef/model.json": """{
        "format": 1, "engine": "hum", "checksums": {},
        "info": {"sample_rate": 16000, "language": "da-DK", "test_sentence": "hej", "speakers": []}
    }""",
    "voices/old/voice.json": """{
        "format": 1, "model": "hum-0123456789abcdef", "language": "da-DK", "level_db": -9.03,
        "publisher": "Added locally", "url": "", "checksums": {}
    }""",
}


def test_format_1(home):
    for name, content in FORMAT_1.items():
        (home.store.root / name).parent.mkdir(parents=True, exist_ok=True)
        (home.store.root / name).write_text(content)
    home.run("say", "21", "--voice", "old", "-o", home.root / "old.wav")
    assert home.hummed() == ["enogtyve."]
    assert read_wav(home.root / "old.wav")[0].max() > 0.1


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("release", ["0.1.0", "0.1.0-lexicon-2"])
def test_a_released_home_speaks_and_stays_as_it_is(home, release):
    """That release wrote the store, and spoke these words with this configuration and lexicon."""
    shutil.copytree(RELEASED / release, home.root, dirs_exist_ok=True)
    # Under its real name, Home Assistant's app store would take the file for an app.
    settings = home.root / "config/utterd/settings.yaml"
    in_use = settings.rename(settings.with_name("config.yaml"))
    settings.with_name(".utterd-draft-" + "0" * 32).touch()  # a killed save's, to be cleared
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        names = [voice["name"] for voice in peer.ask("describe").data["tts"][0]["voices"]]
        loud = samples_of(peer.say("Siobhan has 21 Zigbee2MQTT lamps."))
        samples_of(peer.say("21 Zigbee2MQTT", voice={"language": "da"}))
        soft = samples_of(peer.say("Good night.", voice={"name": "soft"}))
        assert "Warning" not in daemon.log
    assert names[:4] == ["anna", "bo", "dansk", "soft"]
    assert [text for text in home.hummed() if text != "test"] == [
        "shivawn has twenty-one zigbee bridge lamps.",
        "enogtyve zigbee bridge.",
        "Good night.",
    ]
    assert 0.01 < soft.max() < 0.7 * loud.max()
    assert "No voice needs an update" in home.run("voices", "update")
    in_use.rename(settings)
    (home.store.root / "owner-token").unlink(missing_ok=True)  # made when HTTP is on
    for folder in "data", "config":
        assert contents(home.root / folder) == contents(RELEASED / release / folder)


def test_every_kind_of_entry_in_a_lexicon_of_version_2(home):
    lexicon = (RELEASED / "0.1.0-lexicon-2/config/utterd/words.yaml").read_text()
    home.configure(lexicon, "lexicon.yaml")
    said = home.run("normalize", "--lang", "en-GB", "Niamh, Saoirse, INC-12, Leicester Sq")
    assert said == "[[nˈiːv]], [[sˈɪəʃə]], incident twelve, lester square.\n"
