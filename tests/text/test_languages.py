"""German, French, Spanish, Italian and Dutch, and the basic tier. The readings are model-labelled."""

import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.test_numbers import SENSOR_UNITS
from utterd.text.languages import find_language
from utterd.text.reader import ReadingOptions, read_whole
from utterd.text.speller import Speller
from utterd.text.verbosity import Verbosity
from utterd.voices.catalogue import read_catalogue

FULL = ["de", "fr", "es", "it", "nl"]
READINGS = """
de | am 03.02.2027 | am dritten Februar zweitausendsiebenundzwanzig.
de | Am 3. Mai kommt er. | Am dritten Mai kommt er.
de | Im 2. Zimmer. Es sind 21. Morgen auch. | Im zweiten Zimmer. // Es sind einundzwanzig. // Morgen auch.
de | von 10–12 Uhr | von zehn bis zwölf Uhr.
de | vom 3.–5. Mai um 1 Uhr | vom dritten bis fünften Mai um ein Uhr.
de | Am 3.5. um 14.30 Uhr sind es 21.5. | Am dritten Mai um vierzehn Uhr dreißig sind es einundzwanzig Komma fünf.
de | in 1 h 1 min für 1 Tag, in 2 d | in einer Stunde und einer Minute für einen Tag, in zwei Tagen.
de | Noch 1:30 h, 21.375 °C | Noch eine Stunde und dreißig Minuten, einundzwanzig Komma drei sieben fünf Grad Celsius.
de | in der 1. Etage, sein 18. Geburtstag | in der ersten Etage, sein achtzehnter Geburtstag.
de | So 5 Minuten, Mo bis Fr | So fünf Minuten, Montag bis Freitag.
de | um 01:01:01 Uhr, sonst 0:20 | um ein Uhr eins und eine Sekunde, sonst null Uhr zwanzig.
de | Flur, Bad und 1 weitere | Flur, Bad und eine weitere.
de | 1 Stunden, 1 Minuten, 1-mal, 1 bis 2 Tage | eine Stunden, eine Minuten, ein-mal, ein bis zwei Tage.
de | Es gab heute 1 kurzen Ausfall | Es gab heute einen kurzen Ausfall.
de | Steckdose 1 Küche, das Licht 1 Minute | Steckdose eins Küche, das Licht eine Minute.
de | ab 9. Mär. 2027 | ab neuntem März zweitausendsiebenundzwanzig.
de | Leerung: 04.06, um 04.06, am 14.06 | Leerung: vierter Juni, um vier Uhr sechs, am vierzehnten Juni.
de | 2 Billionen €, 4 Mio. Gäste, 2 040 500 | zwei Billionen Euro, vier Millionen Gäste, zwei Millionen vierzigtausendfünfhundert.
de | 230 /km² in der Gartenstr. 4 | zweihundertdreißig pro Quadratkilometer in der Gartenstraße vier.
de | beim 3ten Mal 2 1/2 l, Teil IV | beim dritten Mal zweieinhalb Liter, Teil vier.
de-CH | 1'250'000 | eine Million zweihundertfünfzigtausend.
fr | la 42e fois | la quarante-deuxième fois.
fr | à 18:00 | à dix-huit heures.
fr | 21 h et 1,5 km | vingt et une heures et un virgule cinq kilomètre.
fr | 2 millions € | deux millions d'euros.
fr | 7,5 milliards et 3 millions | sept virgule cinq milliards et trois millions.
fr | 3 000 000 W, 2 450 018 300 | trois millions de watts, deux milliards quatre cent cinquante millions dix-huit mille trois cents.
fr | -2 1/4 et -1/30 | moins deux et un quart et moins un trentième.
fr | 1 1/2 h, 3/4 l, 1 ou 2 fois | une heure et demie, trois quarts de litre, une ou deux fois.
fr | les années 70s, toutes les 90s | les années soixante-dix, toutes les quatre-vingt-dix secondes.
fr | 7h45-9h, au XIXe siècle | sept heures quarante-cinq à neuf heures, au dix-neuvième siècle.
fr | le 211e jour | le deux cent onzième jour.
es | MX$25 | veinticinco pesos.
fr | Bonsoir Mme | Bonsoir Madame.
fr | Le capteur 1 indique 05 min | Le capteur un indique cinq minutes.
es | el 3.º piso | el tercer piso.
es | €1,85 | un euro con ochenta y cinco céntimos.
es | 5 y 6, a la 1, hace 21º | cinco y seis, a la una, hace veintiún grados.
es | 200 personas, el 21 de marzo | doscientas personas, el veintiuno de marzo.
es | 4 billones €, 2 300 000, 655 123 456 | cuatro billones de euros, dos millones trescientos mil, seiscientos cincuenta y cinco ciento veintitrés cuatrocientos cincuenta y seis.
es | 1/20, 1/26, 1/51, 1/100, 1/250 | un veinteavo, un veintiseisavo, un cincuentaiunavo, un centésimo, uno sobre doscientos cincuenta.
es | 2 1/2 km, 1/4 l, 1 de 4 puertas | dos kilómetros y medio, un cuarto de litro, una de cuatro puertas.
es | la dra. Gil y el sr. Paz, a las 6:10 p. m. | la doctora Gil y el señor Paz, a las seis y diez de la tarde.
es | quedó el 2º, en el siglo XX | quedó el segundo, en el siglo veinte.
es-MX | $40 o US$2 | cuarenta pesos o dos dólares.
es-MX | 21.5 y 1,500 | veintiuno punto cinco y mil quinientos.
it | al 2º piano | al secondo piano.
it | 50 km/h | cinquanta chilometri orari.
it | 21° in sala, 1 spina, 1 specchio | ventuno gradi in sala, una spina, uno specchio.
it | Sono le 01:10, dalle 1 alle 2 | Sono l'una e dieci, dall'una alle due.
it | dal 1° al 4 maggio, l'1 giugno | dal primo al quattro maggio, l'uno giugno.
it | lun 6 apr 2026, la 3a volta | lunedì sei aprile duemilaventisei, la terza volta.
it | Ora segna 21.45. | Ora segna ventuno virgola quarantacinque.
nl | op 27-04, op 10-12 graden | op zevenentwintig april, op tien tot twaalf graden.
nl | op 9 okt, wel 9 okt | op negen oktober, wel negen okt.
es | el 1.º de enero a las 01:20 | el primero de enero a la una y veinte.
it | Dalle una penna | Dalle una penna.
nl | -2.5 graden | min twee komma vijf graden.
nl | om 14.30 uur 's middags | om veertien uur dertig 's middags.
nl | maandag zo laat | maandag zo laat.
pl | -3 °C, 22.4 °C, 2 kWh | minus 3 stopnie Celsjusza, 22 przecinek 4 stopnia Celsjusza, 2 kilowatogodziny.
sv | -4 °C och 10 kr | minus 4 grader Celsius och 10 svenska kronor.
cs | 5 s mlékem, 3.5.2026, 18–23 | 5 s mlékem, 3.5.2026, 18–23.
fi | klo 14.30 | klo 14.30.
pt | o 3º andar, 1.500 km | o 3º andar, 1.500 quilômetros.
ru | 5 кВт·ч в 2020 г. | 5 киловатт-часов в 2020 г.
ar | 65% | 65 بالمائة.
bg | 19.5 °C | 19 цяло и 5 градуса Целзий.
ru | от -2...-6 °С, 3 км, ровно 20.5. | от минус 2... минус 6 градусов Цельсия, 3 километра, ровно 20 запятая 5.
sv | kl. 07.15 | kl. 07.15.
ja | 18–23 °C | 18から23度.
tr | %20-30 | yüzde 20-30.
de | Fertig.\xa0Am 3.\xa0Tisch sitzt Dr.\xa0Roth. | Fertig. // Am dritten Tisch sitzt Doktor Roth.
de | im 1. und 2. Zimmer, Mo.–Do. 8 Uhr | im ersten und zweiten Zimmer, Montag bis Donnerstag acht Uhr.
es | Vuelve de EE. UU. el lunes | Vuelve de Estados Unidos el lunes.
it | Chiama l'ing. Sala | Chiama l'ingegner Sala.
de | 1 million Sterne, 14 200 Schritte, 2x pro Tag | eine Million Sterne, vierzehntausendzweihundert Schritte, zwei mal pro Tag.
de | Es läuft 1 Wecker, er läuft 1 Tag | Es läuft ein Wecker, er läuft einen Tag.
de | Ich stelle dir 1 Wecker | Ich stelle dir einen Wecker.
de | zwischen 4-6 °C, noch 2:10 Min. | zwischen vier und sechs Grad Celsius, noch zwei Minuten und zehn Sekunden.
fr | 23\u202f000\u202f450. | vingt-trois millions quatre cent cinquante.
fr | 3€40 à St-Denis, la 2de fois | trois euros et quarante centimes à Saint-Denis, la seconde fois.
fr | 1 fuite, 1 autre table, 1 empreinte | une fuite, une autre table, une empreinte.
es | 30 ₧, 1 nube, la 4a puerta | treinta pesetas españolas, una nube, la cuarta puerta.
es | Pablo VI saluda a Vd. | Pablo sexto saluda a usted.
it | dal 1 al 9 luglio, nel XVI secolo, la 5a fila | dal primo al nove luglio, nel sedicesimo secolo, la quinta fila.
it | 4 €/giorno, 3 m³/h | quattro euro al giorno, tre metri cubi all'ora.
nl | nog 00:04:10, v.a. € 3 p/m | nog vier minuten en tien seconden, vanaf drie euro per maand.
nl | wo 06-05-2026 van 11.15 tot 12.45 uur | woensdag zes mei tweeduizend zesentwintig van elf uur vijftien tot twaalf uur vijfenveertig.
nl | 2 ₯ | twee drachma.
de | Lampe 12 300 W | Lampe zwölf dreihundert Watt.
pl | 12 µg/m³ | 12 mikrogramów na metr sześcienny.
eu | -7 eta 22.4 | −7 eta 22.4.
"""


