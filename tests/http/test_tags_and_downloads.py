"""The parts behind Kokoro-FastAPI's fields that need no daemon."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from utterd.frontends.http.downloads import Download, Downloads
from utterd.frontends.http.inline_tags import TaggedText
from utterd.speech import Pause, Turn

PLAIN = st.text("ab <&[]:/1.\n", max_size=8)
TAGS = {"[pause:2s]": Pause(2, is_exact=True), "[voice:a(2)+b]": Turn("a(2)+b")}


@given(st.lists(st.tuples(PLAIN, st.sampled_from(list(TAGS)))), PLAIN)
def test_tags_are_found_and_the_text_between_them_is_kept(parts, rest):
    text = "".join(plain + tag for plain, tag in parts) + rest
    expected = [each for plain, tag in parts for each in (plain and plain + " ", TAGS[tag])]
    items = list(TaggedText(text, has_voice_tags=True).items())
    assert items == [Turn(), *filter(None, [*expected, rest])]


def kept(downloads, size):
    download = Download(downloads, "pcm")
    download.push(bytes(size))
    download.finish()
    return download.headers["X-Download-Path"].rpartition("/")[2]


async def test_downloads_stay_within_their_memory_and_the_oldest_goes_first():
    downloads = Downloads(most_bytes=1000)
    names = [kept(downloads, 400) for _ in range(3)]
    assert [bool(downloads.find(name)) for name in names] == [False, True, True]
    assert not downloads.find(kept(downloads, 2000))
    assert downloads.room.used_bytes == 0


async def test_a_download_is_forgotten_in_time():
    downloads = Downloads(seconds=0.01)
    assert downloads.find(name := kept(downloads, 400))
    await asyncio.sleep(0.05)
    assert not downloads.find(name) and downloads.room.used_bytes == 0
