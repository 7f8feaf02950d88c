"""A private PulseAudio whose only sink is a null sink, and a microphone on that sink."""

import contextlib
import subprocess
import threading
import time

import numpy as np

from tests.support.home import running, wait_until
from utterd.audio.samples import from_pcm

RATE = 22050
LOUD = 0.01
_SILENT_FRAGMENTS = 100  # of 2 ms


class Recording:
    def __init__(self, stream):
        self.fragments = []
        threading.Thread(target=self._record, args=[stream], daemon=True).start()

    def _record(self, stream):
        with contextlib.suppress(ValueError):
            while pcm := stream.read(2 * (RATE // 500)):
                self.fragments.append((time.monotonic(), from_pcm(pcm)))

    def loud_times(self, since=0):
        recent = []
        for when, samples in reversed(self.fragments):
            if when < since:
                break
            if np.abs(samples).max() > LOUD:
                recent.append(when)
        return recent[::-1]

    def samples(self, since=0):
        return np.concatenate([samples for when, samples in self.fragments if when >= since])

    def wait_for_silence(self):
        """Wait until a fifth of a second of it has been recorded, however long that takes."""
        enough = len(self.fragments) + _SILENT_FRAGMENTS

        def is_silent():
            if len(self.fragments) < enough:
                return False
            latest = [samples for _, samples in self.fragments[-_SILENT_FRAGMENTS:]]
            return np.abs(np.concatenate(latest)).max() <= LOUD

        wait_until(is_silent)


@contextlib.contextmanager
def null_sink(home):
    socket = home.variables["PULSE_SERVER"].removeprefix("unix:")
    env = home.env | {"HOME": str(home.root)}
    server = [
        *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
        *("-L", f"module-null-sink sink_name=rig norewinds=1 rate={RATE} channels=1"),
        *("-L", f"module-native-protocol-unix socket={socket} auth-anonymous=1"),
    ]
    microphone = [
        "parec",
        "-d",
        "rig.monitor",
        f"--rate={RATE}",
        "--channels=1",
        "--latency-msec=2",
    ]
    with running(server, env=env, stderr=subprocess.DEVNULL):
        wait_until(
            lambda: not subprocess.run(["pactl", "info"], env=env, capture_output=True).returncode
        )
        with running(microphone, env=env, stdout=subprocess.PIPE) as recorder:
            recording = Recording(recorder.stdout)
            wait_until(lambda: recording.fragments)
            yield recording
