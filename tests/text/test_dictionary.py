import random
import re

import pytest

from utterd.text.pronounce.dictionary import MISREAD, MORE, cmudict_entry, dictionary_ipa
from utterd.text.pronounce.dictionary.arpabet import Accent
from utterd.text.pronounce.dictionary.sorted_lines import SortedLines


@pytest.mark.parametrize(
    ("word", "american", "british"),
    [
        ("quinoa", "kˈiːnwˌɑː", "kˈiːnwˌɑː"),
        ("gnocchi", "njˈoʊki", "njˈɒki"),
        ("Jalapeños", "hˌɑːləpˈeɪnjoʊz", "hˌaləpˈeɪnjəʊz"),
        ("frittatas", "fɹɪtˈɑːɾəz", "fɹɪtˈɑːtəz"),
        ("Saoirse", "sˈɪɹʃə", "sˈiəʃə"),
        ("Toyota", "toʊjˈoʊɾə", "təʊjˈəʊtə"),
        ("Birmingham", "bˈɜːmɪŋhˌæm", None),
        ("window", None, None),
        ("the", None, None),
        ("PHO", None, None),
        ("日本", None, None),
    ],
)
def test_only_what_espeak_misreads_has_an_entry(word, american, british):
    assert dictionary_ipa(word, Accent.AMERICAN) == american
    assert dictionary_ipa(word, Accent.BRITISH) == british


@pytest.mark.parametrize("path", [MISREAD, MORE], ids=lambda path: path.name)
def test_the_files_are_sorted(path):
    keys = [line.partition(b" ")[0] for line in path.read_bytes().splitlines()]
    assert keys == sorted(set(keys))


def test_our_own_entries_are_arpabet_with_a_main_stress():
    phone = "(?:A[AEHOWY]|E[HRY]|I[HY]|O[WY]|U[HW])[012]|[BDFGKLMNPRSTVWYZ]|[CDHJSTZ]H|NG"
    for line in MORE.read_text().splitlines():
        for phones in line.partition(" ")[2].split("|"):
            assert "1" in phones and all(re.fullmatch(phone, p) for p in phones.split()), line


def test_the_installed_cmudict_has_the_listed_words():
    lines = random.Random(0).sample(MISREAD.read_text().splitlines(), 2000)
    assert all(cmudict_entry(line.split()[0]) for line in lines)


def test_sorted_lines_finds_every_key_and_nothing_else(tmp_path):
    rng = random.Random(0)
    for size in range(1, 30):
        keys = {"".join(rng.choices("abc", k=rng.randint(1, 4))) for _ in range(2 * size)}
        stored = sorted(keys)[::2]
        (path := tmp_path / str(size)).write_text("".join(f"{k} {k.upper()}\n" for k in stored))
        lines = SortedLines(path)
        assert all(lines.get(key) == (key.upper() if key in stored else None) for key in keys)
