# What each table means is in ../tables.py. Every value is read as text.
from_cldr: true

phrases:
  {done: fatto, crossed_out: barrato,
   minus: meno, plus: più, point: virgola, dot: punto, version_dot: punto, version: versione, to: a,
   and: e, at_time: alle, per: per, by: per, times: per, over: su, out_of: su, port: porta,
   squared: al quadrato, cubed: al cubo, power: elevato a, minor_join: " e ", number: numero,
   hashtag: hashtag, about: circa, capital: maiuscola, dots: punti, repeats: volte, none: nessuno}

formats:
  ordinal: 'ª|a(?= (?:volta|settimana|classe|edizione|giornata|stagione|puntata))|(?:(?<=la \d)|(?<=la \d\d))a(?= [a-z]{3})|(?<=[IVX])(?= secolo)'
  day: '[º°]?'
  bare_dates: true
  dotted_times: true
  zero_hour: true
  loose_groups: '(?: \d{3}){2,}| 0\d\d|(?:''\d{3})+'
  onsets: "[BCFGKP][LR]|[DT]R|[CGSTWP]H|CHR|GN|PS|S[BCDFGKLMNPQRTVW]|S[BCDFGPT]R|SPL|SCH"
  codas: "(?:[^Q]|[LR][DFKLMNT]|N[CDGKTZ]|C[HK]|[ST]H|S[KST]|[FT]T|FF|NN|MP|RC|HN|WN|GHT?|TCH|ZZ)S?"

cues:
  date: il del dal al entro
  clock: alle dalle le ore
  weak_clock: ore orario sveglia allarme appuntamento inizia finisce apre chiude partenza arrivo
  duration: timer mancano manca rimanente rimangono durata dura cronometro
  countdown: ancora restano
  code: codice pin password cap
  link: è era sono
  phone: telefono tel chiama chiamare chiamata componi cellulare emergenza
  label: stanza camera sala binario linea autobus canale pagina capitolo numero livello zona passo
    piano stagione episodio scena programma settimana
  device: lampada luce sensore interruttore presa termostato termosifone tapparella finestra
    telecamera altoparlante ventilatore dispositivo
  version: versione firmware usb bluetooth hdmi tls android ios macos windows ubuntu python
  rating: voto valutazione stelle passo pagina
  result: vinto perso pareggiato battuto vince punteggio
  minutes: timer
  length: lungo largo alto altezza lunghezza larghezza profondità distanza altitudine
  arithmetic: fa è dà
  dangling: il lo la i gli le un una di del della a al alla e o per con in nel da tra fra che
  before_ordinal: il al del nel dal sul la alla della nella dalla suo mio tuo
  ordinal_noun: piano posto anno tempo giorno secolo anniversario compleanno tentativo trimestre
  pressure: pressione
  exact: esattamente decimali coordinate latitudine longitudine
  lasting: per tra fra
  scheduled: sveglia previsto prevista impostata
  after_duration: fa
  score: vinto vince vittoria perso sconfitta battuto pareggio pareggiato punteggio risultato
    partita gol

scales:
  {milione: [milione, milioni], milioni: [milione, milioni], mln: [milione, milioni],
   miliardo: [miliardo, miliardi], miliardi: [miliardo, miliardi], mld: [miliardo, miliardi]}

unit_prefixes:
  {p: pico, n: nano, μ: micro, m: milli, c: centi, d: deci, h: etto, k: chilo, M: mega, G: giga,
   T: tera, P: peta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mebi, Gi: gibi, Ti: tebi, Pi: pebi,
   Ei: exbi, Zi: zebi, Yi: yobi}
units:
  mm²: [millimetro quadrato, millimetri quadrati]
  "%": [per cento, per cento]
  Wh: [wattora, wattora, m k M G T]
  Ah: [ampereora, ampereora, m]
  VA: [voltampere, voltampere, m k M]
  var: [voltampere reattivo, voltampere reattivi, m k]
  varh: [voltampere reattivo ora, voltampere reattivi ora, k]
  S: [siemens, siemens, μ m]
  # Without the hyphen, eSpeak NG reads "byte" as Italian.
  kB: [kilo-byte, kilo-byte]
  MB: [mega-byte, mega-byte]
  GB: [giga-byte, giga-byte]
  TB: [tera-byte, tera-byte]
  dB: [decibel, decibel]
  dBA: [decibel A, decibel A]
  dBm: [decibel milliwatt, decibel milliwatt]
  Bq: [becquerel, becquerel]
  Ci: [curie, curie, p]
  rpm: [giro al minuto, giri al minuto]
  mm/h: [millimetro all'ora, millimetri all'ora]
  inH2O: [pollice d'acqua, pollici d'acqua]
  CCF: [centinaio di piedi cubi, centinaia di piedi cubi]
  MCF: [migliaio di piedi cubi, migliaia di piedi cubi]
  BTU: [B.T.U, B.T.U]
  thm: [therm, therm]
  fl oz: [oncia liquida, once liquide]
unit_aliases: {sec: s, gg: d, gr: g, mq: m², mc: m³, fl. oz: fl oz, dB(A): dBA, Mbps: Mbit/s}
ambiguous_units: in ha mi Ci VA

