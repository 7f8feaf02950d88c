# What each table means is in ../tables.py. Every value is read as text.
from_cldr: true

phrases:
  {done: fait, crossed_out: barré,
   minus: moins, plus: plus, point: virgule, dot: point, version_dot: point, version: version, to: à,
   and: et, at_time: à, per: par, by: par, times: fois, over: sur, out_of: sur, port: port,
   squared: au carré, cubed: au cube, power: puissance, minor_join: " et ", number: numéro,
   hashtag: hashtag, about: environ, capital: majuscule, dots: points, none: aucun}

formats:
  ordinal: '(?:ers?|è?res?|i?[èe]mes?|es?|(?<=\b2)(?:nde?s?|des?))'
  day: '(?:er)?'
  decade: '(?:(?<=années \d0)|(?<=les [7-9]0)(?<!toutes les ..)|(?<=19\d0))s'
  bare_dates: true
  zero_hour: true
  hour_mark: ' ?[hH] ?| heures? '
  clock_word: ' ?(?:h|heures?)(?!/)'
  loose_groups: '(?: \d{3})+'
  onsets: "[BCFGKP][LR]|[DTV]R|[CPRSTW]H|[CPT]HR|SCH|S[CKLMNPQTW]|SPH|CHL|S[CPT]R|SPL|P[NS]"
  codas: "(?:[LR]?(?:[^W]|T?CH|TH|SH)|W|M[BP]|N[CDGKQTZ]|CK|[CFGPS]T|NGT|MPT|NCT|S[CKS]|FF|NN|TT|PH|TZ|NCH|GHT?|H[LMN]|WN)S?"

cues:
  date: le du au depuis
  clock: à vers dès depuis de
  weak_clock: heure réveil alarme rendez commence termine ouvre ferme lever coucher départ arrivée
  duration: minuteur reste restant restantes durée dure chronomètre
  countdown: encore
  multiple: par plus moins
  between: entre
  code: code pin
  link: est était sont
  phone: téléphone tél appelle appelez appeler appel composez compose portable urgences
  label: chambre salle voie ligne bus chaîne canal page chapitre numéro niveau zone étape porte quai
    saison épisode scène programme semaine
  device: lampe lumière capteur sonde interrupteur prise thermostat radiateur volet fenêtre caméra
    enceinte ventilateur appareil
  version: version firmware usb bluetooth hdmi tls android ios macos windows ubuntu python
  rating: note noté étoiles étape page
  result: gagné perdu battu mène score
  minutes: minuteur
  length: long large haut hauteur longueur largeur profondeur distance altitude
  arithmetic: égale font fait donne
  roman: tome chapitre acte partie livre titre volume
  ordinal_noun: siècle siècles arrondissement république
  dangling: le la les un une des de du à au aux et ou pour avec dans sur par entre
  pressure: tension
  exact: exactement décimales coordonnées latitude longitude
  lasting: pendant dans
  score: gagné gagne victoire perdu défaite battu bat nul score mène menait match imposé incliné

scales:
  {million: [million, millions], millions: [million, millions], milliard: [milliard, milliards],
   milliards: [milliard, milliards], Md: [milliard, milliards], Mds: [milliard, milliards],
   billion: [billion, billions], billions: [billion, billions], k: [mille, mille], m: [million, millions]}

unit_prefixes:
  {p: pico, n: nano, μ: micro, m: milli, c: centi, d: déci, h: hecto, k: kilo, M: méga, G: giga,
   T: téra, P: péta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mébi, Gi: gibi, Ti: tébi, Pi: pébi,
   Ei: exbi, Zi: zébi, Yi: yobi}
units:
  mm²: [millimètre carré, millimètres carrés]
  Wh: [wattheure, wattheures, m k M G T]
  Wc: [watt crête, watts crête, k]
  Ah: [ampère-heure, ampères-heures, m]
  VA: [voltampère, voltampères, m k M]
  var: [voltampère réactif, voltampères réactifs, m k]
  varh: [voltampère-heure réactif, voltampères-heures réactifs, k]
  S: [siemens, siemens, μ m]
  km/h: [kilomètre heure, kilomètres heure]
  dB: [décibel, décibels]
  dBA: [décibel A, décibels A]
  dBm: [décibel milliwatt, décibels milliwatt]
  Bq: [becquerel, becquerels]
  Ci: [curie, curies, p]
  rpm: [tour par minute, tours par minute]
  inH2O: [pouce d'eau, pouces d'eau]
  CCF: [centaine de pieds cubes, centaines de pieds cubes]
  MCF: [millier de pieds cubes, milliers de pieds cubes]
  BTU: [B.T.U, B.T.U]
  thm: [therm, therms]
  c. à soupe: [cuillère à soupe, cuillères à soupe]
  c. à café: [cuillère à café, cuillères à café]
  fl oz: [once liquide, onces liquides]
unit_aliases:
  {mn: min, sec: s, j: d, tr/min: rpm, ko: kB, Ko: kB, Mo: MB, Go: GB, To: TB, fl. oz: fl oz,
   càs: c. à soupe, càc: c. à café, dB(A): dBA, Mbps: Mbit/s}
ambiguous_units: y VA

