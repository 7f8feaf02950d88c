# What each table means is in ../tables.py. Every value is read as text.
phrases:
  {done: udført, crossed_out: streget ud,
   minus: minus, plus: plus, point: komma, dot: punktum, version_dot: punktum, version: version,
   to: til, and: og, the: den, at_time: klokken, per: per, by: gange, times: gange, over: over,
   out_of: ud af, port: port, squared: i anden, cubed: i tredje, power: opløftet i,
   square_unit: "kvadrat{}", cubic_unit: "kubik{}", minor_join: " og ", number: nummer,
   hashtag: hashtag, about: cirka, feet: fod, capital: stort, dots: punkt, none: ingen}

formats:
  ordinal: '\.(?= [^\W\d]| ?[-–] ?\d)'
  decade: "['-]?erne"
  day: '\.?'
  era: -tal
  bare_dates: true
  dotted_times: true
  onsets: "[BCFGKP][LR]|[DTV]R|[DST]W|[CGPSTW]H|S[CKLMNPTV]|S[CKPT]R|SPL|[CST]HR|[GKF]N|[KDT]V|WR|H[JV]|[BFMPSTKGD]J|S[KPT]J|SKV|SCH|PS"
  codas: "(?:[LRJV]?(?:[^SW]|CH|SH|TH)|W|M[BFP]|N[CDGK]|CK|[BGV]N|[GV]L|[LR]?S|BB|DD|FF|GG|MM|NN|PP|TT|NCH)(?:S?[KT]|SP)?S?"
  lowers_capitals: true

cues:
  oclock: klokken kl
  before_ordinal: den
  after_numeral: af og
  year: i siden år året indtil anno født foråret sommeren efteråret vinteren årgang julen ©
  weak_year: fra til før efter omkring mellem og af
  date: den d fra til indtil senest
  weekday: hver
  clock: klokken kl
  duration: timer timeren tilbage varighed varede varer tog tager oppetid nedtælling
  code: kode koden pinkode pinkoden pin adgangskode adgangskoden engangskode engangskoden
    bekræftelseskode bekræftelseskoden sikkerhedskode dørkode dørkoden ordrenummer ordrenummeret
    pakkenummer pakkenummeret kontonummer sagsnummer kundenummer postnummer postnummeret ender
    slutter id
  weak_code: ordre konto
  link: er var til på
  phone: ring ringe ringer ringede ringet opkald telefon telefonnummer telefonnummeret tlf mobil
    mobilnummer nummer nummeret
  label: spor linje bus rum værelse lokale sæde række gate side kapitel nummer nr afsnit trin niveau
    klasse perron kanal uge zone etage plads rute del version sæson
  version: version firmware python ios android udgave opdatering usb bluetooth hdmi tls macos
    windows ubuntu
  rating: karakter karakteren stjerner trin side fik bedømt
  result: vandt tabte slog endte fører stillingen uafgjort
  decade: ""
  weak_clock: klokken kl tid tiden tidspunkt alarm alarmen vækkeur vækkeuret åbner lukker åbent
    starter begynder slutter afgår ankommer kører afgang ankomst møde mødet solopgang solnedgang
  minutes: timer siden tilbage
  length: lang langt bred bredt høj højt dyb dybt væk afstand højde dybde længde bredde
  arithmetic: er giver
  dangling: en et og eller mod mellem af fra at som
  roman: del kapitel bind akt fase type klasse afsnit bilag
  ruler: christian frederik margrethe valdemar erik knud harald henrik karl ludvig elizabeth charles
  ruler_title: kong dronning pave kejser
  determiner: en et den det din dit min mit
  ordinal_noun: sal etage klasse plads gang række division kvartal halvleg verdenskrig juledag
    påskedag pinsedag udgave runde semester søndag kapitel del dag uge år minut pladsen præmie
    prioritet generation århundrede afsnit etape sæson forsøg
  pressure: blodtryk blodtrykket
  exact: præcis decimaler koordinater breddegrad længdegrad
  lasting: i
  after_duration: siden tilbage
  score: vandt vinder sejr sejren tabte taber nederlag slog uafgjort føring fører stillingen kampen
    scorede resultatet
  between_ordinals: og eller til

months: [januar jan, februar feb, marts mar, april apr, maj, juni jun, juli jul, august aug,
  september sep sept, oktober okt, november nov, december dec]
weekdays: [mandag man, tirsdag tir tirs, onsdag ons, torsdag tor tors, fredag fre, lørdag lør,
  søndag søn]
also_words: jan jul man tor søn

scales:
  tusind: [tusind, tusind]
  million: [million, millioner]
  millioner: [million, millioner]
  milliard: [milliard, milliarder]
  milliarder: [milliard, milliarder]
  mio.: [million, millioner]
  mio: [million, millioner]
  mill.: [million, millioner]
  mia.: [milliard, milliarder]
  mia: [milliard, milliarder]

unit_prefixes:
  {p: piko, n: nano, μ: mikro, m: milli, c: centi, d: deci, h: hekto, k: kilo, M: mega, G: giga,
   T: tera, P: peta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mebi, Gi: gibi, Ti: tebi, Pi: pebi,
   Ei: exbi, Zi: zebi, Yi: yobi}

