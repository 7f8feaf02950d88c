"""What install makes of Piper voices that are out of the ordinary."""

import json
import unicodedata

import msgspec
import pytest

from tests.support.hub import hub_for_this_process
from tests.support.tiny_piper import piper_config, write_tiny_piper
from utterd.engines.piper import files
from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.phonemes import phonemize
from utterd.engines.protocol import Utterance
from utterd.errors import UtterdError
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import HubFile, find_in_catalogue
from utterd.voices.install import add, install

UKRAINIAN = "абвгдеєжзиіїйклмнопрстуфхцчшщьюя"


@pytest.mark.parametrize(("mask", "is_cut"), [(1.0, True), (0.5, False)])
def test_the_cut_is_kept_only_if_it_gives_the_stock_graphs_audio(home, caplog, mask, is_cut):
    voice = add(home.store, "tiny", "piper", write_tiny_piper(home.root, mask))
    assert (files.DECODER in voice.model.checksums) == is_cut
    assert ("cut in two, it gives other audio" in caplog.text) != is_cut


def test_a_phoneme_type_that_was_written_as_an_enum(home):
    graph = write_tiny_piper(home.root, phoneme_type="PhonemeType.ESPEAK")
    assert add(home.store, "tiny", "piper", graph).test_sentence.startswith("The morning train")


@pytest.mark.parametrize(
    ("letters", "text", "expected"),
    [
        (UKRAINIAN, "Привіт Київ", "привіт київ"),
        (UKRAINIAN, unicodedata.normalize("NFD", "ЇЙ"), "їй"),
        (UKRAINIAN + "\u0308", "Їх", "і\u0308х"),
        ("abeX", "XAÉ", "Xae\u0301"),
        ("aA", "Aa", "Aa"),
    ],
)
def test_a_letter_takes_the_form_that_the_voice_knows(letters, text, expected):
    config = msgspec.convert(piper_config(letters), PiperConfig)
    assert "".join(map("".join, phonemize(Utterance(text), config))) == expected


def test_a_voice_with_an_obstacle_is_not_fetched(home):
    entry = msgspec.structs.replace(find_in_catalogue(DEFAULT_VOICE), obstacle="It is too new.")
    with pytest.raises(UtterdError, match=r"cannot be installed\. It is too new"):
        install(home.store, entry)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"phoneme_type": "PhonemeType.KLINGON"}, "klingon phonemiser"),
        ({"phoneme_type": "espeak", "espeak": {"voice": "nowhere"}}, "no language named"),
    ],
)
def test_a_voice_that_cannot_be_read_to_is_refused_by_its_configuration(
    home, monkeypatch, changes, advice
):
    served = {"x.onnx": b"large", "x.json": json.dumps(piper_config(**changes)).encode()}
    model = {
        role: HubFile(path, size, repo="a/b", revision="1")
        for role, path, size in [("graph", "x.onnx", 10**8), ("config", "x.json", 5000)]
    }
    entry = msgspec.structs.replace(find_in_catalogue(DEFAULT_VOICE), model=model)
    with hub_for_this_process(home, served, monkeypatch) as hub:  # noqa: SIM117
        with pytest.raises(UtterdError, match=advice):
            install(home.store, entry)
    assert hub.downloaded == ["/a/b/resolve/1/x.json"]
