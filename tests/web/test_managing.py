"""The routes behind the page, as its owner uses them."""

import base64
import zlib

import pytest

from tests.support.home import Home, wait_until
from tests.support.hub import stand_in_hub
from tests.support.peer import Peer
from tests.support.web import owner_of, serving
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import find_in_catalogue

CONFIG = "# Mine\nVoice: hum  # the first\nNamed-Voices:\n    calm:\n        voice: other\n        volume: 0.5\n"  # noqa: E501
LEXICON = "# Names\nEN:\n  Siobhan: shivawn  # a neighbour\n"


@pytest.fixture(scope="module")
def managed():
    with Home.temporary() as home, stand_in_hub(home, {}) as hub:
        for name, amplitude in ("hum", 0.5), ("other", 0.4), ("spare", 0.3), ("broken", 0.2):
            voice = home.add_hum(name, amplitude=amplitude)
        (voice.model_folder / "settings.json").unlink()
        home.configure(CONFIG)
        with serving(home) as (daemon, web):
            yield home, daemon, owner_of(home, web), hub


@pytest.fixture
def owner(managed):
    home, _, owner, hub = managed
    for path in (home.root / "config/utterd").iterdir():
        path.unlink()
    home.configure(CONFIG)
    home.configure(LEXICON, "lexicon.yaml")
    assert change(owner, "config/default", name="hum").status == 200  # which reloads both
    home.forget()
    hub.fault = None
    return owner


@pytest.fixture
def folder(managed):
    return managed[0].root / "config/utterd"


def change(owner, route, **fields):
    revision = owner.json(f"/api/{route.partition('/')[0]}")["revision"]
    return owner.ask(f"/api/{route}", {"revision": revision} | fields)


def entry(word, reading, language="en", **more):
    return {"language": language, "word": word, "reading": reading} | more


def test_entries_take_effect_at_once_for_every_client(managed, owner, folder):
    home, daemon = managed[:2]
    siobhan = {"language": "EN", "word": "Siobhan"}
    change(owner, "lexicon/save", **entry("Niamh", "neev"))
    change(owner, "lexicon/save", **entry("Siobhán", "shove on"), replaces=siobhan)
    change(owner, "lexicon/save", **entry(r"INC-(\d+)", r"case \1", "all", pattern=True))
    change(owner, "lexicon/save", **entry("Aoife", "/'i:fə/", "en_us", kind="ipa"))
    with Peer(daemon.port) as peer:
        peer.say("Niamh and Siobhán have INC-7")
    assert home.hummed() == ["neev and shove on have case seven."]
    assert owner.json("/api/reading", {"text": "Aoife"})["sentences"] == ["[[ˈiːfə]]."]
    listed = owner.json("/api/lexicon")["entries"]
    assert listed[-1] == entry("Aoife", "ˈiːfə", "en-US", kind="ipa", pattern=False)
    for each in listed[1:]:
        assert change(owner, "lexicon/delete", **each).status == 200
    assert owner.json("/api/reading", {"text": "Niamh"})["sentences"] == ["Niamh."]
    kept = "# Names\nEN:\n  Siobhán: shove on  # a neighbour\nall:\nen-US:\n"
    assert (folder / "lexicon.yaml").read_text() == kept


def test_what_is_listed_is_in_force_and_brackets_mean_ipa(managed, owner):
    managed[0].configure(f"{LEXICON}all:\n  Hand Made: by hand\n", "lexicon.yaml")
    assert change(owner, "lexicon/save", **entry("Hand  Made", "other", "all")).status == 409
    assert owner.json("/api/reading", {"text": "Hand Made"})["sentences"] == ["by hand."]
    change(owner, "lexicon/save", **entry("Zoe", "[[ zˈoʊi ]]"))
    assert owner.json("/api/reading", {"text": "Zoe"})["sentences"] == ["[[zˈoʊi]]."]


