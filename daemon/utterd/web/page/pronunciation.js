// The Pronunciation section: the lexicon's entries, and the form that adds or edits one.

import { byId, counted, element, fillSelect, findButton, onSubmit, redraw, rowButton, setText, showNotice } from "./dom.js";
import { baseLanguage, languageChoices, languageName } from "./languages.js";
import { confirmed, isFilled, perform } from "./messages.js";
import { speak } from "./player.js";
import { allVoices, defaultVoice, findVoice, voices } from "./state.js";
import { change, resource, watch } from "./store.js";

const EVERY_LANGUAGE = "all";
const SHOWN_ENTRIES = 100;
const HINTS = {
  say: "Spell it as it sounds, such as “shivawn” for Siobhan. Capitals mark the stress, as in “wah-KEEN” for Joaquin.",
  ipa: "Such as “ʃɪvˈɔːn” for Siobhan. A voice that cannot take IPA reads the word as it is written.",
  lang: "The same voice says the word as this language does, with the nearest sounds that it has.",
};
const KIND_NAMES = { say: "respelling", ipa: "IPA", lang: "another language" };

const PARTS = ["form", "word", "language", "reading", "origin", "pattern", "example", "search"];
const [form, word, language, reading, origin, pattern, example, search] = PARTS.map((id) => byId(`entry-${id}`));
const lexicon = resource("lexicon", { empty: { entries: [] }, section: "pronunciation" });
let editing = null;
let basedOn = null;
let correcting = null;
let hasOpened;
const opening = new Promise((resolve) => (hasOpened = resolve));

const obstacle = () => lexicon.error ?? lexicon.value.read_only;
const isGeneral = (tag) => tag.toLowerCase() === EVERY_LANGUAGE;
const rowOf = (entry) => `${entry.language} ${entry.word}`;
const isBorrowed = () => form.elements.kind.value === "lang";
const hasReading = () => (isBorrowed() ? isFilled(origin, "Choose the language to say it in.") : isFilled(reading, "Type how to say the word."));
const isComplete = () => isFilled(word, "Type the word first.") && hasReading();
const hasExample = () => !pattern.checked || isFilled(example, "Type an example that the expression matches.");
const readingOf = (entry) => (entry.kind === "lang" ? `As in ${languageName(entry.reading)}` : entry.reading);
const hear = (entry) => speak(entry, "Speaking", { route: "lexicon/try" });

function draft() {
  const [kind, said] = [form.elements.kind.value, isBorrowed() ? origin : reading];
  return { language: language.value, word: word.value.trim(), kind, reading: said.value, pattern: pattern.checked };
}

const voiceLanguages = () => allVoices().flatMap((voice) => [baseLanguage(voice.language), ...(voice.installed ? [voice.language] : [])]);

function showOrigins(wanted) {
  const used = lexicon.value.entries.filter((entry) => entry.kind === "lang").map((entry) => entry.reading);
  fillSelect(origin, [["", "Choose a language"], ...languageChoices([...voiceLanguages(), ...used])], wanted);
}

function showLanguages(wanted) {
  const used = lexicon.value.entries.map((entry) => entry.language).filter((tag) => !isGeneral(tag));
  const usual = baseLanguage(findVoice(defaultVoice())?.language ?? "");
  const choices = [[EVERY_LANGUAGE, "Every language"], ...languageChoices([...voiceLanguages(), ...used])];
  fillSelect(language, choices, isGeneral(wanted) ? EVERY_LANGUAGE : wanted, usual);
}

function showFields() {
  byId("entry-reading-field").hidden = isBorrowed();
  byId("entry-origin-field").hidden = !isBorrowed();
  byId("entry-example-field").hidden = !pattern.checked;
  byId("entry-hint").textContent = HINTS[form.elements.kind.value];
}

/** Fill the form with an entry, or with null make it ready for a new one. */
function edit(entry) {
  editing = entry;
  basedOn = entry && lexicon.value.revision;
  byId("entry-title").textContent = entry ? `Edit ${entry.word}` : "Add a word";
  byId("entry-cancel").hidden = !entry;
  word.value = entry?.word ?? "";
  reading.value = entry && entry.kind !== "lang" ? entry.reading : "";
  showOrigins(entry?.kind === "lang" ? entry.reading : "");
  example.value = "";
  pattern.checked = entry?.pattern ?? false;
  for (const field of [word, reading, origin, example]) field.ariaInvalid = null;
  if (entry) {
    form.elements.kind.value = entry.kind;
    showLanguages(entry.language);
  }
  showFields();
  word.focus();
}

