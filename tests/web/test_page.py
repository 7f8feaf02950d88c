"""The page, used in Chromium as a person would. Buttons are pressed with the keyboard."""

import re

import pytest

from tests.support import needs
from tests.support.chromium import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    button,
    expect,
    expect_message,
    go_to,
    seconds_played,
    visiting,
)
from tests.support.converted import CONVERTED_FOLDER
from tests.support.home import Home, wait_until
from tests.support.hub import stand_in_hub
from tests.support.ingress import ingress_to
from tests.support.web import decoded, serving
from utterd.voices import DEFAULT_VOICE

pytestmark = pytest.mark.heavy

MARKUP = "<img src=x onerror=alert(1)>"
LEXICON = f"# Ours\nen:\n  Siobhan: shivawn  # a neighbour\n  '{MARKUP}': <b>bold</b>\n"


@pytest.fixture(scope="module")
def served(piper_store):
    with Home.temporary() as home, stand_in_hub(home, {}) as hub:
        home.variables[CONVERTED_FOLDER] = str(piper_store.get(DEFAULT_VOICE).model_folder)
        home.add_hum()
        home.add_hum("dansk", "da-DK")
        home.configure("# Mine\nvoice: hum\n")
        home.configure(LEXICON, "lexicon.yaml")
        with serving(home) as (_, web):
            yield home, web, hub, home.run("page").strip()


@pytest.fixture
def page(browser, served):
    served[0].forget()
    served[0].configure(LEXICON, "lexicon.yaml")
    with visiting(browser, served[3]) as page:
        expect(page.locator("#reading li").first).to_be_visible()
        yield page


def type_text(page, text):
    page.get_by_label("Text", exact=True).fill(text)


def add_word(page, word, reading):
    page.get_by_label("Word or phrase").fill(word)
    page.get_by_label("Say it as", exact=True).fill(reading)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_axe_finds_nothing(browser, served, viewport, scheme):
    with visiting(browser, served[3], viewport=viewport, color_scheme=scheme, locale="da") as page:
        expect(page.locator("#reading li").first).to_be_visible()
        type_text(page, "")
        button(page, "Speak").press("Enter")
        expect_message(page, "Type some text first", "alert")
        faults = accessibility_faults(page)
        for section, part in ("Pronunciation", "entries"), ("Status", "checks"):
            go_to(page, section)
            expect(page.locator(f"#{part} li").first).to_be_visible()
            faults += accessibility_faults(page)
        go_to(page, "Voices")
        faults += accessibility_faults(page)
        for opener in ("Customise dansk", "Remove dansk"):
            button(page, opener).press("Enter")
            faults += accessibility_faults(page)
            page.keyboard.press("Escape")
            expect(button(page, opener)).to_be_focused()
        button(page, "Sign out").press("Enter")
        expect_message(page, "Signed out")
        button(page, "Sign in").press("Enter")
        assert faults + accessibility_faults(page) == []
        page.keyboard.press("Escape")
        page.evaluate("document.querySelector('label[for=voice-search]').remove()")
        page.evaluate("document.querySelector('#voice-search').placeholder = ''")
        assert "label" in dict(accessibility_faults(page))  # so axe does look


def test_speaking_streams_stops_and_shows_the_words(served, page):
    home = served[0]
    assert "owner" not in page.url
    type_text(page, "It is 21 <3")
    expect(page.locator("#reading")).to_contain_text("It is twenty-one")
    type_text(page, "one two three gated five")
    page.keyboard.press("Control+Enter")
    expect_message(page, "Speaking")
    home.wait_at_gate()
    early = wait_until(lambda: seconds_played(page))
    home.open_gate()
    expect_message(page, "Finished")
    assert early + seconds_played(page) == pytest.approx(1, abs=0.15)
    type_text(page, "This goes on and on. " * 999)
    page.get_by_label("Voice", exact=True).select_option("dansk")
    for _ in range(20):
        page.locator("#rate").press("ArrowRight")
    button(page, "Speak").press("Enter")
    expect_message(page, "Speaking")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_message(page, "Stopped")
    page.wait_for_function("() => played.at(-1).context.state === 'closed'")
    wait_until(lambda: served[1].metric("open_requests") == 0)
    assert page.locator("#rate").get_attribute("aria-valuetext") == "2 times"


def test_a_download_is_whole_or_is_not_made(page):
    needs.programs("ffmpeg")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    type_text(page, "One two three. Four fail.")
    button(page, "Download MP3").press("Enter")
    expect_message(page, "ValueError", "alert")
    type_text(page, "one two three four five")
    page.locator("#rate").fill("2")
    with page.expect_download():
        button(page, "Download MP3").press("Enter")
    expect_message(page, "Downloaded hum.mp3")
    (download,) = downloads
    samples, rate = decoded(download.path().read_bytes(), "mp3")
    assert len(samples) / rate == pytest.approx(0.6, abs=0.1)


