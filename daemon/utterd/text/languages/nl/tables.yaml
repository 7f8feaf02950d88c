# What each table means is in ../tables.py. Every value is read as text.
from_cldr: true

phrases:
  {done: klaar, crossed_out: doorgestreept,
   minus: min, plus: plus, point: komma, dot: punt, version_dot: punt, version: versie, to: tot,
   and: en, at_time: om, per: per, by: bij, times: keer, over: op, out_of: van, port: poort,
   squared: kwadraat, cubed: tot de derde, power: tot de macht, minor_join: " en ", number: nummer,
   hashtag: hashtag, about: ongeveer, capital: hoofdletter, dots: punt, none: geen, ratio: op}

formats:
  ordinal: '(?:ste|de|e)'
  bare_dates: true
  dotted_times: true
  zero_hour: true
  hour_mark: 'u'
  clock_word: ' ?(?:uur|u)(?!/)'
  loose_groups: '(?: \d{3}){2,}| 0\d\d'
  onsets: "[BCFGKPV][LR]|[DTW]R|[KG]N|[CPSTW]H|CHR|SCHR?|S[CFJKLMNPQTV]|[GKL]H|LL|S[CPT]R|SPL|[DKSTZ]W|PS|TJ"
  codas: "J?(?:[LR]?(?:[^VW]|S?CH|TH|SH|S[KMPT])|W|M[BDP]|N[CDGKSZ]|CK|[FGW]D|FF|NN|SS|TT|TCH|NCH)(?:S?T)?S?"
  postcode: '[1-9]\d{3} ?[A-Z]{2}(?=,? (?:te |in )?[A-Z])|(?<=ostcode )\d{4} ?[A-Z]{2}|(?<=ostcode is )\d{4} ?[A-Z]{2}'
  era: ' (?:voor|na) Christus'

cues:
  year: in sinds jaar anno bouwjaar lente zomer herfst winter ©
  date: op vanaf sinds
  clock: om tot vanaf sinds rond
  weak_clock: tijd wekker alarm afspraak begint eindigt opent sluit vertrek aankomst
  duration: timer resterend resterende duur duurt looptijd speeltijd
  countdown: nog
  multiple: per zo daags sneller meer minder achter
  between: tussen
  code: code pincode pin wachtwoord toegangscode
  link: is was zijn
  phone: telefoon telefoonnummer tel bel bellen belde oproep mobiel alarmnummer
  label: kamer zaal spoor lijn bus kanaal pagina hoofdstuk nummer niveau zone stap stand verdieping
    seizoen aflevering scène programma week
  version: versie firmware update usb bluetooth hdmi tls android ios macos windows ubuntu python
  rating: cijfer score sterren stap pagina
  result: won wint verloor verliest eindigde
  minutes: timer geleden
  length: lang breed hoog diep afstand hoogte lengte breedte diepte
  arithmetic: is geeft
  dangling: de het een en of van tot met voor naar tussen
  pressure: bloeddruk
  exact: exact precies decimalen coördinaten breedtegraad lengtegraad
  lasting: al gedurende
  scheduled: wekker
  after_duration: geleden lang
  score: won wint wonnen winnen gewonnen winst verloor verloren verliest verlies zege overwinning
    nederlaag gelijkspel gelijk stand eindstand ruststand tussenstand voorsprong achterstand uitslag
    score scoorde versloeg verslagen wedstrijd duel doelpunt treffer rust set finale
  whole_number: porties personen

scales:
  {miljoen: [miljoen, miljoen], mln: [miljoen, miljoen], miljard: [miljard, miljard],
   mld: [miljard, miljard], biljoen: [biljoen, biljoen], k: [duizend, duizend]}

unit_prefixes:
  {p: pico, n: nano, μ: micro, m: milli, c: centi, d: deci, h: hecto, k: kilo, M: mega, G: giga,
   T: tera, P: peta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mebi, Gi: gibi, Ti: tebi, Pi: pebi,
   Ei: exbi, Zi: zebi, Yi: yobi}
units:
  mm²: [vierkante millimeter, vierkante millimeter]
  °: [graad, graden]
  Wh: [wattuur, wattuur, m k M G T]
  Wp: [wattpiek, wattpiek, k]
  Ah: [ampère-uur, ampère-uur, m]
  VA: [voltampère, voltampère, m k M]
  var: [voltampère reactief, voltampère reactief, m k]
  varh: [voltampère-uur reactief, voltampère-uur reactief, k]
  S: [siemens, siemens, μ m]
  dB: [decibel, decibel]
  dBA: [decibel A, decibel A]
  dBm: [decibel milliwatt, decibel milliwatt]
  Bq: [becquerel, becquerel]
  Ci: [curie, curie, p]
  rpm: [toer per minuut, toeren per minuut]
  inH2O: [inch waterkolom, inch waterkolom]
  CCF: [honderd kubieke voet, honderd kubieke voet]
  MCF: [duizend kubieke voet, duizend kubieke voet]
  BTU: [B.T.U, B.T.U]
  thm: [therm, therm]
  fl oz: [vloeibare ounce, vloeibare ounce]
  Bft: [Beaufort, Beaufort]
  el: [eetlepel, eetlepels]
  tl: [theelepel, theelepels]
  ct: [cent, cent]
unit_aliases: {sec: s, u: h, km/u: km/h, gr: g, tpm: rpm, fl. oz: fl oz, dB(A): dBA, Mbps: Mbit/s}
ambiguous_units: in

