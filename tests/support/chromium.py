"""The page in real Chromium. Playwright is imported late, as the light suite does not have it."""

import contextlib
import shutil

import pytest

from tests.support import needs
from tests.support.home import REPOSITORY

DESKTOP, PHONE = {"width": 1200, "height": 800}, {"width": 320, "height": 640}
_AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP home.example.org 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
# Notes each piece of sound that the page plays, and each text that a live region announces.
_LISTENER = """
window.played = [];
window.announced = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  const peak = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b), 0);
  played.push({ seconds: this.buffer.duration, peak, context: this.context });
  return start.call(this, when);
};
new MutationObserver((changes) => {
  for (const { target } of changes) if (target.role && target.textContent) announced.push(target.textContent);
}).observe(document, { childList: true, subtree: true });
"""  # noqa: E501


@contextlib.contextmanager
def chromium():
    needs.programs("chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def visiting(browser, url, **options):
    """Yield a tab. Afterwards, no script may have failed or asked another site for anything."""
    with contextlib.closing(browser.new_context(**{"viewport": DESKTOP} | options)) as context:
        context.add_init_script(_LISTENER)
        page, faults, urls = context.new_page(), [], []
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        context.on("request", lambda request: urls.append(request.url))
        page.goto(url)
        yield page
    site = "/".join(url.split("/")[:3])
    assert not faults, faults
    assert not [each for each in urls if "?" in each or not each.startswith(f"{site}/")]


def second_tab(page):
    """Open the same address in another tab of the same browser."""
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go_to(page, section):
    page.get_by_role("link", name=section, exact=True).press("Enter")
    expect(page.get_by_role("heading", name=section, exact=True)).to_be_focused()


def expect_message(page, text, role="status"):
    expect(page.locator(f".messages [role={role}]").filter(has_text=text)).to_be_visible()


def seconds_played(page):
    """Return how much audible sound has been played since the last call."""
    pieces = page.evaluate("played.splice(0).map(({ seconds, peak }) => [seconds, peak])")
    return sum(seconds for seconds, peak in pieces if peak > 0.01)


def accessibility_faults(page):
    """Return what axe finds by all its rules, and whether the page is wider than the screen."""
    if not _AXE.exists():
        pytest.skip("needs axe-core: make node_modules/.installed")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text())
    found = page.evaluate("axe.run({ rules: { 'target-size': { enabled: true } } })")["violations"]
    faults = [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]
    return faults + ["too wide"] * page.evaluate("document.body.scrollWidth > innerWidth")
