from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_manual_names_each_engine_that_speaks_ipa():
    engines = ROOT / "daemon/utterd/engines"
    speakers = {
        path.relative_to(engines).parts[0]
        for path in engines.glob("*/**/*.py")
        if "takes_ipa=" in path.read_text(encoding="utf-8")
    }
    manual = (ROOT / "docs/text.md").read_text(encoding="utf-8")
    claim = next(line for line in manual.splitlines() if "speak the sounds" in line).lower()
    assert speakers and all(engine in claim for engine in speakers)
