"""Builds the image and runs it as compose.yaml does: by another user, who can write only /data."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import uuid

import platformdirs
import psutil
import pytest

from tests.support.home import REPOSITORY
from tests.support.namespace import network_namespace

TAG, USER = "utterd-test", "4321:4321"


def output(*command):
    return subprocess.check_output(list(map(str, command)), text=True).strip()


def _build_options():
    certificate = os.environ.get("PIP_CERT")
    return [*(["--secret", f"id=ca,src={certificate}"] if certificate else []), "--tag", TAG]


def _as_flags(variables):
    return [f"--env={name}={value}" for name, value in variables.items()]


def choose_engine(folder):
    if shutil.which("buildah") and shutil.which("debootstrap") and os.geteuid() == 0:
        return Buildah(folder)
    if (
        shutil.which("docker")
        and not subprocess.run(["docker", "info"], capture_output=True).returncode
    ):
        return Docker()
    return pytest.fail("needs a Docker engine, or else root with buildah and debootstrap")


class Docker:
    def build(self):
        subprocess.run(["docker", "build", *_build_options(), REPOSITORY], check=True)
        self.config = json.loads(output("docker", "image", "inspect", TAG))[0]["Config"]

    @contextlib.contextmanager
    def container(self, volume, variables, *, networked):
        """Yield the command that starts it, and the words that run another command in it."""
        self._name = name = f"{TAG}-{uuid.uuid4().hex[:8]}"
        start = ["docker", "run", "--rm", "--init", "--read-only", "--user", USER, "--name", name]
        start += ["--network", "host" if networked else "none", "--volume", f"{volume}:/data"]
        try:
            yield [*start, *_as_flags(variables), TAG], ["docker", "exec", name]
        finally:
            subprocess.run(["docker", "rm", "--force", name], capture_output=True)

    def instead(self, start, command):
        """Return `start` with another command in place of the entry point."""
        return [*start[:-1], "--entrypoint", command[0], TAG, *command[1:]]

    def terminate(self, process):
        output("docker", "kill", "--signal", "TERM", self._name)

    def close(self):
        pass


class Buildah:
    """It needs no registry: debootstrap makes the base, which is kept in the user's cache."""

    def __init__(self, folder):
        self._folder = folder
        self._buildah = ["buildah", "--root", folder / "store", "--runroot", folder / "run"]

    def build(self):
        base = platformdirs.user_cache_path("utterd-image-test") / "bookworm"
        if not base.exists():
            shutil.rmtree(draft := base.with_name("draft"), ignore_errors=True)
            draft.mkdir(parents=True)
            subprocess.run(["debootstrap", "--variant=minbase", "bookworm", draft], check=True)
            draft.rename(base)
        empty = output(*self._buildah, "from", "scratch")
        output(*self._buildah, "add", "--quiet", empty, base, "/")
        output(*self._buildah, "commit", "--quiet", "--rm", empty, "base")
        build = "build --isolation chroot --format docker --pull-never --build-arg BASE=base"
        subprocess.run([*self._buildah, *build.split(), *_build_options(), REPOSITORY], check=True)
        print(output(*self._buildah, "images"))
        inspected = output(*self._buildah, "inspect", "--type", "image", TAG)
        self.config = json.loads(inspected)["Docker"]["config"]

    @contextlib.contextmanager
    def container(self, volume, variables, *, networked):
        """buildah has no read-only root, so the folders that anyone can write are covered."""
        (memory := self._folder / uuid.uuid4().hex).mkdir()
        memory.chmod(0o1777)
        (closed := self._folder / "closed").mkdir(exist_ok=True)
        mounts = [
            f"{volume}:/data",
            f"{memory}:/dev/shm",
            f"{closed}:/tmp:ro",
            f"{closed}:/var/tmp:ro",
        ]
        run = [*self._buildah, "run", "--isolation", "chroot", "--user", USER]
        run += [*(f"--volume={mount}" for mount in mounts), *_as_flags(variables)]
        name = output(*self._buildah, "from", "--pull-never", TAG)
        with contextlib.nullcontext([]) if networked else network_namespace() as prefix:
            inside = [*prefix, *run, name, "--"]
            yield [*inside, *self.config["Entrypoint"]], inside

    def instead(self, start, command):
        return [*start[: -len(self.config["Entrypoint"])], *command]

    def terminate(self, process):
        """A signal to buildah would kill the daemon outright."""
        children = psutil.Process(process.pid).children(recursive=True)
        (daemon,) = [child for child in children if child.name().startswith("utterd-cont")]
        daemon.send_signal(signal.SIGTERM)

    def close(self):
        output(*self._buildah, "rm", "--all")
        output(*self._buildah, "rmi", "--all", "--force")
