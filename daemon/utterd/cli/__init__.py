"""The `utterd` command. Each module adds its arguments, and imports its work only when run."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence

from utterd import __version__
from utterd.cli import doctor, normalize, page, reload, say, serve, setup, voices
from utterd.errors import UtterdError

_INTERRUPTED, _BROKEN_PIPE = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    return execute(make_parser().parse_args(arguments))


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="utterd", description="A local speech daemon.")
    parser.add_argument("--version", action="version", version=f"utterd {__version__}")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for command in (serve, say, normalize, voices, page, setup, reload, doctor):
        command.register(commands.add_parser)
    return parser


def execute(options: argparse.Namespace) -> int:
    """Run a parsed command, and turn what it raises into a message and an exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if options.quiet:
        os.environ["UTTERD_QUIET"] = "1"  # for an install that runs as a child
    _start_logging()
    try:
        options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except UtterdError as error:
        print(f"utterd: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"utterd: {place}{error.strerror or error}.", file=sys.stderr)
        return 1
    return 0


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        label = f"{record.levelname.capitalize()}: " if record.levelno != logging.INFO else ""
        return label + super().format(record)


def _start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    quiet = os.environ.get("UTTERD_QUIET", "0") not in ("", "0")
    logging.getLogger("utterd").setLevel(logging.WARNING if quiet else logging.INFO)
