import json
import random
import re
import subprocess

import pytest

from tests.support import needs
from utterd.frontends.captions import as_json, as_srt, as_vtt
from utterd.frontends.cues import LINE_COLUMNS, LONGEST_SECONDS, cues_for
from utterd.speech import Word


def timed(text, pace=0.06, start=0.0):
    """Return words that are spoken at an even pace, and the length of their audio."""
    words = []
    for match in re.finditer(r"(\S+?)([.,!?]*)(?= |$)", text):
        end = start + pace * len(match[0])
        is_last = match[2] in (".", "!", "?") and match[1] != "Dr"
        words.append(Word(match[1], *match.span(1), start, end, "", match[2], is_last))
        start = end + (0.3 if is_last else 0)
    return words, start


def lines_of(text):
    return [cue.lines for cue in cues_for(*timed(text))]


def test_cues_break_at_sentences_and_then_at_clauses():
    text = (
        "The train was late. When the rain had finally stopped that evening, "
        "we walked along the river and talked about nothing much. Thank you, Dr. Lee."
    )
    assert [" ".join(lines) for lines in lines_of(text)] == [
        "The train was late.",
        "When the rain had finally stopped that evening,",
        "we walked along the river and talked about nothing much.",
        "Thank you, Dr. Lee.",
    ]


def test_no_line_ends_in_a_title_or_has_a_word_to_itself():
    for count in range(2, 30):
        text = "word " * count + "Dr. Lee " + "came " * (count % 7) + "along."
        for line in sum(lines_of(text), ()):
            assert " " in line and not line.endswith("Dr."), text


def test_a_sentence_too_brief_to_read_joins_its_neighbour():
    assert lines_of("No. Not today, thanks.") == [("No. Not today, thanks.",)]


def test_no_cue_stays_up_through_a_long_pause():
    before, after = timed("Ready and steady")[0], timed("off we go.", start=5)[0]
    first, second = cues_for(before + after, 6)
    assert first.end < 2 and second.start == 5


def test_text_without_spaces_is_wrapped_by_its_width():
    words = [Word("天气" * 30, 0, 60, 0, 9, after="，"), Word("好", 61, 62, 9, 10, after="。")]
    lines = [line for cue in cues_for(words, 10) for line in cue.lines]
    assert "".join(lines) == "天气" * 30 + "，好。"
    assert max(map(len, lines)) <= LINE_COLUMNS / 2


@pytest.mark.parametrize("seed", range(20))
def test_cues_keep_every_word_and_their_limits(seed):
    choose = random.Random(seed).choice
    stops = ["", "", "", "", "", "", ",", "."]
    text = " ".join("x" * choose([1, 2, 3, 5, 8, 13, 50]) + choose(stops) for _ in range(150))
    words, seconds = timed(text, choose([0.02, 0.06, 0.12]))
    cues = cues_for(words, seconds)
    lines = [line for cue in cues for line in cue.lines]
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(0 < len(line) <= LINE_COLUMNS for line in lines)
    assert all(len(cue.lines) <= 2 and 0 < cue.end - cue.start <= LONGEST_SECONDS for cue in cues)
    times = [time for cue in cues for time in (cue.start, cue.end)]
    assert [0, *times, seconds] == sorted([0, *times, seconds])


def test_no_words():
    assert (json.loads(as_json([], 0)), as_srt([], 0), as_vtt([], 0)) == ([], "", "WEBVTT\n\n")


@pytest.mark.parametrize(("ending", "write"), [("srt", as_srt), ("vtt", as_vtt)])
def test_ffmpeg_reads_the_same_text_and_times(tmp_path, ending, write):
    needs.programs("ffmpeg")
    text = (
        r"Make it <b>bold</b> & <font color=red>red</font> or &amp; &#65; here. "
        r"From 00:00:01,000 --> 00:00:02,000 put {\an8} on top, in C:\New\home with {name} too. "
        "1234567890123. NOTE that Æble costs 5 € today."
    )
    words, seconds = timed(text, start=3595)
    (path := tmp_path / f"captions.{ending}").write_text(write(words, seconds))
    # In ASS, which players draw, anything taken for markup shows as a tag in bare braces.
    ass = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", path, "-f", "ass", "-"], text=True
    )
    rows = [row.split(",", 9) for row in ass.splitlines() if row.startswith("Dialogue:")]

    def seconds_of(clock):
        return sum(float(part) * 60**i for i, part in enumerate(reversed(clock.split(":"))))

    def shown(line):
        assert not re.search(r"(?<!\\)[{}]|\\[nh]", line)
        line = re.sub(r"\\([{}])", r"\1", line).replace("\N{WORD JOINER}", "")
        return line.replace("｛", "{").replace("｝", "}")

    cues = cues_for(words, seconds)
    assert " ".join(line for cue in cues for line in cue.lines) == text
    assert [tuple(map(shown, row[9].split(r"\N"))) for row in rows] == [cue.lines for cue in cues]
    assert [seconds_of(clock) for row in rows for clock in row[1:3]] == pytest.approx(
        [time for cue in cues for time in (cue.start, cue.end)], abs=0.011
    )
