"""The files that the Supervisor and the image's build read, against the rules that they apply."""

import re
import struct
import subprocess
import sys
import tomllib

import msgspec
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support.supervisor import APP, REPOSITORY, image_variables
from utterd import __version__
from utterd.config.settings import check_config
from utterd.engines.extras import EXTRAS
from utterd.service.app.options import AppOptions, as_overrides

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
OPTION_TYPE = r"(?:bool|str|password|float\([\d.]+,[\d.]+\)|list\(.+\))\??"


def matches(pattern):
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value)


def all_of(check, kind=list):
    return lambda values: isinstance(values, kind) and all(map(check, values))


def is_switch(value):
    return isinstance(value, bool)


# The Supervisor drops a key that it does not know, and hides an app that has a bad value.
RULES = {
    **dict.fromkeys(["name", "description", "panel_icon", "backup_pre"], matches(".+")),
    **dict.fromkeys(["homeassistant_api", "ingress", "ingress_stream"], is_switch),
    **dict.fromkeys(["discovery", "backup_exclude"], all_of(matches(r"[^/].*"))),
    "slug": matches(r"[-_.A-Za-z0-9]+"),
    "version": matches(re.escape(__version__)),  # only another version is offered as an update
    "arch": lambda value: sorted(value) == ["aarch64", "amd64"],
    "ingress_port": lambda port: port in range(1, 65536) and f"{port}/tcp" not in APP["ports"],
    "ports": all_of(matches(r"\d+/(tcp|udp)"), dict),
    "watchdog": matches(r"(https?|tcp)://\[HOST\]:\[PORT:\d+\].*"),
    "map": all_of(lambda m: m["type"] in ("app_config", "share") and is_switch(m["read_only"])),
    "environment": lambda value: all(map(matches(".*"), value.values())),
    "options": lambda value: value.keys() <= APP["schema"].keys(),
    "schema": lambda value: all(map(matches(OPTION_TYPE), value.values())),
}


def pins(name):
    lines = (REPOSITORY / f"container/{name}.txt").read_text().split()
    return dict(line.split("==") for line in lines)


def test_the_store_finds_one_app_and_it_is_valid():
    found = [
        path.relative_to(REPOSITORY).as_posix()
        for top in REPOSITORY.iterdir()
        if not top.name.startswith(".") and top.name != "node_modules"
        for path in [top, *top.rglob("config.*")]
        if path.match("config.*") and path.suffix in (".yaml", ".yml", ".json")
    ]
    assert found == ["config.yaml"]
    assert yaml.safe_load((REPOSITORY / "repository.yaml").read_text())["name"]
    assert APP.keys() >= {"name", "version", "slug", "description", "arch"}
    assert [key for key, value in APP.items() if not RULES[key](value)] == []


def test_the_package_the_app_and_the_changelog_have_one_version():
    """The Supervisor offers an update only for another version, and shows this file with it."""
    headings = re.findall(r"(?m)^## (.*)", (REPOSITORY / "CHANGELOG.md").read_text())
    assert __version__ == APP["version"] == headings[0]
    assert headings == sorted(set(headings), key=Version, reverse=True)


def test_no_port_is_open_and_the_shared_folder_is_only_read():
    assert set(APP["ports"].values()) == {None}
    assert {"type": "share", "read_only": True} in APP["map"]
    variables = image_variables() | APP["environment"]
    served = re.findall(r"0\.0\.0\.0:(\d+)", " ".join(variables.values()))
    assert {f"{port}/tcp" for port in served} == {*APP["ports"], f"{APP['ingress_port']}/tcp"}


def test_each_option_is_described_and_means_a_setting():
    words = yaml.safe_load((REPOSITORY / "translations/en.yaml").read_text())
    assert list(words["configuration"]) == list(APP["schema"]) == list(AppOptions.__struct_fields__)
    assert all(entry["name"] and entry["description"] for entry in words["configuration"].values())
    assert words["network"].keys() == APP["ports"].keys()
    assert {key for key, kind in APP["schema"].items() if "?" not in kind} == APP["options"].keys()
    assert as_overrides(msgspec.convert(APP["options"], AppOptions)) == []
    changed = AppOptions("hum", 5.0, 10.0, "piper", "word", True)
    configs = [check_config(document, source) for source, document in as_overrides(changed)]
    assert len(configs) == len(APP["schema"]) and configs[2].pauses.lead_in == 10


def test_the_icon_is_a_square_png():
    content = (REPOSITORY / "icon.png").read_bytes()
    assert content.startswith(b"\x89PNG") and struct.unpack_from(">II", content, 16) == (128, 128)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_the_pins_meet_what_the_project_needs(device):
    """If not, run: make pins"""
    pinned = pins(device)
    if device == "cuda":
        assert "onnxruntime" not in pinned  # the two would overwrite each other's files
        pinned["onnxruntime"] = pinned["onnxruntime-gpu"]
    extra = PROJECT["optional-dependencies"]["fused"] if device == "cuda" else []
    for need in map(Requirement, [*PROJECT["dependencies"], *extra, "numpy<2.4"]):
        assert pinned[canonicalize_name(need.name)] in need.specifier, need


@pytest.mark.parametrize("extra", [*EXTRAS, "aac"])
def test_each_extra_is_pinned_beside_the_images_packages(extra):
    """If not, run: make pins"""
    own = pins(f"extras/{extra}" if extra in EXTRAS else extra)
    assert not own.keys() & pins("cpu").keys()
    for need in map(Requirement, PROJECT["optional-dependencies"][extra]):
        assert (pins("cpu") | own)[canonicalize_name(need.name)] in need.specifier, need


@pytest.mark.heavy
def test_every_dependency_of_the_image_has_an_aarch64_wheel():
    """The resolver also fails if that platform needs a package for which there is no pin."""
    names = ["build", "cpu", "aac", *(f"extras/{extra}" for extra in EXTRAS)]
    files = [REPOSITORY / f"container/{name}.txt" for name in names]
    resolve = (
        "pip compile --quiet --no-header --no-annotate --only-binary :all: --python-version 3.11"
    )
    platform = "--python-platform=aarch64-manylinux_2_36"  # Debian 12's C library
    chosen = subprocess.check_output(
        [sys.executable, "-m", "uv", *resolve.split(), platform, *files]
    )
    pinned = {package: version for name in names for package, version in pins(name).items()}
    assert dict(line.split("==") for line in chosen.decode().split()) == pinned
