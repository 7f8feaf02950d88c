"""What templates print, and forms that only their context settles. The readings are model-labelled."""

import time

import pytest

from utterd.text.reader import ReadingOptions, read_whole

READINGS = """
en | AQI: 42. The AQI is 42. EV. UPS, USB and EPA. | A.Q.I: forty-two. // The AQI is forty-two. // E.V. // U.P.S, U.S.B and E.P.A.
en | A USPS van, the ACLU, NHTSA, a JPEG, NASA and HTTPS. | A U.S.P.S van, the A.C.L.U, N.H.T.S.A, a JPEG, nasa and HTTPS.
en | WARNING: THE WASHER ENDS ITS TWELFTH CYCLE | warning: the washer ends its twelfth cycle.
en | The door has been open for 0:05:12.123456 since 7:30:00. | The door has been open for five minutes and twelve seconds since seven thirty.
en | It has run for 12:30:05, and 00:45:00 is left. | It has run for twelve hours thirty minutes and five seconds, and forty-five minutes is left.
en | The alarm is set for 7:30:00. | The alarm is set for seven thirty.
en | Uptime is 3 days, 4:05:06, or PT1H30M, or -1 day, 23:55:00. | Uptime is three days four hours five minutes and six seconds, or one hour and thirty minutes, or minus five minutes.
en | It is 21.333333333333332 outside, 0.0123456789012 kWh, $12.300000000000001. | It is twenty-one point three three outside, zero point zero one two kilowatt hours, twelve dollars thirty cents.
en | Pi is 3.141592653589793 and the latitude is 52.52000812345678. | Pi is three point one four one five nine two six five three five eight nine seven nine three and the latitude is fifty-two point five two zero zero zero eight one two three four five six seven eight.
en | It is unavailable °C, None%, nan kWh and $unknown. | It is unavailable, None, nan and unknown.
en | It used unavailable kilowatt hours, and ends in unknown minutes. | It used unavailable, and ends in unknown.
en | An unknown C compiler sent unknown bytes with unknown degrees of freedom. | An unknown C compiler sent unknown bytes with unknown degrees of freedom.
en | Open: [], then datetime.date(2027, 1, 5) and datetime.timedelta(days=1, seconds=300). | Open: none, then January fifth, twenty twenty-seven and one day and five minutes.
en | That's a 10-4. They lead 21-14. Open 9-5. It is 50-50. Pages 123-45, 500-400 BC. | That's a ten dash four. // They lead twenty-one fourteen. // Open nine to five. // It is fifty, fifty. // Pages one hundred and twenty-three to forty-five, five hundred to four hundred BC.
en | Gates 3/4 are shut, 27/45 tests passed, add 3/4 cup, on page 3/4. | Gates three slash four are shut, twenty-seven out of forty-five tests passed, add three quarters cup, on page three out of four.
en | His blood pressure is 120/80, and it shows 114/116. | His blood pressure is one hundred and twenty over eighty, and it shows one hundred and fourteen slash one hundred and sixteen.
en | Send it to SW1A 1AA or K1A 0B1, with 2 WH. | Send it to S.W one A, one A.A or K one A, zero B one, with two watt hours.
en | It is in Portland OR until noon. Use Pepsi OR Coke. | It is in Portland O.R until noon. // Use Pepsi or Coke.
en | In Fresno, Calif. on Monday. Thanks, Pa. He lives in Erie, Pa. | In Fresno, California on Monday. // Thanks, Pa. // He lives in Erie, Pennsylvania.
en | It costs $NZ5, HK$3 million or $C2.50. | It costs five New Zealand dollars, three million Hong Kong dollars or two Canadian dollars fifty cents.
en | The sqrt of 2, math.sqrt(x) and sqrt(a + b). | the square root of two, the square root of x and the square root of open bracket a plus b close bracket.
en | You have 1 new message(s), 2 entry(ies) and the file(s); call len(s) + 1 = n. | You have one new message, two entries and the files; call len, s, plus one equals n.
en | Sent 09/08/2000 09:55 AM, from 1:30 -2:30, at 160oC for 45 ~ 60 min. | Sent September eighth, two thousand, nine fifty-five AM, from one thirty to two thirty, at one hundred and sixty degrees Celsius for forty-five to sixty minutes.
en | It was at 16:01:42+01:00 in room B2.1.4. | It was at four oh one PM and forty-two seconds UTC plus one in room B two point one point four.
en | Use twenty 2 inch nails and 200 fifty cent coins at 7:30 five times. | Use twenty, two inch nails and two hundred, fifty cent coins at seven thirty, five times.
en | From $ 20 - $ 25, not $30 $40. | From twenty dollars to twenty-five dollars, not thirty dollars forty dollars.
en | The F-15A left posts 250", he said. | The F-fifteen A left posts two hundred and fifty, he said.
en | Pour 6 x 330 ml into a tin of 20 x 30 cm, 12 " long, from Launch Pad 14A. | Pour six times three hundred and thirty milliliters into a tin of twenty by thirty centimeters, twelve inches long, from Launch Pad fourteen A.
en | We owe 10MM. Dial Joan (4-7731). Servings: 4/5. Add .5 TB salt. | We owe ten MM. // Dial Joan, four dash seven thousand seven hundred and thirty-one. // Servings: four slash five. // Add point five TB salt.
en | Prefix it with ``./`` for the 3.12 one, then (re)start. | Prefix it with dot slash for the three point one two, one, then restart.
en | Write to Salem, Oregon 97301, or 503/555-0142. | Write to Salem, Oregon nine seven three zero one, or five zero three, five five five, zero one four two.
en | They beat Spain (2 - 1). We won the duel (1 - 3). Take (9 - 4) × 2. | They beat Spain, two one. // We won the duel, one three. // Take open bracket nine minus four close bracket times two.
en | The game lasts 2 - 3 hours. | The game lasts two to three hours.
en | Bake it 40 -50 min in district 8-4A. | Bake it forty to fifty minutes in district eight dash four A.
en | Is it 17" or 16", said "Car 54" today. | Is it seventeen inches or sixteen inches, said Car fifty-four today.
da | Hansen (12.) vandt, 2 besked(er), det er rainy, AGF. | Hansen, tolvte, vandt, to beskeder, det er regn, A.G.F.
da | 4. friske urter hakkes. | fire, friske urter hakkes.
da | 2. sal er lukket. | anden sal er lukket.
de | USB, EU. Der ADAC und die OECD, NATO, ACHTUNG. Licht: AUS. | U.S.B, E.U. // Der A.D.A.C und die O.E.C.D, NATO, ACHTUNG. // Licht: AUS.
de | 3. warme Milch zugeben. | drei, warme Milch zugeben.
de | 2. überarbeitete Auflage | zweite überarbeitete Auflage.
de | 1 der Fenster, 101 unter Wasser, 1 offenes Fenster | eins der Fenster, einhunderteins unter Wasser, ein offenes Fenster.
de | 2 Zehe(n), 1 Prise(n), 3 Ei(er), 2 Tasse/n, 1/2 Zitrone(n) | zwei Zehen, eine Prise, drei Eier, zwei Tassen, eine halbe Zitrone.
de | Seit 2 days, 0:05:00 ist es cloudy, bei 21.375000000001 °C. | Seit zwei Tagen und fünf Minuten ist es bewölkt, bei einundzwanzig Komma drei sieben fünf Grad Celsius.
de | Innen: unavailable °C. Sunny kommt, Zimmer 114/116. | Innen: nicht verfügbar. // Sunny kommt, Zimmer einhundertvierzehn Schrägstrich einhundertsechzehn.
de | Die Versionen 4.3.0 bis 4.3.16 und bis 5.0.7, 21,333333333333332 Grad | Die Versionen vier Punkt drei Punkt null bis vier Punkt drei Punkt sechzehn und bis fünf Punkt null Punkt sieben, einundzwanzig Komma drei drei Grad.
de | Ein 21:19-Sieg, es steht 2:1, Maßstab 1:50, um 21:19. | Ein einundzwanzig zu neunzehn-Sieg, es steht zwei zu eins, Maßstab eins zu fünfzig, um einundzwanzig Uhr neunzehn.
de | Tore: Kane (45.+2, 88.), Lang (3.). | Tore: Kane, fünfundvierzigste plus zwei, achtundachtzigste, Lang, dritte.
de | Wien (APA, 12.2. 2016) und am 26. 10. 2015 in Mitte (3. Sektor), mit USB 3.0. | Wien, APA, zwölfter Februar zweitausendsechzehn, und am sechsundzwanzigsten Oktober zweitausendfünfzehn in Mitte, dritter Sektor, mit USB drei Punkt null.
de | Es sind 21. Morgen auch. Es sind 21.5. Danach mehr. | Es sind einundzwanzig. // Morgen auch. // Es sind einundzwanzig Komma fünf. // Danach mehr.
de | Ein Formel-1-Rennen (14.00 Uhr/live), 3 K.-o.-Spiele, noch 4:20 Minuten. | Ein Formel-eins-Rennen, vierzehn Uhr Schrägstrich live, drei K. o. Spiele, noch vier Minuten und zwanzig Sekunden.
nl | De USB van de ANWB, de EU en de NAVO. | De U.S.B van de A.N.W.B, de E.U en de NAVO.
nl | Het werd 2-2, een 0-2 nederlaag, 2-3 dagen. | Het werd twee twee, een nul twee nederlaag, twee tot drie dagen.
nl | Naar Dam 1, 1012 KG Amsterdam, zaal A4.2, 3 bericht(en). | Naar Dam één, één nul één twee, K.G Amsterdam, zaal A-vier punt twee, drie berichten.
nl | Het is clear-night, al 2:15:12, het is unknown graden. | Het is heldere nacht, al twee uur vijftien minuten en twaalf seconden, het is onbekend.
nl | 5 - 3 = 2, nog 5 min, gewonnen van Spanje (2 - 1). | vijf min drie is twee, nog vijf minuten, gewonnen van Spanje, twee één.
nl | Ze verloren het duel met 2 - 0. | Ze verloren het duel met twee nul.
fr | L'OCDE et l'OTAN, au XIV. | L'O.C.D.E et l'OTAN, au quatorze.
fr | 1 nouveau(x) message(s), cher(e) client(e), 2 alerte(s) | un nouveau message, cher client, deux alertes.
fr | Il fait partlycloudy, une victoire 3-1, 40 $US, sqrt(9). | Il fait partiellement nuageux, une victoire trois un, quarante dollars, racine carrée de neuf.
es | Añade 1 sobre, 1 sobre 10, la UGT, 2 flor(es), snowy-rainy. | Añade un sobre, uno sobre diez, la U.G.T, dos flores, aguanieve.
it | La CGIL, l'INPS, 1 messaggio(i), è sunny, None %. | La C.G.I.L, l'INPS, un messaggio, è soleggiato, None.
"""


