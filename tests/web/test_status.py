"""The Status section in Chromium. It follows the daemon with no help from its reader."""

import contextlib
import re

import pytest

from tests.support.chromium import (
    PHONE,
    accessibility_faults,
    button,
    expect,
    go_to,
    visiting,
)
from tests.support.web import Web, owner_of, serving

pytestmark = pytest.mark.heavy

QUICKER_POLLS = """() => {
  const wait = setTimeout;
  window.setTimeout = (action, milliseconds) => wait(action, milliseconds === 2000 ? 200 : milliseconds);
}"""  # noqa: E501


def test_it_follows_requests_the_command_line_another_tab_and_a_restart(browser, home):
    home.add_hum()
    home.add_hum("other")
    home.configure("voice: hum")
    home.variables["container"] = ""
    with contextlib.ExitStack() as first_daemon:
        daemon, web = first_daemon.enter_context(serving(home))
        link = f"{web.url}/#owner={owner_of(home, web).secret}"
        with visiting(browser, link) as page:
            page.evaluate(QUICKER_POLLS)
            go_to(page, "Status")
            checks, recent = page.locator("#checks"), page.locator("#recent li")
            wyoming, openai = page.locator("#connect-wyoming"), page.locator("#connect-openai")
            expect(wyoming).to_contain_text(f"--uri tcp://0.0.0.0:{daemon.port}")
            expect(openai).to_contain_text(re.compile(rf"{web.url}/v1.*Anything.*hum"))

            home.configure("{voice: other, http_key: sesame}")
            home.run("reload")
            assert Web(web.port, "sesame").say("Hello.").status == 200
            assert [web.say("xyzzy").status for _ in range(3)] == [401] * 3
            expect(openai).to_contain_text(re.compile("The value of http_key.*other"))
            expect(recent).to_have_text(
                [
                    re.compile(r"\d:\d\d:\d\d.* at 127.0.0.1 over HTTP Refused.*401.* 3 times"),
                    re.compile(r"Spoken.*Voice: other\. First sound after \d+ ms"),
                ]
            )
            expect(page.locator("#counts")).to_contain_text("Refused 3")
            expect(page.locator("#models")).to_contain_text("cpu")
            expect(checks).to_contain_text("Models run on cpu")
            page.set_viewport_size(PHONE)
            assert accessibility_faults(page) == []

            first_daemon.close()
            button(page, "Check again").press("Enter")
            expect(page.get_by_text("once utterd answers")).to_be_visible()
            for old in checks, wyoming, page.locator("#recent"):
                expect(old).to_be_hidden()

            with home.daemon("--http", f"127.0.0.1:{web.port}") as daemon:
                expect(wyoming).to_contain_text(f"--uri tcp://0.0.0.0:{daemon.port}")
                expect(page.get_by_text("None since utterd started")).to_be_visible()
                expect(checks).to_contain_text(f"tcp://127.0.0.1:{daemon.port}")

                other = page.context.new_page()
                other.goto(web.url)
                other.get_by_label("Text", exact=True).fill("Hello.")
                expect(other.locator("#reading li").first).to_be_visible()
                other.keyboard.press("Control+Enter")
                expect(recent).to_have_text([re.compile("the page at 127.0.0.1 over HTTP")])
                button(other, "Sign out").press("Enter")
                expect(page.get_by_text("Choose Sign in to see how")).to_be_visible()
                expect(page.locator("#checks li, #recent li, #guides li")).to_have_count(0)
                assert accessibility_faults(page) == []
