"""Word events and marks, checked against the sound itself: the hum rests after each word."""

import random

import numpy as np
import pytest
import soundfile

from tests.support.hum import RATE
from tests.support.speech import speak
from utterd.audio.samples import from_pcm
from utterd.engines.protocol import Timing
from utterd.speech import (
    Audio,
    Mark,
    Pause,
    Pipeline,
    Priority,
    Prosody,
    SpeechOptions,
    Verbosity,
    Word,
    resampled,
    slowed,
)
from utterd.speech.options import Gaps
from utterd.speech.timing import WordTimer
from utterd.text.items import Sentence

REST = RATE * 3 // 10
# How many words are hummed for each.
WRITTEN = {"tree": 1, "extraordinary": 1, "50%": 2, "3.14": 4}


@pytest.fixture
async def pipeline(home):
    home.add_hum(rest=REST)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        yield pipeline


class Heard:
    def __init__(self, events):
        self.rate = events[0].sample_rate
        self.pcm, self.marks, self.words = b"", {}, []
        for event in events:
            if isinstance(event, Audio):
                self.pcm += event.pcm
            elif isinstance(event, Mark):
                self.marks[event.name] = len(self.pcm) / 2 / self.rate
            elif isinstance(event, Word):
                self.words.append(event)
        times = [time for word in self.words for time in (word.start, word.end)]
        assert times == sorted(times)
        assert all(0 <= time <= (len(self.pcm) / 2 + 1) / self.rate for time in times)

    @classmethod
    async def of(cls, events):
        return cls([event async for event in events])

    @property
    def times(self):
        return np.array([(word.start, word.end) for word in self.words])

    @property
    def hums(self):
        loud = np.flatnonzero(np.abs(from_pcm(self.pcm)) > 0.02) / self.rate
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > 0.02) + 1)
        return np.array([(run[0], run[-1]) for run in runs])


@pytest.mark.parametrize("timing", ["starts", "ends", "none"])
async def test_words_and_marks_are_where_their_sound_is(home, timing):
    home.add_hum(rest=REST, timing=timing)
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        for seed in range(4):
            choose = random.Random(seed).choice
            written = [choose(list(WRITTEN)) for _ in range(8)]
            items = []
            for index, word in enumerate(written):
                items += [Mark(str(index)), word + choose([" ", " ", " ", ", ", "!\n\n"])]
                items += choose([[], [], [], [Pause(0.4)]])
            prosody = Prosody(choose([0.5, 1, 1.4, 2.5]), choose([0.8, 1, 1, 1.3]))
            delivery = {"prosody": prosody, "sample_rate": choose([None, 8000, 24000, 44100])}
            heard = await Heard.of(speak(pipeline, *items, word_times=True, **delivery))

            source = "".join(item for item in items if isinstance(item, str))
            assert [word.text for word in heard.words] == written
            assert [source[word.offset : word.end_offset] for word in heard.words] == written
            ends = np.cumsum([WRITTEN[word] for word in written])
            assert len(heard.hums) == ends[-1]
            expected = np.c_[heard.hums[[0, *ends[:-1]], 0], heard.hums[ends - 1, 1]]
            errors = np.abs(heard.times - expected).ravel()
            slack = 0.025 / min(prosody.rate, 1)
            if timing == "none":  # estimates are sure only of where the speech starts and ends
                assert errors[[0, -1]].max() < slack, seed
            else:
                assert errors.max() < slack, seed
                early = heard.times[:, 0] - list(heard.marks.values())
                assert early.min() >= -1e-9 and early.max() < slack, seed
            plain = await Heard.of(speak(pipeline, *items, **delivery))
            assert (plain.pcm, plain.words) == (heard.pcm, [])