@pytest.mark.heavy
def test_trying_an_entry_sounds_as_saving_it_will(home, piper_store):
    """A Piper voice gives the same samples for the same sounds, which eSpeak does not."""

    def heard(route, body):
        *pieces, done = owner.ask(f"/api/{route}", body).events
        assert done["type"] == "speech.audio.done"
        return zlib.crc32(b"".join(base64.b64decode(piece["audio"]) for piece in pieces))

    home.copy_voice(piper_store.get(DEFAULT_VOICE))
    with serving(home) as (_, web):
        owner = owner_of(home, web)
        for fields in (
            entry("Joaquin", "wah-KEEN"),
            entry("O’Neill", "ni:v", kind="ipa"),
            entry("Jaeger", "de", kind="lang"),
            entry("Jean", "fr", "all", kind="lang"),
            entry(r"INC-(\d+)", r"case \1", pattern=True, example="See INC-7"),
        ):
            plainly = "speech", {"text": fields.get("example", fields["word"])}
            usual, trial = heard(*plainly), heard("lexicon/try", fields)
            assert heard(*plainly) == usual
            assert change(owner, "lexicon/save", **fields).status == 200
            assert trial == heard(*plainly) != usual, fields


@pytest.mark.parametrize(
    ("route", "fields", "status", "message"),
    [
        ("lexicon/save", entry("Siobhan", "x"), 409, "has an entry already"),
        ("lexicon/save", entry("x", "123", kind="ipa"), 400, "is not IPA"),
        ("lexicon/save", entry("(", "x", pattern=True), 400, "is not a pattern"),
        ("lexicon/save", entry("x" * 201, "x"), 400, "over 200 characters"),
        ("lexicon/save", entry("x", "x", "English"), 400, "like en-US"),
        ("lexicon/save", entry("x", "x", revision="stale"), 409, "was changed since"),
        ("lexicon/save", entry("x", "German", kind="lang"), 400, "names no language"),
        ("lexicon/try", entry("a+", "x", pattern=True, example="b"), 400, "matches nothing"),
        ("lexicon/delete", entry("x", "x"), 400, "no entry"),
        ("config/default", {"name": "other", "revision": "stale"}, 409, "was changed since"),
        ("config/default", {"name": "gone"}, 400, "no voice 'gone'"),
        ("config/default", {"name": "broken"}, 503, "did not load"),
        ("config/save-named", {"name": "../x", "voice": "hum"}, 400, "cannot be a voice's name"),
        ("config/save-named", {"name": "CALM", "voice": "hum"}, 409, "Choose another name"),
        ("config/save-named", {"name": "other", "voice": "hum"}, 409, "Choose another name"),
        ("config/save-named", {"name": "x", "voice": "calm"}, 400, "named voice itself"),
        ("config/save-named", {"name": "x", "voice": "hum", "pitch": 3}, 400, "from 0.5 to 2"),
    ],
)
def test_a_refused_change_says_why_and_writes_nothing(
    owner, folder, route, fields, status, message
):
    reply = change(owner, route, **fields)
    assert reply.status == status and message in reply.error["message"]
    assert sorted(path.read_text() for path in folder.iterdir()) == [CONFIG, LEXICON]


def test_named_voices_and_the_default(owner, folder):
    usual = len(owner.say("one two three").body)
    change(owner, "config/save-named", name="alloy", voice="hum", rate=2, speaker="quiet")
    assert len(owner.say("one two three", voice="alloy").body) == pytest.approx(usual / 2, 0.15)
    calm = owner.json("/api/config")["named"]["calm"]
    change(owner, "config/save-named", **calm | {"pitch": 0.8}, name="calm", replace=True)
    change(owner, "config/default", name="calm")
    assert owner.json("/health")["voice"] == "calm"
    assert "default" in change(owner, "config/delete-named", name="calm").error["message"]
    change(owner, "config/delete-named", name="alloy")
    added = "        rate: 1\n        pitch: 0.8\n"
    assert (folder / "config.yaml").read_text() == CONFIG.replace(": hum", ": calm") + added


