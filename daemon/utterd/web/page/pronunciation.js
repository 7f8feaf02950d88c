// The Pronunciation section: lists the lexicon's entries, and saves and deletes them.

import { byId, counted, debounced, element, findButton, onSubmit, redraw, rowButton, setText, showNotice } from "./dom.js";
import * as form from "./entry-form.js";
import { baseLanguage, languageName } from "./languages.js";
import { announce, clearFailure, confirmed, perform } from "./messages.js";
import { speak } from "./player.js";
import { isOwner, session, voices } from "./state.js";
import { change, resource, sync, watch } from "./store.js";

const SHOWN_ENTRIES = 100;
const NAMED_WINNERS = 3;
const TYPING_MS = 300;
const DOUBLE_PRESS_MS = 1000;
const KIND_NAMES = { say: "respelling", ipa: "IPA", lang: "another language" };

const lexicon = resource("lexicon", { empty: { entries: [] }, section: "pronunciation" });
const search = byId("entry-search");
let latest = null; // the entry that was last saved, which is shown however long the list is
let savedAt = -Infinity;
let correcting = null;

const entries = () => lexicon.value.entries;
const obstacle = () => lexicon.error ?? lexicon.value.read_only;
const rowOf = (entry) => `${entry.language} ${entry.word}`;
const isSameWord = (a, b) => a.word === b?.word && a.language === b.language;
const isSameEntry = (a, b) => isSameWord(a, b) && ["kind", "reading", "pattern"].every((key) => a[key] === b[key]);
const present = (entry) => entries().find((each) => isSameWord(each, entry));
const scopeOf = (entry) => (form.isGeneral(entry.language) ? "Every language" : languageName(entry.language));
const readingOf = (entry) => (entry.kind === "lang" ? `As in ${languageName(entry.reading)}` : entry.reading);
const quoted = (entry) => (entry.reading ? `“${readingOf(entry)}”` : "nothing");
const hear = (entry) => speak(entry, "Speaking", { route: "lexicon/try" });
/** A quick typist can be done before the lexicon and the languages have come. */
const loaded = async () => (lexicon.isLoaded && voices.isLoaded) || sync();

function entryRow(entry) {
  const kinds = [scopeOf(entry), KIND_NAMES[entry.kind], entry.pattern && "regular expression"];
  const about = element(
    "div",
    { class: "about" },
    element("h4", { dir: "auto" }, entry.word),
    element("p", { dir: "auto" }, readingOf(entry) || "(nothing is said)"),
    element("p", { class: "hint" }, kinds.filter(Boolean).join(" · ")),
  );
  const buttons = [
    !entry.pattern && entry.reading && rowButton("Hear", entry.word, "hear", "", () => hear(entry)),
    !obstacle() && rowButton("Edit", entry.word, "edit", "quiet", () => beginEditing(entry)),
    !obstacle() && rowButton("Delete", entry.word, "delete", "quiet danger", (button) => remove(button, entry)),
  ];
  return element("li", { "data-row": rowOf(entry) }, about, element("div", { class: "actions" }, ...buttons));
}

function drawEntries() {
  const typed = search.value.trim().toLowerCase();
  const found = typed ? entries().filter((entry) => `${entry.word} ${readingOf(entry)}`.toLowerCase().includes(typed)) : entries();
  const shown = found.slice(0, SHOWN_ENTRIES);
  const newest = present(latest);
  if (newest && !shown.includes(newest)) shown.unshift(newest);
  redraw(byId("entries"), shown.map(entryRow), byId("entries-title"));
  byId("entry-search-field").hidden = !entries().length && !typed;
  const more = found.length > SHOWN_ENTRIES ? ` The first ${SHOWN_ENTRIES} are shown: search for the others.` : "";
  const count = entries().length ? `${counted(found.length, "word")}.${more}` : "None yet.";
  setText(byId("entry-count"), lexicon.isLoaded ? count : "");
}

function applySearch() {
  latest = null;
  drawEntries();
  announce(byId("entry-count").textContent);
}

function draw() {
  if (!byId("lexicon-notice").hidden && !obstacle()) clearFailure(); // the file has been put right
  showNotice(byId("lexicon-notice"), obstacle());
  const used = new Set();
  for (const entry of entries()) used.add(entry.language).add(entry.kind === "lang" && entry.reading);
  form.offerLanguages([...used]);
  drawEntries();
}

/**
 * Post an edit of `base`, which is an entry as the user saw it, or null for a new word.
 * Say nothing of a change to other entries. If `base` itself has changed, return null.
 */
async function post(route, body, base, mayRepeat = true) {
  if (obstacle()) throw new Error(obstacle());
  if (base && !isSameEntry(base, present(base))) return null;
  try {
    return await change(route, { ...body, revision: lexicon.value.revision ?? "none" });
  } catch (error) {
    if (error.code !== "changed_meanwhile" || !mayRepeat) throw error;
    return post(route, body, base, false);
  }
}

