import json

import pytest

from tests.support.peer import Peer
from utterd.config.schema import Config
from utterd.config.settings import Settings
from utterd.errors import UtterdError
from utterd.voices.catalogue import find_in_catalogue, read_catalogue
from utterd.voices.names import former_names
from utterd.web.voice_listing import uses


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ljspeech", "en_US-ljspeech-high or en_US-ljspeech-medium"),
        ("cori", "en_GB-cori-high or en_GB-cori-medium"),
        ("en_US-amy-high", "en_US-amy-medium or en_US-amy-low"),
        ("da-medium", "da_DK-talesyntese-medium"),
        ("AF_HEART", "kokoro-af_heart"),
    ],
)
def test_the_voices_that_were_meant_are_suggested(typed, meant):
    with pytest.raises(UtterdError) as refusal:
        find_in_catalogue(typed)
    suggested = str(refusal.value).partition("Did you mean ")[2].partition("?")[0]
    assert set(suggested.split(" or ")) == set(meant.split(" or "))


def test_one_of_pipers_old_names_is_that_voice(home):
    assert find_in_catalogue("en-us-lessac-low").name == "en_US-lessac-low"
    assert set(former_names().values()) <= read_catalogue().keys()
    home.add_hum()
    home.add_hum("en_US-lessac-low")
    home.add_hum("it_IT-riccardo-x_low", "it-IT")
    with home.daemon("--voice", "en-us-lessac-low") as daemon, Peer(daemon.port) as peer:
        starts = [peer.say("Hi.", voice=name)[0] for name in (None, "it-riccardo_fasol-x-low")]
        home.run("say", "Hi", "--voice", "en-us-lessac-low", "-o", "-")
    spoke = [start.data["utterd"]["voice"] for start in starts]
    assert spoke == ["en_US-lessac-low", "it_IT-riccardo-x_low"] and "Warning" not in daemon.log


def test_the_page_keeps_a_voice_that_is_configured_by_its_old_name(home):
    settings = Settings(Config(preload=["en-us-lessac-low"]))
    in_use = uses(settings, home.store, as_base=True)
    assert "`preload`" in in_use["en_us-lessac-low"] and "en_us-amy-low" not in in_use


def test_the_list_is_filtered_and_has_the_heard_voices_first(home):
    def listed(*flags):
        return json.loads(home.run("voices", "list", "--json", *flags))

    rows = listed("--available", "--language", "EN_gb")
    assert {row["language"] for row in rows} == {"en-GB"}
    heard = {"en_GB-cori-high", "kokoro-bf_emma", "kokoro-bm_george"}
    assert (
        {row["name"] for row in rows[:3]} == {row["name"] for row in rows if row["heard"]} == heard
    )
    rows = listed("--available", "--language", "en", "--engine", "Kokoro")
    assert {(row["language"], row["engine"]) for row in rows} == {
        ("en-US", "kokoro"),
        ("en-GB", "kokoro"),
    }
    home.add_hum()
    home.add_hum("dansk", "da-DK")
    assert [row["name"] for row in listed("--language", "da")] == ["dansk"]
    assert "No voice matches" in home.run("voices", "list", "--engine", "piper")
    assert "no engine named 'pipr'" in home.run("voices", "list", "--engine", "pipr", status=1)
    assert "not a language tag" in home.run("voices", "list", "--language", "English", status=1)