function finishEditing(entry) {
  const wasEditing = editing;
  edit(null);
  if (wasEditing) findButton(byId("entries"), rowOf(entry), "edit")?.focus();
}

function entryRow(entry) {
  const scope = isGeneral(entry.language) ? "Every language" : languageName(entry.language);
  const kinds = [scope, KIND_NAMES[entry.kind], entry.pattern && "regular expression"];
  const about = element(
    "div",
    { class: "about" },
    element("h4", { dir: "auto" }, entry.word),
    element("p", { dir: "auto" }, readingOf(entry) || "(nothing is said)"),
    element("p", { class: "hint" }, kinds.filter(Boolean).join(" · ")),
  );
  const buttons = [
    !entry.pattern && rowButton("Hear", entry.word, "hear", "", () => hear(entry)),
    !obstacle() && rowButton("Edit", entry.word, "edit", "quiet", () => edit(entry)),
    !obstacle() && rowButton("Delete", entry.word, "delete", "quiet danger", (button) => remove(button, entry)),
  ];
  return element("li", { "data-row": rowOf(entry) }, about, element("div", { class: "actions" }, ...buttons));
}

function showEntries() {
  const typed = search.value.trim().toLowerCase();
  const found = lexicon.value.entries.filter((entry) => `${entry.word} ${readingOf(entry)}`.toLowerCase().includes(typed));
  redraw(byId("entries"), found.slice(0, SHOWN_ENTRIES).map(entryRow), byId("entries-title"));
  byId("entry-search-field").hidden = !lexicon.value.entries.length;
  const more = found.length > SHOWN_ENTRIES ? ` The first ${SHOWN_ENTRIES} are shown: search for the others.` : "";
  setText(byId("entry-count"), lexicon.value.entries.length ? `${counted(found.length, "word")}.${more}` : "None yet.");
}

function draw() {
  showNotice(byId("lexicon-notice"), obstacle());
  byId("entry-save").hidden = Boolean(obstacle());
  if (voices.isLoaded) showLanguages(language.value);
  showOrigins(origin.value);
  showEntries();
}

async function save() {
  await opening; // a quick typist can be done before the languages have come
  const entry = draft();
  await change("lexicon/save", { ...entry, replaces: editing, revision: basedOn ?? lexicon.value.revision });
  finishEditing(entry);
  return `Saved ${entry.word}. It is in use now.`;
}

async function remove(button, entry) {
  const { revision } = lexicon.value;
  if (!(await confirmed(`Delete ${entry.word}?`, "It will be read in the usual way again.", "Delete"))) return;
  perform(button, "Deleting…", async () => {
    await change("lexicon/delete", { ...entry, revision });
    if (editing && rowOf(editing) === rowOf(entry)) edit(null);
    return `Deleted ${entry.word}.`;
  });
}

/** Open this section with a word and its present sounds in the form. */
export function correct(said) {
  correcting = said;
  location.hash = "pronunciation";
}

function beginCorrection(said) {
  const tags = [said.language, baseLanguage(said.language), EVERY_LANGUAGE];
  const isSame = (entry) => !entry.pattern && entry.word.toLowerCase() === said.word.toLowerCase();
  const existing = tags.map((tag) => lexicon.value.entries.find((entry) => entry.language === tag && isSame(entry))).find(Boolean);
  edit(existing ?? null);
  if (!existing) {
    [word.value, reading.value, form.elements.kind.value] = [said.word, said.ipa, "ipa"];
    showLanguages(baseLanguage(said.language));
    showFields();
  }
  (isBorrowed() ? origin : reading).focus();
}

export function start() {
  watch([lexicon, voices], draw);
  showFields();
  form.addEventListener("change", showFields);
  onSubmit(form, () => isComplete() && perform(byId("entry-save"), "Saving…", save));
  byId("entry-try").addEventListener("click", () => isComplete() && hasExample() && hear(opening.then(() => ({ ...draft(), example: example.value }))));
  byId("entry-cancel").addEventListener("click", () => finishEditing(editing));
  search.addEventListener("input", showEntries);
}

export function show() {
  hasOpened();
  if (correcting) beginCorrection(correcting);
  correcting = null;
}
