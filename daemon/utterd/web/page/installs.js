// Follows the daemon's installs, which go on whether the page is open or not.

import { ask } from "./api.js";
import { element } from "./dom.js";
import { showFailure, showProgress, showResult } from "./messages.js";
import { loadVoices } from "./state.js";

const POLL_MS = 500;
const ANNOUNCED_STEPS = 4;

const installs = new Map();
const views = new Map();
let timer;

export const installOf = (name) => installs.get(name);

/** Return an install's bar and its words, which are kept up to date in place. */
export function progressView(name) {
  const bar = element("progress", { max: 100, "aria-label": `Installing ${name}` });
  views.set(name, element("div", { class: "progress" }, bar, element("p", { class: "hint" })));
  updateView(installs.get(name));
  return views.get(name);
}

function updateView({ name, fraction, message }) {
  const [bar, words] = views.get(name)?.children ?? [];
  if (!bar) return;
  if (fraction > 0.005 && fraction < 1) bar.value = 100 * fraction;
  else bar.removeAttribute("value"); // waiting and converting have no known length
  words.textContent = message;
}

function announce(install, earlier) {
  const step = ({ fraction }) => Math.floor(fraction * ANNOUNCED_STEPS);
  if (install.state === "failed") showFailure(new Error(`${install.name} was not installed. ${install.message}`));
  else if (install.state !== "running") showResult(install.message);
  else if (step(install) > step(earlier)) showProgress(`${install.name}: ${Math.floor(100 * install.fraction)}% downloaded.`);
}

function askAgain(delay) {
  const retry = (error) => {
    showFailure(error);
    askAgain(2 * delay);
  };
  clearTimeout(timer);
  timer = setTimeout(() => followInstalls().catch(retry), delay);
}

/** Ask a route that answers with the installs, and go on asking while any runs. */
export async function followInstalls(route = "installs", body = undefined) {
  const latest = (await ask(route, body)).installs;
  let hasChanged = false;
  for (const install of latest) {
    const earlier = installs.get(install.name);
    installs.set(install.name, install);
    hasChanged ||= earlier?.state !== install.state;
    if (earlier?.state === "running") announce(install, earlier);
    updateView(install);
  }
  for (const name of installs.keys()) {
    if (!latest.some((install) => install.name === name)) hasChanged = installs.delete(name); // a restart
  }
  clearTimeout(timer);
  if (latest.some((install) => install.state === "running")) askAgain(POLL_MS);
  if (hasChanged) await loadVoices();
}
