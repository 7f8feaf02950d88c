"""What the manual says about installing and privacy, against the files that decide it."""

import re
import tomllib

import pytest
import yaml
from packaging.specifiers import SpecifierSet

from tests.support.supervisor import APP, REPOSITORY
from utterd.config.schema import Config


def text_of(page):
    return (REPOSITORY / page).read_text()


def section(page, title):
    return " ".join(text_of(page).partition(f"\n## {title}\n")[2].partition("\n## ")[0].split())


@pytest.mark.parametrize("page", ["README.md", "docs/install.md"])
def test_the_pythons_named_are_those_that_the_package_accepts(page):
    accepted = SpecifierSet(tomllib.loads(text_of("pyproject.toml"))["project"]["requires-python"])
    versions = list(accepted.filter(f"3.{minor}" for minor in range(100)))
    assert f"Python {versions[0]} to {versions[-1]}" in text_of(page)
    assert re.search(r"--python python([\d.]*\d)", text_of(page))[1] in versions


def test_backups_are_said_to_hold_the_image_while_the_supervisor_builds_it():
    said = section("DOCS.md", "Backups")
    assert ("whole image" in said) == ("image" not in APP)
    assert re.search(r"image adds (\d+ MB)", text_of("docs/install.md"))[1] in said


def test_the_settings_folder_has_both_its_names():
    assert "app_config" in [folder["type"] for folder in APP["map"]]
    for name in ("`/app_configs`", "`/addon_configs`", f"`_{APP['slug']}`"):
        assert name in section("DOCS.md", "Files")


def test_privacy_names_what_is_sent_by_default():
    said = section("README.md", "Privacy")
    assert ("zeroconf" in said) == Config().zeroconf
    assert ("Supervisor" in said) == bool(APP["discovery"])


def test_the_limits_name_the_ports_that_compose_opens_to_the_network():
    ports = yaml.safe_load(text_of("compose.yaml"))["services"]["utterd"]["ports"]
    opened = [port.split(":")[-2] for port in ports if not port.startswith("127.0.0.1:")]
    assert re.findall(r"Compose publishes \S+ port (\d+)", section("README.md", "Limits")) == opened
