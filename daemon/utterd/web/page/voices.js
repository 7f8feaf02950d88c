// The Voices section: its filters, and the list.

import { byId, counted, debounced, element, fillSelect, onSubmit, redraw, setText, showNotice } from "./dom.js";
import { installs, startInstalls } from "./installs.js";
import { baseLanguage, browserLanguages, languageChoices, languageName } from "./languages.js";
import { startNamed } from "./named.js";
import { allVoices, config, configObstacle, session, voices } from "./state.js";
import { watch } from "./store.js";
import { voiceRow } from "./voice-row.js";

const TYPING_MS = 150;
const [search, language, engine] = ["search", "language", "engine"].map((id) => byId(`voice-${id}`));

function showFilters() {
  const languages = languageChoices(allVoices().map((voice) => baseLanguage(voice.language)));
  const wanted = language.options.length ? [language.value] : browserLanguages();
  fillSelect(language, [["", "All languages"], ...languages], ...wanted);
  const engines = [...new Set(allVoices().map((voice) => voice.engine))].sort();
  fillSelect(engine, [["", "All engines"], ...engines.map((name) => [name, name])], engine.value);
}

function isFound(voice) {
  const words = search.value.toLowerCase().split(/\s+/);
  const described = `${voice.name} ${languageName(voice.language)} ${voice.engine}`.toLowerCase();
  return words.every((word) => described.includes(word)) && [voice.engine, ""].includes(engine.value);
}

function group(title, members) {
  if (!members.length) return [];
  return [element("h3", {}, title), element("ul", { class: "rows", "data-key": title, "aria-label": title }, ...members.map(voiceRow))];
}

function showList() {
  const found = allVoices().filter(isFound);
  const shown = found.filter((voice) => [baseLanguage(voice.language), ""].includes(language.value));
  const installed = shown.filter((voice) => voice.installed);
  const available = shown.filter((voice) => !voice.installed);
  redraw(byId("voice-groups"), [...group("Installed", installed), ...group("Available", available)], search);
  const count = shown.length ? `${counted(shown.length, "voice")}, ${installed.length} installed.` : "No voice matches.";
  const others = found.length - shown.length;
  setText(byId("voice-count"), others ? `${count} ${others} more in other languages.` : count);
}

export function start() {
  startNamed();
  startInstalls();
  watch([voices, config, session, installs], () => {
    if (!voices.isLoaded) return;
    showNotice(byId("config-notice"), configObstacle());
    showFilters();
    showList();
  });
  onSubmit(byId("voice-filters"), showList);
  search.addEventListener("input", debounced(showList, TYPING_MS));
  for (const select of [language, engine]) select.addEventListener("change", showList);
}