units:
  "%": [procent, procent]
  ‰: [promille, promille]
  °: [grad, grader]
  °C: [grad celsius, grader celsius]
  °F: [grad fahrenheit, grader fahrenheit]
  K: [kelvin, kelvin]
  W: [watt, watt, m k M G T]
  Wh: [watttime, watttimer, m k M G T]
  VA: [voltampere, voltampere, m k M]
  var: [voltampere reaktiv, voltampere reaktiv, m k]
  varh: [voltamperetime reaktiv, voltamperetimer reaktiv, k]
  V: [volt, volt, μ m k M]
  A: [ampere, ampere, μ m]
  Ah: [amperetime, amperetimer, m]
  Ω: [ohm, ohm, k M]
  S: [siemens, siemens, μ m]
  J: [joule, joule, k M G]
  cal: [kalorie, kalorier, k M G]
  thm: [therm, therm]
  BTU: [BTU, BTU]
  hk: [hestekraft, hestekræfter]
  Hz: [hertz, hertz, m k M G]
  rpm: [omdrejning i minuttet, omdrejninger i minuttet]
  bpm: [slag i minuttet, slag i minuttet]
  s: [sekund, sekunder, n μ m]
  min: [minut, minutter]
  h: [time, timer]
  d: [dag, dage]
  w: [uge, uger]
  md: [måned, måneder]
  y: [år, år]
  m: [meter, meter, n μ m c k]
  km/h: [kilometer i timen, kilometer i timen]
  m/s: [meter i sekundet, meter i sekundet]
  in: [tomme, tommer]
  ft: [fod, fod]
  yd: [yard, yards]
  mi: [mile, miles]
  nmi: [sømil, sømil]
  ac: [acre, acres]
  ha: [hektar, hektar]
  mph: [mile i timen, miles i timen]
  kn: [knob, knob]
  Beaufort: [Beaufort, Beaufort]
  L: [liter, liter, m c d]
  gal: [gallon, gallon]
  fl oz: [flydende ounce, flydende ounces]
  tsk: [teskefuld, teskefulde]
  spsk: [spiseskefuld, spiseskefulde]
  stk: [styk, styk]
  CCF: [hundrede kubikfod, hundrede kubikfod]
  MCF: [tusind kubikfod, tusind kubikfod]
  g: [gram, gram, μ m]
  kg: [kilo, kilo]
  oz: [ounce, ounces]
  lb: [pund, pund]
  st: [stone, stone]
  Pa: [pascal, pascal, m h k M]
  bar: [bar, bar, m c]
  psi: [pund per kvadrattomme, pund per kvadrattomme]
  atm: [atmosfære, atmosfærer]
  mmHg: [millimeter kviksølv, millimeter kviksølv]
  inHg: [tomme kviksølv, tommer kviksølv]
  inH2O: [tomme vandsøjle, tommer vandsøjle]
  dB: [decibel, decibel]
  dBA: [A-vægtet decibel, A-vægtede decibel]
  dBm: [decibel milliwatt, decibel milliwatt]
  lx: [lux, lux]
  lm: [lumen, lumen]
  ppm: [PPM, PPM]
  ppb: [PPB, PPB]
  mol: [mol, mol, μ m]
  Bq: [becquerel, becquerel]
  Ci: [curie, curie, p]
  bit: [bit, bit, k M G]
  B: [byte, byte, k M G T P E Z Y Ki Mi Gi Ti Pi Ei Zi Yi]
  øre: [øre, øre]

unit_aliases:
  {° C: °C, ° F: °F, C: °C, sek: s, t: h, km/t: km/h, mdr: md, l: L, ml: mL, ltr: L, gr: g, kvm: m²,
   fl. oz: fl oz, ug: μg, KB: kB, mb: MB, Mb: Mbit, kbps: kbit/s, Mbps: Mbit/s, Gbps: Gbit/s,
   dB(A): dBA, pct: "%", omdr./min: rpm, o/min: rpm}
ambiguous_units: in var
pronouns: I
word_like_units: in ac ha bar var bit st gal

currencies:
  - [kr. kr DKK, krone, kroner, øre, øre]
  - [NOK, norsk krone, norske kroner, øre, øre]
  - [SEK, svensk krone, svenske kroner, øre, øre]
  - [€ EUR, euro, euro, cent, cent]
  - [$ US$ $US USD, dollar, dollars, cent, cent]
  - [£ GBP, pund, pund, penny, pence]
  - [¥ JPY, yen, yen]
  - [CHF, schweizerfranc, schweizerfranc]

titles:
  {hr: herre, Hr: Herre, frk: frøken, Frk: Frøken, dr: doktor, Dr: Doktor, prof: professor,
   Prof: Professor, Skt: Sankt, Sct: Sankt, Gl: Gammel, Kgl: Kongelige, Chr: Christian}
streets: {}
before_numbers:
  {nr: nummer, kl: klokken, d: den, s: side, tlf: telefon, kap: kapitel, fig: figur, max: maksimalt,
   min: minimum, str: størrelse, lejl: lejlighed, afd: afdeling, temp: temperatur}
