// Follows the daemon's installs, which go on whether the page is open or not.

import { element } from "./dom.js";
import { showFailure, showProgress, showResult } from "./messages.js";
import { resource, watch } from "./store.js";

const ANNOUNCED_STEPS = 4;

const isRunning = (install) => install.state === "running";

export const installs = resource("installs", { empty: { installs: [] }, isMoving: (value) => value.installs.some(isRunning) });
export const isInstalling = () => installs.value.installs.some(isRunning);
export const installOf = (name) => installs.value.installs.find((install) => install.name === name);

export function progressView({ name, fraction, message }) {
  const length = fraction > 0.005 && fraction < 1 ? { value: 100 * fraction } : {}; // waiting and converting have none
  const bar = element("progress", { max: 100, "aria-label": `Installing ${name}`, ...length });
  return element("div", { class: "progress" }, bar, element("p", { class: "hint" }, message));
}

function announce(install, earlier) {
  const step = ({ fraction }) => Math.floor(fraction * ANNOUNCED_STEPS);
  if (install.state === "failed") showFailure(new Error(`${install.name} was not installed. ${install.message}`));
  else if (!isRunning(install)) showResult(install.message);
  else if (step(install) > step(earlier)) showProgress(`${install.name}: ${Math.floor(100 * install.fraction)}% downloaded.`);
}

export function startInstalls() {
  let running = [];
  watch([installs], () => {
    for (const earlier of running) {
      const install = installOf(earlier.name);
      if (install) announce(install, earlier);
      else if (installs.isLoaded) showFailure(new Error(`${earlier.name} was not installed, since utterd was restarted. Install it again.`));
    }
    running = installs.value.installs.filter(isRunning);
  });
}
