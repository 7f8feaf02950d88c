"""The soak's second part: each way that one client or file can ask too much, and who notices."""

import contextlib
import json
import multiprocessing
import resource
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.listening import listen
from benchmarks.texts import Texts
from tests.support.home import wait_until
from tests.support.peer import Peer, samples_of
from tests.support.web import raw_speech, read_reply, speech_head, web_of
from utterd.voices import DEFAULT_VOICE

LOOP_SECONDS = 0.05
_PATIENCE_SECONDS = 0.2  # while it answers one request, HTTP reads only so much of the next
MEGABYTE = "word " * 199_999


def megabytes(daemon):
    processes = [psutil.Process(daemon.process.pid), *daemon.workers]
    return sum(process.memory_info().rss for process in processes) / 1e6


def wait_for_quiet(peer):
    wait_until(lambda: not peer.ask("utterd-status").data["requests"], seconds=120)


def hang_ups(home, daemon):
    texts = Texts()
    with Peer(daemon.port) as watcher:
        for _ in range(100):
            with Peer(daemon.port) as peer:
                peer.ask("synthesize", text=texts.twenty_five_words())
        start = time.perf_counter()
        wait_for_quiet(watcher)
        stopped = time.perf_counter() - start
    first_sound = listen(daemon.port, texts.five_words()).first_sound
    return (
        f"work stopped in {stopped:.2f} s, and the next sound took {first_sound:.2f} s",
        max(stopped, first_sound) < 0.3,
    )


def many_phonemes(home, daemon):
    listen(daemon.port, "and then we walked on " * 13)
    before = megabytes(daemon)
    for text, raw in ("水" * 300, False), ("ሰላም" * 100, False), ("🎉 " * 300, True):
        with Peer(daemon.port) as peer:
            peer.send("synthesize", text=text, utterd={"raw": raw})
            for _ in range(40):  # of several minutes
                peer.until("audio-chunk")
    grown = megabytes(daemon) - before
    return f"memory grew by {grown:.0f} MB", grown < 60


def queued_text(home, daemon):
    wire = _event("synthesize", text=MEGABYTE, voice={"name": "espeak"})
    return _queued(daemon, daemon.port, wire * 4)


def queued_text_over_http(home, daemon):
    return _queued(daemon, web_of(daemon).port, raw_speech(input=MEGABYTE, voice="espeak") * 4)


def unfinished_http_bodies(home, daemon):
    return _queued(daemon, web_of(daemon).port, speech_head(4_000_001) + bytes(4_000_000))


def _queued(daemon, port, wire):
    before = megabytes(daemon)
    with contextlib.ExitStack() as stack:
        for _ in range(100):
            with contextlib.suppress(OSError):
                peer = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                peer.settimeout(_PATIENCE_SECONDS if port != daemon.port else 60)
                peer.sendall(wire)
        peak = megabytes(daemon) - before
        is_heard = listen(daemon.port, "Smoke in the hall.").first_sound < 1
    time.sleep(3)
    left = megabytes(daemon) - before
    return f"400 MB took {peak:.0f} MB, and left {left:.0f}", is_heard and peak < 250 and left < 70


def floods_of_tags(home, daemon):
    tags = ['<break time="0s"/>', '<mark name="m"/>', "<p>", '<break time="10s"/>', "<", "&"]
    with contextlib.ExitStack() as stack:
        for tag in tags * 3:
            peer = stack.enter_context(Peer(daemon.port))
            peer.send("synthesize", text=tag * 50_000, voice={"name": "espeak"})
        time.sleep(1)
        first_sound = listen(daemon.port, Texts(1).five_words()).first_sound
    return f"another's first sound took {first_sound:.2f} s", first_sound < 0.5


def costly_events(home, daemon):
    answers = []
    for text in [[]] * 900_000, "水" * 600_000, "\\" * 1_900_000:
        wire = _event("no-such-event", text=text) + _event("ping")
        with Peer(daemon.port) as peer:
            peer.socket.sendall(wire)
            answers.append(peer.read().type)
    return f"they got {', '.join(answers)}", answers == ["error", "pong", "pong"]


def costly_http_requests(home, daemon):
    answers = []
    for more in [[]] * 900_000, "水" * 600_000, "\\" * 1_900_000:
        with web_of(daemon).socket() as peer:
            peer.sendall(raw_speech(input="Hello.", response_format="opus", more=more))
            answers.append(read_reply(peer).status)
    return f"they got {answers}", answers == [413, 200, 200]