currencies:
  - [€ EUR eur, euro, euro, centesimo, centesimi]
  - [$ US$ $US USD, dollaro, dollari, centesimo, centesimi]
  - [£ GBP, sterlina, sterline, penny, pence]
  - [CHF chf, franco svizzero, franchi svizzeri, centesimo, centesimi]

titles:
  {sig: signor, Sig: signor, sig.ra: signora, Sig.ra: signora, sig.na: signorina, Sig.na: signorina,
   dott: dottor, Dott: dottor, dott.ssa: dottoressa, Dott.ssa: dottoressa, Dr: dottor,
   prof: professor, Prof: professor, prof.ssa: professoressa, Prof.ssa: professoressa,
   ing: ingegner, Ing: ingegner, avv: avvocato, Avv: avvocato}
before_numbers:
  {n: numero, n°: numero, nº: numero, nr: numero, tel: telefono, pag: pagina, max: massimo,
   min: minimo, art: articolo, cap: capitolo, temp: temperatura}
dotless_before_numbers: n° nº tel max
leading_abbreviations:
  {ca.: circa, ad es.: ad esempio, per es.: per esempio, p. es.: per esempio, p.es.: per esempio,
   es.: esempio, cfr.: confronta, vs.: contro}
abbreviations:
  {ecc.: eccetera, ecc: eccetera, etc.: eccetera, a.C.: avanti Cristo, d.C.: dopo Cristo,
   p.zza: piazza, p.za: piazza, v.le: viale, c.so: corso, e/o: e o}
elisions:
  {una ora: un'ora, mezza ora: mezz'ora, una altra: un'altra, una attività: un'attività,
   una unità: un'unità, una auto: un'auto, una automazione: un'automazione, le una: l'una, alle una: all'una,
   dalle una e: dall'una e, dalle una alle: dall'una alle, delle una: dell'una}

symbols:
  {"&": e, "+": più, "=": uguale a, "@": chiocciola, "%": per cento, ±: più o meno, ×: per,
   ÷: diviso, ≤: minore o uguale a, ≥: maggiore o uguale a, ≠: diverso da, ≈: circa, →: verso,
   °: gradi, §: paragrafo, ©: copyright, №: numero, ∞: infinito, √: radice quadrata di, π: pi greco,
   $: dollari, £: sterline, €: euro, ¥: yen, /: barra}
symbol_names:
  {.: punto, ",": virgola, ":": due punti, ;: punto e virgola, "!": punto esclamativo,
   "?": punto interrogativo, "-": trattino, _: trattino basso, "\\": barra rovesciata,
   "#": cancelletto, "*": asterisco, "~": tilde, "|": barra verticale, ^: accento circonflesso,
   "`": accento grave, "'": apostrofo, '"': virgolette, (: aperta parentesi, ): chiusa parentesi,
   "[": aperta quadra, "]": chiusa quadra, "{": aperta graffa, "}": chiusa graffa, <: minore di,
   ">": maggiore di, $: dollaro, " ": spazio}
status_signs:
  {✓: spunta, ✗: croce, ↑: su, ↓: giù, ★: stelle, ⚠: attenzione, 🟢: verde, 🟡: giallo, 🔴: rosso}
latex: {root: "la radice di indice {} di", limits: "da {} a {}", sub: pedice, factorial: fattoriale,
  pi: pi greco}

function_words: il lo la i gli le l un uno una io tu lui lei noi voi loro questo questa mio mia tuo
  tua suo sua è sono era ha hanno ho c ci mi si va e ed o ma se quando che perché come a ad al alla
  alle di del della da dal in nel nella su sul con per tra fra non oggi domani ieri ora adesso tutti
  tutte
sentence_openers: poi dopo inoltre grazie sì no ricorda ecco attenzione
conjunctions: e o ma perché quando mentre che se dove anche

alphabet: EAIONLRTSCDPUMVGHFBQZÀÈÉÌÒÙJKWXY
letter_names:
  {À: a accentata, È: e con accento grave, É: e con accento acuto, Ì: i accentata, Ò: o accentata,
   Ù: u accentata}
echo: [backspace, invio, tabulazione, cancella, esc, maiusc, control, alt, maiusc sinistro,
  maiusc destro, control sinistro, control destro, inizio, fine, pagina su, pagina giù, su, giù,
  sinistra, destra, vuoto]
roles: [pulsante, pulsante radio, casella di controllo, casella combinata, campo di testo, testo,
  collegamento, intestazione, elenco, menu, voce di menu, scheda, cursore, tabella,
  finestra di dialogo, immagine, attivato, non attivato, selezionato, non selezionato]
initialisms: INPS ASL
spelled_initialisms: IP ONG UE
plural_endings: s
gender_endings: i e a he hi
states:
  {clear-night: notte serena, cloudy: nuvoloso, exceptional: eccezionale, fog: nebbia,
   hail: grandine, lightning: temporale, lightning-rainy: temporale con pioggia,
   partlycloudy: parzialmente nuvoloso, pouring: pioggia intensa, rainy: piovoso, snowy: nevoso,
   snowy-rainy: nevischio, sunny: soleggiato, windy: ventoso, windy-variant: ventoso e nuvoloso,
   unavailable: non disponibile, unknown: sconosciuto}
