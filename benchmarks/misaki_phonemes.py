"""Prints misaki's phonemes for each line of a file, for `kokoro_languages.py`.

It runs in an environment of its own, which has misaki and not utterd.
"""

import json
import sys
from pathlib import Path


def main():
    language, sentences = sys.argv[1:]
    if language == "ja":
        from misaki.cutlet import Cutlet as Reader
    else:
        from misaki.zh import ZHG2P as Reader
    read = Reader()
    lines = filter(None, Path(sentences).read_text().splitlines())
    print(json.dumps({line: read(line)[0] for line in lines}))


if __name__ == "__main__":
    main()
