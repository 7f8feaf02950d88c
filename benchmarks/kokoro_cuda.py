"""Kokoro on CUDA, with and without its fused kernels: PESQ against the stock graph on the CPU."""

import itertools
import time
from statistics import median

from benchmarks.texts import Texts
from tests.support import kokoro
from tests.support.home import Home
from utterd.engines.kokoro import load
from utterd.engines.kokoro.model import KokoroModel
from utterd.engines.runtime.sessions import Runtime
from utterd.voices.install import add

VOICES = ["af_heart", "am_fenrir"]
SPEEDS = [0.8, 1.0, 1.3]


def report(label, open_model, folder, installed):
    runtime = Runtime(device="cuda")
    runtime.open(installed[0].model_folder / "source.onnx")  # starts CUDA
    free, start = runtime.free_bytes(), time.perf_counter()
    model = open_model(installed[0].model_folder, runtime)
    seconds, texts, found = time.perf_counter() - start, Texts(seed=0), []
    for each, speed in itertools.product(installed, SPEEDS):
        voice = model.voice(each.folder, None)
        for text in texts.five_words(), texts.twenty_five_words():
            found.append(kokoro.compare(folder, voice, text, speed))
    scores, level = [each.pesq for each in found], max(abs(each.level_db) for each in found)
    figures = f"{median(scores):.2f} | {min(scores):.2f} | {level:.2f} | {seconds:.1f}"
    print(f"| {label} | {figures} | {(free - runtime.free_bytes()) / 1e6:.0f} |", flush=True)
    return model


def main():
    print("| | Median PESQ | Lowest | Level off by, dB | Loads in, s | GPU memory, MB |")
    print("|---|---|---|---|---|---|")
    with Home.temporary() as home:
        folder = kokoro.write_folder(home.root / "kokoro")
        installed = [add(home.store, n, "kokoro", folder, details={"speaker": n}) for n in VOICES]
        fused = report("fused kernels", load, folder, installed)  # kept, so that it frees no memory
        assert not isinstance(fused, KokoroModel)
        report("ONNX graphs", KokoroModel, folder, installed)


if __name__ == "__main__":
    main()
