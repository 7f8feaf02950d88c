"""`utterd doctor`"""

import argparse
import json
from pathlib import Path

from utterd.cli.arguments import AddParser


def register(add_parser: AddParser) -> None:
    parser = add_parser("doctor", help="check the installation; exits with 1 if a part has failed")
    parser.add_argument("--config", type=Path, metavar="FILE", help="in place of the usual one")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import asyncio

    from utterd.service.doctor import examine

    async def report() -> bool:
        rows: list[dict[str, object]] = []
        async for part, verdict in examine(options.config):
            rows.append({"part": part, "state": verdict.state, "text": verdict.text})
            rows[-1] |= {"counts": verdict.counts} if verdict.counts else {}
            if not options.json:
                print(f"{part}: {verdict.state}. {verdict.text}", flush=True)
        if options.json:
            print(json.dumps(rows, indent=2))
        return any(row["state"] == "FAILED" for row in rows)

    if asyncio.run(report()):
        raise SystemExit(1)
