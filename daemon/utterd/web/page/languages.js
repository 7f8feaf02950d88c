// Names of languages, and something to say in each.

export function baseLanguage(tag) {
  const base = tag.toLowerCase().split(/[-_]/)[0];
  return base === "nb" ? "no" : base;
}

export const browserLanguages = () => navigator.languages.map(baseLanguage);

const english = new Intl.DisplayNames(["en"], { type: "language", languageDisplay: "standard" });

export function languageName(tag, names = english) {
  try {
    return names.of(tag.replace("_", "-"));
  } catch {
    return tag; // a voice of the user's own may have a tag that is not well formed
  }
}

/** Return `[tag, name]` for each tag once, in the order of the names. */
export function languageChoices(tags) {
  const choices = [...new Set(tags)].map((tag) => [tag, languageName(tag)]);
  return choices.sort((a, b) => a[1].localeCompare(b[1]));
}

/** Return the voice's own sentence, or else its language's name and the date in that language. */
export function sampleText(voice) {
  const tag = baseLanguage(voice.language);
  const isInLanguage = tag === "en" || (!voice.built_in && /\p{L}/u.test(voice.sentence));
  if (isInLanguage) return voice.sentence;
  if (!/^[a-z]{2,3}$/.test(tag) || !Intl.DateTimeFormat.supportedLocalesOf(tag).length) return "1, 2, 3, 4, 5.";
  const name = languageName(tag, new Intl.DisplayNames([tag], { type: "language" }));
  return `${name}. ${new Date().toLocaleDateString(tag, { dateStyle: "full" })}.`;
}
