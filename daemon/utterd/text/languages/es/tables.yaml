# What each table means is in ../tables.py. Every value is read as text.
from_cldr: true

phrases:
  {done: hecho, crossed_out: tachado,
   minus: menos, plus: más, point: coma, dot: punto, version_dot: punto, version: versión, to: a,
   and: y, at_time: a las, per: por, by: por, times: por, over: sobre, out_of: de, port: puerto,
   squared: al cuadrado, cubed: al cubo, power: elevado a, minor_join: " con ", number: número,
   hashtag: hashtag, about: aproximadamente, capital: mayúscula, dots: puntos, repeats: veces,
   none: ninguno}

formats:
  ordinal: '(?:\.[º°]s?|\.?ªs?|\.?er|(?:r|d|t|m|v|n)[oa]|(?:(?<=\bla \d)|(?<=\bla \d\d))a(?= [a-z]{2})|a(?= (?:vez|planta|semana|edición)))'
  day: '(?:\.?[º°])?'
  day_to_month: ' de |[ -]'
  month_to_year: ' del? |,? |-'
  bare_dates: true
  dotted_times: true
  zero_hour: true
  half_day: '(?i:[ap](?:\. ?m\b\.?|m\b))'
  clock_word: ' ?(?:h|hs|hrs|horas)(?!/)'
  # 612 345 678 is a phone
  loose_groups: '(?: 000)+(?! \d{3})|(?<![6-9]\d\d)(?: \d{3}){2,}| 0\d\d(?! \d)|(?<=\d\d)(?<!\d \d{3})(?<!\d \d\d) (?!100)\d{3}(?= [^\W\d]| ?€)'
  onsets: "[BCFGKP][LR]|[DT]R|[CSTWP]H|CHR|LL|RR|PS|S[CKLMNPTW]|S[CPT]R"
  codas: "(?:[^Q]|[LR][DFKLMNT]|N[CDGKTZ]|C[HK]|[ST]H|S[KST]|[FT]T|FF|NN|MP|RC|HN|WN|GHT?|TCH)S?"

cues:
  date: el del al día hasta desde
  clock: las la
  weak_clock: hora alarma despertador cita empieza termina abre cierra salida llegada
  duration: temporizador quedan queda restante duración dura cronómetro
  countdown: faltan falta
  between: entre
  code: código pin clave contraseña
  link: es era son
  phone: teléfono tel llama llame llamar llamada marca marque móvil emergencias
  label: habitación sala vía línea autobús canal página capítulo número nivel zona paso puerta piso
    planta temporada episodio escena programa semana
  device: lámpara luz sensor interruptor enchufe termostato radiador persiana ventana cámara altavoz
    ventilador dispositivo
  version: versión firmware usb bluetooth hdmi tls android ios macos windows ubuntu python
  rating: nota puntuación estrellas paso página
  result: ganó perdió empató venció gana marcador
  minutes: temporizador
  length: largo ancho alto altura longitud anchura profundidad distancia altitud
  arithmetic: es son da
  roman: siglo siglos tomo capítulo acto parte volumen
  ruler: felipe carlos fernando enrique pablo juan
  dangling: el la los las un una de del a al y o para con en por entre que
  before_ordinal: el al del su mi tu
  ordinal_noun: piso puesto lugar curso aniversario cumpleaños premio intento día trimestre
  pressure: tensión presión
  exact: exactamente decimales coordenadas latitud longitud
  lasting: durante hace lleva
  score: ganó gana victoria perdió derrota venció empate empató marcador resultado partido gol

months: [septiembre sep]
weekdays: [miércoles miérc, viernes vier]

scales:
  {mil: [mil, mil], millón: [millón, millones], millones: [millón, millones], k: [mil, mil],
   m: [millón, millones], mil millones: [mil millones, mil millones], billón: [billón, billones],
   billones: [billón, billones]}

unit_prefixes:
  {p: pico, n: nano, μ: micro, m: mili, c: centi, d: deci, h: hecto, k: kilo, M: mega, G: giga,
   T: tera, P: peta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mebi, Gi: gibi, Ti: tebi, Pi: pebi,
   Ei: exbi, Zi: zebi, Yi: yobi}
units:
  mm²: [milímetro cuadrado, milímetros cuadrados]
  Wh: [vatio hora, vatios hora, m k M G T]
  Ah: [amperio hora, amperios hora, m]
  VA: [voltamperio, voltamperios, m k M]
  var: [voltamperio reactivo, voltamperios reactivos, m k]
  varh: [voltamperio reactivo hora, voltamperios reactivos hora, k]
  S: [siemens, siemens, μ m]
  °: [grado, grados]
  dB: [decibelio, decibelios]
  dBA: [decibelio A, decibelios A]
  dBm: [decibelio milivatio, decibelios milivatio]
  Bq: [becquerel, becquereles]
  Ci: [curio, curios, p]
  rpm: [revolución por minuto, revoluciones por minuto]
  inH2O: [pulgada de agua, pulgadas de agua]
  CCF: [centenar de pies cúbicos, centenares de pies cúbicos]
  MCF: [millar de pies cúbicos, millares de pies cúbicos]
  BTU: [BTU, BTU]
  thm: [termia, termias]
  cda: [cucharada, cucharadas]
  cdta: [cucharadita, cucharaditas]
  fl oz: [onza líquida, onzas líquidas]