def test_finding_voices(browser, served):
    with visiting(browser, served[3], locale="da-DK") as page:
        go_to(page, "Voices")
        names = page.locator("#voice-groups h4")
        expect(page.locator("#voice-language")).to_have_value("da")
        assert names.all_inner_texts()[:2] == ["hum", "dansk"]
        row = page.get_by_role("listitem").filter(has_text="da_DK-talesyntese-medium")
        expect(row).to_contain_text(
            re.compile(r"Danish \(Denmark\) · piper · 6\d MB.*medium.*Licence: ")
        )
        button(page, "Hear dansk").press("Enter")
        expect_message(page, "Finished")
        assert seconds_played(page) > 0.1
        page.locator("#voice-language").select_option("")
        page.get_by_label("Search", exact=True).fill("english LJSP")
        available = page.get_by_role("list", name="Available").locator("h4")
        expect(available).to_have_text([re.compile("en_US-ljspeech")] * 2)
        page.get_by_label("Engine").select_option("hum")
        expect(page.locator("#voice-count")).to_have_text("No voice matches.")


def test_a_real_voice_is_sampled_installed_made_the_default_and_removed(served, page):
    home, web, hub, _ = served
    graph, name = needs.stock_piper(DEFAULT_VOICE), DEFAULT_VOICE
    hub.files |= {path.name: path.read_bytes() for path in graph.parent.glob("*.onnx*")}
    hub.files["speaker_0.mp3"] = web.say("one two three", response_format="mp3").body
    go_to(page, "Voices")
    button(page, f"Hear {name}").press("Enter")
    expect_message(page, "Finished")
    assert seconds_played(page) > 0.5
    hub.fault = "gated"
    button(page, f"Install {name}").press("Enter")
    expect_message(page, "Accept its terms", "alert")
    hub.fault, hub.stall_at = "stall", 40_000_000
    page.keyboard.press("Enter")  # the focus has stayed on the button
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"^62\."))
    expect_message(page, re.compile(r"[56]\d% downloaded"))
    hub.fault = None
    hub.closing.set()  # the connection drops, and the download resumes
    expect_message(page, f"Installed {name}")
    expect(button(page, f"Hear {name}")).to_be_focused()
    expect(page.locator("[data-row=en_US-john-medium]")).to_contain_text(f"CPU, as {name} is")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_message(page, f"{name} is now the default")
    assert f"# Mine\nvoice: {name}\n" in (home.root / "config/utterd/config.yaml").read_text()
    assert web.say("Hello.").status == 200 and home.hummed() == ["one two three."]
    button(page, "Make default hum").press("Enter")
    button(page, f"Remove {name}").press("Enter")
    expect(button(page, "Keep it")).to_be_focused()
    button(page, "Remove").press("Enter")
    expect_message(page, f"Removed {name}")
    assert home.store.names() == ["dansk", "hum"]


def test_a_named_voice(served, page):
    go_to(page, "Voices")
    button(page, "Customise hum").press("Enter")
    page.keyboard.type("my voice")
    page.locator("#named-rate").fill("1.5")
    page.get_by_label("Pitch").fill("0.8")
    button(page, "Try it").press("Enter")
    expect_message(page, "Finished")
    button(page, "Save").press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot be a voice's")
    page.get_by_label("Name", exact=True).fill("brisk")
    page.keyboard.press("Enter")
    expect_message(page, "Saved the voice brisk")
    expect(button(page, "Edit brisk")).to_be_focused()
    config = served[0].root / "config/utterd/config.yaml"
    assert "brisk:\n    voice: hum\n    rate: 1.5\n    pitch: 0.8\n" in config.read_text()
    button(page, "Delete brisk").press("Enter")
    button(page, "Delete").press("Enter")
    expect_message(page, "Deleted brisk")
    assert "brisk" not in config.read_text()


def test_pronunciation(served, page):
    home, web = served[:2]
    file = home.root / "config/utterd/lexicon.yaml"
    go_to(page, "Pronunciation")
    expect(page.locator("#entries h4")).to_have_text(["Siobhan", MARKUP])
    assert page.locator("#entries img, #entries b").count() == 0
    page.get_by_label("Word or phrase").fill("Niamh")
    page.get_by_label("Say it as", exact=True).fill("neev")
    button(page, "Try it").press("Enter")
    expect_message(page, "Finished")
    assert (home.hummed(), file.read_text()) == (["neev."], LEXICON)
    file.write_text(f"{LEXICON}  Aoife: eefa\n")
    button(page, "Save").press("Enter")
    expect_message(page, "Saved Niamh")
    expect(button(page, "Edit Aoife")).to_be_visible()
    web.say("Niamh and Aoife")
    assert home.hummed()[-1] == "neev and eefa."
    button(page, "Edit Siobhan").press("Enter")
    expect(page.get_by_label("Word or phrase")).to_be_focused()
    page.get_by_label("Respelling").press("ArrowRight")
    add_word(page, "Siobhan", "123")
    expect_message(page, "is not IPA", "alert")
    add_word(page, "Siobhan", "ʃɪvˈɔːn")
    expect(button(page, "Edit Siobhan")).to_be_focused()
    button(page, "Delete Aoife").press("Enter")
    button(page, "Delete").press("Enter")
    expect_message(page, "Deleted Aoife")
    expect(page.get_by_role("heading", name="Your words")).to_be_focused()
    assert file.read_text() == LEXICON.replace("shivawn", "{ipa: ʃɪvˈɔːn}") + "  Niamh: neev\n"
    expect(page.locator("#entry-count")).to_have_text("3 words.")


