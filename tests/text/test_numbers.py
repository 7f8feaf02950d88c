import random
import re

import pytest
from unicode_rbnf import RbnfEngine

from utterd.text.languages import find_language
from utterd.text.reader import ReadingOptions, read_whole

NUMBERS = [*range(1200), *(random.Random(n).randrange(10 ** (4 + n % 11)) for n in range(1500))]

SENSOR_UNITS = """
    % A B B/s BTU/h BTU/(h⋅ft²) Beaufort Bq/m³ CCF EB EiB GB GB/s GHz GJ GW GWh Gbit Gbit/s Gcal GiB
    GiB/s Hz J K KiB KiB/s L L/h L/min L/s MB MB/s MCF MHz MJ MV MW MWh Mbit Mbit/s Mcal MiB MiB/s
    PB Pa PiB S/cm TB TW TWh TiB V VA W W/m² Wh Wh/km YB YiB ZB ZiB ac atm bar bit bit/s cal cbar cm
    cm² d dB dBA dBm ft ft/s ft² ft³ ft³/min g g/m³ gal gal/d gal/h gal/min h hPa ha in in/d in/h
    in/s inHg inH₂O in² kB kB/s kHz kJ kPa kV kVA kW kWh kWh/100km kbit kbit/s kcal kg km km/h
    km/kWh km² kn kvar kvarh lb lx m m/min m/s mA mHz mL mL/s mPa mS/cm mV mVA mW mWh mbar mg mg/dL
    mg/m³ mi mi/kWh min mi² mm mm/d mm/h mm/s mmHg mmol/L mm² mph ms mvar m² m³ m³/h m³/min m³/s nmi
    oz pCi/L ppb ppm psi rpm s st thm var varh w y yd yd² ° °C °F μA μS/cm μV μg μg/ft³ μg/m³ μs
""".split()


def say(text, language):
    return " ".join(read_whole(text, language, ReadingOptions())).rstrip(".")


def test_english_whole_numbers_equal_cldr():
    cldr, grammar = RbnfEngine.for_language("en"), find_language("en").grammar
    for number in NUMBERS:
        assert grammar.cardinal(number).replace(" and ", " ") == cldr.format_number(number).text


def test_danish_whole_numbers_equal_cldr():
    def plain(words):  # both "hundrede" and "et hundrede" are right, and spacing varies
        return re.sub(r"\b(?:et |en )(?=hundrede|tusind|milli|billi)", "", words).replace(" ", "")

    cldr, grammar = RbnfEngine.for_language("da"), find_language("da").grammar
    for number in NUMBERS:
        theirs = cldr.format_number(number).text_by_ruleset["spellout-cardinal-neuter"]
        ours = grammar.cardinal(number, "hus")
        assert plain(ours) == plain(theirs), number


@pytest.mark.parametrize("language", ["en-US", "da-DK"])
def test_every_home_assistant_unit_has_a_name(language):
    named_as_written = {"Beaufort", "bar", "bit"}
    for unit in {*SENSOR_UNITS, "fl. oz."} - named_as_written:
        for amount in "1", "5":
            words = say(f"{amount} {unit}", language).split()[1:]
            assert words, unit
            assert {"slash", "skråstreg", "squared", "cubed"}.isdisjoint(words), unit
            assert {*re.findall(r"[a-zA-Z]+", unit)}.isdisjoint(set(words) - {"bit", "BTU"}), unit


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "1 ft³/min", "one cubic foot per minute"),
        ("en", "2 ft³/min", "two cubic feet per minute"),
        ("en", "15 kWh/100km", "fifteen kilowatt hours per one hundred kilometers"),
        ("en", "-0.5", "minus zero point five"),
        ("da", "-0,5", "minus nul komma fem"),
        ("da", "1 min", "et minut"),
        ("da", "1 h", "en time"),
        ("da", "1.000.000", "en million"),
    ],
)
def test_readings(language, text, expected):
    assert say(text, language) == expected
