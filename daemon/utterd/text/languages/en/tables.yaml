# What each table means is in ../tables.py. Every value is read as text.
phrases:
  {done: done, crossed_out: crossed out,
   minus: minus, plus: plus, point: point, dot: dot, version_dot: point, version: version, to: to,
   and: and, the: the, at_time: at, per: per, by: by, times: times, over: over, out_of: out of,
   port: port, squared: squared, cubed: cubed, power: to the power of, square_unit: "square {}",
   cubic_unit: "cubic {}", minor_join: " ", number: number, hashtag: hashtag, about: about,
   feet: foot, capital: capital, dots: dots, of: of, prime: prime, modulo: mod,
   absolute: the absolute value of, sharp: sharp, open_bracket: open bracket,
   close_bracket: close bracket, none: none}

formats:
  ordinal: (?i:st|nd|rd|th)
  decade: "'?s"
  day: (?i:st|nd|rd|th)?
  fraction: (?i:st|nd|rd|th)s?
  day_to_month: "(?: of |[ -])?"
  month_to_day: "[ -](?:the )?"
  era: ' (?:A\.?D|B\.?C|B?CE)\b'
  loose_groups: '(?: \d{3}){0,3} 000'
  short_minutes: true
  short_half_day: "[apAP]"
  onsets: "[BCFGP][LR]|[DT]R|[DGSTK]W|[CGKPSTWRZD]H|S[CKLMNPQTV]|S[CKPT]R|SPL|[CPST]HR|CHL|SCH[LMNRW]?|SPH|K[LNR]|[GP]N|PS|WR|VL|MC.[LR]?"
  codas: "(?:[LRW]?(?:[^S]|T?CH|SH|TH)|[MN]?PH?|M[BN]|N(?:[CDGKTXZ]|[CDGT]H|CT|GTH)|MPT|C[KT]|[FPX]T|GHT?|GHTH|G[MN]|[DFP]TH|BT|H[LMNR]|RLD|RMTH|WTH|[LR]?TZ|SCH|[LNRW]?S[CHKMPT]?|DST|ML|[DRS]NT|CHT|THM?|XTH|MT|RNST|STH|BB|DD|FF|GG|MM|NN|PP|TT|ZZ)S?|S"
  unlike_a_word: '^[AEIOU][^AEIOUY]{3}$|AA(?!RON|[CMNLBS]$|R$)|UU(?!M)|^II|^US[^AEIHU]|^EE[AIOU]'
  min_letters_said_as_a_word: 4
  lowers_capitals: true
  postcode: '[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d'

