"""The mark on the spoken word, in Chromium."""

import pytest

from tests.support.chromium import (
    PHONE,
    accessibility_faults,
    button,
    expect,
    expect_message,
    visiting,
)
from tests.support.home import Home
from tests.support.web import serving

pytestmark = pytest.mark.heavy

# The sound's clock is the test's, so that no result depends on how busy the machine is.
CLOCK = """
window.clock = 0;
window.starts = [];
Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => clock });
Object.defineProperty(AudioContext.prototype, "outputLatency", { get: () => 0 });
const begin = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  starts.push([when, this.buffer.duration]);
  return begin.call(this, when);
};
"""
# Asks the field itself which of its characters lie under the mark.
MARKED = """async () => {
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  const field = document.querySelector("#text");
  return [...document.querySelectorAll("#highlight mark")].map((mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const ends = [left + 2, right - 2].map((x) => document.caretPositionFromPoint(x, (top + bottom) / 2));
    return ends.every((end) => end?.offsetNode === field) ? field.value.slice(ends[0].offset, ends[1].offset) : "out of view";
  }).join("");
}"""  # noqa: E501


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        home.configure("voice: hum\n")
        with serving(home) as (_, web):
            yield home, web


@pytest.fixture
def page(browser, served, request):
    with visiting(browser, served[1].url, **getattr(request, "param", {})) as page:
        expect(page.locator("#reading li").first).to_be_visible()
        page.evaluate(f"() => {{ {CLOCK} }}")
        yield page


def speak(page, text=None):
    if text:
        page.locator("#text").fill(text)
    page.evaluate("() => { clock = 0.001; starts.length = 0; }")
    page.locator("#text").press("Control+Enter")


def times_of(web, page):
    """Return the middle of each word of the field's text, in seconds."""
    text = page.evaluate("document.querySelector('#text').value.split('').map(c => c.charCodeAt())")
    events = web.ask("/api/speech", {"text": "".join(map(chr, text)), "word_times": True}).events
    return [(each["start"] + each["end"]) / 2 for each in events if each["type"] == "speech.word"]


def marked_at(page, seconds):
    """Play on to a place in the speech, and return the text that is marked there."""
    has_come = "at => starts.reduce((sum, [, length]) => sum + length, 0) > at"
    page.wait_for_function(has_come, arg=seconds)
    page.evaluate(
        """at => { for (const [when, length] of starts) {
          if (at < length) return void (clock = when + at);
          at -= length;
        } }""",
        seconds,
    )
    return page.evaluate(MARKED)


def test_each_word_is_marked_where_it_was_written(served, page):
    speak(page, "𠀀𠀀 <b>Pay</b> $12.50,\r\n\r\n**twice** <img src=x>\tto\r\nme")
    times = times_of(served[1], page)
    words = [marked_at(page, time) for time in times]
    assert words[-5:] == ["Pay", "$12.50", "twice", "to", "me"]
    assert page.locator("#highlight b, #highlight img").count() == 0
    page.evaluate("clock = 99")
    expect_message(page, "Finished")
    assert page.evaluate(MARKED) == ""
    assert not [each for each in page.evaluate("announced") if "twice" in each]


def test_half_an_emoji_moves_nothing(served, page):
    page.evaluate("document.querySelector('#text').value = 'one \\ud83d two three'")
    speak(page)
    assert [marked_at(page, time) for time in times_of(served[1], page)] == ["one", "two", "three"]


def test_edits_stop_and_replay(served, page):
    speak(page, "one two three four five")
    times, field = times_of(served[1], page), page.locator("#text")
    assert marked_at(page, times[1]) == "two"
    field.press("Control+Home")
    page.keyboard.insert_text("one 😀\n")
    assert page.evaluate(MARKED) == "two"
    field.evaluate("field => field.setSelectionRange(16, 19)")
    page.keyboard.type("x")
    assert field.input_value() == "one 😀\none two txe four five"
    assert [marked_at(page, time) for time in times[2:4]] == ["", "four"]
    assert field.evaluate("field => field.selectionStart") == 17
    field.fill("six seven")
    assert marked_at(page, times[4]) == ""
    speak(page)
    assert marked_at(page, times[0]) == "six"
    speak(page)
    assert marked_at(page, times[1]) == "seven"
    button(page, "Stop").press("Enter")
    assert page.evaluate(MARKED) == ""


def test_the_mark_waits_with_the_sound(served, page):
    speak(page, "One two. Gated four five.")
    served[0].wait_at_gate()
    assert marked_at(page, 0.3) == "two"
    page.evaluate("clock += 30")
    served[0].open_gate()
    page.wait_for_function("() => starts.at(-1)[0] > 30")
    assert marked_at(page, 0.98) == "four"  # three words and a gap have gone by


@pytest.mark.parametrize("page", [{}, {"viewport": PHONE}], indirect=True)
def test_a_long_text_scrolls_unless_the_user_has_scrolled_away(served, page):
    words = [f"{a}{b}{'lo' * (len(a + b) + ord(a) % 5)}" for a in "bdfgkmnprt" for b in "aeiou"] * 6
    speak(page, " ".join(words))
    times, field = times_of(served[1], page), page.locator("#text")
    for place in range(0, 261, 2):
        assert marked_at(page, times[place]) == words[place]
    assert field.evaluate("field => field.scrollTop > 3 * field.clientHeight")
    field.evaluate("field => field.scrollTo(0, 0)")
    assert marked_at(page, times[262]) == "out of view"


def test_only_the_start_of_a_huge_text_is_laid_out(page):
    speak(page, "Some words here. " * 10_000)
    assert marked_at(page, 0.1) == "Some"
    assert len(page.locator("#highlight").text_content()) < 3000


@pytest.mark.parametrize(
    "page",
    [{}, {"color_scheme": "dark", "viewport": PHONE}, {"forced_colors": "active"}],
    indirect=True,
)
def test_the_mark_can_be_seen_and_is_hidden_from_screen_readers(page):
    speak(page, "one two three")
    field = page.locator("#text")
    field.blur()
    assert marked_at(page, 0.3) == "two"
    marked = field.screenshot()
    assert accessibility_faults(page) == []
    assert page.locator("#speak-form").aria_snapshot().count("one two three") == 1
    button(page, "Stop").press("Enter")
    assert field.screenshot() != marked
