# What each table means is in ../tables.py. Every value is read as text.
from_cldr: true
capitalised_nouns: true

phrases:
  {done: erledigt, crossed_out: durchgestrichen,
   minus: minus, plus: plus, point: Komma, dot: Punkt, version_dot: Punkt, version: Version, to: bis,
   and: und, at_time: um, per: pro, by: mal, times: mal, over: zu, out_of: von, port: Port,
   squared: hoch zwei, cubed: hoch drei, power: hoch, minor_join: " und ", number: Nummer,
   hashtag: Hashtag, about: circa, capital: groß, dots: Punkt, none: keine, ratio: zu}

formats:
  ordinal: '\.(?= [^\W\d]| ?[-–] ?\d)|s?te[mnrs]?'
  decade: '-?er'
  day: '\.'
  dotted_times: true
  dotted_dates: true
  zero_hour: true
  clock_word: ' ?Uhr'
  duration_word: ' ?(?:h|Std\.?|Stunden)'
  loose_groups: '(?: \d{3}){2,}| 0\d\d|(?:''\d{3})+|(?<=\d\d)(?<!\d \d{3})(?<!\d \d\d) (?!100)\d{3}(?= [^\W\d]| ?€)'
  onsets: "[BCFGKP][LR]|[DTW]R|[GK]N|PF[LR]?|[CPRSTW]H|CHR|SCH[LMNRW]?|S[CKLMNPQTVWZ]|S[KPT]R|SPL|[TZ]W|PS|TSCH|THR"
  codas: "H?(?:[LRN]?(?:[^CJQSW]|T?SCH|CH|CK|TZ|TH|SH)|W|M?PF|M[BDP]|FF|MM|NN|PP|TT|DT|RZ|RRN|RND|GD|BSCH|LFF|[LRN]?SS?|SK)(?:S?T)?S?"
  min_letters_said_as_a_word: 4
  era: ' (?:vor|nach) Christus'

cues:
  year: jahr jahre jahres seit anno frühjahr frühling sommer herbst winter baujahr jahrgang ©
  weak_year: von bis vor nach um ab zwischen
  date: am vom bis zum den der dem ab seit
  clock: um bis ab von seit gegen
  weak_clock: uhr uhrzeit wecker alarm termin beginnt endet startet öffnet schließt sonnenaufgang
    sonnenuntergang abfahrt ankunft
  duration: timer restzeit verbleibend verbleiben dauer dauert laufzeit spielzeit
  countdown: noch
  multiple: im am pro die täglich wöchentlich monatlich jährlich so mehr schneller hintereinander
    kurz drücken geklingelt
  between: zwischen
  between_ordinals: und oder bis
  code: code pin passwort postleitzahl plz bestätigungscode türcode sendungsnummer
  link: ist lautet war sind
  phone: telefon telefonnummer rufnummer anruf anrufen ruf rufe wähle notruf handy
  label: raum zimmer gleis linie bus kanal seite kapitel nummer stufe zone platz etage ebene szene
    programm staffel folge woche kw schritt teil tor
  device: lampe licht leuchte sensor schalter steckdose thermostat heizung rollo rollladen fenster
    tür kamera lautsprecher ventilator gerät
  version: version firmware update usb bluetooth hdmi tls android ios macos windows ubuntu python
  rating: bewertung sterne schritt seite
  result: gewann gewinnt verlor verliert führt endete spielstand
  ratio: verhältnis maßstab
  minutes: timer restzeit
  length: lang breit hoch tief entfernt abstand höhe länge breite tiefe
  arithmetic: ist ergibt macht
  roman: teil band kapitel akt klasse typ stufe
  dangling: der die das den dem ein eine einen und oder von bis zu mit für im am zum zur zwischen
  before_ordinal: am im vom zum zur beim ins der die das den dem des ein eine einem einen einer mein
    meine meinem meinen dein deine deinem deinen sein seine seinem seinen ihr ihre ihrem ihren
    unser unsere unserem jeden jede jeder jedes jedem
  ordinal_noun: stock stockwerk etage og obergeschoss platz klasse mal advent quartal jahrhundert
    geburtstag halbzeit runde versuch gang liga bundesliga auflage ausgabe minute tag woche jahr
    teil bezirk spieltag lebensjahr rang
  pressure: blutdruck
  exact: exakt genau stellen nachkommastellen koordinaten breitengrad längengrad
  lasting: für seit
  scheduled: wecker alarm gestellt geplant termin
  after_duration: lang übrig her
  score: sieg siege siegte siegten siegt besiegte besiegten gewann gewannen gewinnt gewonnen verlor
    verloren verliert niederlage remis unentschieden spielstand endstand halbzeitstand führung
    unterlag unterlagen bezwang schlug erfolg rückstand ausgleich sätzen satz punkten stimmen
  whole_number: portionen personen