cues:
  year: in since year during until till circa copyright © spring summer autumn fall winter early late mid
    born est vintage christmas easter q1 q2 q3 q4 ad
  weak_year: from to by of before after around between and the a for through his her their my
  date: on due until by from since dated expires born
  weekday: on next every last this until
  clock: at by until till from before after since around between to
  duration: timer remaining left elapsed duration took takes lasted lasts runtime uptime long length
    countdown ran finished lap pace stopwatch chorus intro outro timestamp paused
    video playback position timeout delay
    interval
  code: code codes pin passcode password id otp zip postcode ending ends tracking serial reference ref
    confirmation extension combination
  weak_code: number order account ticket booking invoice flight room
  link: is was to in with are
  phone: call calls called calling dial ring phone telephone tel mobile cell fax text texted
    emergency hotline helpline
  label: room seat gate flat apartment apt unit row platform terminal floor class grade section
    level chapter page part figure table exit route bus line size model type number no suite bay
    zone stand track item step block form plan option
  version: version ver firmware release build upgraded kernel python ios android macos core os update
  rating: rated rating score scored scores stars step page question progress completed done
    episode track got gave
  result: won lost beat drew tied
  decade: the my your his her our their early late mid low high upper lower
  weak_date: by from until
  date_or_fraction: since until
  weak_decade: some of and or play playing to
  weak_clock: at by until till from since around between before after time clock alarm today tonight
    tomorrow yesterday morning evening night sunrise sunset dawn dusk starts ends opens closes open hours
  verse: psalm psalms verse verses chapter surah
  countdown: in within
  elapsed: up day days
  minutes: timer ago remaining late eta every took takes lasts lasted elapsed uptime duration snooze wait leaves arrives departs
    delay delayed timeout cook prep bake simmer
  length: long wide tall high deep thick apart above below ahead distance height depth width
    length altitude elevation radius range visibility waves swell cable pool sprint race freestyle
    walk run swim hike dive rope track dash relay walked ran swam climbed north south east west
    tide tides wave snow radar
  storage: disk disks drive drives ssd ssds hdd nvme storage data memory ram space free used capacity
    backup backups file files traffic bandwidth download upload cloud nas volume pool
  lettered: seat seats gate
  street: on onto along down
  ratio: ratio ratios odds aspect scale mix dilute contrast
  arithmetic: is equals what's calculate compute gives makes leaves leaving that's subtract simplify
    evaluate solve
  multiple: faster slower more less larger smaller bigger higher lower longer better as the a per
    daily weekly speed zoom cheaper stronger
  bearing: wind winds windy gust gusts gusting breeze bearing heading direction moving facing swell
    mph kt kts knots miles mi km becoming shifting veering backing
  citation: source sources citation needed reference note footnote clarification
  dangling: a an the of to toward towards and or but nor for with from at by in into onto than between
    near across along during until through including my your our their its is are was were be that
    if as will may could should would has have this
  attribute: a an the your my our their his her its this that each every one two three
  article: a an
  dimension: of long wide tall deep thick
  after_numeral: of and
  any_roman: bowl
  roman_pair: world-war
  before_saint: mount mt lake port fort sault
  roman: war part chapter volume vol book act scene section phase stage type class level grade
    episode title article appendix bowl mark mk series tier category division league season round
  ruler: henry edward george william charles james richard elizabeth mary john louis philip paul
    pius leo benedict gregory frederick frederik christian margrethe peter alexander nicholas
    catherine napoleon ramses ramesses felipe carl gustaf harald wilhelm ivan francis
  ruler_title: king queen pope emperor empress tsar prince
  determiner: a an the your my our their his her its this that each every
  place: in near from to of outside nws around
  pressure: pressure bp systolic vision
  exact: exact exactly precisely precision digits decimal decimals places constant latitude
    longitude lat lon coordinates location
  lasting: for after
  scheduled: alarm set scheduled planned booked reminder due wake
  after_duration: ago left remaining
  score: score scores scored scoreline win wins winning won lose loses losing lost loss beat beats
    beating defeat defeated defeats victory draw drew tie tied lead leads leading led trail trails
    trailed trailing halftime final vote voted votes ruling ruled decision majority record game
    match series overtime
  whole_number: servings serves portions ages sizes

months: [January Jan, February Feb, March Mar, April Apr, May, June Jun, July Jul, August Aug,
  September Sep Sept, October Oct, November Nov, December Dec]
weekdays: [Monday Mon, Tuesday Tue Tues, Wednesday Wed Weds, Thursday Thu Thur Thurs, Friday Fri,
  Saturday Sat, Sunday Sun]
also_words: may march mar jan august sat sun wed sse ese ene ala alta ark del ill la mass miss mo
  ore pa tex wash

scales:
  thousand: [thousand, thousand]
  million: [million, million]
  billion: [billion, billion]
  trillion: [trillion, trillion]
  k: [thousand, thousand]
  m: [million, million]
  mn: [million, million]
  b: [billion, billion]
  bn: [billion, billion]
  t: [trillion, trillion]
  tn: [trillion, trillion]