def test_a_word_from_another_language_and_a_pattern(served, page):
    home = served[0]
    file = home.root / "config/utterd/lexicon.yaml"
    go_to(page, "Pronunciation")
    expect(page.locator("#entry-hint")).to_contain_text("Capitals mark the stress")
    page.get_by_label("Word or phrase").fill("Jaeger")
    page.get_by_label("Another language").check()
    button(page, "Save").press("Enter")
    expect_message(page, "Choose the language", "alert")
    page.get_by_label("Say it as in").select_option(label="Danish")
    button(page, "Try it").press("Enter")
    expect_message(page, "Finished")
    assert seconds_played(page) > 0.1 and home.hummed() == ["Jaeger."]
    button(page, "Save").press("Enter")
    expect(page.locator("#entries")).to_contain_text("As in Danish")
    assert file.read_text() == f"{LEXICON}  Jaeger:\n    lang: da\n"
    button(page, "Edit Siobhan").press("Enter")
    expect(page.get_by_label("Say it as", exact=True)).to_have_value("shivawn")
    button(page, "Edit Jaeger").press("Enter")
    expect(page.get_by_label("Say it as in")).to_have_value("da")
    page.get_by_label("Say it as in").select_option(label="German")
    page.get_by_label("Word or phrase").fill("Jaegers?")
    page.get_by_label("regular expression").check()
    button(page, "Try it").press("Enter")
    expect_message(page, "Type an example", "alert")
    assert accessibility_faults(page) == []
    page.keyboard.type("two Jaegers")
    button(page, "Try it").press("Enter")
    expect_message(page, "Finished")
    assert home.hummed()[-1] == "two Jaegers."
    button(page, "Save").press("Enter")
    expect(page.locator("#entries")).to_contain_text("As in German")


def test_read_only_files_are_said_to_be(served, page):
    folder = served[0].root / "config/utterd"
    folder.chmod(0o555)
    try:
        go_to(page, "Pronunciation")
        expect(page.locator("#lexicon-notice")).to_contain_text("is read-only")
        go_to(page, "Voices")
        expect(page.locator("#config-notice")).to_contain_text("is read-only")
        assert button(page, "Hear hum").count() == 1 > button(page, "Customise hum").count()
    finally:
        folder.chmod(0o755)


def test_a_visitor_on_a_phone_signs_in_with_the_key_and_then_the_link(browser, home):
    home.add_hum()
    home.configure("http_key: sesame")
    phone = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
    with serving(home) as (_, web), visiting(browser, f"{web.url}/#owner=old", **phone) as page:

        def sign_in(secret):
            button(page, "Sign in").tap()
            page.get_by_label("Owner’s link, or the key").fill(secret)
            page.keyboard.press("Enter")

        expect_message(page, "does not work", "alert")
        expect(page.get_by_text("Speech needs a key here")).to_be_visible()
        sign_in("sesame")
        expect_message(page, "The key works")
        type_text(page, "Hello.")
        button(page, "Speak").tap()
        expect_message(page, "Finished")
        go_to(page, "Pronunciation")
        expect(page.get_by_text("Only the owner can see the lexicon")).to_be_visible()
        assert accessibility_faults(page) == []
        button(page, "Sign out").press("Enter")  # a tap here and the next would be a double click
        sign_in(home.run("page").strip())
        expect_message(page, "Signed in as the owner")
        page.reload()
        expect(page.get_by_label("Word or phrase")).to_be_visible()


def test_in_home_assistants_frame_behind_its_prefix(browser, home):
    home.add_hum()
    with (
        serving(home, as_app=True) as (daemon, web),
        ingress_to(web) as proxy,
        visiting(browser, f"http://home.example.org:{proxy.server_port}/panel") as panel,
    ):
        page = panel.frames[1]
        go_to(page, "Pronunciation")
        page.get_by_label("Word or phrase").fill("Søren")
        page.get_by_label("Say it as", exact=True).fill("sir un")
        button(page, "Save").press("Enter")
        expect_message(page, "Saved Søren")
        expect(page.locator("#sign")).to_be_hidden()
        go_to(page, "Speak")
        type_text(page, "Søren has gated")
        expect(page.locator("#reading")).to_have_text("sir un has gated.")
        button(page, "Speak").press("Enter")
        wait_until(lambda: seconds_played(page))
        home.wait_at_gate()
        daemon.process.terminate()
        expect_message(page, "cut off", "alert")
        assert proxy.strays == []
