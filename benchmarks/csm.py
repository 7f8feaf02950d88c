"""CSM through the daemon's socket, beside the export's plain loop and transformers.

The weights are random, of the real size, and the voice is a ten-second prompt. Such weights never
give the stop frame, so each sentence runs to its budget. Building them takes 20 GB of memory.
"""

import argparse
import contextlib
import itertools
import subprocess
import time
from statistics import median

import numpy as np
import torch

from benchmarks.listening import listen, listen_together
from benchmarks.texts import Texts
from tests.support import csm
from tests.support.home import Home
from utterd.engines.csm.model import CsmModel
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime

ROUNDS = 5
PROMPT_SECONDS = 10
FRAME_SECONDS = 0.08
PEER_FRAMES = 25


def install_random_csm(home, torch_device="cpu"):
    """Return the voice, which is called "me", and transformers' model with the same weights."""
    with torch.device(torch_device):
        model = csm.random_csm(csm.REAL)
    export = csm.write_export(model, home.root / "export", "int4", algorithm="default")
    return csm.add_recorded_voice(home.store, export, PROMPT_SECONDS), model


def gpu_megabytes():
    with contextlib.suppress(FileNotFoundError):
        query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
        return int(subprocess.check_output(query).split()[0])
    return 0


def through_daemon(home, device, texts):
    before = gpu_megabytes()
    with home.daemon("--device", device):
        hearings = [listen(home.socket, texts.five_words()) for _ in range(ROUNDS)]
        for count in (4, 8) if device == "cuda" else ():
            last, stalls = listen_together(home.socket, texts.five_words, count, rounds=3)
            print(f"| {count} at once: the last, with {stalls} stalls | {1e3 * last:.0f} | | |")
        return [(h.first_audio, h.speed) for h in hearings], gpu_megabytes() - before


def plain_loop(installed, device, texts):
    def once():
        start, chunks = time.perf_counter(), voice.speak(Utterance(texts.five_words()))
        samples, first = len(next(chunks)), time.perf_counter() - start
        samples += sum(map(len, itertools.islice(chunks, 2 + PEER_FRAMES // 4)))
        return first, samples / csm.RATE / (time.perf_counter() - start)

    before = gpu_megabytes()
    model = CsmModel(installed.model_folder, Runtime(device=device), plain=True)
    voice = model.voice(installed.folder, None)
    return [once() for _ in range(1 + ROUNDS)][1:], gpu_megabytes() - before


def with_transformers(model, texts):
    """It streams no audio, so its first audio comes with its last."""
    samples = torch.from_numpy(csm.babble(PROMPT_SECONDS))[None, None].to(model.device, model.dtype)
    turn = csm.tokenizer().encode(f"[0]{csm.TRANSCRIPT}").ids
    turn += [*[csm.AUDIO] * round(PROMPT_SECONDS / FRAME_SECONDS), csm.AUDIO_END]

    def once():
        start = time.perf_counter()
        ids = turn + csm.tokenizer().encode(f"[0]{texts.five_words()}").ids
        ids = torch.tensor([ids], device=model.device)
        codes = model.generate(
            input_ids=ids,
            attention_mask=torch.ones_like(ids),
            input_values=samples,
            input_values_cutoffs=torch.tensor([[samples.numel()]], device=model.device),
            max_new_tokens=PEER_FRAMES,
            do_sample=True,
        )
        audio = model.codec_model.decode(codes.clamp(max=2047).mT)[0].float().cpu()
        seconds = time.perf_counter() - start
        return seconds, audio.numel() / csm.RATE / seconds

    runs = [once() for _ in range(3)][1:]
    return runs, torch.cuda.max_memory_allocated() / 2**20 if model.device.type == "cuda" else 0


def report(label, runs, megabytes):
    first, speed = map(median, np.transpose(runs))
    print(f"| {label} | {1e3 * first:.0f} | {speed:.2f} | {megabytes:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda", choices=["cpu", "cuda", "webgpu"])
    device, texts = parser.parse_args().device, Texts()
    with Home.temporary() as home:
        voice, model = install_random_csm(home, "cuda" if torch.cuda.is_available() else "cpu")
        if model.device.type == "cuda":
            model.to(torch.bfloat16)
            torch.cuda.reset_peak_memory_stats()
        print("| Medians | First audio, ms | Times real time | GPU memory, MB |\n|---|---|---|---|")
        report("utterd", *through_daemon(home, device, texts))
        if device == "cuda":
            with home.lacking("cupy"):
                report("utterd without fused kernels", *through_daemon(home, device, texts))
        report("the plain loop", *plain_loop(voice, device, texts))
        report("transformers", *with_transformers(model, texts))


if __name__ == "__main__":
    main()