unit_prefixes:
  {p: pico, n: nano, μ: micro, m: milli, c: centi, d: deci, h: hecto, k: kilo, M: mega, G: giga,
   T: tera, P: peta, E: exa, Z: zetta, Y: yotta, Ki: kibi, Mi: mebi, Gi: gibi, Ti: tebi, Pi: pebi,
   Ei: exbi, Zi: zebi, Yi: yobi}

units:
  "%": [percent, percent]
  ‰: [per mille, per mille]
  °: [degree, degrees]
  °C: [degree Celsius, degrees Celsius]
  °F: [degree Fahrenheit, degrees Fahrenheit]
  K: [kelvin, kelvin]
  W: [watt, watts, m k M G T]
  Wh: [watt hour, watt hours, m k M G T]
  Wp: [watt peak, watts peak, k]
  VA: [volt amp, volt amps, m k M]
  var: [volt amp reactive, volt amps reactive, m k]
  varh: [volt amp reactive hour, volt amp reactive hours, k]
  V: [volt, volts, μ m k M]
  A: [amp, amps, μ m]
  Ah: [amp hour, amp hours, m]
  Ω: [ohm, ohms, k M]
  S: [siemens, siemens, μ m]
  J: [joule, joules, k M G]
  cal: [calorie, calories, k M G]
  thm: [therm, therms]
  BTU: [BTU, BTUs]
  hp: [horsepower, horsepower]
  Nm: [newton meter, newton meters]
  Hz: [hertz, hertz, m k M G]
  rpm: [revolution per minute, revolutions per minute]
  bpm: [beat per minute, beats per minute]
  fps: [frame per second, frames per second]
  s: [second, seconds, n μ m]
  min: [minute, minutes]
  h: [hour, hours]
  d: [day, days]
  w: [week, weeks]
  mo: [month, months]
  y: [year, years]
  m: [meter, meters, n μ m c k]
  in: [inch, inches]
  ft: [foot, feet]
  yd: [yard, yards]
  mi: [mile, miles]
  nmi: [nautical mile, nautical miles]
  ac: [acre, acres]
  ha: [hectare, hectares]
  m/s²: [meter per second squared, meters per second squared]
  mph: [mile per hour, miles per hour]
  mpg: [mile per gallon, miles per gallon]
  kn: [knot, knots]
  Beaufort: [Beaufort, Beaufort]
  L: [liter, liters, m c d]
  gal: [gallon, gallons]
  qt: [quart, quarts]
  fl oz: [fluid ounce, fluid ounces]
  tsp: [teaspoon, teaspoons]
  tbsp: [tablespoon, tablespoons]
  CCF: [hundred cubic feet, hundred cubic feet]
  MCF: [thousand cubic feet, thousand cubic feet]
  g: [gram, grams, μ m k]
  oz: [ounce, ounces]
  lb: [pound, pounds]
  st: [stone, stone]
  Pa: [pascal, pascals, m h k M]
  bar: [bar, bar, m c]
  psi: [pound per square inch, pounds per square inch]
  atm: [atmosphere, atmospheres]
  mmHg: [millimeter of mercury, millimeters of mercury]
  inHg: [inch of mercury, inches of mercury]
  inH2O: [inch of water, inches of water]
  dB: [decibel, decibels]
  dBA: [A-weighted decibel, A-weighted decibels]
  dBm: [decibel milliwatt, decibel milliwatts]
  lx: [lux, lux]
  lm: [lumen, lumens]
  ppm: [part per million, parts per million]
  ppb: [part per billion, parts per billion]
  mol: [mole, moles, μ m]
  Bq: [becquerel, becquerels]
  Ci: [curie, curies, p]
  Sv: [sievert, sieverts, μ m]
  bit: [bit, bits, k M G]
  B: [byte, bytes, k M G T P E Z Y Ki Mi Gi Ti Pi Ei Zi Yi]
  px: [pixel, pixels]
  p: [penny, pence]
  ¢: [cent, cents]

