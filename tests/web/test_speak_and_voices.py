"""Speak and Voices follow the daemon: after a restart, in a second tab, and after a command."""

import contextlib
import re
import signal

import pytest

from tests.support.chromium import (
    PHONE,
    accessibility_faults,
    button,
    expect,
    expect_message,
    go_to,
    second_tab,
    visiting,
)
from tests.support.home import Home
from tests.support.hub import stand_in_hub
from tests.support.ingress import ingress_to
from tests.support.web import serving
from utterd.voices.catalogue import offered_voices

pytestmark = pytest.mark.heavy

JOHN = "en_US-john-medium"
CONFIG = "voice: hum\nhttp_key: sesame\nnamed_voices:\n  calm: {voice: hum, volume: 0.33}\n"
IMPATIENT = """() => {
  window.usualTimeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = () => usualTimeout(500);
}"""


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        home.configure(CONFIG)
        with serving(home) as (daemon, web):
            yield home, daemon, web, home.run("page").strip()


def row(page, name):
    return page.locator(f'#voice-groups [data-row="{name}"]')


def names_under(page, title):
    return page.get_by_role("list", name=title, exact=True).locator("h4")


def loudest(page):
    return max(page.evaluate("played.splice(0).map(({ peak }) => peak)"))


def test_two_tabs_edit_one_named_voice_and_sign_out_together(browser, served):
    file = served[0].root / "config/utterd/config.yaml"
    with visiting(browser, served[3], locale="da") as first:
        go_to(first, "Voices")
        button(first, "Hear calm").press("Enter")
        expect_message(first, "Finished")
        saved_level = loudest(first)
        button(first, "Edit calm").press("Enter")
        first.get_by_label("Pitch").fill("0.8")
        second = second_tab(first)
        button(second, "Edit calm").press("Enter")
        second.get_by_label("Volume").fill("0.65")
        button(second, "Try it").press("Enter")
        expect_message(second, "Finished")
        assert loudest(second) == pytest.approx(saved_level * 0.65 / 0.33, rel=0.05)
        button(second, "Save").dblclick()
        expect_message(second, "Saved the voice calm")

        expect(row(first, "calm")).to_contain_text("pitch 1 · volume 0.65")
        button(first, "Save").press("Enter")
        expect_message(first, "was changed elsewhere", "alert")
        expect(first.get_by_label("Volume")).to_have_value("0.65")
        assert accessibility_faults(first) == []
        button(second, "Make default calm").press("Enter")  # which is no conflict
        expect_message(second, "calm is now the default")
        first.keyboard.press("Enter")
        expect_message(first, "Saved the voice calm")
        expect(row(second, "calm")).to_contain_text("pitch 0.8 · volume 0.65")
        assert re.search(r"voice: calm\n.*volume: 0.65.*pitch: 0.8", file.read_text(), re.S)

        button(first, "Remove hum").press("Enter")
        expect_message(first, "calm is made from it", "alert")
        button(first, "Customise hum").press("Enter")
        first.keyboard.type(f"{JOHN}\n")
        expect_message(first, "The catalogue has a voice", "alert")
        first.keyboard.type("x")
        expect(first.get_by_role("dialog").get_by_role("alert")).to_be_empty()

        button(second, "Sign out").press("Enter")
        expect(button(first, "Sign in")).to_be_visible()
        expect(first.locator("dialog[open], #voice-groups button")).to_have_count(0)
        go_to(first, "Speak")
        button(first, "Speak").press("Enter")
        expect_message(first, "Choose “Sign in”", "alert")


def test_speak_says_what_will_be_spoken_and_keeps_what_was_typed(browser, served):
    with visiting(browser, served[3], viewport=PHONE, locale="da") as page:
        text = page.get_by_label("Text", exact=True)
        text.fill(f"<p>Before.</p><script>{'let x = 1; ' * 700}</script><p>After.</p>")
        expect(page.locator("#reading li")).to_have_text(["Before.", "After."])
        for nothing, action in ("😀", "Speak"), ("...", "Download MP3"):
            text.fill(nothing)
            button(page, action).press("Enter")
            expect_message(page, "There is nothing to read")
            page.keyboard.press("Escape")
        text.fill(long := "This goes on and on. " * 300)
        page.locator("#rate").fill("1.5")
        page.reload()
        expect(page.locator("#reading-note")).to_contain_text("only the start")
        expect(text).to_have_value(long)
        expect(page.locator("#rate + span")).to_have_text("1.50×")
        button(page, "Speak").press("Enter")
        expect_message(page, "Speaking")
        assert accessibility_faults(page) == []
        go_to(page, "Voices")
        button(page, "Stop speech").press("Enter")
        expect_message(page, "Stopped")
        expect(page.get_by_role("heading", name="Voices", exact=True)).to_be_focused()
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        last = page.locator("#voice-groups li").last.bounding_box()
        assert last["y"] + last["height"] <= page.locator("main > .messages").bounding_box()["y"]


