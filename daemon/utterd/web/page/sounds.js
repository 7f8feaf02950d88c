// Shows how the word at the caret will sound, and offers to correct it.

import { ask } from "./api.js";
import { byId, setText } from "./dom.js";
import { correct } from "./pronunciation.js";
import { isOwner, maySpeak, session, voices } from "./state.js";
import { connection, watch } from "./store.js";

const CONTEXT_CHARS = 1000;

let asking = null;
let shown = null;
let showAgain = () => {};

/** `voice` is the name of the voice that would speak the field's text. */
export async function showSounds(field, voice) {
  showAgain = () => showSounds(field, voice);
  asking?.abort();
  asking = new AbortController();
  const caret = field.selectionStart;
  const before = field.value.slice(Math.max(0, caret - CONTEXT_CHARS), caret).toWellFormed();
  const text = before + field.value.slice(caret, caret + CONTEXT_CHARS).toWellFormed();
  const isWanted = text.trim() && maySpeak();
  try {
    shown = isWanted ? await ask("sounds", { text, voice, offset: [...before].length }, asking.signal) : null;
  } catch (error) {
    if (error.name === "AbortError" || error.isUnreachable) return;
    shown = null; // "As it will be read" reports the same failure
  }
  setText(byId("sounds"), shown?.word ? `“${shown.word}” is said /${shown.ipa}/.` : "Put the cursor in a word to see its sounds.");
  byId("correct").hidden = !(shown?.word && isOwner());
}

export function start() {
  watch([session, voices, connection], () => showAgain());
  window.addEventListener("hashchange", () => location.hash === "#speak" && showAgain()); // the word may have been corrected
  byId("correct").addEventListener("click", () => correct(shown));
}
