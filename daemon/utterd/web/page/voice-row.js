// One voice in the list: its facts, and what can be done with it.

import { counted, element, rowButton } from "./dom.js";
import { installOf, progressView } from "./installs.js";
import { languageName, sampleText } from "./languages.js";
import { confirmed, perform } from "./messages.js";
import { editNamed } from "./named.js";
import { playRecording, speak } from "./player.js";
import { config, configObstacle, defaultVoice, isOwner } from "./state.js";
import { change } from "./store.js";

const isDefault = (voice) => voice.name.toLowerCase() === defaultVoice().toLowerCase();

export function voiceRow(voice) {
  const install = voice.installed ? null : installOf(voice.name);
  const isInstalling = install?.state === "running";
  const name = element(
    "div",
    { class: "name" },
    element("h4", {}, voice.name),
    isDefault(voice) && element("span", { class: "badge" }, "Default"),
    voice.named && element("span", { class: "badge off" }, "Named"),
  );
  const buttons = voice.installed ? installedButtons(voice) : catalogueButtons(voice, isInstalling);
  return element(
    "li",
    { "data-row": voice.name },
    element("div", { class: "about" }, name, element("p", { class: "hint" }, facts(voice)), licence(voice)),
    element("div", { class: "actions" }, ...buttons),
    isInstalling && progressView(install),
    install?.state === "failed" && element("p", { class: "failure" }, install.message),
  );
}

function facts(voice) {
  const { named, speakers = [], bytes } = voice;
  const size = bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
  const own = named
    ? [named.voice, named.speaker, `rate ${named.rate}`, `pitch ${named.pitch}`]
    : [voice.engine, speakers.length > 1 && counted(speakers.length, "speaker"), voice.built_in ? "built in" : size];
  return [languageName(voice.language), ...own].filter(Boolean).join(" · ");
}

function licence(voice) {
  if (voice.named) return null;
  const words = voice.licence ?? "as the files that it was added from";
  const link = /^https:\/\//.test(voice.url) && element("a", { href: voice.url, target: "_blank", rel: "noreferrer" }, words);
  return element("p", { class: "hint" }, "Licence: ", link || words);
}

function catalogueButtons(voice, isInstalling) {
  if (!isOwner()) return [];
  const { name } = voice;
  const post = (progress, route) => (button) => perform(button, progress, async () => void (await change(route, { name })));
  return [
    voice.has_sample && rowButton("Hear", name, "hear", "quiet", () => playRecording(name, `Playing a recording of ${name}`)),
    isInstalling
      ? rowButton("Cancel", `installing ${name}`, "install", "", post("Stopping…", "installs/cancel"))
      : rowButton("Install", name, "install", "", post(`Installing ${name}…`, "installs/start")),
  ];
}

function installedButtons(voice) {
  const { name, named } = voice;
  const canSave = isOwner() && !configObstacle();
  const canRemove = !isDefault(voice) && (named ? canSave : isOwner() && !voice.built_in);
  return [
    rowButton("Hear", name, "hear", "", () => speak({ text: sampleText(voice), voice: name })),
    canSave && !isDefault(voice) && rowButton("Make default", name, "default", "quiet", (button) => makeDefault(button, name)),
    canSave && rowButton(named ? "Edit" : "Customise", name, "name", "quiet", () => editNamed(voice)),
    canRemove && rowButton(named ? "Delete" : "Remove", name, "remove", "quiet danger", (button) => remove(button, voice)),
  ];
}

function makeDefault(button, name) {
  perform(button, `Loading ${name}…`, async () => {
    await change("config/default", { name, revision: config.value.revision });
    return `${name} is now the default voice.`;
  });
}

async function remove(button, { name, named }) {
  const [verb, loss] = named ? ["Delete", "Its settings leave the configuration."] : ["Remove", "Its files are deleted."];
  if (!(await confirmed(`${verb} ${name}?`, `${loss} Clients can no longer choose it.`, verb))) return;
  perform(button, "Removing…", async () => {
    if (named) await change("config/delete-named", { name, revision: config.value.revision });
    else await change("voices/remove", { name });
    return `${verb}d ${name}.`;
  });
}
