"""`utterd-container`, the image's entry point: Home Assistant's app, or else the plain daemon.

Arguments that start with a flag go to `utterd serve`, as they go to wyoming-piper in its image.
Otherwise the first argument names a command.
"""

import argparse
import functools
import os
import shlex
import sys
from collections.abc import Callable

from utterd import cli, paths
from utterd.errors import UtterdError

_HEALTH_SECONDS = 15


def main() -> int:
    given = sys.argv[1:]
    is_app = not given and "SUPERVISOR_TOKEN" in os.environ
    ours = {
        "health": _check_health,
        "before-backup": _prepare_backup,
        "after-restore": _finish_restore,
    }.get(" ".join(given))
    if ours or is_app:
        return cli.execute(argparse.Namespace(run=ours or _run_app, quiet=False))
    if given and not given[0].startswith("-"):
        return cli.main(given[given[0] == "utterd" :])
    parser = cli.make_parser()
    try:
        inherited = shlex.split(os.environ.get("WYOMING_PIPER_ARGS", ""))
    except ValueError as error:
        parser.error(f"WYOMING_PIPER_ARGS cannot be read: {error}. Correct its quotes.")
    options = parser.parse_args(["serve", *given, *inherited])
    options.keep_trying = True
    options.run = functools.partial(_with_extras, options.run)
    return cli.execute(options)


def _with_extras(serve: Callable[[argparse.Namespace], None], options: argparse.Namespace) -> None:
    if (paths.data_folder() / "extras").is_dir():  # otherwise the imports would only cost time
        from utterd.voices.extra_installer import refresh_extras
        from utterd.voices.store import Store

        refresh_extras(Store(paths.data_folder()))
    serve(options)


def _run_app(options: argparse.Namespace) -> None:
    from utterd.service.app.start import run_app

    run_app()


def _check_health(options: argparse.Namespace) -> None:
    from utterd.cli.asking import ask_daemon
    from utterd.frontends.wyoming.events import HEALTH

    if not ask_daemon(HEALTH, _HEALTH_SECONDS)["speaks"]:
        raise UtterdError("The default voice does not speak, or not yet. See the log.")


def _prepare_backup(options: argparse.Namespace) -> None:
    from utterd.service.app.backup import keep_own_models
    from utterd.voices.store import Store

    keep_own_models(Store(paths.data_folder()))


def _finish_restore(options: argparse.Namespace) -> None:
    from utterd.service.app.backup import fetch_awaited_models
    from utterd.voices.store import Store

    fetch_awaited_models(Store(paths.data_folder()))


if __name__ == "__main__":
    raise SystemExit(main())
