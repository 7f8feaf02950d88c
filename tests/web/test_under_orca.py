"""A blind user's visit: the page in Chromium, by keyboard alone, as the real Orca reads it."""

import contextlib
import re

import pytest

from tests.support import needs, orca, pulse, speechd
from tests.support.home import wait_until

pytestmark = pytest.mark.heavy

MOST_TABS = 40


class Listener:
    def __init__(self, desktop):
        self.desktop, self._heard = desktop, 0

    def places(self):
        """Return each place that Orca has taken the focus to be at, as "role | name"."""
        return re.findall(r"Changing locusOfFocus from .* to \[(.*)\]\.", self.desktop.orca_log)

    def hears(self, words):
        """Wait until Orca says these words. Return all that it has said since the last call."""

        def news():
            return " ".join(" ".join(self.desktop.said()[self._heard :]).split())

        try:
            said = wait_until(lambda: words in (said := news()) and said)
        except AssertionError:
            pytest.fail(f"Orca did not say {words!r}, but {news()!r}")
        self._heard = len(self.desktop.said())
        return said

    def tabs_to(self, place, key="Tab"):
        for _ in range(MOST_TABS):
            before = self.places()[-1:]
            self.desktop.press(key)
            if wait_until(lambda old=before: (new := self.places()[-1:]) != old and new) == [place]:
                return
        pytest.fail(f"{key} does not reach {place}")

    def opens(self, section):
        self.tabs_to(f"link | {section}", "shift+Tab")
        self.desktop.press("Return")
        wait_until(lambda: self.places()[-1] == f"heading | {section}")


@pytest.fixture
def user(home):
    orca.need_it()
    needs.programs("chromium")
    home.add_hum()
    home.configure("voice: hum\n")
    home.configure("da:\n  Bo: boh\n", "lexicon.yaml")
    speechd.configure_for_utterd(home)
    with contextlib.ExitStack() as stack:
        stack.enter_context(pulse.null_sink(home))
        stack.enter_context(home.daemon("--http", "127.0.0.1:0"))
        stack.enter_context(speechd.speech_dispatcher(home))
        desktop = stack.enter_context(orca.desktop(home))
        desktop.start_orca(enableKeyEcho=False, sayAllOnLoad=False)
        desktop.browser(home.run("page").strip(), "^Speak")
        yield Listener(desktop)


def test_every_section_is_used_by_ear(home, user):
    press, write = user.desktop.press, user.desktop.type
    user.tabs_to("entry | Text")
    user.hears("Focus mode")
    press("ctrl+a")
    write("Hello there")
    press("ctrl+Return")
    assert "Speaking" not in user.hears("Finished.")  # that would be said over the speech
    assert "Hello there." in home.hummed()

    user.opens("Voices")
    user.tabs_to("entry | Search")
    user.hears("Focus mode")
    write("British")
    user.hears("0 installed.")
    assert user.places()[-1] == "entry | Search"  # though the search has changed the language
    press("Tab")
    user.hears("Language combo box. All languages.")

    user.opens("Pronunciation")
    user.tabs_to("entry | Word or phrase")
    user.hears("Focus mode")
    write("Niamh\n")
    user.hears("Type how to say the word.")
    write("neev\n")
    user.hears("Saved Niamh. It is in use now.")
    user.tabs_to("push button | Edit Bo")
    user.hears("Edit Bo")
    home.configure("da:\n  Al: al\n  Bo: boh\n", "lexicon.yaml")
    wait_until(lambda: "[list item" in user.desktop.orca_log.rpartition("Edit Bo push button")[2])
    press("Return")
    assert "words." not in user.hears("Word or phrase entry Bo")  # the redraw was silent
    press("Return")
    assert "menu" not in user.hears("Saved Bo.")  # Orca was not drawn to the list of languages
    assert user.places()[-1] == "push button | Edit Bo"
    user.tabs_to("push button | Delete Bo")
    press("Return")
    user.hears("Keep it push button")
    press("Escape")
    user.hears("Cancelled.")

    user.opens("Status")
    user.tabs_to("push button | Check again")
    press("h")
    user.hears("Connect Home Assistant heading level 3")