currencies:
  - [€ EUR eur, euro, euro, cent, cent]
  - [$ US$ $US USD, dollar, dollar, cent, cent]
  - [£ GBP, pond, pond, penny, pence]

titles:
  {dhr: de heer, Dhr: De heer, mevr: mevrouw, Mevr: Mevrouw, mw: mevrouw, Mw: Mevrouw, dr: dokter,
   Dr: Dokter, prof: professor, Prof: Professor, ir: ingenieur, St: Sint, fam: familie, Fam: Familie}
before_numbers:
  {nr: nummer, tel: telefoon, blz: bladzijde, pag: pagina, max: maximaal, min: minimaal,
   art: artikel, temp: temperatuur}
dotless_before_numbers: nr blz
leading_abbreviations:
  {bijv.: bijvoorbeeld, bv.: bijvoorbeeld, ca.: circa, o.a.: onder andere, d.w.z.: dat wil zeggen,
   i.p.v.: in plaats van, m.b.t.: met betrekking tot, i.v.m.: in verband met, d.m.v.: door middel van,
   n.a.v.: naar aanleiding van, t.o.v.: ten opzichte van, m.a.w.: met andere woorden,
   t.a.v.: ter attentie van, incl.: inclusief, excl.: exclusief, evt.: eventueel, ong.: ongeveer,
   resp.: respectievelijk, zgn.: zogenaamd, nl.: namelijk, gem.: gemiddeld, vs.: versus,
   v.a.: vanaf, m.u.v.: met uitzondering van, m.b.v.: met behulp van, o.b.v.: op basis van,
   t.b.v.: ten behoeve van, m.i.v.: met ingang van}
abbreviations:
  {enz.: enzovoort, enz: enzovoort, etc.: et cetera, e.d.: en dergelijke, a.u.b.: alstublieft,
   aub: alstublieft, z.s.m.: zo spoedig mogelijk, t/m: tot en met, a.s.: aanstaande,
   jl.: jongstleden, v.Chr.: voor Christus, n.Chr.: na Christus, en/of: en of,
   p.p.: per persoon, p/m: per maand, p/mnd: per maand, p/j: per jaar, p/st: per stuk}
abbreviated_endings: {str.: straat}

symbols:
  {"&": en, "+": plus, "=": is, "@": apenstaartje, "%": procent, ±: plusminus, ×: keer,
   ÷: gedeeld door, ≤: kleiner dan of gelijk aan, ≥: groter dan of gelijk aan, ≠: is niet gelijk aan,
   ≈: ongeveer, →: naar, °: graden, §: paragraaf, ©: copyright, №: nummer, ∞: oneindig,
   √: de wortel van, π: pi, $: dollar, £: pond, €: euro, ¥: yen, /: schuine streep}
symbol_names:
  {.: punt, ",": komma, ":": dubbele punt, ;: puntkomma, "!": uitroepteken, "?": vraagteken,
   "-": streepje, _: liggend streepje, "\\": backslash, "#": hekje, "*": sterretje, "~": tilde,
   "|": verticale streep, ^: dakje, "`": accent grave, "'": apostrof, '"': aanhalingsteken,
   (: haakje openen, ): haakje sluiten, "[": blokhaak openen, "]": blokhaak sluiten,
   "{": accolade openen, "}": accolade sluiten, <: kleiner dan, ">": groter dan, $: dollar,
   " ": spatie}
status_signs:
  {✓: vinkje, ✗: kruisje, ↑: omhoog, ↓: omlaag, ★: sterren, ⚠: waarschuwing, 🟢: groen, 🟡: geel,
   🔴: rood}
latex: {root: "de {} machtswortel van", limits: "van {} tot {}", sub: index, factorial: faculteit,
  pi: pi}

function_words: de het een ik je jij hij zij ze we wij jullie er dit dat deze die hier daar mijn jouw
  zijn haar ons onze is was waren wordt worden heeft hebben kan kun moet en of maar dus als want omdat
  in op aan bij met naar van voor na om over onder tot uit zonder niet geen nog al nu vandaag morgen
  gisteren wat wie waar hoe alle
sentence_openers: daarna bovendien bedankt ja nee let vergeet wil zet doe
conjunctions: en of maar want omdat terwijl als dat die wanneer zodat

alphabet: ENATIRODSLGVHKMUBPWJZCFXYQ
echo: [backspace, enter, tab, delete, escape, shift, control, alt, linker shift, rechter shift,
  linker control, rechter control, home, end, page up, page down, omhoog, omlaag, links, rechts,
  leeg]
roles: [knop, keuzerondje, selectievakje, keuzelijst, invoerveld, tekst, link, kop, lijst, menu,
  menu-item, tabblad, schuifregelaar, tabel, dialoogvenster, afbeelding, aangevinkt,
  niet aangevinkt, geselecteerd, niet geselecteerd]
spelled_initialisms: AI AOW CAO EK EU ID IP OV SUV USA WK WOZ ABC AVG
plural_endings: s en n eren
gender_endings: e
states:
  {clear-night: heldere nacht, cloudy: bewolkt, exceptional: uitzonderlijk, fog: mist, hail: hagel,
   lightning: onweer, lightning-rainy: onweer met regen, partlycloudy: half bewolkt,
   pouring: stortregen, rainy: regenachtig, snowy: sneeuw, snowy-rainy: natte sneeuw, sunny: zonnig,
   windy: winderig, windy-variant: winderig en bewolkt, unavailable: niet beschikbaar,
   unknown: onbekend}