unit_aliases: {seg: s, hs: h, hrs: h, gr: g, kph: km/h, cdas: cda, cdtas: cdta, fl. oz: fl oz,
  dB(A): dBA, Mbps: Mbit/s}
ambiguous_units: y ha mi VA

currencies:
  - [€ EUR eur, euro, euros, céntimo, céntimos]
  - [$ US$ $US U$S USD, dólar, dólares, centavo, centavos]
  - [£ GBP, libra, libras, penique, peniques]
  - [MXN Mex$ MX$, peso, pesos, centavo, centavos]

titles:
  {Sr: señor, Sra: señora, Srta: señorita, Sres: señores, Dr: doctor, Dra: doctora, Dña: doña,
   Prof: profesor, Sta: santa, Sto: santo, sr: señor, sra: señora, srta: señorita, sres: señores,
   dr: doctor, dra: doctora, prof: profesor}
before_numbers:
  {n.º: número, nº: número, n°: número, núm: número, tel: teléfono, pág: página, págs: páginas,
   máx: máximo, mín: mínimo, art: artículo, cap: capítulo, temp: temperatura, ext: extensión}
dotless_before_numbers: n.º nº n° tel
leading_abbreviations:
  {aprox.: aproximadamente, p. ej.: por ejemplo, p.ej.: por ejemplo, Avda.: avenida, avda.: avenida,
   Av.: avenida, pza.: plaza, esq.: esquina, vs.: contra, tfno.: teléfono, tlf.: teléfono,
   ctra.: carretera, apdo.: apartado, Lic.: licenciado, Ing.: ingeniero}
abbreviations:
  {etc.: etcétera, etc: etcétera, Ud.: usted, Uds.: ustedes, EE. UU.: Estados Unidos,
   EE.UU.: Estados Unidos, a. C.: antes de Cristo, d. C.: después de Cristo, dcha.: derecha,
   izq.: izquierda, dpto.: departamento, aprox: aproximadamente, y/o: y o,
   c/: calle, a. c.: antes de Cristo, d. c.: después de Cristo, Vd.: usted, Vds.: ustedes,
   ee. uu.: Estados Unidos, ud.: usted, uds.: ustedes}
elisions: {las una: la una}

symbols:
  {"&": y, "+": más, "=": igual a, "@": arroba, "%": por ciento, ±: más menos, ×: por,
   ÷: dividido entre, ≤: menor o igual que, ≥: mayor o igual que, ≠: distinto de, ≈: aproximadamente,
   →: a, °: grados, §: sección, ©: copyright, №: número, ∞: infinito, √: raíz cuadrada de, π: pi,
   $: dólares, £: libras, €: euros, ¥: yenes, /: barra}
symbol_names:
  {.: punto, ",": coma, ":": dos puntos, ;: punto y coma, "!": cierra exclamación,
   "?": cierra interrogación, ¡: abre exclamación, ¿: abre interrogación, "-": guion, _: guion bajo,
   "\\": barra invertida, "#": almohadilla, "*": asterisco, "~": virgulilla, "|": barra vertical,
   ^: circunflejo, "`": acento grave, "'": apóstrofo, '"': comillas, (: abre paréntesis,
   ): cierra paréntesis, "[": abre corchete, "]": cierra corchete, "{": abre llave,
   "}": cierra llave, <: menor que, ">": mayor que, $: dólar, " ": espacio}
status_signs:
  {✓: marca, ✗: cruz, ↑: sube, ↓: baja, ★: estrellas, ⚠: aviso, 🟢: verde, 🟡: amarillo, 🔴: rojo}
latex: {root: "la raíz de índice {} de", limits: "de {} a {}", sub: sub, factorial: factorial, pi: pi}

function_words: el la los las un una unos unas yo tú él ella usted nosotros ellos ellas este esta
  estos estas ese esa mi mis tu tus su sus es son está están era fue ha han he hay va y e o u pero si
  cuando que qué porque como a al de del en con sin por para desde hasta sobre entre no se le lo ya
  hoy mañana ayer ahora todo todos todas
sentence_openers: luego después además gracias sí recuerda también
conjunctions: y o pero porque aunque cuando mientras que si donde

alphabet: EAOSRNIDLCTUMPBGVYQHFZJÑXKWÁÉÍÓÚÜ
letter_names: {Y: i griega, Ó: o acentuada}
echo: [retroceso, intro, tabulador, suprimir, escape, mayúsculas, control, alt,
  mayúsculas izquierda, mayúsculas derecha, control izquierdo, control derecho, inicio, fin,
  retroceder página, avanzar página, arriba, abajo, izquierda, derecha, en blanco]
roles: [botón, botón de opción, casilla de verificación, cuadro combinado, entrada, texto, enlace,
  encabezado, lista, menú, elemento de menú, pestaña, deslizador, tabla, diálogo, imagen, marcado,
  no marcado, seleccionado, no seleccionado]
spelled_initialisms: IA IP ONG UE ABC
plural_endings: s es
gender_endings: a as
states:
  {clear-night: noche despejada, cloudy: nublado, exceptional: excepcional, fog: niebla,
   hail: granizo, lightning: tormenta, lightning-rainy: tormenta con lluvia,
   partlycloudy: parcialmente nublado, pouring: lluvia intensa, rainy: lluvioso, snowy: nieve,
   snowy-rainy: aguanieve, sunny: soleado, windy: ventoso, windy-variant: ventoso y nublado,
   unavailable: no disponible, unknown: desconocido}