def test_a_named_voice_that_was_edited_by_hand_is_shown_before_it_is_replaced(owner, folder):
    (folder / "config.yaml").write_text(edited := f"{CONFIG}        rate: 3\n")
    asked = {"name": "calm", "voice": "other", "replace": True}
    assert change(owner, "config/save-named", **asked).error["code"] == "changed_meanwhile"
    assert (folder / "config.yaml").read_text() == edited
    listed = {voice["name"]: voice for voice in owner.json("/api/voices")["voices"]}
    assert listed["calm"]["named"]["rate"] == 3
    assert change(owner, "config/save-named", **asked).status == 200


def test_a_change_that_cannot_come_into_force_is_taken_back(owner, folder):
    (folder / "lexicon.yaml").write_text("en: [")
    assert "lexicon.yaml, line" in change(owner, "config/default", name="other").error["message"]
    assert (folder / "config.yaml").read_text() == CONFIG
    assert "Correct that line" in owner.ask("/api/lexicon").error["message"]


def test_a_read_only_file(owner, folder):
    (folder / "lexicon.yaml").chmod(0o444)
    assert "read-only" in owner.json("/api/lexicon")["read_only"]
    assert change(owner, "lexicon/save", **entry("a", "b")).error["code"] == "read_only"
    assert (folder / "lexicon.yaml").read_text() == LEXICON


def test_a_voice_is_removed_unless_the_settings_need_it(managed, owner):
    for name, reason in ("HUM", "default"), ("other", "calm"), ("../spare", "not installed"):
        assert reason in owner.ask("/api/voices/remove", {"name": name}).error["message"]
    owner.json("/api/voices/remove", {"name": "spare"})
    assert managed[0].store.names() == ["broken", "hum", "other"]


def test_an_install_shows_progress_can_be_cancelled_and_says_why_it_failed(managed, owner):
    hub, files = managed[3], find_in_catalogue(DEFAULT_VOICE).model
    hub.files[files["config"].path] = bytes(files["config"].size)
    hub.fault, hub.stall_at, asked = "stall", 3000, {"name": DEFAULT_VOICE}

    def latest():
        return owner.json("/api/installs")["installs"][0]

    owner.json("/api/installs/start", asked)
    assert hub.stalling.wait(60)
    total = sum(file.size for file in files.values())
    wait_until(lambda: latest()["fraction"] == pytest.approx(3000 / total))
    assert latest()["message"].startswith("Downloading")
    assert owner.say("Speech goes on.").status == 200
    assert owner.json("/api/installs/cancel", asked)["installs"][0]["state"] == "cancelled"
    hub.fault = "gated"
    owner.json("/api/installs/start", asked)
    wait_until(lambda: latest()["state"] == "failed")
    assert "Accept its terms" in latest()["message"]
    assert (
        "Did you mean" in owner.ask("/api/installs/start", {"name": "en_US-amy"}).error["message"]
    )


def test_the_publishers_sample_comes_through_the_daemon(managed, owner):
    managed[3].files["en/en_US/ljspeech/medium/samples/speaker_0.mp3"] = b"a recording"
    assert owner.ask("/api/voices/sample", {"name": DEFAULT_VOICE}).body == b"a recording"
    missing = owner.ask("/api/voices/sample", {"name": "en_US-john-medium"})
    assert "Install it to hear it" in missing.error["message"]


def test_status_and_doctor(managed, owner):
    owner.say("Hello.")
    status = owner.json("/api/status")
    assert "hum on cpu" in status["models"] and status["recent"][0]["voice"] == "hum"
    parts = {part["part"]: part for part in owner.json("/api/doctor")["parts"]}
    assert parts["daemon"]["state"] == "ok" and owner.url in parts["port"]["text"]


def test_first_changes_make_the_files_and_survive_a_restart(home):
    home.add_hum()
    with serving(home, "--voice", "hum") as (_, web):
        owner = owner_of(home, web)
        change(owner, "lexicon/save", **entry("Niamh", "neev"))
        change(owner, "config/save-named", name="brisk", voice="hum", rate=1.25)
        assert "set by --voice" in change(owner, "config/default", name="brisk").error["message"]
    with serving(home) as (_, web):
        assert owner_of(home, web).secret == owner.secret
        assert web.say("Niamh", voice="brisk").status == 200
        assert home.hummed() == ["neev."]