async def test_estimates_fill_the_sentence_by_the_words_lengths(home):
    home.add_hum(timing="none")
    async with Pipeline(home.store, SpeechOptions("hum")) as pipeline:
        heard = await Heard.of(speak(pipeline, "Not extraordinarily big.", word_times=True))
    assert heard.times - heard.hums[0, 0] == pytest.approx(
        np.array([(0, 0.1), (0.1, 0.5), (0.5, 0.6)]), abs=0.002
    )


def test_an_estimate_puts_a_pause_at_the_comma():
    timer = WordTimer(Sentence.plain("Well, it is so."), RATE, 1, lambda at: at, 0)
    timer.listen(np.repeat(np.float32([1, 0, 1]), [8000, 4000, 8000]))
    well, it, _, so = timer.rest(Timing(()), 20_000)
    assert (well.start, well.end, it.start, so.end) == (0, 8000, 12_000, 20_000)


async def test_times_count_the_lead_in_and_chimes(home):
    home.add_hum(rest=REST)
    soundfile.write(bell := home.root / "bell.wav", np.sin(np.arange(RATE) / 3) / 4, RATE)
    options = SpeechOptions("hum", gaps=Gaps(lead_in=0.7), chimes={"bell": bell})
    async with Pipeline(home.store, options) as pipeline:
        text = 'One two <audio src="bell"/> three.'
        heard = await Heard.of(speak(pipeline, text, word_times=True))
    assert heard.times == pytest.approx(heard.hums[[0, 1, 3]], abs=0.01)
    assert heard.words[0].start >= 0.7


async def test_a_word_that_is_cut_across_two_utterances_is_one_event(pipeline, home):
    heard = await Heard.of(speak(pipeline, "Take 777,777,777,777,777 now.", word_times=True))
    assert len(home.hummed()) > 1
    assert [(word.text, word.ends_sentence) for word in heard.words] == [
        ("Take", False),
        ("777,777,777,777,777", False),
        ("now", True),
    ]
    assert heard.times[1] == pytest.approx([heard.hums[1, 0], heard.hums[-2, 1]], abs=0.01)


async def test_headings_end_a_sentence_and_titles_do_not(pipeline):
    heard = await Heard.of(speak(pipeline, "# News\n\nDr. Lee left. Why", word_times=True))
    assert [word.ends_sentence for word in heard.words] == [True, False, False, True, True]


async def test_spelled_letters_and_cached_phrases(pipeline, home):
    spelling = Verbosity(spell=True, capitals="spell")
    heard = await Heard.of(speak(pipeline, "aBc", verbosity=spelling, word_times=True))
    assert [(word.text, word.offset) for word in heard.words] == [("a", 0), ("B", 1), ("c", 2)]
    hums = heard.hums
    assert heard.times == pytest.approx(np.c_[hums[[0, 1, 3], 0], hums[[0, 2, 3], 1]], abs=0.01)

    for text in "Open the door", "   Open the door":
        heard = await Heard.of(
            speak(pipeline, text, priority=Priority.INTERACTIVE, word_times=True)
        )
        assert heard.words[0].offset == text.index("O")
        assert heard.times == pytest.approx(heard.hums, abs=0.01)
    assert home.hummed().count("Open the door.") == 1


async def test_no_word_comes_twice_when_espeak_takes_over(pipeline):
    text = "One two three fail five. Six."
    await pipeline.warm("hum")
    heard = await Heard.of(speak(pipeline, text, priority=Priority.INTERACTIVE, word_times=True))
    assert [word.text for word in heard.words] == text.replace(".", "").split()
    assert heard.times[:2] == pytest.approx(heard.hums[:2], abs=0.01)
    assert heard.words[2].start > heard.hums[2, 0] + 0.15  # eSpeak says the broken word again


@pytest.mark.parametrize(
    "effect",
    [lambda events: slowed(events, 0.5), lambda events: resampled(events, lambda rate: 44100)],
)
async def test_times_hold_after_an_effect(pipeline, effect):
    heard = await Heard.of(effect(speak(pipeline, "One two. Three four.", word_times=True)))
    assert heard.times == pytest.approx(heard.hums, abs=0.04)