unit_aliases:
  {° C: °C, ° F: °F, C: °C, F: °F, deg: °, degC: °C, degF: °F, degrees C: °C, degrees F: °F,
   sec: s, secs: s, mins: min, hr: h, hrs: h, wk: w, wks: w, mos: mo, yr: y, yrs: y, l: L, ml: mL,
   lbs: lb, kgs: kg, kms: km, yds: yd, kt: kn, kts: kn, kph: km/h, kmh: km/h, fl. oz: fl oz,
   mcg: μg, ug: μg, ug/m3: μg/m³, KB: kB, Mb: Mbit, Gb: Gbit, bps: bit/s, kbps: kbit/s,
   Mbps: Mbit/s, Gbps: Gbit/s, sq ft: ft², sq. ft: ft², sqft: ft², sq m: m², sqm: m², sq km: km²,
   sq mi: mi², cu ft: ft³, cc: cm³, cfm: ft³/min, gpm: gal/min, dB(A): dBA, pct: "%"}
ambiguous_units: in var
word_like_units: in ac ha bar var bit st mo

currencies:
  - [$ USD $USD USD$, dollar, dollars, cent, cents]
  - [US$ $US U$S, US dollar, US dollars, cent, cents]
  - [C$ CA$ CAN$ $C $CA $CAN $CAD CAD, Canadian dollar, Canadian dollars, cent, cents]
  - [A$ AU$ $A $AU $AUD AUD, Australian dollar, Australian dollars, cent, cents]
  - [NZ$ $NZ NZD, New Zealand dollar, New Zealand dollars, cent, cents]
  - [HK$ $HK HKD, Hong Kong dollar, Hong Kong dollars, cent, cents]
  - [S$ SG$ $S $SG SGD, Singapore dollar, Singapore dollars, cent, cents]
  - [NT$ $NT TWD, Taiwan dollar, Taiwan dollars]
  - [MX$ Mex$ MXN, Mexican peso, Mexican pesos]
  - [R$ BRL, real, reais]
  - [£ GBP, pound, pounds, penny, pence]
  - [€ EUR, euro, euros, cent, cents]
  - [¥ JPY, yen, yen]
  - [CNY RMB, yuan, yuan]
  - [₹ INR, rupee, rupees]
  - [₩ KRW, won, won]
  - [₽ RUB, ruble, rubles]
  - [฿, baht, baht]
  - [₺, Turkish lira, Turkish lira]
  - [₴, hryvnia, hryvnias]
  - [₪, shekel, shekels]
  - [₦, naira, naira]
  - [₱, peso, pesos]
  - [₫, dong, dong]
  - [₧, peseta, pesetas]
  - [₡, colón, colones]
  - [₲, guarani, guaranis]
  - [₸, tenge, tenge]
  - [₾, lari, lari]
  - [₼, manat, manats]
  - [₮, tugrik, tugriks]
  - [₭, kip, kip]
  - [₵, cedi, cedis]
  - [֏, dram, drams]
  - [৳, taka, taka]
  - [₿ BTC, bitcoin, bitcoin]
  - [CHF, Swiss franc, Swiss francs]
  - [kr. kr, krone, kroner]
  - [DKK, Danish krone, Danish kroner]
  - [NOK, Norwegian krone, Norwegian kroner]
  - [SEK, Swedish krona, Swedish kronor]
  - [PLN, zloty, zlotys]

titles:
  {Mr: Mister, Mrs: Missus, Ms: Miz, Mx: Mix, Dr: Doctor, Prof: Professor, St: Saint, Mt: Mount,
   Ft: Fort, Rev: Reverend, Fr: Father, Hon: Honorable, Capt: Captain, Sgt: Sergeant,
   Lt: Lieutenant, Col: Colonel, Gen: General, Maj: Major, Cpl: Corporal, Gov: Governor,
   Sen: Senator, Rep: Representative, Pres: President, Insp: Inspector, Det: Detective}
