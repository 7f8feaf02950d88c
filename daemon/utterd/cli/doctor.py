"""`utterd doctor`"""

import argparse
from pathlib import Path

from utterd.cli.arguments import AddParser


def register(add_parser: AddParser) -> None:
    parser = add_parser("doctor", help="check the installation; exits with 1 if a part has failed")
    parser.add_argument("--config", type=Path, metavar="FILE", help="in place of the usual one")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import asyncio

    from utterd.service.doctor import examine

    async def report() -> bool:
        failed = False
        async for part, verdict in examine(options.config):
            print(f"{part}: {verdict.state}. {verdict.text}", flush=True)
            failed |= verdict.state == "FAILED"
        return failed

    if asyncio.run(report()):
        raise SystemExit(1)
