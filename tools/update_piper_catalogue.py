"""Rewrite voices/piper.yaml and former-names.json from the newest index that Piper publishes."""

import json
from pathlib import Path

import huggingface_hub
import yaml

from utterd.engines.extras import MissingExtra
from utterd.engines.piper import DATA_FILES, check_download
from utterd.engines.piper.config import read_config
from utterd.errors import UtterdError
from utterd.text.tags import canonical_tag

REPO = "rhasspy/piper-voices"
CATALOGUE = Path(__file__).parents[1] / "voices" / "piper.yaml"
OUR_OWN = ("heard", "qualities", "sexes", "starters", "data")  # carried over from the old file
ROLES = {"config": ".onnx.json", "graph": ".onnx"}


def entry(voice, revision):
    files = {
        role: {"path": path, "size": file["size_bytes"], "md5": file["md5_digest"]}
        for role, ending in ROLES.items()
        for path, file in voice["files"].items()
        if path.endswith(ending)
    }
    listed = {"language": canonical_tag(voice["language"]["code"]), "model": files}
    config = huggingface_hub.hf_hub_download(REPO, files["config"]["path"], revision=revision)
    try:
        if data := DATA_FILES.get(read_config(Path(config)).phonemizer):
            listed["data"] = [data.name]
        check_download({"config": Path(config)})
    except MissingExtra:
        pass  # each user is told at install
    except UtterdError as error:
        listed["obstacle"] = str(error)
    return listed


def main():
    revision = huggingface_hub.model_info(REPO).sha
    index = Path(huggingface_hub.hf_hub_download(REPO, "voices.json", revision=revision))
    published = sorted(json.loads(index.read_bytes()).items())
    catalogue = {
        "format": 1,
        "engine": "piper",
        "repo": REPO,
        "revision": revision,
        "publisher": "Piper",
        "licence": "each voice has its own, in its MODEL_CARD",
        "sample": "samples/speaker_0.mp3",
        **{key: yaml.safe_load(CATALOGUE.read_bytes())[key] for key in OUR_OWN},
        "voices": {name: entry(voice, revision) for name, voice in published},
    }
    body = yaml.safe_dump(
        catalogue, sort_keys=False, default_flow_style=None, width=1000, allow_unicode=True
    )
    CATALOGUE.write_text(f"# Written by tools/{Path(__file__).name}.\n{body}", encoding="utf-8")
    former = {alias: name for name, voice in published for alias in voice.get("aliases", [])}
    CATALOGUE.with_name("former-names.json").write_text(f"{json.dumps(former, indent=2)}\n")


if __name__ == "__main__":
    main()