streets:
  {St: Street, Dr: Drive, Ave: Avenue, Rd: Road, Blvd: Boulevard, Ln: Lane, Ct: Court, Pl: Place,
   Sq: Square, Hwy: Highway, Pkwy: Parkway, Cres: Crescent}
before_numbers:
  {no: number, nos: numbers, p: page, pg: page, pp: pages, fig: figure, vol: volume, ch: chapter,
   ep: episode, ext: extension, apt: apartment, ste: suite, rm: room, tel: telephone, ver: version,
   ref: reference, est: established, ca: circa, c: circa, max: maximum, min: minimum, pt: part,
   temp: temperature, op: opus, para: paragraph}
dotless_before_numbers: apt ext pg pp vol ep tel ver
leading_abbreviations:
  {e.g.: for example, i.e.: that is, vs.: versus, approx.: approximately, incl.: including,
   excl.: excluding, esp.: especially, cf.: compare, viz.: namely, a.k.a.: also known as,
   attn.: attention}
abbreviations:
  {etc.: et cetera, etc: et cetera, vs: versus, approx: approximately, e.g: for example,
   i.e: that is, eg: for example, aka: also known as, Jr.: Junior, Jr: Junior, Sr.: Senior,
   Inc.: Incorporated, Inc: Incorporated, Ltd.: Limited, Ltd: Limited, Corp.: Corporation,
   Co.: Company, Bros.: Brothers, dept.: department, dept: department, govt.: government,
   appt.: appointment, appt: appointment, avg.: average, avg: average, misc.: miscellaneous,
   qty.: quantity, qty: quantity, bldg.: building, assn.: association, univ.: university,
   intl.: international, mgr.: manager, msg.: message, acct.: account, al.: al, Ph.D.: PhD,
   w/o: without, w/: with, b/c: because, c/o: care of, n/a: not applicable, N/A: not applicable,
   and/or: and or, A/C: A.C, a/c: A.C, I/O: I.O}
idioms: {24/7: twenty-four seven, 9/11: nine eleven, 401(k): four oh one K, 401k: four oh one K}

initialisms: AP AST IST AB AC AD AI AM AMD API AQI ASAP ATM AV BC CEO CET CIA CO CPU DIY DNA ECG EDT
  EKG EPA ER EST EU EV FAQ FBI FYI GPU HDMI HVAC IBM ICU ID IP IQ IRS ISP IT LA LED MRI NAS NYC OK
  OLED OS OTA PM POE SOS SUV UAE UFO UHD UI UK UN UPS URL US USA USB USSR UTC UV VIP VOC NAACP
  NOAA
shouted_initialisms: US
kept_initialisms: AM PM
spelled_initialisms: ETA CEST IV ACLU AEDT AEST AKDT AKST ASPCA ESPN IAEA NCAA OECD SSID UCLA UNHCR
  USAF USDA AARP APR IMHO UIUC

symbols:
  {"&": and, "+": plus, "=": equals, "@": at, "%": percent, ±: plus or minus, ×: times, ÷: divided by,
   ≤: less than or equal to, ≥: greater than or equal to, ≠: is not equal to, ≈: approximately,
   →: to, °: degrees, §: section, ©: copyright, №: number, ∞: infinity, √: the square root of,
   π: pi, $: dollars, £: pounds, €: euros, ¥: yen, /: slash, ∩: intersection, ∪: union,
   ∈: in, ∉: not in, ⊂: is a subset of, ⊆: is a subset of, ∑: the sum of, ∫: the integral of,
   ≡: is equivalent to, ∝: is proportional to, ∠: angle, ≃: approximately, ≅: approximately,
   ≍: approximately, ∼: about, ≪: much less than, ≫: much greater than, ⩽: less than or equal to,
   ⩾: greater than or equal to, ∓: minus or plus, ¬: not, ∧: and, ∨: or, ⊕: circled plus,
   ∀: for all, ∃: there exists, ∅: the empty set, ∏: the product of, ∛: the cube root of,
   ∂: partial, ∇: del, ∘: composed with, ⊥: is perpendicular to, ⊃: is a superset of,
   ⊇: is a superset of, ⌊: the floor of, ⌈: the ceiling of, ∴: therefore, ⇔: if and only if}
