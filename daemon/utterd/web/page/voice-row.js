// One voice in the list, and what can be done with it.

import { element, rowButton, withCode } from "./dom.js";
import { installOf, isInstalling, progressView } from "./installs.js";
import { sampleText } from "./languages.js";
import { confirmed, perform, showFailure } from "./messages.js";
import { editNamed } from "./named.js";
import { playRecording, speak } from "./player.js";
import { config, configObstacle, defaultVoice, isOwner, maySpeak, voices } from "./state.js";
import { change } from "./store.js";
import { facts, fault, qualityAndSpeed } from "./voice-facts.js";

const isDefault = (voice) => voice.name === defaultVoice();
const canSave = () => isOwner() && !configObstacle();
const badge = (label, style = "") => element("span", { class: `badge ${style}` }, label);
const hint = (text) => text && element("p", { class: "hint" }, text);
const failure = (text) => element("p", { class: "failure" }, ...withCode(text));

/** Return the catalogue's voices that this row offers to install. */
const wanted = (voice) => voice.installable ?? (voice.installed || voice.broken === "damaged" ? [] : [voice.name]);

export function voiceRow(voice) {
  const installs = wanted(voice).map(installOf).filter(Boolean);
  const name = element(
    "div",
    { class: "name" },
    element("h4", {}, voice.name),
    voice.broken ? badge("Broken", "failed") : isDefault(voice) && badge("Default"),
    voice.named && badge("Named", "off"),
  );
  const about = [hint(facts(voice)), ...(voice.engine && !voice.named ? [hint(qualityAndSpeed(voice)), licence(voice)] : [])];
  return element(
    "li",
    { "data-row": voice.name },
    element("div", { class: "about" }, name, ...about),
    element("div", { class: "actions" }, hearButton(voice), ...(isOwner() ? ownersButtons(voice) : [])),
    voice.broken && failure(fault(voice, isDefault(voice), voices.value.is_starting)),
    ...installs.map((install) => (install.state === "running" ? progressView(install) : install.state === "failed" && failure(install.message))),
  );
}

function licence(voice) {
  const words = voice.licence ?? "as the files that it was added from";
  const subject = element("span", { class: "unseen" }, `, the licence of ${voice.name}`);
  const link = /^https:\/\//.test(voice.url) && element("a", { href: voice.url, target: "_blank", rel: "noreferrer" }, words, subject);
  return element("p", { class: "hint" }, "Licence: ", link || words);
}

function hearButton(voice) {
  const { name } = voice;
  if (voice.installed) return maySpeak() && rowButton("Hear", name, "hear", "", () => speak({ text: sampleText(voice), voice: name }));
  return isOwner() && voice.has_sample && rowButton("Hear", name, "hear", "quiet", () => playRecording(name, `Playing a recording of ${name}`));
}

function ownersButtons(voice) {
  const { name, named, installed } = voice;
  const canRemove = !isDefault(voice) && (named ? canSave() : voice.broken === "damaged" || (installed && !voice.built_in));
  return [
    ...wanted(voice).map((each, index) => installButton(each, `install${index || ""}`)),
    installed && canSave() && !isDefault(voice) && rowButton("Make default", name, "default", "quiet", (button) => makeDefault(button, name)),
    installed && canSave() && rowButton(named ? "Edit" : "Customise", name, "name", "quiet", () => editNamed(voice)),
    canRemove && rowButton(named ? "Delete" : "Remove", name, "remove", "quiet danger", (button) => remove(button, voice)),
  ];
}

function installButton(name, key) {
  const post = (progress, route) => (button) => perform(button, progress, async () => void (await change(route, { name })));
  return installOf(name)?.state === "running"
    ? rowButton("Cancel", `installing ${name}`, key, "", post("Stopping…", "installs/cancel"))
    : rowButton("Install", name, key, "", post(`Installing ${name}…`, "installs/start"));
}

function makeDefault(button, name) {
  perform(button, `Loading ${name}…`, async () => {
    await change("config/default", { name, revision: config.value.revision });
    return `${name} is now the default voice.`;
  });
}

async function remove(button, { name, named, in_use: use }) {
  const [verb, loss] = named ? ["Delete", "Its settings leave the configuration."] : ["Remove", "Its files are deleted."];
  const obstacle = use ?? (!named && isInstalling() && "A voice is being installed. Try again afterwards.");
  if (obstacle) return showFailure(new Error(`${name} cannot be ${verb.toLowerCase()}d. ${obstacle}`));
  const { revision } = config.value;
  if (!(await confirmed(`${verb} ${name}?`, `${loss} Clients can no longer choose it.`, verb))) return;
  perform(button, "Removing…", async () => {
    await (named ? change("config/delete-named", { name, revision }) : change("voices/remove", { name }));
    return `${verb}d ${name}.`;
  });
}
