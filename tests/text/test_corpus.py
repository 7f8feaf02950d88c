import json
import re
from pathlib import Path

import pytest

from utterd.text.reader import ReadingOptions, read_whole

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "corpus").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").split("\n")
    if line
]


def plain(text):
    text = re.sub(r"""[.,;:!?"]|(?<!\w)'|'(?!\w)""", "", text.lower().replace("-", " "))
    return " ".join(text.split())


def accepts(reading, spoken):
    syntax = {"(": "(?:", ")": ")", "|": "|", " ": r"(?: |(?<= )|^|$)"}
    pattern = "".join(syntax.get(char, re.escape(char)) for char in plain(reading))
    return re.fullmatch(pattern, plain(spoken))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    sentences = read_whole(case["text"], case["lang"], ReadingOptions())
    if "count" in case:
        assert len(sentences) == case["count"], sentences
    elif "accept" not in case:
        spoken = "\n".join(sentences)
        patterns = case.get("has", []) + case.get("lacks", [])
        assert [p for p in patterns if re.search(p, spoken, re.I)] == case.get("has", []), spoken
    else:
        assert any(accepts(reading, " ".join(sentences)) for reading in case["accept"]), sentences