/** Show an entry that was changed elsewhere as it is now, and return the error that says so. */
function conflictOver(base, typed) {
  const now = present(base);
  if (!now) {
    form.setEditedEntry(null);
    return new Error(`${base.word} was deleted or renamed elsewhere, so nothing was saved. Save again to add it.`);
  }
  form.fillForm(now, now);
  const values = `The form now shows what it says, which is ${quoted(now)}. You had typed ${quoted(typed)}.`;
  return new Error(`${base.word} was changed elsewhere, so nothing was saved. ${values}`);
}

function outcome(saved) {
  const winners = saved.overridden_by.slice(0, NAMED_WINNERS).map((entry) => {
    const where = form.isGeneral(entry.language) ? "" : `In ${scopeOf(entry)}, `;
    return `${where}${where ? "the" : "The"} entry “${entry.word}” is used instead, and says ${quoted(entry)}.`;
  });
  return `Saved ${saved.word}. ${winners.join(" ") || "It is in use now."}`;
}

async function save() {
  await loaded();
  const [typed, base] = [form.typedEntry(), form.editedEntry()];
  latest = typed; // if the word has an entry already, the error sends the user to its row
  const saved = await post("lexicon/save", { ...typed, replaces: base, example: form.typedExample() }, base).finally(drawEntries);
  if (!saved) throw conflictOver(base, typed);
  [latest, savedAt] = [saved, performance.now()];
  drawEntries();
  const now = form.typedEntry();
  if (isSameEntry(now, typed)) finishEditing(saved);
  else if (form.editedEntry() === base) form.setEditedEntry((now.word === typed.word && present(saved)) || null); // they typed on
  return outcome(saved);
}

function submit() {
  const isSecondPress = performance.now() - savedAt < DOUBLE_PRESS_MS && !form.hasUnsavedText();
  if (!isSecondPress && form.isComplete()) perform(byId("entry-save"), "Saving…", save);
}

async function remove(button, entry) {
  if (!(await confirmed(`Delete ${entry.word}?`, "It will be read in the usual way again.", "Delete"))) return;
  perform(button, "Deleting…", async () => {
    const isDone = await post("lexicon/delete", entry, entry);
    const now = present(entry);
    if (!isDone && now) throw new Error(`${entry.word} was changed elsewhere, so it was not deleted. It now says ${quoted(now)}.`);
    if (isSameWord(entry, form.editedEntry())) {
      if (form.hasUnsavedText()) form.setEditedEntry(null);
      else form.fillForm();
    }
    return isDone ? `Deleted ${entry.word}.` : `${entry.word} had been deleted or renamed elsewhere.`;
  });
}

async function mayReplaceForm() {
  const subject = form.typedEntry().word || "The word in the form";
  return !form.hasUnsavedText() || confirmed("Discard what you typed?", `${subject} has not been saved.`, "Discard");
}

async function beginEditing(entry) {
  const isOpen = isSameWord(entry, form.editedEntry()) && form.hasUnsavedText();
  if (!isOpen && (await mayReplaceForm())) form.fillForm(entry, entry);
  form.focusWord();
}

/** Make the form ready for a new word. After an edit, go back to the entry's row. */
function finishEditing(entry) {
  const hasFocus = byId("entry-form").contains(document.activeElement) || document.activeElement === document.body;
  const button = form.editedEntry() && findButton(byId("entries"), rowOf(entry), "edit");
  if (hasFocus && button) button.focus();
  form.fillForm();
  if (hasFocus && !button) form.focusWord();
}

/** Open this section with a word and its present sounds in the form. */
export function correct(said) {
  correcting = said;
  location.hash = "pronunciation";
}

async function beginCorrection(said) {
  if (!(await mayReplaceForm())) return form.focusWord();
  const tags = [said.language, baseLanguage(said.language), form.EVERY_LANGUAGE].map((tag) => tag.toLowerCase());
  const alike = entries().filter((entry) => !entry.pattern && entry.word.toLowerCase() === said.word.toLowerCase());
  const existing = tags.map((tag) => alike.find((entry) => entry.language.toLowerCase() === tag)).find(Boolean);
  const fresh = { language: baseLanguage(said.language), word: said.word, kind: "ipa", reading: said.ipa, pattern: false };
  form.fillForm(existing ?? fresh, existing);
  form.focusReading();
}

export function start() {
  form.startForm();
  watch([lexicon, voices], draw);
  watch([session], () => session.isLoaded && !isOwner() && form.fillForm());
  onSubmit(byId("entry-form"), submit);
  byId("entry-form").addEventListener("input", () => clearFailure()); // also that of "Try it"
  byId("entry-try").addEventListener("click", () => {
    if (form.isComplete() && form.hasExample()) hear(loaded().then(() => ({ ...form.typedEntry(), example: form.typedExample() })));
  });
  byId("entry-cancel").addEventListener("click", () => finishEditing(form.editedEntry()));
  search.addEventListener("input", debounced(applySearch, TYPING_MS));
}

export function show() {
  if (correcting) beginCorrection(correcting);
  correcting = null;
}
