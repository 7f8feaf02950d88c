// The form that adds or edits a lexicon's entry. What is typed in it survives a reload of the page.

import { byId, refillSelect, setText } from "./dom.js";
import { draftOf, setDraft } from "./drafts.js";
import { baseLanguage, languageChoices } from "./languages.js";
import { isFilled } from "./messages.js";
import { allVoices, defaultVoice, findVoice } from "./state.js";

export const EVERY_LANGUAGE = "all";
const BLANK = { language: null, word: "", kind: "say", reading: "", pattern: false };
const HINTS = {
  say: "Spell it as it sounds, such as “shivawn” for Siobhan. Capitals mark the stress, as in “wah-KEEN” for Joaquin.",
  ipa: "Such as “ʃɪvˈɔːn” for Siobhan. A voice that cannot take IPA reads the word as it is written.",
  lang: "The same voice says the word as this language does, with the nearest sounds that it has.",
};

const [form, word, reading, pattern, example] = ["form", "word", "reading", "pattern", "example"].map((id) => byId(`entry-${id}`));
const language = () => byId("entry-language");
const origin = () => byId("entry-origin");
let editing = null;
let chosenLanguage = null; // until there is one, the form follows the default voice
let usedLanguages = [];

export const isGeneral = (tag) => tag.toLowerCase() === EVERY_LANGUAGE;
const isBorrowed = () => form.elements.kind.value === "lang";
const readingField = () => (isBorrowed() ? origin() : reading);

/** Return the entry that is being edited, as it was when the edit began. A new word has none. */
export const editedEntry = () => editing;
export const typedExample = () => (pattern.checked ? example.value : "");
export const focusWord = () => word.focus();
export const focusReading = () => readingField().focus();
export const hasExample = () => !pattern.checked || isFilled(example, "Type an example that the expression matches.");

export function isComplete() {
  const complaint = isBorrowed() ? "Choose the language to say it in." : "Type how to say the word.";
  return isFilled(word, "Type the word first.") && isFilled(readingField(), complaint);
}

export function typedEntry() {
  const kind = form.elements.kind.value;
  return { language: language().value, word: word.value.trim(), kind, reading: readingField().value, pattern: pattern.checked };
}

export function hasUnsavedText() {
  const [typed, before] = [typedEntry(), editing ?? BLANK];
  return typed.word !== before.word || typed.reading !== before.reading;
}

/** Fill every field. `entry` is the saved entry that these values would replace. */
export function fillForm(values = BLANK, entry = null) {
  chosenLanguage = values.language;
  form.elements.kind.value = values.kind;
  [word.value, reading.value, example.value] = [values.word, isBorrowed() ? "" : values.reading, ""];
  pattern.checked = values.pattern;
  for (const field of form.elements) field.ariaInvalid = null;
  offerLanguages(usedLanguages, isBorrowed() ? values.reading : "");
  setEditedEntry(entry);
}

export function setEditedEntry(entry) {
  editing = entry;
  setText(byId("entry-title"), entry ? `Edit ${entry.word}` : "Add a word");
  byId("entry-cancel").hidden = !entry;
  showFields();
  keepDraft();
}

/** Offer the voices' languages, and `used` as well. What is chosen stays chosen. */
export function offerLanguages(used, chosenOrigin = origin().value) {
  usedLanguages = used;
  const spoken = allVoices().flatMap((voice) => [baseLanguage(voice.language), voice.installed && voice.language]);
  const choices = languageChoices([...spoken, ...used, chosenLanguage, chosenOrigin].filter((tag) => tag && !isGeneral(tag)));
  const usual = baseLanguage(findVoice(defaultVoice())?.language ?? "");
  const wanted = chosenLanguage && isGeneral(chosenLanguage) ? EVERY_LANGUAGE : chosenLanguage;
  refillSelect("entry-language", [[EVERY_LANGUAGE, "Every language"], ...choices], wanted, usual);
  refillSelect("entry-origin", [["", "Choose a language"], ...choices], chosenOrigin);
}

function showFields() {
  byId("entry-reading-field").hidden = isBorrowed();
  byId("entry-origin-field").hidden = !isBorrowed();
  byId("entry-example-field").hidden = !pattern.checked;
  setText(byId("entry-hint"), HINTS[form.elements.kind.value]);
}

function keepDraft() {
  const values = { ...typedEntry(), language: chosenLanguage };
  setDraft(form, hasUnsavedText() ? JSON.stringify([values, editing]) : null);
}

export function startForm() {
  fillForm(...(JSON.parse(draftOf(form)) ?? []));
  form.addEventListener("input", ({ target }) => {
    if (target === language()) chosenLanguage = target.value;
    showFields();
    keepDraft();
  });
}
