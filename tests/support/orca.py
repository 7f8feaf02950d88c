"""A private desktop with the real Orca on it: an X display, D-Bus and the accessibility bus.

PulseAudio, the daemon and speech-dispatcher must be running in the same `Home` first. Any program
can be put on the desktop with `Desktop.program`, and `Desktop.editor` is a ready-made one.
"""

import contextlib
import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.home import running, wait_until

SYSTEM_PYTHON = "/usr/bin/python3"  # the one that has Orca and GTK
SAY_ALL, READ_LINE, STOP = "KP_Add", "KP_Up", "Control_L"
_BUS_LAUNCHER = "/usr/libexec/at-spi-bus-launcher"
_REGISTRY = "/usr/libexec/at-spi2-registryd"
_EDITOR = Path(__file__).with_name("orca_editor.py")
# The `orca` command refuses to start while the same user runs another Orca, on any display.
_ORCA = """
import sys
from orca import debug, orca
debug.debugLevel, debug.debugFile = debug.LEVEL_INFO, open(sys.argv[1], "w", buffering=1)
orca.getSettingsManager().activate(None, {})
sys.exit(orca.main())
"""
_LIST_VOICES = """
import json
from orca import orca, speechdispatcherfactory
orca.getSettingsManager().activate(None, {})
server = speechdispatcherfactory.SpeechServer.getSpeechServer(["utterd", "utterd"])
print(json.dumps(server.getVoiceFamilies()))
server.shutdown()
"""
_DEFAULT_VOICE = {"name": "utterd default voice", "lang": "en", "dialect": "US", "variant": None}
# It has no folder of services, so the bus cannot start the machine's own programs.
_BUS_CONFIG = """<busconfig><type>session</type><listen>{address}</listen>
<policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/>
<allow own="*"/></policy></busconfig>"""
_CHROMIUM_FLAGS = [
    *("--force-renderer-accessibility", "--window-size=1024,768", "--window-position=0,0"),
    *("--no-first-run", "--no-sandbox", "--test-type", "--password-store=basic", "--disable-gpu"),
    *("--disable-background-networking", "--disable-quic", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_INHERITED = ("PATH", "TMPDIR")


def need_it():
    needs.programs("orca", "Xvfb", "xdotool", "dbus-daemon", "dbus-send", _BUS_LAUNCHER, _REGISTRY)
    needs.programs("speech-dispatcher", "pulseaudio", "parec", "pactl")
    if subprocess.run([SYSTEM_PYTHON, "-I", "-c", "import gi, speechd"]).returncode:
        pytest.skip("needs python3-gi and python3-speechd")


@contextlib.contextmanager
def desktop(home):
    """Start a desktop that has no program on it yet."""
    with contextlib.ExitStack() as stack:
        yield Desktop(home, stack)


class Desktop:
    def __init__(self, home, stack):
        self._root, self._stack = home.root, stack
        self._output = stack.enter_context((home.root / "desktop.log").open("w"))
        self.env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self.env |= {name: value for name, value in home.variables.items() if name != "PYTHONPATH"}
        self.env |= {
            "HOME": str(home.root),
            "XDG_DATA_HOME": str(home.root / "desktop"),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home.root}/run/desktop-bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={home.root}/run/no-system-bus",
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "GTK_MODULES": "gail:atk-bridge",
            "ACCESSIBILITY_ENABLED": "1",
        }
        """The environment of a program on this desktop."""
        self._start_display()
        self._start_buses()

    def _start_display(self):
        with (self._root / "display").open("w+") as number:
            server = ["Xvfb", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24"]
            self._start([*server, "-displayfd", number.fileno()], pass_fds=[number.fileno()])
            wait_until(lambda: Path(number.name).read_text().endswith("\n"))
            self.env["DISPLAY"] = f":{Path(number.name).read_text().strip()}"

    def _start_buses(self):
        config = self._root / "desktop-bus.conf"
        config.write_text(_BUS_CONFIG.format(address=self.env["DBUS_SESSION_BUS_ADDRESS"]))
        self._start(["dbus-daemon", "--nofork", f"--config-file={config}"])
        wait_until((self._root / "run/desktop-bus").exists)
        self._start([_BUS_LAUNCHER, "--launch-immediately", "--a11y=1", "--screen-reader=1"])
        ask = ["dbus-send", "--print-reply=literal", "--dest=org.a11y.Bus", "/org/a11y/bus"]
        address = wait_until(lambda: self._run(*ask, "org.a11y.Bus.GetAddress")).strip()
        self._start([_REGISTRY])
        ask = ["dbus-send", f"--bus={address}", "--print-reply", "--dest=org.freedesktop.DBus"]
        wait_until(lambda: "Registry" in self._run(*ask, "/", "org.freedesktop.DBus.ListNames"))

    def _start(self, command, **options):
        """Run a program until the desktop closes. Whatever it starts ends with it."""
        options = {"stdout": self._output, "stderr": self._output} | options
        process = self._stack.enter_context(
            running(command, env=self.env, start_new_session=True, **options)
        )
        self._stack.callback(_end_group, process)
        return process

    def _run(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def voices(self):
        """Return the voices that Orca's preferences offer for utterd, by name."""
        listed = json.loads(self._run(SYSTEM_PYTHON, "-I", "-c", _LIST_VOICES))
        return {family["name"]: family for family in listed}

    def start_orca(self, voice=None, **settings):
        """Start Orca with utterd as its synthesiser, and with the keys of `user-settings.conf`.

        `voice` is the name of one of `voices`.
        """
        family = self.voices()[voice] if voice else _DEFAULT_VOICE
        profile = {
            "profile": ["Default", "default"],
            "speechServerInfo": ["utterd", "utterd"],
            "voices": {
                "default": {"family": family, "established": True},
                "uppercase": {"average-pitch": 7.0},
                "hyperlink": {"established": False},
                "system": {"established": False},
            },
            "enableBraille": False,
            "enableSound": False,
        }
        file = self._root / "desktop/orca/user-settings.conf"
        file.parent.mkdir(parents=True, exist_ok=True)
        empty = {"general": {}, "pronunciations": {}, "keybindings": {}}
        file.write_text(json.dumps(empty | {"profiles": {"default": profile | settings}}))
        (self._root / "orca.log").touch()
        orca = self._start([SYSTEM_PYTHON, "-I", "-c", _ORCA, self._root / "orca.log"])
        wait_until(lambda: "Starting ATSPI registry" in self.orca_log or orca.poll() is not None)
        assert orca.poll() is None, Path(self._output.name).read_text()

    @property
    def orca_log(self):
        return (self._root / "orca.log").read_text(errors="replace")

    def said(self):
        """Return each text that Orca has asked to have spoken, except in Say All."""
        return re.findall(r"(?s)SPEECH OUTPUT: '(.*?)' ?(?:\[?\{|None|voice=|\n)", self.orca_log)

    def program(self, command, title, **options):
        """Start a program, and give the keyboard to its window, whose title matches `title`."""
        process = self._start(command, **options)
        self.focus(title)
        return process

    def focus(self, title):
        """Give the keyboard to a window. There is no window manager to do it."""
        found = wait_until(lambda: self._run("xdotool", "search", "--onlyvisible", "--name", title))
        self._run("xdotool", "windowfocus", "--sync", found.split()[0])

    def editor(self, text):
        """Open a text in a GTK editor, and wait until Orca has announced it."""
        command = [SYSTEM_PYTHON, "-I", _EDITOR, text, self._root / "caret"]
        self.program(command, "^Notes$")
        wait_until(lambda: re.search(r"locusOfFocus from .* to \[text", self.orca_log))

    def browser(self, url, title):
        """Open a page in Chromium, in a window that has no controls of its own."""
        profile = f"--user-data-dir={self._root}/chromium"
        self.program(["chromium", *_CHROMIUM_FLAGS, profile, f"--app={url}"], title)

    @property
    def caret(self):
        """The offset of the editor's caret, in characters."""
        return int((self._root / "caret").read_text().split()[-1])

    def press(self, *keys):
        subprocess.run(["xdotool", "key", *keys], env=self.env, check=True)

    def type(self, text):
        subprocess.run(["xdotool", "type", "--delay", "60", "--", text], env=self.env, check=True)


def _end_group(process):
    # Xvfb removes its socket if it is asked to stop. Orca would first say goodbye, and wait.
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM if process.args[0] == "Xvfb" else signal.SIGKILL)