currencies:
  - [€ EUR eur, euro, euros, centime, centimes]
  - [$ US$ $US USD, dollar, dollars, cent, cents]
  - [$CA $CAN CA$ CAD, dollar canadien, dollars canadiens, cent, cents]
  - [£ GBP, livre, livres, penny, pence]
  - [CHF chf, franc suisse, francs suisses, centime, centimes]

titles:
  {M: Monsieur, MM: Messieurs, Mme: Madame, Mmes: Mesdames, Mlle: Mademoiselle, Dr: Docteur,
   Mlles: Mesdemoiselles, Pr: Professeur, Mgr: Monseigneur, St: Saint, Ste: Sainte,
   Dre: Docteure, Drs: Docteurs, Dres: Docteures}
before_numbers:
  {n°: numéro, nº: numéro, no: numéro, tél: téléphone, p: page, max: maximum, min: minimum,
   art: article, chap: chapitre, temp: température}
dotless_before_numbers: n° nº tél
leading_abbreviations:
  {env.: environ, p. ex.: par exemple, p.ex.: par exemple, par ex.: par exemple,
   c.-à-d.: c'est-à-dire, cf.: voir, av.: avenue, bd.: boulevard, vs.: contre,
   appt.: appartement, bât.: bâtiment}
abbreviations:
  {etc.: et cetera, etc: et cetera, av. J.-C.: avant Jésus-Christ, apr. J.-C.: après Jésus-Christ,
   svp: s'il vous plaît, s.v.p.: s'il vous plaît, stp: s'il te plaît, rdv: rendez-vous,
   RDV: rendez-vous, appt: appartement, bd: boulevard, c.-à-d: c'est-à-dire, et/ou: et ou, Dr: Docteur,
   Mme: Madame, Mmes: Mesdames, Mlle: Mademoiselle, Mlles: Mesdemoiselles}
elisions: {St-: Saint-, Ste-: Sainte-}

symbols:
  {"&": et, "+": plus, "=": égale, "@": arobase, "%": pour cent, ±: plus ou moins, ×: fois,
   ÷: divisé par, ≤: inférieur ou égal à, ≥: supérieur ou égal à, ≠: différent de, ≈: environ,
   →: vers, °: degrés, §: paragraphe, ©: copyright, №: numéro, ∞: infini, √: racine carrée de,
   π: pi, $: dollars, £: livres, €: euros, ¥: yens, /: barre oblique}
symbol_names:
  {.: point, ",": virgule, ":": deux-points, ;: point-virgule, "!": point d'exclamation,
   "?": point d'interrogation, "-": tiret, _: tiret bas, "\\": barre oblique inversée, "#": dièse,
   "*": étoile, "~": tilde, "|": barre verticale, ^: accent circonflexe, "`": accent grave,
   "'": apostrophe, '"': guillemet, (: parenthèse ouvrante, ): parenthèse fermante,
   "[": crochet ouvrant, "]": crochet fermant, "{": accolade ouvrante, "}": accolade fermante,
   <: inférieur à, ">": supérieur à, $: dollar, " ": espace}
status_signs:
  {✓: coche, ✗: croix, ↑: en hausse, ↓: en baisse, ★: étoiles, ⚠: attention, 🟢: vert, 🟡: jaune,
   🔴: rouge}
latex: {root: "la racine {} de", limits: "de {} à {}", sub: indice, factorial: factorielle, pi: pi}

function_words: le la les l un une des du de d je j tu il elle on nous vous ils elles ce c cet cette
  ces mon ma mes ton ta tes son sa ses notre votre vos leur est sont était a ont sera et ou mais donc
  car si quand que qui à au aux en dans sur sous par pour avec sans vers chez depuis avant après
  ne pas y ci va tout tous aujourd demain hier maintenant
sentence_openers: voici voilà ensuite puis enfin merci oui non attention pensez veuillez
conjunctions: et ou mais donc car parce quand lorsque que qui si puis

alphabet: EASINTRULODCMPÉVQFBGHJÀXÈYÊZÇÔÙÂÛÎŒWKÏË
letter_names: {À: a accent grave, Ô: o accent circonflexe, Œ: e dans l'o}
echo: [retour arrière, entrée, tabulation, supprimer, échappement, majuscule gauche,
  majuscule droite, contrôle gauche, contrôle droite, contrôle, alt, début, fin, page précédente,
  page suivante, haut, bas, gauche, droite, vide]
roles: [bouton, bouton radio, case à cocher, liste déroulante, zone de saisie, texte, lien, titre,
  liste, menu, élément de menu, onglet, curseur, tableau, dialogue, image, coché, non coché,
  sélectionné, non sélectionné]
spelled_initialisms: ADN IA IP OMS ONG UE USA OCDE
plural_endings: s x
gender_endings: e es ne le se ve
states:
  {clear-night: nuit claire, cloudy: nuageux, exceptional: exceptionnel, fog: brouillard,
   hail: grêle, lightning: orageux, lightning-rainy: orageux et pluvieux,
   partlycloudy: partiellement nuageux, pouring: très pluvieux, rainy: pluvieux, snowy: neigeux,
   snowy-rainy: neigeux et pluvieux, sunny: ensoleillé, windy: venteux,
   windy-variant: venteux et nuageux, unavailable: indisponible, unknown: inconnu}
