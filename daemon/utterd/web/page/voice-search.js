// Finds voices by the words that people use for them, such as "British female" or "Deutsch".

import { baseLanguage, languageName } from "./languages.js";

// Words for a region that the browser's own names lack. Each means only its region, so "UK" does not
// find Ukrainian, whose code it is.
const REGIONS = {
  gb: "uk british britain england",
  us: "us usa american america",
  in: "indian",
  br: "brazilian",
  mx: "mexican",
  ar: "argentine argentinian",
  be: "belgian",
  ch: "swiss",
};
const SEXES = { female: "female woman women", male: "male man men" };
const SYNONYMS = { zh: "mandarin", fa: "farsi", "es-es": "castilian" };
const FILLERS = ["voice", "voices", "accent", "quality", "a", "an", "the"];
const SHORTEST_INNER_MATCH = 4;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("_", "-");
const wordsOf = (text) => folded(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const keyFor = (table, word) => Object.keys(table).find((key) => table[key].split(" ").includes(word));
const regionOf = (voice) => folded(voice.language).split("-").slice(1).find((part) => part.length === 2);

const languageWords = new Map();

/** Return a language's names in English, in itself and in the browser's language. */
function namesOf(tag) {
  if (!languageWords.has(tag)) {
    const base = baseLanguage(tag);
    const locales = ["en", navigator.language, ...(/^[a-z]{2,3}$/.test(base) ? Intl.DisplayNames.supportedLocalesOf(base) : [])];
    const names = locales.flatMap((locale) =>
      ["standard", "dialect"].map((languageDisplay) => languageName(tag, new Intl.DisplayNames([locale], { type: "language", languageDisplay }))),
    );
    languageWords.set(tag, wordsOf([tag, ...names, SYNONYMS[base], SYNONYMS[folded(tag)]].join(" ")));
  }
  return languageWords.get(tag);
}

function wordsFor(voice) {
  const traits = [voice.name, voice.named?.voice, voice.engine, voice.quality, voice.speed?.is_quick ? "quick fast" : ""];
  return [...wordsOf(traits.join(" ")), ...namesOf(voice.language)];
}

/** Return the test that one typed word puts to a voice. */
function testFor(word, voices) {
  const [region, sex] = [keyFor(REGIONS, word), keyFor(SEXES, word)];
  if (region) return (voice) => regionOf(voice) === region;
  if (sex) return (voice) => voice.sex === sex || wordsOf(voice.name).includes(sex);
  if (word.includes("-")) return (voice) => [voice.name, voice.language].some((text) => folded(text).includes(word));
  // A code such as "de" means that language, and not every word that starts with it.
  const isExact = (voice) => wordsOf(voice.language).includes(word);
  if (voices.some(isExact)) return isExact;
  const isInName = (voice) => word.length >= SHORTEST_INNER_MATCH && folded(voice.name).includes(word);
  return (voice) => isInName(voice) || wordsFor(voice).some((each) => each.startsWith(word));
}

/** Return the voices that fit every word of a query. */
export function searchVoices(voices, query) {
  const words = folded(query).replaceAll(".", "").split(/[\s,()]+/).filter(Boolean);
  const meant = words.filter((word) => !FILLERS.includes(word));
  const tests = (meant.length ? meant : words).map((word) => testFor(word, voices));
  return voices.filter((voice) => tests.every((test) => test(voice)));
}
