"""The table for choosing a voice: one voice of each engine whose real weights can be had.

Each says the same sentences through a daemon of its own, with one thread. Speed is by the CPU time
of all the daemon's processes, so other work on the machine changes it little.
"""

import sys
import types
from statistics import mean

import psutil
import soxr

from benchmarks.listening import peak_megabytes
from tests.support import needs
from tests.support.home import Home
from tests.support.kokoro import write_folder
from tests.support.peer import Peer, samples_of
from utterd.voices import DEFAULT_VOICE
from utterd.voices.builtin import espeak_voice
from utterd.voices.install import add

SENTENCES = [
    "The washing machine has finished, and the back door is still open.",
    "Would you like me to turn the heating down before you leave?",
    "Heavy rain is expected this evening, with strong winds along the coast.",
    "Your parcel was left with a neighbor across the street.",
    "She folded the letter twice and slipped it between the pages of an old atlas.",
    "Nobody could explain why the bridge had been painted such a bright shade of green.",
    "Stir the onions until they soften, then add the rice and a pinch of salt.",
    "The committee postponed its decision because several members were stuck in traffic.",
    "What a wonderful surprise it was to find the whole family waiting at the station!",
    "Young swifts can stay in the air for months, feeding and even sleeping as they fly.",
]


def cpu_seconds(pid):
    root = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:2]) for each in [root, *root.children(recursive=True)])


def speak(home, voice):
    """Return the clips at 16 kHz, the speed and the memory."""
    rate = voice.model.info.sample_rate
    with home.daemon("--voice", voice.name) as daemon, Peer(daemon.port) as peer:
        peer.say("This one only warms the voice.")
        before = cpu_seconds(daemon.process.pid)
        clips = [samples_of(peer.say(sentence)) for sentence in SENTENCES]
        speed = sum(map(len, clips)) / rate / (cpu_seconds(daemon.process.pid) - before)
        memory = peak_megabytes(daemon.process.pid)
    return [soxr.resample(clip, rate, 16000) for clip in clips], speed, memory


def judge(clips):
    """Return the mean DistillMOS, and the share of words that Whisper base gets wrong."""
    import torch

    from tests.support import whisper

    # distillmos imports torchaudio only to read files, and there is none for our PyTorch.
    sys.modules.setdefault("torchaudio", types.ModuleType("torchaudio"))
    import distillmos

    del sys.modules["torchaudio"]
    model = distillmos.ConvTransformerSQAModel().eval()
    with torch.inference_mode():
        score = mean(model(torch.from_numpy(clip)[None]).item() for clip in clips)
    return score, whisper.word_errors(SENTENCES, whisper.transcribe(clips, 16000))


def main():
    rows = []
    with Home.temporary() as home:
        home.configure("threads: 1\ndevice: cpu\n")
        kokoro = write_folder(home.root / "kokoro")
        for voice in [
            espeak_voice("en-US"),
            add(home.store, DEFAULT_VOICE, "piper", needs.stock_piper(DEFAULT_VOICE)),
            add(home.store, "hibari-heart", "hibari", needs.stock_hibari()),
            add(home.store, "kokoro-af_heart", "kokoro", kokoro, details={"speaker": "af_heart"}),
        ]:
            clips, speed, memory = speak(home, voice)
            score, errors = judge(clips)
            rows.append(
                f"| `{voice.name}` | {score:.2f} | {errors:.1%} | {speed:.1f} | {memory:.0f} |"
            )
    print("| Voice | DistillMOS | Word errors | Times real time on one core | Memory, MB |")
    print("|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
