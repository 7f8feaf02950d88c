"""Runs one of our modules in a process that cannot outlive the one that started it.

A daemon that is killed with SIGKILL cannot stop its children, so the kernel is asked to. The child
makes that request, because running code between fork and exec is unsafe with threads.
"""

import os
import runpy
import signal
import sys
from collections.abc import Sequence

_SET_PARENT_DEATH_SIGNAL = 1


def child_command(module: str, arguments: Sequence[str]) -> list[str]:
    """Return a command like `python -m module`. It is killed when the thread that runs it ends."""
    return [sys.executable, "-P", "-m", "utterd.child", str(os.getpid()), module, *arguments]


def die_with_parent() -> None:
    """Ask the kernel to kill this process when the thread that started it ends."""
    import ctypes

    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def _main() -> None:
    parent, module = int(sys.argv.pop(1)), sys.argv.pop(1)
    die_with_parent()
    if os.getppid() != parent:  # it died before the kernel was asked
        sys.exit(1)
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _main()
