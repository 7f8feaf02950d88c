"""Times the page's edits of a long lexicon, over HTTP, beside one plain reading of it by PyYAML.

python -m benchmarks.lexicon
"""

import random
import statistics
import string
import time

import yaml

from tests.support.home import Home
from tests.support.web import owner_of, serving

SIZES = (4_000, 40_000)
ROUNDS = 5


def lexicon(size):
    letters = random.Random(size)

    def word():
        return "".join(letters.choices(string.ascii_lowercase, k=8))

    lines = (
        f"  {word().title()}{n % 9 or 'é'}: {word()}{'  # a note' * (n % 20 == 0)}\n"
        for n in range(size)
    )
    return "version: 2\nen:\n" + "".join(lines)


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def edits(owner, word):
    """Yield the seconds that each kind of edit takes, with the listing that the page then loads."""
    added = {"language": "en", "word": word, "reading": "first"}
    changed = added | {"reading": "second"}
    moved = changed | {"language": "da"}
    steps = {
        "add": ("save", added),
        "change": ("save", changed | {"replaces": added}),
        "move": ("save", moved | {"replaces": changed}),
        "delete": ("delete", moved),
    }
    revision = owner.json("/api/lexicon")["revision"]
    for name, (route, fields) in steps.items():
        seconds, _ = timed(owner.json, f"/api/lexicon/{route}", fields | {"revision": revision})
        yield name, seconds
        seconds, listing = timed(owner.json, "/api/lexicon")
        yield "list", seconds
        revision = listing["revision"]


def main():
    for size in SIZES:
        with Home.temporary() as home:
            text, times = lexicon(size), {}
            home.configure("voice: espeak-en-us\n")
            home.configure(text, "lexicon.yaml")
            with serving(home) as (_, web):
                for round_ in range(ROUNDS):
                    for name, seconds in edits(owner_of(home, web), f"Word{round_}"):
                        times.setdefault(name, []).append(seconds)
        medians = ", ".join(
            f"{name} {statistics.median(each):.2f} s" for name, each in times.items()
        )
        print(f"{size} words: {medians}; PyYAML reads it in {timed(yaml.safe_load, text)[0]:.2f} s")


if __name__ == "__main__":
    main()
