"""Asks the user a question that is answered yes or no."""

import sys


def confirmed(question: str) -> bool:
    """Say whether the user answers yes. Without a terminal, nothing is asked and that means no."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(f"{question} [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