def a_large_lexicon(home, daemon):
    entries = "".join(f"  ord{number}: sig{number}\n" for number in range(45_000))
    home.configure(f"da:\n{entries}", "lexicon.yaml")
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "Reloaded" in daemon.log, seconds=120)
    with Peer(daemon.port) as peer:
        spoke = samples_of(peer.say("Den 3. maj ord7.", voice={"name": "espeak-da"})).any()
    return f"{len(entries) // 1000} kB was read again and used", spoke


def many_and_damaged_voices(home, daemon):
    voices = home.store.root / "voices"
    record = (voices / DEFAULT_VOICE / "voice.json").read_text()
    for number in range(2000):
        (voices / f"copy{number}").mkdir()
        (voices / f"copy{number}/voice.json").write_text(record[: 9 if number < 5 else None])
    with Peer(daemon.port) as peer:
        peer.send("describe")
        spoke = samples_of(peer.say("Hello.", voice={"name": "copy7"})).any()
    for folder in voices.glob("copy*"):
        shutil.rmtree(folder)
    return "2,000 were listed, and one spoke", spoke


def ten_models(home, daemon):
    usual = home.store.get(DEFAULT_VOICE)
    for number in range(10):
        home.store.model_folder(f"piper-{number}").symlink_to(usual.model_folder)
        folder = shutil.copytree(usual.folder, usual.folder.with_name(f"voice{number}"))
        record = (folder / "voice.json").read_text()
        (folder / "voice.json").write_text(record.replace(usual.record.model, f"piper-{number}"))

    def speak(number):
        with Peer(daemon.port) as peer:
            samples_of(peer.say("Hello.", voice={"name": f"voice{number}"}))
        return len(daemon.workers)

    with ThreadPoolExecutor(10) as clients:
        most = max(clients.map(speak, range(10)))
    return f"at most {most} workers, and {megabytes(daemon):.0f} MB", most <= 5


def many_connections(home, daemon):
    process, log = psutil.Process(daemon.process.pid), daemon.log
    before = process.num_fds()
    with contextlib.ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", daemon.port)))
        time.sleep(0.3)
        grown, lines = process.num_fds() - before, daemon.log.removeprefix(log).count("\n")
    return f"600 took {grown} descriptors and {lines} log line", grown < 135 and lines == 1


def no_descriptors(home, daemon):
    process, usual = psutil.Process(daemon.process.pid), resource.getrlimit(resource.RLIMIT_NOFILE)
    (home.root / "hum.json").write_text('{"language": "en"}')
    home.run("voices", "add", "hum", "--engine", "hum", "--from", home.root / "hum.json")
    with Peer(daemon.port) as peer:
        peer.ask("describe")
        process.rlimit(resource.RLIMIT_NOFILE, (3, usual[1]))
        answer = peer.say("Hello.", voice={"name": "hum"})[-1].type
        process.rlimit(resource.RLIMIT_NOFILE, usual)
    return f"a new worker's request got {answer}", "could not start" in daemon.log


KINDS = [
    hang_ups,
    many_phonemes,
    queued_text,
    queued_text_over_http,
    unfinished_http_bodies,
    floods_of_tags,
    costly_events,
    costly_http_requests,
    a_large_lexicon,
    many_and_damaged_voices,
    many_connections,
    ten_models,
    no_descriptors,
]


def findings(home, daemon):
    results = []
    for kind in KINDS:
        with _longest_hold(home) as holds:
            finding, passed = kind(home, daemon)
        name, hold = kind.__name__.replace("_", " "), max(holds)
        finding = f"{name}: {finding}; the loop was held for at most {1e3 * hold:.0f} ms"
        results.append((finding, passed and hold < LOOP_SECONDS))
    return results


@contextlib.contextmanager
def _longest_hold(home):
    """Time pings from a process of their own, which this one's work cannot delay."""
    holds, context = [], multiprocessing.get_context("fork")
    done, longest = context.Event(), context.Value("d")

    def ping():
        with Peer(home.socket) as peer:
            while not done.wait(0.005):
                start = time.perf_counter()
                peer.ask("ping")
                longest.value = max(longest.value, time.perf_counter() - start)

    (pinging := context.Process(target=ping)).start()
    try:
        yield holds
    finally:
        done.set()
        pinging.join()
        holds.append(longest.value)


def _event(kind, **data):
    body = json.dumps(data).encode()
    return json.dumps({"type": kind, "data_length": len(body)}).encode() + b"\n" + body
