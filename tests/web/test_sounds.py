"""The sounds of the word at the cursor, and correcting them, in Chromium."""

import pytest

from tests.support.chromium import (
    accessibility_faults,
    button,
    expect,
    expect_message,
    visiting,
)
from tests.support.web import serving

pytestmark = pytest.mark.heavy


def test_one_click_starts_a_correction(home, browser):
    home.add_hum()
    home.configure("voice: hum\n")
    with serving(home), visiting(browser, home.run("page").strip()) as page:
        page.locator("#text").fill("😀 I read your Quinoa")
        expect(page.locator("#sounds")).to_have_text("“Quinoa” is said /kˈiːnwˌɑː/.")
        for _ in " your Quinoa":
            page.keyboard.press("ArrowLeft")
        expect(page.locator("#sounds")).to_have_text("“read” is said /ɹˈɛd/.")
        assert not accessibility_faults(page)
        button(page, "Correct it").click()
        expect(page.locator("#entry-reading")).to_be_focused()
        expect(page.locator("#entry-reading")).to_have_value("ɹˈɛd")
        page.locator("#entry-reading").fill("ɹˈiːd")
        page.keyboard.press("Enter")
        expect_message(page, "Saved read.")
        page.get_by_role("link", name="Speak").click()
        page.locator("#text").fill("I read")
        expect(page.locator("#sounds")).to_have_text("“read” is said /ɹˈiːd/.")
