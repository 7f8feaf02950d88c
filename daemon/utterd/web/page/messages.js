// Tells the user what is going on, on the screen and through live regions.

import { byId, withCode } from "./dom.js";

const RESULT_MS = 10_000;
const REPEAT_MS = 60;
let timer;
let failure = null;

export function clearMessages() {
  failure = null;
  clearTimeout(timer);
  for (const region of document.querySelectorAll(".messages p")) region.textContent = "";
}

/** A modal dialog hides the page's regions from screen readers, so it has its own. */
function show(role, text, lifetime) {
  clearMessages();
  // A moment later, so that the same text twice is announced twice.
  timer = setTimeout(() => {
    const place = document.querySelector("dialog[open] .messages") ?? document.querySelector("main > .messages");
    place.querySelector(`[role=${role}]`).replaceChildren(...withCode(text));
    if (lifetime) timer = setTimeout(clearMessages, lifetime);
  }, REPEAT_MS);
}

export const showProgress = (text) => show("status", text);
export const showResult = (text) => show("status", text, RESULT_MS + 60 * text.length);

export function showFailure(error) {
  if (error.name === "AbortError") return;
  show("alert", error.message);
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
