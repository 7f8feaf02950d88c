// Starts the page, and shows the section that its address names.

import { byId, redraw, showSlider } from "./dom.js";
import { announce, clearFailure, clearMessages, forgiveField, showFailure, showResult } from "./messages.js";
import * as pronunciation from "./pronunciation.js";
import { signInFromLink, startSession } from "./session.js";
import * as speak from "./speak.js";
import * as status from "./status.js";
import { connection, showSection, startStore, watch } from "./store.js";
import * as voices from "./voices.js";

const SECTIONS = new Map(Object.entries({ speak, voices, pronunciation, status }));

const currentSection = () => (SECTIONS.has(location.hash.slice(1)) ? location.hash.slice(1) : "speak");

function drawConnection() {
  const fault = connection.value;
  redraw(byId("connection"), fault ? [`${fault} This page goes on by itself once it answers.`] : []);
  if (fault) return;
  clearFailure((error) => error.isUnreachable);
  announce("utterd answers again.");
}

/** The second click of a double click would save an emptied form, or press a button that has just appeared. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

async function navigate({ movesFocus }) {
  clearMessages();
  const signingIn = signInFromLink().catch(showFailure);
  const name = currentSection();
  for (const each of SECTIONS.keys()) byId(`${each}-view`).hidden = each !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${byId(`${name}-title`).textContent} – utterd`;
  if (movesFocus) byId(`${name}-title`).focus();
  await signingIn;
  await showSection(name);
  if (name === currentSection()) SECTIONS.get(name).show?.();
}

for (const section of SECTIONS.values()) section.start();
startSession();
startStore();
watch([connection], drawConnection);

for (const slider of document.querySelectorAll("[type=range]")) {
  showSlider(slider);
  slider.addEventListener("input", () => showSlider(slider));
}
for (const button of document.querySelectorAll("[data-closes]")) {
  const dialog = button.closest("dialog");
  // Orca says nothing of its own when the focus comes back from a dialog.
  const cancelled = () => dialog.addEventListener("close", () => announce("Cancelled."), { once: true });
  dialog.addEventListener("cancel", cancelled);
  button.addEventListener("click", () => {
    cancelled();
    dialog.close();
  });
}
// A phone has no Escape key, so a tap clears a message.
for (const message of document.querySelectorAll("main > .messages p")) {
  message.addEventListener("click", () => getSelection().isCollapsed && clearMessages());
}
document.addEventListener("input", (event) => forgiveField(event.target));
document.addEventListener("click", ignoreSecondClick, { capture: true });
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if (speak.stopAll()) {
    event.preventDefault(); // an open dialog stays open
    showResult("Stopped.");
  } else {
    clearMessages();
  }
});
window.addEventListener("hashchange", () => navigate({ movesFocus: true }));
navigate({ movesFocus: false });
