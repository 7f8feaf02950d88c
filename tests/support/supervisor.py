"""A stand-in for Home Assistant's Supervisor, with the rules of its 2026.08 release.

Like the real one, it decides what the app may ask from the app's own `config.yaml`. Run as a
module, it prints its address and serves until it is stopped.
"""

import contextlib
import json
import re
import shlex
import shutil
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml

REPOSITORY = Path(__file__).parents[2]
APP = yaml.safe_load((REPOSITORY / "config.yaml").read_text())
APP_TOKEN, CORE_TOKEN, SLUG = "0123abcd", "core", f"1a2b3c4d_{APP['slug']}"
ENTRY_POINT = [sys.executable, "-m", "utterd.cli.container"]

_OPEN_TO_EVERY_APP = re.compile(r"/addons/self/(?!security|update)[^/]+|/info|/discovery.*")
_APP_INFO = {
    **dict.fromkeys(
        "advanced available build icon logo update_available detached documentation auth_api "
        "docker_api full_access homeassistant_api host_network host_pid ingress signed hassio_api "
        "protected host_ipc host_uts host_dbus changelog stdin gpio usb uart kernel_modules "
        "devicetree udev video audio auto_update watchdog system_managed".split(),
        False,
    ),
    **dict.fromkeys(
        "homeassistant url long_description schema network network_description webui ingress_entry "
        "ingress_url ingress_port ingress_panel audio_input audio_output "
        "system_managed_config_entry".split()
    ),
    **{key: [] for key in ("dns", "machine", "privileged", "services", "devices")},
    **{key: APP[key] for key in ("name", "description", "version", "arch", "discovery", "options")},
    "slug": SLUG,
    "repository": "1a2b3c4d",
    "version_latest": APP["version"],
    "rating": 6,
    "stage": "stable",
    "state": "started",
    "startup": "application",
    "log_format": "plain",
    **dict.fromkeys(["apparmor", "hassio_role"], "default"),
    **dict.fromkeys(["boot", "boot_config"], "auto"),
    "translations": {},
    "ip_address": "127.0.0.1",
    "hostname": "localhost",
}


class Supervisor(ThreadingHTTPServer):
    """`not_ready` has a path for each coming request that is to be turned away."""

    def __init__(self, language="en", country=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.core_config = {"language": language, "country": country, "time_zone": "UTC"}
        self.messages, self.not_ready = [], []

    def answer(self, method, path, token, body):
        if path in self.not_ready:
            self.not_ready.remove(path)
            return 400, {"result": "error", "message": "System is not ready with state: setup"}
        if path.startswith("/core/api/"):  # passed on to Home Assistant, and so not wrapped
            may = token == APP_TOKEN and APP.get("homeassistant_api")
            return (200, self.core_config) if may and path == "/core/api/config" else (401, None)
        if token != CORE_TOKEN and not (token == APP_TOKEN and _OPEN_TO_EVERY_APP.fullmatch(path)):
            return 403 if token else 401, None
        if method == "GET" and path in ("/addons/self/info", f"/addons/{SLUG}/info"):
            return _ok(_APP_INFO)
        if (method, path, token) == ("GET", "/discovery", CORE_TOKEN):
            return _ok({"discovery": self.messages, "services": {}})
        return self._discover(json.loads(body)) if path == "/discovery" else (404, None)

    def _discover(self, body):
        if set(body) != {"service", "config"} or not isinstance(body["config"], dict):
            return 400, None
        if body["service"] not in APP.get("discovery", ()):
            return 403, None
        key = self.messages[0]["uuid"] if self.messages else uuid.uuid4().hex
        self.messages[:] = [{"addon": SLUG, "uuid": key, **body}]
        return _ok({"uuid": key})


def _ok(data):
    return 200, {"result": "ok", "data": data}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers.get("Authorization", "").split(" ")[-1]
        status, answer = self.server.answer(self.command, self.path, token, body)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_GET


@contextlib.contextmanager
def stand_in_supervisor(**core_config):
    with Supervisor(**core_config) as supervisor:
        threading.Thread(target=supervisor.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield supervisor
        finally:
            supervisor.shutdown()


def image_variables():
    """Return what the last stage of the Dockerfile sets."""
    text = (REPOSITORY / "Dockerfile").read_text().replace("\\\n", " ")
    return dict(word.split("=", 1) for word in shlex.split(re.findall(r"(?m)^ENV (.*)", text)[-1]))


def prepare_app(home, url, *, own_ports=False, **options):
    """Give a home the app's variables and options. Its root stands for the container's."""
    for name, value in (image_variables() | APP["environment"]).items():
        if name not in ("PATH", "XDG_RUNTIME_DIR"):
            value = value if own_ports else re.sub(r"0\.0\.0\.0:\d+", "127.0.0.1:0", value)
            home.variables[name] = f"{home.root}{value}" if value.startswith("/") else value
    home.variables |= {"SUPERVISOR_API": url, "SUPERVISOR_TOKEN": APP_TOKEN}
    (home.root / "data").mkdir(exist_ok=True)
    (home.root / "data/options.json").write_text(json.dumps(APP["options"] | options))


def back_up(folder, copy):
    """Copy what a backup would hold. The Supervisor matches its own, longer, paths."""

    def left_out(parent, names):
        paths = {name: Path(parent, name) for name in names}
        return [name for name in names if any(map(paths[name].match, APP["backup_exclude"]))]

    shutil.copytree(folder, copy, ignore=left_out)


if __name__ == "__main__":
    with Supervisor() as server:
        print(server.url, flush=True)
        server.serve_forever()
