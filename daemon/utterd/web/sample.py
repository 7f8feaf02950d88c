"""A child process that downloads a voice's sample recording and writes it to standard output."""

import sys
import tempfile
from pathlib import Path

from utterd.errors import UtterdError
from utterd.voices.catalogue import find_in_catalogue
from utterd.voices.download import download


def main(name: str) -> None:
    try:
        if not (sample := find_in_catalogue(name).sample):
            raise UtterdError("Its publisher has none.")
        with tempfile.TemporaryDirectory(prefix="utterd-") as folder:
            sys.stdout.buffer.write(download(sample, Path(folder)).read_bytes())
    except (UtterdError, OSError) as error:
        sys.exit(f"utterd: No sample of {name} could be fetched. Install it to hear it. {error}")


if __name__ == "__main__":
    main(sys.argv[1])
