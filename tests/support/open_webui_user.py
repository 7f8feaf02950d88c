"""Run in Open WebUI's network namespace: follows the steps on Status, and has a reply read aloud.

The arguments are the page's link, the key, the reply, and the file for the audio. It prints the
voices that Open WebUI offers.
"""

import json
import sys
from pathlib import Path

from tests.support.chromium import button, chromium, expect, go_to
from tests.support.open_webui import PORT

URL = f"http://127.0.0.1:{PORT}"


def read_status(page, link, key):
    """Return the steps, and what to type into each field."""
    page.goto(link)
    go_to(page, "Status")
    guide = page.locator("#connect-openai")
    expect(guide).to_contain_text("API Base URL")
    values = {}
    for term in guide.locator("dt").all():
        value = term.locator("xpath=following-sibling::dd[1]")
        is_secret = value.inner_text().startswith("The value of http_key")
        values[term.inner_text()] = key if is_secret else value.locator("code").inner_text()
    return " ".join(guide.locator("li").all_inner_texts()), values


def open_settings(page, steps):
    assert "user menu, choose Admin Panel, then Settings, then Audio under Admin" in steps
    page.goto(URL)
    button(page, "User menu").click()
    page.get_by_role("menuitem", name="Admin Panel").click()
    page.get_by_role("link", name="Settings").or_(button(page, "Settings")).click()
    page.get_by_role("tablist", name="Admin").get_by_role("tab", name="Audio").click()


def field(page, label):
    names = {"TTS Voice": "Select a voice", "TTS Model": "Select a model"}  # these have no label
    settings = page.get_by_role("dialog", name="Settings")
    return settings.get_by_placeholder(names.get(label, label), exact=True)


def enter(page, values):
    for label, value in values.items():
        if label.endswith("Engine"):
            page.get_by_role("combobox", name=label).select_option(label=value)
        else:
            field(page, label).fill(value)
    with page.expect_response(
        lambda r: r.url.endswith("/audio/config/update") and values["API Base URL"] in r.text()
    ):
        button(page, "Save").click()


def offered_voices(page):
    field(page, "TTS Voice").fill("")
    options = page.get_by_role("listbox").get_by_role("option")
    expect(options.first).to_be_visible()
    return options.all_inner_texts()


def read_aloud(page, text):
    """Open a chat that holds a reply, as no language model is there to write one."""
    message = {"id": "1", "parentId": None, "childrenIds": [], "role": "assistant", "done": True}
    history = {"currentId": "1", "messages": {"1": message | {"content": text, "model": "none"}}}
    chat = page.request.post(
        f"{URL}/api/v1/chats/new",
        data={"chat": {"title": "A reply", "models": [], "history": history}},
        headers={"Authorization": f"Bearer {page.evaluate('localStorage.token')}"},
    )
    heard = []

    def keep(route):
        heard.append(response := route.fetch())
        route.fulfill(response=response)

    page.route("**/api/v1/audio/speech", keep)
    page.goto(f"{URL}/c/{chat.json()['id']}")
    with page.expect_response("**/api/v1/audio/speech"):
        button(page, "Read Aloud").click()
    assert heard[0].ok, heard[0].text()
    return heard[0].body()


def main(link, key, text, file):
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.add_locator_handler(button(page, "Okay, Let's Go!"), lambda news: news.click())
        steps, values = read_status(page, link, key)
        open_settings(page, steps)
        enter(page, values)
        open_settings(page, steps)
        print(json.dumps(offered_voices(page)))
        Path(file).write_bytes(read_aloud(page, text))


if __name__ == "__main__":
    main(*sys.argv[1:])
