// Tells the user what is going on, on the screen and through live regions.

import { byId, element, withCode } from "./dom.js";

const RESULT_MS = 10_000;
const REPEAT_MS = 60;
const SLOW_MS = 1500;
let timer;
let announcing;
let failure = null;

export function clearMessages() {
  failure = null;
  clearTimeout(timer);
  for (const region of document.querySelectorAll(".messages p")) region.textContent = "";
}

/** A modal dialog hides the page's regions from screen readers, so it has its own. */
function show(role, nodes, later, laterMs) {
  clearMessages();
  // A moment later, so that the same text twice is announced twice.
  timer = setTimeout(() => {
    const place = document.querySelector("dialog[open] .messages") ?? document.querySelector("main > .messages");
    // In one element, or Orca would first read a command in the message on its own.
    place.querySelector(`[role=${role}]`).replaceChildren(element("span", {}, ...nodes));
    if (later) timer = setTimeout(later, laterMs);
  }, REPEAT_MS);
}

const unannounced = (text) => [element("span", { "aria-hidden": "true" }, text)];

/** Show what is playing. A screen reader is not told, since it would talk over the sound. */
export const showPlaying = (text) => show("status", unannounced(text));
/** A screen reader is told only if the work takes long. Otherwise the result says it all. */
export const showProgress = (text) => show("status", unannounced(text), () => show("status", [text]), SLOW_MS);
export const showResult = (text) => show("status", withCode(text), clearMessages, RESULT_MS + 60 * text.length);

/**
 * Tell a screen reader what the user's action did, where others can see it.
 * Text that stays must not be a live region: it would be read again whenever a dialog closes.
 */
export function announce(text) {
  clearTimeout(announcing);
  byId("announcement").textContent = text;
  announcing = setTimeout(() => (byId("announcement").textContent = ""), SLOW_MS);
}

export function showFailure(error) {
  if (error.name === "AbortError") return;
  show("alert", withCode(error.message));
  failure = error;
}

/** Take away the failure that is shown, if `isPast` says that its cause has gone. */
export function clearFailure(isPast = () => true) {
  if (failure && isPast(failure)) clearMessages();
}

/** Once the user has changed a field, what was wrong with its form may be put right. */
export function forgiveField(field) {
  field.ariaInvalid = null;
  clearFailure((error) => error.form === field.form && !error.isUnreachable);
}

/**
 * Do a button's work, with its progress and then its result or the cause of its failure.
 * The button is not `disabled` meanwhile, since that would take the focus from it.
 */
export async function perform(button, progress, work) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  showProgress(progress);
  try {
    const result = await work();
    if (result) showResult(result);
  } catch (error) {
    showFailure(Object.assign(error, { form: button.form }));
  } finally {
    button.ariaDisabled = null;
  }
}

/** Say whether a field is filled in. If it is not, say so and go there. */
export function isFilled(field, complaint) {
  const filled = field.value.trim() !== "";
  field.ariaInvalid = filled ? null : "true";
  if (!filled) {
    field.focus();
    showFailure(Object.assign(new Error(complaint), { form: field.form }));
  }
  return filled;
}

export function openDialog(dialog) {
  clearMessages();
  dialog.showModal();
}

export function confirmed(title, text, verb) {
  const dialog = byId("confirm-dialog");
  byId("confirm-title").textContent = title;
  byId("confirm-text").textContent = text;
  byId("confirm-yes").textContent = verb;
  byId("confirm-yes").onclick = () => dialog.close("yes");
  dialog.returnValue = "";
  openDialog(dialog);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
