"""A sentence is limited by what the model is really given."""

from pathlib import Path

import numpy as np
import pytest

from tests.support.peer import Peer
from utterd.engines import find_engine
from utterd.engines.espeak.library import Espeak
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.splitting import in_parts


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


@pytest.mark.heavy
@pytest.mark.no_forking
def test_memory_is_flat_on_text_that_is_many_phonemes_a_character(piper_home):
    with piper_home.daemon() as daemon:

        def peak_after(text, raw=False):
            with Peer(daemon.port) as peer:
                peer.send("synthesize", text=text, utterd={"raw": raw})
                for _ in range(3):
                    assert peer.until("audio-chunk")[-1].type == "audio-chunk"
            return peak_megabytes(daemon.workers[0])

        usual = peak_after("and then we walked on " * 13)
        assert peak_after("水" * 300) < usual + 50
        assert peak_after("ሰላም" * 100) < usual + 50
        assert peak_after("🎉" * 1000, raw=True) < usual + 50


def test_espeak_makes_a_long_utterance_a_part_at_a_time(monkeypatch):
    given, synthesize = [], Espeak.synthesize
    monkeypatch.setattr(Espeak, "synthesize", lambda *a: given.append(a[1]) or synthesize(*a))
    voice = find_engine("espeak").load(Path(), None).voice(Path("en"), None)
    assert sum(map(len, voice.speak(Utterance("🎉 " * 200))))
    assert "".join(given).count("🎉") == 200
    assert max(map(len, given)) <= 100


@pytest.mark.parametrize("limit", [2, 3, 7, 99])
def test_words_keep_their_times_across_parts(limit):
    text = "a bb extraordinary ccc d"

    def speak(utterance):
        part = utterance.text
        yield Timing(tuple(len(part[:i].replace(" ", "")) for i in word_offsets(part)))
        yield np.zeros(len(part.replace(" ", "")), np.float32)

    def word_offsets(part):
        return [i for i in range(len(part)) if not i or part[i - 1] == " "]

    pieces = list(in_parts(Utterance(text), lambda part: len(part.text) <= limit, speak))
    assert pieces[-2] == Timing((0, 1, 3, 16, 19))
