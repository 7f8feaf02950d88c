"""Runs utterd's own commands in a child process.

Installing a voice and `doctor` load ONNX Runtime and the Hugging Face client. Running them in a
child keeps those libraries out of the daemon's memory.
"""

import asyncio
import contextlib
import os
from collections.abc import Callable, Mapping, Sequence

from utterd.child import child_command
from utterd.errors import UtterdError

_ERROR_START = "utterd: "


async def run_command(
    arguments: Sequence[str],
    *,
    module: str = "utterd",
    variables: Mapping[str, str] = {},
    report: Callable[[str], None] = lambda line: None,
) -> bytes:
    """Return the command's standard output, and pass each progress line to `report`.

    If it fails without output, its error is raised. Cancelling the call kills the process.
    """
    try:
        child = await asyncio.create_subprocess_exec(
            *child_command(module, arguments),
            env={**os.environ, "UTTERD_QUIET": "0", **variables},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise UtterdError(f"Cannot start a process: {error.strerror}. Try again.") from None
    assert child.stdout and child.stderr
    output, errors = asyncio.create_task(child.stdout.read()), list[str]()
    try:
        async for raw in child.stderr:
            line = raw.decode(errors="replace").strip()
            if errors or line.startswith(_ERROR_START):
                errors.append(line.removeprefix(_ERROR_START))
            elif line:
                report(line)
        if await child.wait() and not await output:
            raise UtterdError(" ".join(errors) or _unexplained(arguments, child.returncode))
        return await output
    finally:
        if child.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                child.kill()
            await child.wait()
        output.cancel()


def _unexplained(arguments: Sequence[str], status: int | None) -> str:
    cure = "Check that there is memory enough" if (status or 0) < 0 else "Run it in a terminal"
    return f"`utterd {' '.join(arguments)}` ended with status {status}. {cure}."
