"""Many varied requests from many clients, some ill-behaved. Exits with 1 if the daemon suffers.

A third of them come over HTTP, and the rest over Wyoming.
"""

import argparse
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks import overload
from benchmarks.listening import listen
from benchmarks.texts import DEVICES, PEOPLE, Texts
from tests.support import needs
from tests.support.home import Home, wait_until
from tests.support.peer import Peer, samples_of
from tests.support.web import SPEECH, raw_speech, serving, speech_head, web_of
from utterd.frontends.encoders import FORMATS
from utterd.voices import DEFAULT_VOICE

CLIENTS = 16
BAD_FRAMES = [b"[]\n", b"\xff\xfe\n", b'{"type": "x", "data_length": 99999999999}\n', b'{"type": "']
BAD_HTTP = [b"\x16\x03\x01", b"POST /v1", speech_head(10**12), speech_head(99) + b"{"]
BAD_HTTP += [speech_head(None) + b"zz\r\n", raw_speech(input="a", voice="gone")]


def request(port, number):
    """Return whether a good request went unanswered."""
    pick = random.Random(number)
    text = pick.choice(
        [*PEOPLE, *DEVICES, f"{number % 97}%", "**On** 🎉", "", "a", "<speak>Hi<break/>"]
    )
    if pick.random() < 0.03:
        text = Texts(number).five_words()
    options = {
        "voice": {"name": pick.choice([None, None, None, "espeak", "gone"])},
        "utterd": {"rate": pick.choice([1, 1, 0.8, 2.5]), "pitch": pick.choice([1, 1, 1.2])},
    }
    with Peer(port) as peer:
        match pick.choices(["whole", "stream", "hang up", "stall", "bad"], [50, 32, 8, 2, 8])[0]:
            case "whole":
                options["utterd"]["priority"] = pick.choice(["background", "interactive"])
                events = peer.say(text, **options)
            case "stream":
                peer.send("synthesize-start", **options)
                for start in range(0, len(text), 3):
                    peer.send("synthesize-chunk", text=text[start : start + 3])
                peer.send("synthesize-stop")
                events = peer.until("synthesize-stopped")
            case "hang up":
                peer.send("synthesize", text=Texts(number).paragraph())
                return time.sleep(pick.uniform(0, 0.1))
            case "stall":
                peer.send("synthesize", text=Texts(number).paragraph(), voice={"name": "espeak"})
                return time.sleep(1)
            case "bad":
                return peer.socket.sendall(pick.choice(BAD_FRAMES))
    return events[-1].type == "error" or not len(samples_of(events))


def http_request(web, number):
    """Return whether a good request went unanswered."""
    pick = random.Random(number)
    fields = {
        "input": pick.choice([*PEOPLE, *DEVICES, f"{number % 97}%", "**On** 🎉", "."]),
        "voice": pick.choice(["alloy", DEFAULT_VOICE, "espeak"]),
        "response_format": pick.choice(list(FORMATS)),
        "speed": pick.choice([1, 1, 0.3, 2.5]),
    }
    long = fields | {"input": Texts(number).paragraph()}
    kinds = ["whole", "events", "look", "hang up", "stall", "bad"]
    match pick.choices(kinds, [50, 20, 12, 8, 2, 8])[0]:
        case "whole":
            reply = web.ask(SPEECH, fields)
            return reply.status != 200 or not reply.body
        case "events":
            reply = web.ask(SPEECH, fields | {"stream_format": "sse"})
            return reply.status != 200 or reply.events[-1]["type"] != "speech.audio.done"
        case "look":
            return web.ask(pick.choice(["/", "/metrics", "/v1/audio/voices"])).status != 200
        case "hang up":
            wire, seconds = raw_speech(**long), pick.uniform(0, 0.1)
        case "stall":
            wire, seconds = raw_speech(**long | {"voice": "espeak"}), 1
        case "bad":
            wire, seconds = pick.choice(BAD_HTTP), 0.01
    with web.socket() as peer:
        peer.sendall(wire)
        return time.sleep(seconds)


def settled_usage(daemon):
    """Return the descriptors and megabytes of all our processes, once they have nothing to do."""
    with Peer(daemon.port) as peer:
        busy = ("requests", "rehearsing")
        wait_until(lambda: not any(map(peer.ask("utterd-status").data.get, busy)), seconds=120)
    time.sleep(1.5)
    processes = [psutil.Process(daemon.process.pid), *daemon.workers]
    return sum(p.num_fds() for p in processes), sum(p.memory_info().rss for p in processes) / 1e6


def keep_describing(port, delays, done):
    with Peer(port) as peer:
        while not done.wait(0.05):
            start = time.perf_counter()
            peer.ask("describe")
            delays.append(time.perf_counter() - start)


def soak(daemon, count):
    delays, done, web = [], threading.Event(), web_of(daemon)

    def either(number):
        return request(daemon.port, number) if number % 3 else http_request(web, number)

    with ThreadPoolExecutor(CLIENTS + 1) as pool:

        def failures(numbers):
            return sum(map(bool, pool.map(either, numbers)))

        failed = failures(range(count // 10))
        descriptors, memory = settled_usage(daemon)
        describing = pool.submit(keep_describing, daemon.port, delays, done)
        failed += failures(range(count // 10, count))
        done.set()
        describing.result()
    descriptors_after, memory_after = settled_usage(daemon)
    return [
        (f"{failed} good requests of {count} in all went unanswered", not failed),
        (
            f"the slowest of {len(delays)} describes took {1e3 * max(delays):.0f} ms",
            max(delays) < 0.1,
        ),
        (
            f"descriptors went from {descriptors} to {descriptors_after}",
            descriptors_after <= descriptors,
        ),
        (f"memory went from {memory:.0f} to {memory_after:.0f} MB", memory_after < 1.1 * memory),
    ]


def scaling(daemon):
    texts, runs = Texts(), []
    for paragraphs in (1, 10):
        hearing = listen(daemon.port, " ".join(texts.paragraph() for _ in range(paragraphs)))
        runs.append((hearing.wall_seconds, settled_usage(daemon)[1]))
    times, memory = (long / usual for usual, long in zip(*runs, strict=True))
    # Two single timings, so a tenth is allowed for noise.
    return [(f"ten times the text took {times:.1f} times as long", times < 11),
            (f"and {memory:.2f} times the memory", memory < 1.02)]  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=5000)
    count = parser.parse_args().requests
    with Home.temporary() as home:
        graph = needs.stock_piper(DEFAULT_VOICE)
        home.run("voices", "add", DEFAULT_VOICE, "--engine", "piper", "--from", graph)
        with serving(home) as (daemon, _):
            results = soak(daemon, count) + scaling(daemon) if count else []
            results += overload.findings(home, daemon)
    for finding, passed in results:
        print(f"{'ok' if passed else 'FAILED'}: {finding}")
    raise SystemExit(not all(passed for _, passed in results))


if __name__ == "__main__":
    main()