months: [März Mär Mrz, Juni Jun, Juli Jul, September Sep]

scales:
  {Million: [Million, Millionen], Millionen: [Million, Millionen], Mio.: [Million, Millionen],
   Mio: [Million, Millionen], Milliarde: [Milliarde, Milliarden],
   Milliarden: [Milliarde, Milliarden], Mrd.: [Milliarde, Milliarden], Mrd: [Milliarde, Milliarden],
   Billion: [Billion, Billionen], Billionen: [Billion, Billionen], Bio.: [Billion, Billionen],
   million: [Million, Millionen], millionen: [Million, Millionen], Tsd.: [tausend, tausend],
   milliarde: [Milliarde, Milliarden], milliarden: [Milliarde, Milliarden]}

unit_prefixes:
  {p: piko, n: nano, μ: mikro, m: milli, c: zenti, d: dezi, h: hekto, k: kilo, M: mega, G: giga,
   T: tera, P: peta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mebi, Gi: gibi, Ti: tebi, Pi: pebi,
   Ei: exbi, Zi: zebi, Yi: yobi}
units:
  mm²: [Quadratmillimeter, Quadratmillimeter]
  Wh: [Wattstunde, Wattstunden, m k M G T]
  Wp: [Watt Peak, Watt Peak, k]
  Ah: [Amperestunde, Amperestunden, m]
  VA: [Voltampere, Voltampere, m k M]
  var: [Voltampere reaktiv, Voltampere reaktiv, m k]
  varh: [Voltamperestunde reaktiv, Voltamperestunden reaktiv, k]
  S: [Siemens, Siemens, μ m]
  B: [Byte, Byte, k M G T P E Z Y Ki Mi Gi Ti Pi Ei Zi Yi]
  # Without the hyphen, eSpeak NG does not find the second word.
  kB: [Kilo-Byte, Kilo-Byte]
  MB: [Mega-Byte, Mega-Byte]
  GB: [Giga-Byte, Giga-Byte]
  TB: [Tera-Byte, Tera-Byte]
  kHz: [Kilo-Hertz, Kilo-Hertz]
  MHz: [Mega-Hertz, Mega-Hertz]
  GHz: [Giga-Hertz, Giga-Hertz]
  dB: [Dezibel, Dezibel]
  dBA: [Dezibel A, Dezibel A]
  dBm: [Dezibel Milliwatt, Dezibel Milliwatt]
  Bq: [Becquerel, Becquerel]
  Ci: [Curie, Curie, p]
  rpm: [Umdrehung pro Minute, Umdrehungen pro Minute]
  ppm: [PPM, PPM]
  ppb: [PPB, PPB]
  inH2O: [Zoll Wassersäule, Zoll Wassersäule]
  CCF: [hundert Kubikfuß, hundert Kubikfuß]
  MCF: [tausend Kubikfuß, tausend Kubikfuß]
  BTU: [BTU, BTU]
  thm: [Therm, Therm]
  fl oz: [Flüssigunze, Flüssigunzen]
  Bft: [Beaufort, Beaufort]
  PS: [PS, PS]
  EL: [Esslöffel, Esslöffel]
  TL: [Teelöffel, Teelöffel]
  Stk: [Stück, Stück]
  ct: [Cent, Cent]
unit_aliases:
  {Min: min, Sek: s, sek: s, sec: s, Std: h, qm: m², U/min: rpm, Ct: ct, fl. oz: fl oz, dB(A): dBA,
   Mbps: Mbit/s}
ambiguous_units: in var

currencies:
  - [€ EUR eur, Euro, Euro, Cent, Cent]
  - [$ US$ US-$ $US USD, Dollar, Dollar, Cent, Cent]
  - [£ GBP, Pfund, Pfund, Penny, Pence]
  - [CHF chf Fr., Franken, Franken, Rappen, Rappen]

titles: {Dr: Doktor, Prof: Professor, Hr: Herr, Hrn: Herrn, St: Sankt, Fam: Familie}
before_numbers:
  {nr: Nummer, tel: Telefon, s: Seite, max: maximal, min: minimal, abs: Absatz, kap: Kapitel,
   temp: Temperatur}
dotless_before_numbers: nr tel
leading_abbreviations:
  {z. B.: zum Beispiel, z.B.: zum Beispiel, d. h.: das heißt, d.h.: das heißt, u. a.: unter anderem,
   u.a.: unter anderem, z. T.: zum Teil, z.T.: zum Teil, v. a.: vor allem, v.a.: vor allem,
   u. U.: unter Umständen, u.U.: unter Umständen, i. d. R.: in der Regel, i.d.R.: in der Regel,
   bzw.: beziehungsweise, ca.: circa, ggf.: gegebenenfalls, evtl.: eventuell, inkl.: inklusive,
   exkl.: exklusive, zzgl.: zuzüglich, bzgl.: bezüglich, bspw.: beispielsweise, vgl.: vergleiche,
   mind.: mindestens, vsl.: voraussichtlich, insb.: insbesondere, lt.: laut, Nr.: Nummer,
   vs.: versus, zzt.: zurzeit, tägl.: täglich}
