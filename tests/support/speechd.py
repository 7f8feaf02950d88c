"""A private speech-dispatcher, and a client that speaks its SSIP protocol."""

import contextlib
import queue
import re
import socket
import subprocess
import threading
import time
from pathlib import Path

from tests.support.home import running, wait_until

SYSTEM = Path("/etc/speech-dispatcher")
CLOSING = ("702", "703")


def configure(home):
    """Keep the stock symbol handling, and leave out the generic modules: one probes a TCP port."""
    home.be_patient()
    folder = home.root / "config/speech-dispatcher"
    (folder / "modules").mkdir(parents=True)
    stock = re.findall(r"(?m)^(?:Symbols|DefaultVolume).*\n", (SYSTEM / "speechd.conf").read_text())
    (folder / "speechd.conf").write_text("".join([*stock, 'AudioOutputMethod "pulse"\n']))
    (folder / "modules/espeak-ng.conf").write_text((SYSTEM / "modules/espeak-ng.conf").read_text())
    return folder


def configure_for_utterd(home):
    """Set utterd up as the only module. Both of eSpeak NG's would take seconds to start."""
    with (configure(home) / "speechd.conf").open("a") as config:
        config.write('AddModule "dummy" "sd_dummy" ""\n')
    home.run("setup", "speech-dispatcher")


@contextlib.contextmanager
def speech_dispatcher(home):
    address, folder = home.root / "run/speechd.sock", home.root / "config/speech-dispatcher"
    home.variables |= {"SPEECHD_ADDRESS": f"unix_socket:{address}", "HOME": str(home.root)}
    env = home.env | {"LANG": "C.UTF-8", "LC_ALL": "C.UTF-8", "XDG_CACHE_HOME": str(home.root)}
    command = ["speech-dispatcher", "-s", "-t", "0", "-c", "unix_socket", "-S", address]
    command += ["-C", folder, "-L", home.root, "-P", home.root / "speechd.pid"]
    address.unlink(missing_ok=True)
    with running(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        wait_until(address.exists)
        with contextlib.closing(Client(address)) as client:
            yield client


class Client:
    def __init__(self, address):
        self._socket = socket.socket(socket.AF_UNIX)
        wait_until(lambda: not self._socket.connect_ex(str(address)))
        self._replies = queue.SimpleQueue()
        self.events = []
        """(time, code, message number, mark name or None)"""
        threading.Thread(target=self._read, daemon=True).start()
        self.set(CLIENT_NAME="test:test:main", PRIORITY="message", NOTIFICATION="all on")

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _read(self):
        data = []
        with self._socket.makefile("r", encoding="utf-8") as lines:
            for line in lines:
                if line[3] == "-":
                    data.append(line[4:].rstrip("\n"))
                    continue
                if line[0] == "7":
                    self.events.append(
                        (time.monotonic(), line[:3], int(data[0]), "".join(data[2:]))
                    )
                else:
                    self._replies.put((line, data))
                data = []

    def command(self, line):
        self._socket.sendall(f"{line}\r\n".encode())
        status, data = self._replies.get(timeout=30)
        assert status[0] == "2", status
        return data

    def set(self, **settings):
        for name, value in settings.items():
            self.command(f"SET SELF {name} {value}")

    def speak(self, text):
        self.command("SPEAK")
        return int(self.command(f"{text}\r\n.")[0])

    def cancel(self):
        self.command("CANCEL SELF")

    def codes(self, message):
        return [code for _, code, number, _ in self.events if number == message]

    def wait(self, message, codes=CLOSING):
        wait_until(lambda: set(codes) & set(self.codes(message)))