def say(text, language, **verbosity):
    return " // ".join(read_whole(text, language, ReadingOptions(verbosity=Verbosity(**verbosity))))


@pytest.mark.parametrize("row", READINGS.strip().splitlines())
def test_readings(row):
    language, text, expected = row.split(" | ")
    assert say(text, language) == expected


@pytest.mark.parametrize("language", FULL)
def test_every_home_assistant_unit_has_a_name(language):
    slash = find_language(language).tables.symbols["/"]
    for unit in SENSOR_UNITS:
        words = say(f"5 {unit}", language).rstrip(".").split()[1:]
        assert words, unit
        assert slash not in " ".join(words), unit
        named_as_written = {"Beaufort", "bar", "bit", "BTU", "psi"}
        assert {*re.findall(r"[a-zA-Z]{2,}", unit)}.isdisjoint({*words} - named_as_written), unit


@given(st.sampled_from(FULL), st.integers(0, 10**15 - 1))
def test_every_number_has_words(language, number):
    grammar = find_language(language).grammar
    for words in grammar.cardinal(number), grammar.ordinal(number % 10**12):
        assert re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*", words)


@pytest.mark.parametrize(
    ("language", "bracket", "faithful"),
    [
        ("de", "Klammer auf.", "x eins gleich fünf m."),
        ("fr", "parenthèse ouvrante.", "x un égale cinq m."),
        ("es", "abre paréntesis.", "x uno igual a cinco m."),
        ("it", "aperta parentesi.", "x uno uguale a cinque m."),
        ("nl", "haakje openen.", "x één is vijf m."),
    ],
)
def test_a_screen_reader_gets_the_languages_own_names(language, bracket, faithful):
    assert [sentence.text for sentence in Speller(language, "none").read("(")] == [bracket]
    assert say("x1 = 5m", language, faithful=True) == faithful


@pytest.mark.parametrize(
    ("language", "letter", "name"),
    [("es", "y", "i griega."), ("fr", "à", "a accent grave."), ("it", "ù", "u accentata.")],
)
def test_letters_that_sound_alike_are_told_apart(language, letter, name):
    assert [sentence.text for sentence in Speller(language, "none").read(letter)] == [name]


def test_every_language_of_the_catalogue_keeps_its_minus_and_its_digits():
    for language in {voice.language for voice in read_catalogue().values()}:
        cold, warm = say("-7 °C", language), say("7 °C", language)
        assert cold != warm, language
        assert "-" not in cold.replace(warm.rstrip("."), "").partition("7")[0], language


def test_english_loads_no_other_language():
    program = (
        "import sys, utterd.text.reader as r; r.Reader('en').feed('5 kg. '); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"babel", "unicode_rbnf", "emoji", "utterd.text.languages.da"} & set(loaded)
