"""Starts utterd's processes by forking one that has done their imports already.

The tests start about a thousand commands, daemons and workers, and a new interpreter spends most of
its life importing. A forked one is still a process of its own, with its own environment, streams,
signals and exit status. A test of what a process imports, or of its memory, needs a new interpreter
and is marked `no_forking`.
"""

import functools
import gc
import importlib
import importlib.metadata
import multiprocessing
import multiprocessing.forkserver
import os
import runpy
import signal
import subprocess
import sys
import traceback
from multiprocessing.reduction import DupFd
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import psutil

from utterd.speech.workers import launch

_PRELOAD = "tests.support.preload"
_context = multiprocessing.get_context("forkserver")


class ForkServer:
    """The process that is forked. It serves only those who want its `PYTHONPATH`."""

    def __init__(self, python_path):
        self.python_path = python_path
        _context.set_forkserver_preload([_PRELOAD])
        others = set(psutil.Process().children())
        with mock.patch.dict(os.environ, PYTHONPATH=python_path):
            multiprocessing.forkserver.ensure_running()
        self._processes = set(psutil.Process().children()) - others

    def popen(self, command, *, env, **options):
        """Act like `subprocess.Popen`. What is not `python -m` gets a new process as usual."""
        can_fork = _is_python_module(command) and env.get("PYTHONPATH") == self.python_path
        return (_Forked if can_fork else subprocess.Popen)(command, env=env, **options)

    def children(self):
        """Return the processes that this one has started, whether forked or not."""
        forked = [child for process in self._processes for child in process.children()]
        return [*set(psutil.Process().children()) - self._processes, *forked]


class _Forked:
    """The part of `subprocess.Popen` that the tests and the daemon use. Streams are files."""

    def __init__(self, command, *, env, stdin=None, stdout=None, stderr=None, pass_fds=()):
        self.args = command
        with Path(os.devnull).open("r+b") as null:
            given = [null if s == subprocess.DEVNULL else s for s in (stdin, stdout, stderr)]
            streams = [_Descriptor(s.fileno() if s else n) for n, s in enumerate(given)]
            passed = {str(number): _Descriptor(number) for number in pass_fds}
            arguments = command, env, Path.cwd(), streams, passed
            self._process = _context.Process(target=_enter, args=arguments)
            self._process.start()
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait()

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


class _Descriptor:
    """A file descriptor that arrives in the forked process as the number of a copy."""

    def __init__(self, number):
        self._number = number

    def __reduce__(self):
        return _detach, (DupFd(self._number),)


def _detach(copy):
    return copy.detach()


def start_workers_with(popen):
    """Return a patch that makes the product start its workers with `popen`."""
    return mock.patch.object(
        launch, "subprocess", SimpleNamespace(**vars(subprocess) | {"Popen": popen})
    )


def remember_entry_points():
    """Looking for an engine such as the humming one reads every installed package's metadata."""
    find = importlib.metadata.entry_points
    remembered = functools.cache(lambda path, **selection: find(**selection))
    importlib.metadata.entry_points = lambda **selection: remembered(tuple(sys.path), **selection)


def _is_python_module(command):
    return command[0] == sys.executable and (command[1] == "-m" or command[1:3] == ["-P", "-m"])


def _enter(command, env, folder, streams, passed):
    importlib.import_module(_PRELOAD)  # the fork server keeps quiet if this failed
    for number, copy in enumerate(streams):
        os.dup2(copy, number)
        os.close(copy)
    sys.stdin = os.fdopen(0, closefd=False)
    os.chdir(folder)
    start_workers_with(_fork_own_child).start()
    _run([str(passed.get(word, word)) for word in command], env)


def _fork_own_child(command, *, env, pass_fds, **options):
    """A daemon forks its workers itself, since they must be its children to end with it."""

    def run_in_place_of_exec():
        gc.freeze()  # the daemon's objects would close descriptors that are now something else
        gc.enable()
        signal.set_wakeup_fd(-1)
        for name in os.listdir("/proc/self/fd"):  # noqa: PTH208
            if int(name) not in (0, 1, 2, *pass_fds):
                os.closerange(int(name), int(name) + 1)
        _run(command, env)

    return subprocess.Popen(command, pass_fds=pass_fds, preexec_fn=run_in_place_of_exec, **options)


def _run(command, env):
    """Run a `python -m` command in this process, and end the process with its status."""
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command[command.index("-m") + 1 :]
    status = 0
    try:
        sys.modules.pop(sys.argv[0], None)
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
