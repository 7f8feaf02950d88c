"""A dot before three digits, where the region groups thousands with one."""

import pytest

from utterd.text.reader import Reader, ReadingOptions, read_whole

DOT = "eins Punkt zwei drei vier"
DECIMAL = "eins Komma zwei drei vier"
THOUSAND = "eintausendzweihundertvierunddreißig"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "1.234 kWh", f"{DOT} Kilowattstunden"),
        ("de", "-1.234 Kilowatt", f"minus {DOT} Kilowatt"),
        ("de", "1.234-1.567 kWh", f"{DOT} bis eins Punkt fünf"),
        ("de", "1.234 €/l", f"{DOT} Euro pro Liter"),
        ("de", "0.234 kWh", "null Komma zwei drei vier"),
        ("de", "1.230 kWh", "eintausendzweihundertdreißig"),
        ("de", "1.234 €", THOUSAND),
        ("de", "1.234 Tage", THOUSAND),
        ("de", "21.500 °C", "einundzwanzig Komma fünf"),
        ("de", "1.200 °C", "eintausendzweihundert Grad"),
        ("de", "1.234 kWh bei 21.5 °C", DECIMAL),
        ("de", "1.234 kWh bei 21,5 °C", THOUSAND),
        ("de", "1.234 kWh statt 1.500 kWh", THOUSAND),
        ("de", "1.234 kWh bei 21.5 °C und 3,5 kW", DOT),
        ("de", "Um 14.30 Uhr 1.234 kWh mit Version 2.1", DOT),
        ("da", "1.234 kWh", "en punktum to tre fire kilowatttimer"),
        ("es", "1.234 kWh", "uno punto dos tres cuatro"),
        ("it", "1.234 kWh", "uno punto due tre quattro"),
        ("nl", "1.234 kWh", "punt twee drie vier"),
        ("pt-BR", "1.234 kWh", "1 ponto 2 3 4 quilowatt"),
        ("pt-BR", "1.234 kWh e 2.5 kW", "1 vírgula 2 3 4 quilowatt"),
        ("pt-BR", "1.230 kWh", "1.230 quilowatt"),
        ("tr", "1.234 kWh", "1.2 3 4 kilovatsaat"),
    ],
)
def test_what_settles_the_dot(language, text, expected):
    assert expected in " ".join(read_whole(text, language, ReadingOptions()))


def test_earlier_sentences_settle_it_however_the_text_is_cut():
    text = "Erst 1.234 kWh. Es hat 21.5 °C. Dann 1.234 kWh. Es kostet 3,50 €. Nun 1.234 kWh."
    for size in (1, 2, 3, 7, len(text)):
        chunks = [text[start : start + size] for start in range(0, len(text), size)]
        assert [sentence.text for sentence in Reader("de").read(chunks)][::2] == [
            f"Erst {DOT} Kilowattstunden.",
            f"Dann {DECIMAL} Kilowattstunden.",
            f"Nun {THOUSAND} Kilowattstunden.",
        ]


def test_one_text_settles_nothing_for_the_next():
    read_whole("Es hat 21.5 °C.", "de", ReadingOptions())
    assert read_whole("1.234 kWh", "de", ReadingOptions()) == [f"{DOT} Kilowattstunden."]
