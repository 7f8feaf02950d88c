"""The page's Pronunciation section, while the lexicon and the daemon change under it."""

import contextlib
from dataclasses import dataclass

import pytest

from tests.support.chromium import (
    accessibility_faults,
    button,
    expect,
    expect_message,
    go_to,
    visiting,
)
from tests.support.home import Home
from tests.support.web import web_of

pytestmark = pytest.mark.heavy

LEXICON = "en:\n  Siobhan: shivawn  # a neighbour\n  Niamh: neev\n"


@dataclass
class Served:
    home: Home
    running: contextlib.ExitStack
    port: int = 0

    def start(self):
        daemon = self.running.enter_context(self.home.daemon("--http", f"127.0.0.1:{self.port}"))
        self.port = web_of(daemon).port

    @property
    def file(self):
        return self.home.root / "config/utterd/lexicon.yaml"


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home, contextlib.ExitStack() as running:
        home.add_hum()
        home.configure("voice: hum\n")
        served = Served(home, running)
        served.start()
        yield served


@pytest.fixture(scope="module")
def tab(browser, served):
    with visiting(browser, served.home.run("page").strip()) as page:
        go_to(page, "Pronunciation")
        yield page


@pytest.fixture
def page(tab, served):
    write(tab, served, LEXICON)
    tab.evaluate("sessionStorage.clear()")
    tab.reload()
    expect(tab.locator("#entries h4")).to_have_text(["Siobhan", "Niamh"])
    return tab


def write(page, served, text):
    """Change the file as an editor does, and spare the page its wait for the next question."""
    served.file.write_text(text)
    page.evaluate("dispatchEvent(new Event('online'))")


def word(page):
    return page.get_by_label("Word or phrase")


def reading(page):
    return page.get_by_label("Say it as", exact=True)


def add(page, written, said):
    word(page).fill(written)
    reading(page).fill(said)
    reading(page).press("Enter")


def test_two_tabs_cannot_undo_each_other(page, served):
    with contextlib.closing(page.context.new_page()) as other:
        other.goto(page.url)
        for each in page, other:
            button(each, "Edit Siobhan").click()
        reading(page).fill("mine")
        add(other, "Siobhan", "theirs")
        expect(page.locator("#entries")).to_contain_text("theirs")
        expect(reading(page)).to_be_focused()
        page.keyboard.press("Enter")
        expect_message(page, "which is “theirs”. You had typed “mine”.", "alert")
        expect(reading(page)).to_have_value("theirs")
        assert served.file.read_text() == LEXICON.replace("shivawn", "theirs")
        button(page, "Delete Niamh").click()
        button(other, "Edit Niamh").click()
        add(other, "Niamh", "nee-av")
        expect_message(other, "Saved Niamh")
        button(page, "Delete").click()
        expect_message(page, "not deleted. It now says “nee-av”", "alert")


def test_an_editor_changes_the_file(page, served):
    button(page, "Edit Siobhan").click()
    served.file.write_text(f"{LEXICON}  Aoife: eefa\n")
    add(page, "Siobhan", "shove on")  # another word's change is no conflict
    expect_message(page, "Saved Siobhan. It is in use now.")
    assert served.file.read_text() == LEXICON.replace("shivawn", "shove on") + "  Aoife: eefa\n"
    write(page, served, "en: [")
    expect(page.locator("#lexicon-notice")).to_contain_text("is not valid YAML")
    add(page, "Bo", "boh")
    expect_message(page, "is not valid YAML", "alert")
    served.file.write_text("en:\n  Aoife: eefa\n")
    expect(page.locator("#entries h4")).to_have_text(["Aoife"])
    expect(page.get_by_text("is not valid YAML")).to_have_count(0)
    expect(word(page)).to_have_value("Bo")


def test_the_section_recovers_from_a_stop(page, served):
    served.running.close()
    try:
        add(page, "Aoife", "eefa")
        expect_message(page, "does not answer", "alert")
        expect(page.locator("#entries h4")).to_have_text(["Siobhan", "Niamh"])
        served.file.write_text(f"{LEXICON}  Bo: boh\n")
    finally:
        served.start()
    expect(button(page, "Edit Bo")).to_be_visible()
    expect(page.get_by_text("does not answer")).to_have_count(0)
    button(page, "Save").click()
    expect_message(page, "Saved Aoife")


def test_typed_text_outlasts_edit_and_a_reload_and_a_save_resets_the_form(page, served):
    word(page).fill("Åse")
    page.get_by_label("IPA", exact=True).check()
    page.locator("#entry-language").select_option("all")
    button(page, "Save").click()
    expect_message(page, "Type how to say", "alert")
    page.keyboard.type("ˈoːsə")
    expect(page.locator("[aria-invalid], .messages [role=alert]:not(:empty)")).to_have_count(0)
    button(page, "Edit Niamh").click()
    assert accessibility_faults(page) == []
    button(page, "Keep it").click()
    page.reload()
    expect(reading(page)).to_have_value("ˈoːsə")
    button(page, "Save").click()
    expect(word(page)).to_have_value("")
    page.evaluate("document.getElementById('entry-save').click()")  # a double click's second half
    expect_message(page, "Saved Åse")
    assert served.file.read_text() == f"{LEXICON}all:\n  Åse:\n    ipa: ˈoːsə\n"
    expect(page.get_by_label("Respelling")).to_be_checked()
    expect(page.locator("#entry-language")).to_have_value("en")


def test_a_new_word_is_shown_in_a_long_list_with_what_overrides_it(page, served):
    many = "".join(f"  Word{number}: word\n" for number in range(150))
    write(page, served, f"{LEXICON}  shivawn: wrong\n{many}en-GB:\n  Lidl: liddle\n")
    expect(page.locator("#entry-count")).to_contain_text("154 words")
    add(page, "Lidl", "leedle")
    expect_message(page, "In English (United Kingdom), the entry “Lidl” is used instead")
    expect(page.locator("#entries li").first).to_contain_text("leedle")
    served.home.forget()
    button(page, "Hear Siobhan").click()
    expect_message(page, "Finished")
    assert served.home.hummed() == ["shivawn."]
    add(page, "😀", "smile")
    expect_message(page, "could never match", "alert")
