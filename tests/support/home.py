"""A private set of XDG folders, with the real command line run inside it."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
import wave
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from unittest import mock

import psutil

from utterd.audio.samples import from_pcm
from utterd.voices.install import add
from utterd.voices.store import Store

REPOSITORY = Path(__file__).parents[2]
HUM_SITE = Path(__file__).parent / "site"
UTTERD = [sys.executable, "-m", "utterd"]
PYTHON_PATH = f"{REPOSITORY}:{HUM_SITE}:{os.environ.get('PYTHONPATH', REPOSITORY)}"


class Home:
    popen = subprocess.Popen
    """Starts commands and daemons. The tests put the fork server's here."""

    def __init__(self, root, data=None):
        self.root = root
        self.store = Store((data or root / "data") / "utterd")
        self.socket = root / "run" / "utterd" / "utterd.sock"
        (root / "run").mkdir(mode=0o700)
        self.variables = {
            "XDG_DATA_HOME": str(self.store.root.parent),
            "XDG_RUNTIME_DIR": str(root / "run"),
            "XDG_CONFIG_HOME": str(root / "config"),
            "XDG_STATE_HOME": str(root / "state"),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={root}/run/bus",
            "PULSE_SERVER": f"unix:{root}/run/pulse.sock",
            "PYTHONPATH": PYTHON_PATH,
            "HUM_JOURNAL": str(root / "journal"),
            "HUM_GATE": str(root / "gate"),
        }

    @classmethod
    @contextlib.contextmanager
    def temporary(cls, data=None):
        # Not pytest's folder, whose path is too long for a Unix socket.
        with TemporaryDirectory(prefix="utterd-") as root:
            yield cls(Path(root), data)

    @property
    def env(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("UTTERD_")}
        return inherited | self.variables

    def add_hum(self, name="hum", language="en-US", **settings):
        path = self.root / "hum.json"
        path.write_text(json.dumps({"language": language, **settings}))
        voice = add(self.store, name, "hum", path)
        self.forget()
        return voice

    def copy_voice(self, voice):
        return copy_voice(voice, self.store)

    def configure(self, text, name="config.yaml"):
        (self.root / "config/utterd").mkdir(parents=True, exist_ok=True)
        (self.root / "config/utterd" / name).write_text(text)

    def be_patient(self):
        """Give daemons the longest deadline, so that a busy machine does not bring in eSpeak."""
        self.variables["UTTERD_LIMITS_DEADLINE_SECONDS"] = "2"

    @contextlib.contextmanager
    def lacking(self, module):
        """Start processes as if a module were not installed."""
        (self.root / f"{module}.py").write_text("raise ImportError")
        with mock.patch.dict(
            self.variables, PYTHONPATH=f"{self.root}:{self.variables['PYTHONPATH']}"
        ):
            yield

    def hummed(self, field="text"):
        """Return what the humming engine has been given, or has got to."""
        journal = self.root / "journal"
        lines = journal.read_text().split("\n")[:-1] if journal.exists() else []
        return [entry[field] for entry in map(json.loads, lines) if field in entry]

    def forget(self):
        (self.root / "journal").unlink(missing_ok=True)

    def wait_at_gate(self):
        """Wait until the humming engine has stopped before the word "gated"."""
        wait_until((self.root / "gate").exists)

    def open_gate(self):
        """Let it hum that word and go on. The next "gated" stops it again."""
        self.wait_at_gate()
        (self.root / "gate").unlink()

    def run(self, *arguments, stdin=b"", status=0):
        done = self.completed([*UTTERD, *arguments], stdin)
        output = done.stdout + done.stderr
        assert "Traceback" not in output, output
        assert done.returncode == status, output
        return output

    def completed(self, command, stdin=b""):
        """Run any command to its end, and return what `subprocess.run` would."""
        with TemporaryFile() as given, TemporaryFile() as out, TemporaryFile() as errors:
            os.pwrite(given.fileno(), stdin, 0)
            streams = {"stdin": given, "stdout": out, "stderr": errors}
            with running(command, self.popen, env=self.env, **streams) as process:
                process.wait()
            out.seek(0)
            errors.seek(0)
            texts = out.read().decode(errors="replace"), errors.read().decode()
        return subprocess.CompletedProcess(command, process.returncode, *texts)

    @contextlib.contextmanager
    def daemon(self, *arguments, prefix=()):
        command = [*prefix, *UTTERD, "serve", "--uri", "tcp://127.0.0.1:0", *map(str, arguments)]
        with self.started(command) as daemon:
            yield daemon

    @contextlib.contextmanager
    def started(self, command, until="Ready"):
        """Run a command that serves, and wait for these words in its log."""
        log = self.root / "daemon.log"
        with (
            log.open("w") as file,
            running(command, self.popen, env=self.env, stderr=file) as process,
        ):
            daemon = Daemon(process, log)
            wait_until(lambda: until in daemon.log or process.poll() is not None, seconds=120)
            assert process.poll() is None, daemon.log
            self.forget()
            yield daemon
        assert "Traceback" not in daemon.log, daemon.log


class Daemon:
    def __init__(self, process, log):
        self.process = process
        self._log = log

    @property
    def log(self):
        return self._log.read_text()

    @property
    def port(self):
        return int(re.search(r"tcp://[\d.]+:(\d+)", self.log)[1])

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children()


def copy_voice(voice, store):
    shutil.copytree(voice.model_folder, store.model_folder(voice.record.model))
    shutil.copytree(voice.folder, store.root / "voices" / voice.name)
    return store.get(voice.name)


@contextlib.contextmanager
def running(command, popen=subprocess.Popen, **options):
    with popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


def read_wav(path):
    with wave.open(str(path)) as wav:
        assert (wav.getnchannels(), wav.getsampwidth()) == (1, 2)
        return from_pcm(wav.readframes(wav.getnframes())), wav.getframerate()
