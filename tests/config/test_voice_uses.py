"""Settings that name a voice which is removed, or cannot be had."""

from tests.support.hub import stand_in_hub
from tests.support.peer import Peer
from utterd.voices import DEFAULT_VOICE


def test_removing_a_voice_says_what_needs_it(home):
    for name in ("hum", "spare", "last"):
        home.add_hum(name)
    home.configure("voice: Hum\nlanguages: {de: hum}\nnamed_voices: {calm: {voice: hum}}")
    home.configure("en: [", "lexicon.yaml")  # which has no bearing on it
    assert home.run("voices", "remove", "spare") == "Removed spare.\n"
    said = home.run("voices", "remove", "hum")
    for user in ("The default voice", "The language de", "The named voice calm"):
        assert f"{user} needs hum" in said
    assert "Choose another voice" in said
    home.configure("voise: last")
    assert "Cannot tell whether" in home.run("voices", "remove", "last")
    assert home.store.names() == []


def test_a_named_voice_that_cannot_be_built_fails_reload_and_doctor(home):
    home.add_hum()
    faults = {
        "{voice: hun}": "neither installed nor in the catalogue. Did you mean hum?",
        f"{{voice: {DEFAULT_VOICE}}}": "the daemon could not install",
        "{voice: hum, speaker: nobody}": "the speaker nobody",
    }
    with stand_in_hub(home, {}) as hub, home.daemon() as daemon:
        hub.fault = "gated"
        for named, cause in faults.items():
            home.configure(f"named_voices: {{calm: {named}, good: {{voice: hum}}}}")
            for said in home.run("reload", status=1), home.run("doctor", status=1):
                assert "The named voice calm needs" in said and cause in said
                assert "voices install" not in said
        with Peer(daemon.port) as peer:
            peer.say("Hi.", voice="good")
        assert "is not installed; using" not in daemon.log
        home.configure("named_voices: {calm: {voice: hum}}")
        home.run("reload")
