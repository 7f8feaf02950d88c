"""Rewrite voices/piper.yaml from the index that Piper publishes, at its newest revision."""

import json
from pathlib import Path

import huggingface_hub
import yaml

from utterd.text.tags import canonical_tag

REPO = "rhasspy/piper-voices"
CATALOGUE = Path(__file__).parents[1] / "voices" / "piper.yaml"
ROLES = {"config": ".onnx.json", "graph": ".onnx"}


def entry(voice):
    files = {
        role: {"path": path, "size": file["size_bytes"], "md5": file["md5_digest"]}
        for role, ending in ROLES.items()
        for path, file in voice["files"].items()
        if path.endswith(ending)
    }
    return {"language": canonical_tag(voice["language"]["code"]), "model": files}


def main():
    revision = huggingface_hub.model_info(REPO).sha
    index = Path(huggingface_hub.hf_hub_download(REPO, "voices.json", revision=revision))
    catalogue = {
        "format": 1,
        "engine": "piper",
        "repo": REPO,
        "revision": revision,
        "publisher": "Piper",
        "licence": "each voice has its own, in its MODEL_CARD",
        "voices": {name: entry(v) for name, v in sorted(json.loads(index.read_bytes()).items())},
    }
    body = yaml.safe_dump(
        catalogue, sort_keys=False, default_flow_style=None, width=1000, allow_unicode=True
    )
    CATALOGUE.write_text(f"# Written by tools/{Path(__file__).name}.\n{body}", encoding="utf-8")


if __name__ == "__main__":
    main()