abbreviations:
  {usw.: und so weiter, usw: und so weiter, etc.: et cetera, u. v. m.: und vieles mehr,
   u.v.m.: und vieles mehr, o. Ä.: oder Ähnliches, o.ä.: oder Ähnliches, Str.: Straße,
   MwSt.: Mehrwertsteuer, v. Chr.: vor Christus, n. Chr.: nach Christus, bzw: beziehungsweise,
   und/oder: und oder}
abbreviated_endings: {str.: straße}

symbols:
  {"&": und, "+": plus, "=": gleich, "@": ät, "%": Prozent, ±: plus minus, ×: mal, ÷: geteilt durch,
   ≤: kleiner gleich, ≥: größer gleich, ≠: ungleich, ≈: ungefähr, →: nach, °: Grad, §: Paragraf,
   ©: Copyright, №: Nummer, ∞: unendlich, √: Wurzel aus, π: Pi, $: Dollar, £: Pfund, €: Euro, ¥: Yen,
   /: Schrägstrich}
symbol_names:
  {.: Punkt, ",": Komma, ":": Doppelpunkt, ;: Semikolon, "!": Ausrufezeichen, "?": Fragezeichen,
   "-": Bindestrich, _: Unterstrich, "\\": Backslash, "#": Raute, "*": Stern, "~": Tilde,
   "|": senkrechter Strich, ^: Zirkumflex, "`": Gravis, "'": Apostroph, '"': Anführungszeichen,
   (: Klammer auf, ): Klammer zu, "[": eckige Klammer auf, "]": eckige Klammer zu,
   "{": geschweifte Klammer auf, "}": geschweifte Klammer zu, <: kleiner als, ">": größer als,
   $: Dollar, " ": Leerzeichen}
status_signs:
  {✓: Häkchen, ✗: Kreuz, ↑: aufwärts, ↓: abwärts, ★: Sterne, ⚠: Warnung, 🟢: grün, 🟡: gelb, 🔴: rot}
latex: {root: "die {} Wurzel aus", limits: "von {} bis {}", sub: Index, factorial: Fakultät, pi: Pi}

function_words: der die das den dem des ein eine einen einem einer ich du er sie es wir ihr man mein
  meine dein deine sein seine unser unsere dies diese dieser dieses hier da dort ist sind war waren
  wird werden wurde hat haben kann können soll muss und oder aber denn doch dann wenn weil als dass
  in im an am auf aus bei beim mit nach seit von vom zu zum zur für um über unter vor bis ab ohne
  nicht kein keine noch schon nur auch jetzt heute morgen gestern was wer wie wo wann warum alle
sentence_openers: bitte danach außerdem deshalb daher trotzdem ja nein danke vielleicht leider aktuell
  draußen drinnen später anschließend möchtest willst schalte öffne schließe
conjunctions: und oder aber denn weil dass wenn während obwohl sodass bevor nachdem damit

alphabet: ENISRATDHULCGMOBWFKZPVÜÄÖßJYXQ
echo: [Rücktaste, Eingabe, Tabulator, Entfernen, Escape, Umschalt, Steuerung, Alt, Umschalt links,
  Umschalt rechts, Steuerung links, Steuerung rechts, Pos eins, Ende, Bild auf, Bild ab, hoch,
  runter, links, rechts, leer]
roles: [Knopf, Schaltfläche, Kontrollfeld, Kombinationsfeld, Eingabefeld, Text, Link, Überschrift,
  Liste, Menü, Menüeintrag, Reiter, Schieberegler, Tabelle, Dialog, Bild, aktiviert,
  nicht aktiviert, ausgewählt, nicht ausgewählt]
spelled_initialisms: ADHS OSZE ADAC
plural_endings: n en e er s se nen
gender_endings: in innen r m
states:
  {clear-night: klare Nacht, cloudy: bewölkt, exceptional: außergewöhnlich, fog: Nebel, hail: Hagel,
   lightning: Gewitter, lightning-rainy: Gewitter mit Regen, partlycloudy: teilweise bewölkt,
   pouring: Starkregen, rainy: regnerisch, snowy: Schneefall, snowy-rainy: Schneeregen,
   sunny: sonnig, windy: windig, windy-variant: windig und bewölkt, unavailable: nicht verfügbar,
   unknown: unbekannt}
initialisms: WLAN AOK EU ICE ID IP LED OK USA UV