def test_search_by_the_words_that_people_use(browser, served):
    with visiting(browser, served[3], locale="de-DE") as page:
        go_to(page, "Voices")
        expect(names_under(page, "Installed")).to_contain_text(["hum"])
        expect(names_under(page, "Available").first).to_contain_text("de_DE-")

        def found(query):
            page.get_by_label("Search", exact=True).fill(query)
            page.keyboard.press("Enter")
            expect(row(page, "hum")).to_be_visible()
            return names_under(page, "Available").all_inner_texts()

        british = found("British English")
        assert british[:2] == ["en_GB-cori-high", "kokoro-bf_emma"]  # these have been heard
        assert set(british) == {each.name for each in offered_voices() if each.language == "en-GB"}
        assert found("en-GB") == found("en_gb") == found("U.K. english voices") == british
        assert set(found("UK")) - set(british) == set(found("Welsh")) != set()
        assert JOHN in found("American") and not set(found("American")) & set(british)
        assert found("Deutsch") == found("german") == found("de") != []
        assert found("francais") == found("Französisch") == found("French") != []
        women, men = found("British female"), found("British male")
        assert "kokoro-bf_emma" in women and "kokoro-bm_george" in men
        assert not set(women) & set(men)
        expect(row(page, "kokoro-bm_george")).to_contain_text("grade C · Speed not measured")
        expect(row(page, "hum")).to_contain_text(re.compile(r"Quick enough on this CPU: \d"))


def test_voices_removed_by_a_command_are_shown_as_broken(browser, home):
    for name in ("hum", "spare", JOHN):
        home.add_hum(name)
    home.configure(f"voice: hum\nnamed_voices:\n  calm: {{voice: {JOHN}}}\n  low: {{voice: hum}}")
    with (
        stand_in_hub(home, {}) as hub,
        serving(home) as (_, web),
        visiting(browser, home.run("page").strip(), locale="da") as page,
    ):
        expect(page.locator("#voice")).to_have_value("hum")
        speaking = second_tab(page)
        speaking.get_by_label("Text", exact=True).fill("Half typed")
        go_to(page, "Voices")
        button(page, "Hear spare").focus()
        page.evaluate("document.activeElement.onblur = () => announced.push('blur')")
        page.evaluate("announced.length = 0")
        for name in ("hum", JOHN):
            home.run("voices", "remove", name)
        expect(names_under(page, "Needs attention")).to_have_count(3)
        expect(row(page, "hum")).to_contain_text("another voice speaks in its place")
        expect(row(page, "calm")).to_contain_text(f"made from {JOHN}, which is not installed")
        expect(row(page, "calm").get_by_role("button", name=f"Install {JOHN}")).to_be_visible()
        expect(button(page, "Hear spare")).to_be_focused()
        assert page.evaluate("announced") == []
        assert accessibility_faults(page) == []
        expect(speaking.locator("#voice")).to_have_value("spare")
        expect(speaking.get_by_label("Text", exact=True)).to_have_value("Half typed")

        button(page, "Delete low").press("Enter")
        button(page, "Delete").press("Enter")
        expect_message(page, "Deleted low")
        button(page, "Make default spare").press("Enter")
        expect_message(page, "spare is now the default")
        expect(names_under(page, "Needs attention")).to_have_text(["calm"])
        assert hub.logins == {} and web.say("Hello.").status == 200


def test_behind_ingress_the_page_outlasts_a_frozen_daemon_and_a_restart(browser, home):
    home.add_hum()
    with contextlib.ExitStack() as stack:
        running = stack.enter_context(contextlib.ExitStack())
        daemon, web = running.enter_context(serving(home, as_app=True))
        proxy = stack.enter_context(ingress_to(web))
        url = f"http://home.example.org:{proxy.server_port}/panel"
        page = stack.enter_context(visiting(browser, url, locale="da")).frames[1]
        expect(page.locator("#reading li").first).to_be_visible()
        daemon.process.send_signal(signal.SIGSTOP)
        try:
            page.evaluate(IMPATIENT)
            button(page, "Speak").press("Enter")
            expect_message(page, "does not answer", "alert")
        finally:
            daemon.process.send_signal(signal.SIGCONT)
        page.evaluate("void (AbortSignal.timeout = usualTimeout)")
        running.close()
        page.get_by_label("Text", exact=True).fill("It is 21")
        expect(page.locator("#connection")).to_contain_text("does not answer")
        expect(page.locator("#voice")).to_have_value("hum")

        home.add_hum("dansk", "da-DK")
        proxy.app.port = running.enter_context(serving(home, as_app=True))[1].port
        expect(page.locator("#reading")).to_have_text("It is twenty-one.")
        expect(page.get_by_text("does not answer")).to_have_count(0)
        go_to(page, "Voices")
        button(page, "Make default dansk").press("Enter")
        expect_message(page, "dansk is now the default")
        assert proxy.strays == []