dotless_before_numbers: kl nr tlf
leading_abbreviations:
  {f.eks.: for eksempel, fx.: for eksempel, bl.a.: blandt andet, dvs.: det vil sige,
   d.v.s.: det vil sige, pga.: på grund af, ca.: cirka, evt.: eventuelt, inkl.: inklusive,
   ekskl.: eksklusive, iflg.: ifølge, ift.: i forhold til, ifm.: i forbindelse med,
   mht.: med hensyn til, vha.: ved hjælp af, vedr.: vedrørende, ang.: angående, jf.: jævnfør,
   hhv.: henholdsvis, pr.: per, maks.: maksimalt, mvh.: med venlig hilsen, kl.: klokken,
   nr.: nummer, tlf.: telefon, vs.: versus, gns.: gennemsnitligt, alm.: almindelig,
   att.: attention, tidl.: tidligere, fhv.: forhenværende, iht.: i henhold til}
abbreviations:
  {osv.: og så videre, osv: og så videre, o.s.v.: og så videre, m.m.: med mere, mv.: med videre,
   m.v.: med videre, m.fl.: med flere, mfl.: med flere, etc.: et cetera, o.l.: og lignende,
   e.l.: eller lignende, o.lign.: og lignende, fx: for eksempel, f.eks: for eksempel,
   bl.a: blandt andet, dvs: det vil sige, pga: på grund af, ca: cirka, evt: eventuelt,
   mvh: med venlig hilsen, f.Kr.: før Kristus, e.Kr.: efter Kristus, th.: til højre,
   stk.: styk, pct.: procent, Kbh.: København, p.t.: for tiden, dept.: departement,
   og/eller: og eller, A/S: A.S}
idioms: {24/7: fireogtyve syv}

initialisms: OK
spelled_initialisms: AI API CO CPU DNA EU HDMI ID IP IT LED URL USA USB UV UTC EM OL DMI

symbols:
  {"&": og, "+": plus, "=": er lig med, "@": snabel-a, "%": procent, ±: plus minus, ×: gange,
   ÷: divideret med, ≤: højst, ≥: mindst, ≠: er ikke lig med, ≈: cirka, →: til, °: grader,
   §: paragraf, ©: copyright, №: nummer, ∞: uendelig, √: kvadratroden af, π: pi, $: dollars,
   £: pund, €: euro, ¥: yen, /: skråstreg}
symbol_names:
  {.: punktum, ",": komma, ":": kolon, ;: semikolon, "!": udråbstegn, "?": spørgsmålstegn,
   "-": bindestreg, _: understreg, "\\": omvendt skråstreg, "#": firkant, "*": stjerne, "~": tilde,
   "|": lodret streg, ^: cirkumfleks, "`": accent grave, "'": apostrof, '"': anførselstegn,
   (: venstre parentes, ): højre parentes, "[": venstre kantet parentes,
   "]": højre kantet parentes, "{": venstre tuborg, "}": højre tuborg, <: mindre end,
   ">": større end, $: dollar, " ": mellemrum}

function_words: en et den det de jeg du han hun vi i man der her min mit din dit hans hendes vores
  deres er var har havde kan vil skal må bliver blev og eller men så hvis når da fordi som at af på
  til fra med uden om over under ved for efter før nu ikke hvad hvor hvem hvordan hvorfor alle
sentence_openers: husk tag prøv tjek luk åbn sluk tænd ring se ja nej tak derefter desuden
conjunctions: og men eller så fordi selvom mens når som der at hvis indtil hvor

alphabet: ERNTADISLOGKMFVUBHPÅØÆJYCWZXQ
echo: [backspace, retur, enter, tabulator, slet, escape, skift, kontrol, alt, venstre skift,
  højre skift, venstre kontrol, højre kontrol, op, ned, venstre, højre, tom]
roles: [knap, trykknap, radioknap, afkrydsningsfelt, kombinationsboks, tekst, link, overskrift,
  liste, menu, menupunkt, faneblad, skyder, tabel, dialog, billede, afkrydset, ikke afkrydset,
  markeret, ikke markeret]

status_signs:
  {✓: flueben, ✗: kryds, ↑: op, ↓: ned, ★: stjerner, ⚠: advarsel, 🟢: grøn, 🟡: gul, 🔴: rød}
latex: {root: "den {} rod af", limits: "fra {} til {}",
  sub: indeks, factorial: fakultet, sum: summen, pi: pi}
short_words: lav høj tom våd tør rød ild røg gas dør lys
plural_endings: r er e
states:
  {clear-night: klar nat, cloudy: skyet, exceptional: usædvanligt vejr, fog: tåge, hail: hagl,
   lightning: torden, lightning-rainy: torden og regn, partlycloudy: delvist skyet,
   pouring: kraftig regn, rainy: regn, snowy: sne, snowy-rainy: slud, sunny: solrigt,
   windy: blæsende, windy-variant: blæsende og skyet, unavailable: utilgængelig, unknown: ukendt}