def read(text, language="en"):
    return " // ".join(read_whole(text, language, ReadingOptions()))


@pytest.mark.parametrize("row", READINGS.strip().splitlines(), ids=lambda row: row[:40])
def test_reading(row):
    language, text, spoken = row.split(" | ")
    assert read(text, language) == spoken


@pytest.fixture
def set_zone(monkeypatch):
    def set_zone(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield set_zone
    monkeypatch.undo()
    time.tzset()


BERLIN, LONDON = "CET-1CEST,M3.5.0,M10.5.0/3", "GMT0BST,M3.5.0/1,M10.5.0"


@pytest.mark.parametrize(
    ("zone", "timestamp", "ending"),
    [
        (BERLIN, "2026-12-30 16:01:42+01:00", "at four oh one PM."),
        (BERLIN, "2026-07-30T16:01:42.123456+0200", "at four oh one PM."),
        (BERLIN, "2026-07-30 16:01:42+01:00", "forty-two seconds UTC plus one."),
        (BERLIN, "2026-12-30 16:01:00+00:00", "at four oh one PM UTC."),
        (BERLIN, "2026-02-29 16:01:00+01:00", "PM UTC plus one."),
        (LONDON, "2026-12-30T16:01:42Z", "at four oh one PM."),
        ("EST5", "2026-12-30 16:01:42-05:00", "at four oh one PM."),
        ("UTC0", "2026-12-30 16:01:00+00:00", "at four oh one PM UTC."),
    ],
)
def test_a_timestamp_names_its_zone_unless_it_is_the_local_one(set_zone, zone, timestamp, ending):
    set_zone(zone)
    assert read(timestamp).endswith(ending)