symbol_names:
  {.: dot, ",": comma, ":": colon, ;: semicolon, "!": exclamation mark, "?": question mark,
   "-": dash, _: underscore, "\\": backslash, "#": hash, "*": star, "~": tilde, "|": bar, ^: caret,
   "`": backtick, "'": apostrophe, '"': quote, (: left paren, ): right paren, "[": left bracket,
   "]": right bracket, "{": left brace, "}": right brace, <: less than, ">": greater than,
   $: dollar, £: pound, €: euro, " ": space}

function_words: a an the i you he she it we they this that these those there here my your his her our
  their its is are was were be been am has have had do does did will would can could shall should
  might must and or but so if then when while as because than of in on at to from by for with
  without about over under into onto up down off out per each every all some any no not now today
  tonight tomorrow yesterday ago away left remaining later earlier more less long wide tall high
  deep outside inside last next after before since until again only just also too already still
  what which who how why where
sentence_openers: please let take turn check open close call try use make keep see go bring don
  yes okay however meanwhile otherwise everything nothing nobody everyone someone thanks thank
  remember expect enjoy look press tap ask tell wait most many both one two
conjunctions: and but or so because although though while when which who that if unless until
  where then after before

alphabet: ETAOINSHRDLCUMWFGYPBVKJXQZ
echo: [backspace, return, enter, tab, delete, escape, shift, control, alt, super, left shift,
  right shift, left control, right control, left alt, right alt, caps lock, num lock, insert, home,
  end, page up, page down, up, down, left, right, keypad, blank]
roles: [button, push button, toggle button, radio button, check box, combo box, entry, text,
  password text, link, visited link, heading, list, list item, menu, menu item, menu bar, tool bar,
  page tab, slider, spin button, table, table cell, dialog, frame, panel, image, checked,
  not checked, selected, not selected, unselected, pressed, not pressed, expanded, collapsed,
  grayed, read only, required, focus mode, browse mode]

states:
  {partlycloudy: partly cloudy, clear-night: clear night, lightning-rainy: lightning and rain,
   snowy-rainy: snow and rain, windy-variant: windy and cloudy}
compass:
  {N: north, NNE: north-northeast, NE: northeast, ENE: east-northeast, E: east, ESE: east-southeast,
   SE: southeast, SSE: south-southeast, S: south, SSW: south-southwest, SW: southwest,
   WSW: west-southwest, W: west, WNW: west-northwest, NW: northwest, NNW: north-northwest}
regions:
  {AL: Alabama, AK: Alaska, AZ: Arizona, AR: Arkansas, CA: California, CO: Colorado,
   CT: Connecticut, DE: Delaware, DC: D.C, FL: Florida, GA: Georgia, HI: Hawaii, ID: Idaho,
   IL: Illinois, IN: Indiana, IA: Iowa, KS: Kansas, KY: Kentucky, LA: Louisiana, ME: Maine,
   MD: Maryland, MA: Massachusetts, MI: Michigan, MN: Minnesota, MS: Mississippi, MO: Missouri,
   MT: Montana, NE: Nebraska, NV: Nevada, NH: New Hampshire, NJ: New Jersey, NM: New Mexico,
   NY: New York, NC: North Carolina, ND: North Dakota, OH: Ohio, OK: Oklahoma, OR: Oregon,
   PA: Pennsylvania, RI: Rhode Island, SC: South Carolina, SD: South Dakota, TN: Tennessee,
   TX: Texas, UT: Utah, VT: Vermont, VA: Virginia, WA: Washington, WV: West Virginia,
   WI: Wisconsin, WY: Wyoming}
