// The Pronunciation section: the lexicon's entries, and the form that adds or edits one.

import { ask } from "./api.js";
import { byId, counted, element, fillSelect, findButton, onSubmit, replaceRows, rowButton, setText, showNotice } from "./dom.js";
import { baseLanguage, languageChoices, languageName } from "./languages.js";
import { confirmed, isFilled, perform } from "./messages.js";
import { speak } from "./player.js";
import { findVoice, isOwner, loadVoices, state } from "./state.js";

const EVERY_LANGUAGE = "all";
const SHOWN_ENTRIES = 100;
const HINTS = {
  say: "Spell it as it sounds, such as “shivawn” for Siobhan.",
  ipa: "Such as “ʃɪvˈɔːn” for Siobhan. A voice that cannot take IPA reads the word as it is written.",
};

const [form, word, language, reading, pattern, search] = ["form", "word", "language", "reading", "pattern", "search"].map((id) => byId(`entry-${id}`));
let lexicon = { entries: [] };
let editing = null;
let hasOpened;
const opening = new Promise((resolve) => (hasOpened = resolve));

const isGeneral = (tag) => tag.toLowerCase() === EVERY_LANGUAGE;
const rowOf = (entry) => `${entry.language} ${entry.word}`;
const voiceFor = (entry) => (isGeneral(entry.language) ? {} : { language: entry.language });
const isComplete = () => isFilled(word, "Type the word first.") && isFilled(reading, "Type how to say the word.");

function draft() {
  const kind = form.elements.kind.value;
  return { language: language.value, word: word.value.trim(), kind, reading: reading.value, pattern: pattern.checked };
}

function showLanguages(wanted) {
  const tags = state.voices.flatMap((voice) => [baseLanguage(voice.language), ...(voice.installed ? [voice.language] : [])]);
  const used = lexicon.entries.map((entry) => entry.language).filter((tag) => !isGeneral(tag));
  const usual = baseLanguage(findVoice(state.defaultVoice)?.language ?? "");
  const choices = [[EVERY_LANGUAGE, "Every language"], ...languageChoices([...tags, ...used])];
  fillSelect(language, choices, isGeneral(wanted) ? EVERY_LANGUAGE : wanted, usual);
}

function showHint() {
  byId("entry-hint").textContent = HINTS[form.elements.kind.value];
}

/** Fill the form with an entry, or with null make it ready for a new one. */
function edit(entry) {
  editing = entry;
  byId("entry-title").textContent = entry ? `Edit ${entry.word}` : "Add a word";
  byId("entry-cancel").hidden = !entry;
  word.value = entry?.word ?? "";
  reading.value = entry?.reading ?? "";
  pattern.checked = entry?.pattern ?? false;
  word.ariaInvalid = reading.ariaInvalid = null;
  if (entry) {
    form.elements.kind.value = entry.kind;
    showLanguages(entry.language);
  }
  showHint();
  word.focus();
}

function finishEditing(entry) {
  const wasEditing = editing;
  edit(null);
  if (wasEditing) findButton(byId("entries"), rowOf(entry), "edit")?.focus();
}

function entryRow(entry) {
  const scope = isGeneral(entry.language) ? "Every language" : languageName(entry.language);
  const kinds = [scope, entry.kind === "ipa" ? "IPA" : "respelling", entry.pattern && "regular expression"];
  const about = element(
    "div",
    { class: "about" },
    element("h4", { dir: "auto" }, entry.word),
    element("p", { dir: "auto" }, entry.reading || "(nothing is said)"),
    element("p", { class: "hint" }, kinds.filter(Boolean).join(" · ")),
  );
  const buttons = [
    !entry.pattern && rowButton("Hear", entry.word, "hear", "", () => speak(trial(entry))),
    !lexicon.read_only && rowButton("Edit", entry.word, "edit", "quiet", () => edit(entry)),
    !lexicon.read_only && rowButton("Delete", entry.word, "delete", "quiet danger", (button) => remove(button, entry)),
  ];
  return element("li", { "data-row": rowOf(entry) }, about, element("div", { class: "actions" }, ...buttons));
}

function showEntries() {
  const typed = search.value.trim().toLowerCase();
  const found = lexicon.entries.filter((entry) => `${entry.word} ${entry.reading}`.toLowerCase().includes(typed));
  replaceRows(byId("entries"), found.slice(0, SHOWN_ENTRIES).map(entryRow), byId("entries-title"));
  byId("entry-search-field").hidden = !lexicon.entries.length;
  const more = found.length > SHOWN_ENTRIES ? ` The first ${SHOWN_ENTRIES} are shown: search for the others.` : "";
  setText(byId("entry-count"), lexicon.entries.length ? `${counted(found.length, "word")}.${more}` : "None yet.");
}

async function load() {
  lexicon = await ask("lexicon").catch((error) => ({ entries: [], read_only: error.message }));
  showNotice(byId("lexicon-notice"), lexicon.read_only);
  byId("entry-save").hidden = Boolean(lexicon.read_only);
  showLanguages(language.value);
  showEntries();
}

async function change(action, values) {
  if (lexicon.read_only) throw new Error(lexicon.read_only);
  try {
    await ask(`lexicon/${action}`, { ...values, revision: lexicon.revision });
  } finally {
    await load();
  }
}

async function trial(entry) {
  return { ...voiceFor(entry), ...(await ask("lexicon/try", entry)) };
}

async function save() {
  await opening; // a quick typist can be done before the languages have come
  const entry = draft();
  await change("save", { ...entry, replaces: editing });
  finishEditing(entry);
  return `Saved ${entry.word}. It is in use now.`;
}

async function remove(button, entry) {
  if (!(await confirmed(`Delete ${entry.word}?`, "It will be read in the usual way again.", "Delete"))) return;
  perform(button, "Deleting…", async () => {
    await change("delete", entry);
    if (editing && rowOf(editing) === rowOf(entry)) edit(null);
    return `Deleted ${entry.word}.`;
  });
}

export function start() {
  showHint();
  form.addEventListener("change", showHint);
  onSubmit(form, () => isComplete() && perform(byId("entry-save"), "Saving…", save));
  byId("entry-try").addEventListener("click", () => isComplete() && speak(opening.then(() => trial(draft()))));
  byId("entry-cancel").addEventListener("click", () => finishEditing(editing));
  search.addEventListener("input", showEntries);
}

export async function show() {
  await loadVoices();
  if (isOwner()) await load();
  hasOpened();
}
