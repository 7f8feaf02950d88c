"""Plapre's whole chain through the daemon's socket, and its tokens beside a plain loop.

The weights are random, of the real size. They never end a sentence, so each runs to its budget.
"""

import argparse
import functools
import time
from statistics import median
from unittest import mock

import numpy as np
import onnxruntime

from benchmarks.listening import listen, row
from tests.support import plapre
from tests.support.home import Home
from tests.support.plapre_inputs import AUDIO, TEXT
from utterd.engines.plapre import files, llama
from utterd.engines.plapre.language_model import LanguageModel
from utterd.engines.plapre.stopping import code_budget
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.voices.install import add

TEXTS = [f"Lyset i {room} er tændt." for room in ("stuen", "køkkenet", "haven", "gangen", "laden")]


def plain_loop(session, table, tokens, count):
    """What the model card does, with the arrays that `run` returns fed back in."""
    inputs, random = session.get_inputs(), np.random.default_rng(0)
    dtype = np.float16 if inputs[0].type == "tensor(float16)" else np.float32
    caches, tokens = [np.zeros((1, 3, 0, 64), dtype)] * (len(inputs) - 3), list(tokens)
    for position in range(len(tokens) + count - 1):
        values = [table[tokens[position]][None, None].astype(dtype)]
        values += [np.ones((1, position + 1), np.int64), np.array([position]), *caches]
        logits, *caches = session.run(
            None, {i.name: v for i, v in zip(inputs, values, strict=True)}
        )
        if position == len(tokens) - 1:
            logits = logits[0, -1].astype(np.float64)
            best = np.argpartition(logits, -50)[-50:]
            odds = np.exp((logits[best] - logits.max()) / 0.7)
            tokens.append(random.choice(best, p=odds / odds.sum()))


def token_rates(voice, device):
    folder = voice.model_folder
    model, fallback = (
        LanguageModel(folder, 12800, Runtime(device=device), plain=plain) for plain in (False, True)
    )
    with mock.patch.object(llama, "fused_or_none", return_value=None):
        unfused = LanguageModel(folder, 12800, Runtime(device=device))
    ways, vector = (model, unfused, fallback), np.load(voice.folder / files.VECTOR)
    provider = "CUDAExecutionProvider" if device == "cuda" else "CPUExecutionProvider"
    graph = folder / files.LANGUAGE_MODELS[model.precision]
    session = onnxruntime.InferenceSession(graph, providers=[provider])
    table = np.load(folder / files.KEPT["embeddings"])

    def rate(text, work):
        time.sleep(0.3)  # lets the other side's threads stop spinning
        start = time.perf_counter()
        work()
        return code_budget(text) / (time.perf_counter() - start)

    def each_way(text):
        tokens = [TEXT, TEXT, *model.tokens(text), AUDIO]
        return (
            *(
                rate(text, functools.partial(list, way.codes(way.prefill(vector), Utterance(text))))
                for way in ways
            ),
            rate(text, lambda: plain_loop(session, table, tokens, code_budget(text))),
        )

    return map(median, zip(*map(each_way, TEXTS), strict=True))


def through_daemon(home, device):
    with home.daemon("--device", device):
        hearings = [listen(home.socket, text) for text in TEXTS]
    print(f"| Whole chain, times real time | {median(h.speed for h in hearings):.2f} | | |")
    seconds, first = np.median([(h.audio_seconds, h.first_audio) for h in hearings], axis=0)
    print(f"| First audio of {seconds:.1f} s, ms | {1e3 * first:.0f} | | |")
    print(f"| Stalls in playback | {sum(h.stalls for h in hearings)} | | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"])
    device = parser.parse_args().device
    precision = "int8" if device == "cpu" else "fp16"
    with Home.temporary() as home:
        oracles = plapre.random_plapre(plapre.REAL)
        export = plapre.write_export(oracles, home.root / "export", [precision])
        voice = add(home.store, "tor", "plapre", export, precision)
        print("| Medians | utterd | a plain loop | Times better |\n|---|---|---|---|")
        best, unfused, fallback, plain = token_rates(voice, device)
        row("Tokens a second", best, plain, higher_is_better=True)
        row("The same, with no fast graph", fallback, plain, higher_is_better=True)
        through_daemon(home, device)
        if device == "cuda":
            row("Tokens a second, without fused kernels", unfused, plain, higher_is_better=True)
            with home.lacking("cupy"):
                through_daemon(home, device)


if __name__ == "__main__":
    main()