other_streets: Way Terrace Circle Trail Plaza Alley Loop
saint_titles: St
name_titles: Dr
pronouns: I
saints: Albans Andrew Andrews Ann Anne Anthony Augustine Barts Bernard Catherine Catharines Charles
  Christopher Clair Cloud Croix David Elias Francis George Helena Helens Ives James John Johns
  Joseph Jude Kilda Kitts Laurent Lawrence Louis Lucia Luke Maarten Margaret Mark Martin Mary Marys
  Matthew Michael Moritz Nicholas Pancras Patrick Paul Peter Petersburg Stephen Thomas Tropez
  Valentine Vincent Agnes Aidan Alban Ambrose Barnabas Bartholomew Benedict Bonaventure Boniface
  Brendan Bridget Brigid Cecilia Clare Clement Columba Cuthbert Denis Dominic Edmund Edward
  Elizabeth Elmo Gabriel Gallen Germain Giles Gregory Helen Hilda Ignatius Jerome Joan Kevin Leo
  Leonard Malo Monica Olaf Philip Pierre Pius Regis Rita Rose Sebastian Simon Simons Teresa Theresa
  Timothy Xavier
status_signs:
  {✓: check mark, ✗: cross mark, ↑: up, ↓: down, ★: stars, ⚠: warning, 👍: thumbs up,
   👎: thumbs down, 🟢: green, 🟡: yellow, 🟠: orange, 🔴: red, 🔒: locked, 🔓: unlocked, ☀: sun,
   ☁: cloud, ⛅: sun and cloud, 🌧: rain, ⛈: thunderstorm, ❄: snowflake, 🌦: showers, 🔥: fire,
   💧: water, 🚨: alarm, ❓: question mark, ❗: exclamation mark}
latex:
  {root: "the {} root of", limits: "from {} to {}",
   sub: sub, factorial: factorial, sum: the sum, prod: the product,
   int: the integral, lim: the limit, sin: sine, cos: cosine, tan: tangent, log: log,
   ln: natural log, mp: minus or plus, equiv: is equivalent to, propto: is proportional to,
   notin: not in, cup: union, cap: intersection, subset: is a subset of, subseteq: is a subset of,
   forall: for all, exists: there exists, Rightarrow: implies, implies: implies,
   iff: if and only if, perp: is perpendicular to, ll: is much less than, gg: is much greater than,
   bmod: mod, pmod: mod, vec: vector, varepsilon: epsilon, varphi: phi, pi: pi, alpha: alpha,
   beta: beta, gamma: gamma, theta: theta, lambda: lambda, sigma: sigma, Delta: delta}
short_words: add air bad big day dry end fan far few fix gas get got hot ice key lot low max men new
  old own pay pin put red run say set sun tip top two ten six via war way wet win yes yet acts adds
  alms alps amps ants apps arch arcs arms arts asks ebbs eggs elks elms ends errs etch ills inch
  inks inns itch odds ohms opts orbs orcs owls owns urns offs olds
plural_endings: s es ies ren
short_regions:
  {Ala: Alabama, Ariz: Arizona, Ark: Arkansas, Calif: California, Colo: Colorado, Conn: Connecticut,
   Del: Delaware, Fla: Florida, Ga: Georgia, Ill: Illinois, Ind: Indiana, Kan: Kansas, Kans: Kansas,
   Ky: Kentucky, La: Louisiana, Md: Maryland, Mass: Massachusetts, Mich: Michigan, Minn: Minnesota,
   Miss: Mississippi, Mo: Missouri, Mont: Montana, Neb: Nebraska, Nebr: Nebraska, Nev: Nevada,
   Okla: Oklahoma, Ore: Oregon, Pa: Pennsylvania, Tenn: Tennessee, Tex: Texas, Vt: Vermont,
   Va: Virginia, Wash: Washington, W.Va: West Virginia, Wis: Wisconsin, Wisc: Wisconsin,
   Wyo: Wyoming, Ont: Ontario, Alta: Alberta, Sask: Saskatchewan}
