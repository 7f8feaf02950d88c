// The Voices section: its filters, and the list.

import { byId, counted, debounced, element, fillSelect, onSubmit, redraw, refillSelect, setText, showNotice } from "./dom.js";
import { installs, startInstalls } from "./installs.js";
import { baseLanguage, browserLanguages, languageChoices } from "./languages.js";
import { announce } from "./messages.js";
import { startNamed } from "./named.js";
import { allVoices, brokenVoices, config, configObstacle, session, voices } from "./state.js";
import { watch } from "./store.js";
import { voiceRow } from "./voice-row.js";
import { searchVoices } from "./voice-search.js";

const TYPING_MS = 150;
const NOT_IN_FORCE = "The configuration file has changes that are not in use yet. To use them, run `utterd reload`.";

const [search, engine] = ["search", "engine"].map((id) => byId(`voice-${id}`));
const language = () => byId("voice-language");
let chosenLanguage = null;

/** Until the user chooses a language, it is the browser's. But a search looks in all of them. */
function drawFilters() {
  const languages = languageChoices(allVoices().map((voice) => baseLanguage(voice.language)));
  const usual = search.value.trim() ? [] : browserLanguages();
  refillSelect("voice-language", [["", "All languages"], ...languages], chosenLanguage, ...usual);
  const engines = [...new Set(allVoices().map((voice) => voice.engine))].sort();
  fillSelect(engine, [["", "All engines"], ...engines.map((name) => [name, name])], engine.value);
}

function group([title, members]) {
  if (!members.length) return [];
  const list = element("ul", { class: "rows", "aria-label": title, "data-key": title }, ...members.map(voiceRow));
  return [element("h3", { "data-key": title }, title), list];
}

/** No filter hides a voice that is installed or broken. A search only moves it below what was found. */
function drawList() {
  const found = searchVoices(allVoices(), search.value).filter((voice) => [voice.engine, ""].includes(engine.value));
  const installed = found.filter((voice) => voice.installed);
  const available = found.filter((voice) => !voice.installed && [baseLanguage(voice.language), ""].includes(language().value));
  const groups = {
    "Needs attention": brokenVoices(),
    Installed: installed,
    Available: available,
    "Other installed voices": allVoices().filter((voice) => voice.installed && !found.includes(voice)),
  };
  redraw(byId("voice-groups"), Object.entries(groups).flatMap(group), search);
  const shown = installed.length + available.length;
  const count = shown ? `${counted(shown, "voice")}, ${installed.length} installed.` : "No voice matches.";
  setText(byId("voice-count"), found.length > shown ? `${count} ${found.length - shown} more in other languages.` : count);
}

function draw() {
  showNotice(byId("config-notice"), voices.error ?? configObstacle() ?? (config.value.is_in_force === false ? NOT_IN_FORCE : null));
  if (!voices.isLoaded) return;
  drawFilters();
  drawList();
}

function applyFilters() {
  draw();
  announce(byId("voice-count").textContent);
}

export function start() {
  startNamed();
  startInstalls();
  watch([voices, config, session, installs], draw);
  onSubmit(byId("voice-filters"), applyFilters);
  search.addEventListener("input", debounced(applyFilters, TYPING_MS));
  byId("voice-filters").addEventListener("change", ({ target }) => {
    if (target === language()) chosenLanguage = target.value;
    if (target !== search) applyFilters();
  });
}
