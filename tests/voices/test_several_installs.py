"""`utterd voices install` with several names, or with all of an engine's."""

import json

import pytest

from tests.support.hub import hub_for_this_process
from utterd import paths
from utterd.cli import make_parser
from utterd.errors import UtterdError
from utterd.voices import catalogue, install_plan
from utterd.voices.catalogue import CatalogueVoice, HubFile

LANGUAGES = {"hum-one": "en-US", "hum-two": "en-GB", "hum-three": "da-DK"}


@pytest.fixture
def hub(home, monkeypatch):
    entries = {
        name: CatalogueVoice(
            *(name, "hum", language, "Tests", "https://example.org", "CC0"),
            model={"settings": HubFile(f"{name}.json", repo="a/b", revision="1")},
            prompt={},
        )
        for name, language in LANGUAGES.items()
    }
    for module in catalogue, install_plan:
        monkeypatch.setattr(module, "read_catalogue", lambda: entries)
    monkeypatch.setattr(paths, "data_folder", lambda: home.store.root)
    files = {f"{n}.json": json.dumps({"language": tag}).encode() for n, tag in LANGUAGES.items()}
    with hub_for_this_process(home, files, monkeypatch) as hub:
        yield hub


def install(*words):
    options = make_parser().parse_args(["voices", "install", *words])
    options.run(options)


def test_every_typo_is_named_before_any_download(home, hub):
    with pytest.raises(UtterdError, match=r"(?s)'hum-tow'.*'hum-tree'.*Nothing was installed"):
        install("hum-one", "hum-tow", "hum-tree")
    assert not hub.logins and not home.store.names()


def test_one_failure_neither_stops_nor_hides_the_rest(home, hub, capsys):
    content = hub.files.pop("hum-two.json")
    with pytest.raises(UtterdError, match=r"1 of 3 .* voices install hum-two$"):
        install("hum-one", "hum-two", "HUM-ONE", "hum-three")
    said = capsys.readouterr()
    assert home.store.names() == ["hum-one", "hum-three"] and said.out.count("Licence") == 1
    assert "hum-two was not installed" in said.err and "404" in said.err
    hub.files["hum-two.json"], hub.downloaded = content, []
    install(*LANGUAGES)
    assert len(hub.downloaded) == 1 and capsys.readouterr().out.count("installed already") == 2


def test_all_of_an_engines_voices_or_those_of_one_language(home, hub):
    install("--engine", "hum", "--language", "en")
    assert home.store.names() == ["hum-one", "hum-two"]
    install("--engine", "HUM")
    assert set(home.store.names()) == set(LANGUAGES)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Name the voices"),
        (["--language", "en"], "Give an engine"),
        (["--engine", "kokoor"], "no engine named"),
        (["hum-one", "--engine", "hum", "--language", "fr"], "No voice matches"),
    ],
)
def test_a_choice_of_nothing_is_refused(hub, words, message):
    with pytest.raises(UtterdError, match=message):
        install(*words)
    assert not hub.logins
