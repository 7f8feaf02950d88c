"""Each engine on each device that this machine has, through the daemon's socket."""

from statistics import median

from benchmarks.listening import listen
from benchmarks.texts import Texts
from tests.support import needs
from tests.support.home import Home
from tests.support.phonon import write_checkpoint
from utterd.engines.devices import obstacle
from utterd.voices import DEFAULT_VOICE

ROUNDS = 7


def main():
    texts = Texts()
    print("| Engine | Device | First audio, 5 words, ms | 25 words, ms | Times real time |")
    print("|---|---|---|---|---|")
    with Home.temporary() as home:
        sources = {
            "piper": needs.stock_piper(DEFAULT_VOICE),
            "phonon": write_checkpoint(home.root / "checkpoint"),
        }
        for engine, source in sources.items():
            home.run("voices", "add", engine, "--engine", engine, "--from", source)
            for device in (d for d in ("cpu", "cuda", "webgpu") if not obstacle(d)):
                with home.daemon("--voice", engine, "--device", device):
                    short = [listen(home.socket, texts.five_words()) for _ in range(ROUNDS)]
                    long = [listen(home.socket, texts.twenty_five_words()) for _ in range(ROUNDS)]
                first = [1e3 * median(h.first_audio for h in side) for side in (short, long)]
                speed = median(hearing.speed for hearing in long)
                print(f"| {engine} | {device} | {first[0]:.1f} | {first[1]:.1f} | {speed:.0f} |")


if __name__ == "__main__":
    main()
