// The dialog that saves a voice under a name, with a rate, a pitch and a volume.

import { byId, findButton, onSubmit, showNotice, showSlider } from "./dom.js";
import { sampleText } from "./languages.js";
import { isFilled, openDialog, perform } from "./messages.js";
import { speak, stop } from "./player.js";
import { fillSpeakers } from "./speak.js";
import { config, isOwner, session } from "./state.js";
import { change, watch } from "./store.js";
import { namedValues } from "./voice-facts.js";

const [dialog, name, speaker, notice] = ["dialog", "name", "speaker", "notice"].map((id) => byId(`named-${id}`));
const sliders = Object.entries({ rate: byId("named-rate"), pitch: byId("named-pitch"), volume: byId("named-volume") });

let voice;
let focusRow;
/** The file's revision that the edit is based on, and the voice's values in that revision. */
let base;

const plain = (source) => ({ voice: source, speaker: null, rate: 1, pitch: 1, volume: 1 });
const onFile = () => (voice.named ? config.value.named?.[voice.name] : undefined);
const isAsBefore = () => JSON.stringify(onFile()) === JSON.stringify(base.saved);

/** Edit a named voice, or make one from an installed voice. */
export function editNamed(chosen) {
  voice = chosen;
  focusRow = voice.name;
  byId("named-title").textContent = voice.named ? `Edit ${voice.name}` : `New named voice from ${voice.name}`;
  name.value = voice.named ? voice.name : "";
  name.readOnly = Boolean(voice.named);
  name.ariaInvalid = null;
  showNotice(notice, null);
  rebase({});
  openDialog(dialog);
}

/** Base the edit on the file as it is now, and show its values, except where the user has made `edits`. */
function rebase(edits) {
  const saved = onFile();
  base = { revision: config.value.revision, saved, values: saved ?? voice.named ?? plain(voice.name) };
  const shown = { ...base.values, ...edits };
  fillSpeakers(speaker, byId("named-speaker-field"), voice.speakers, shown.speaker);
  for (const [key, slider] of sliders) showSlider(slider, shown[key]);
}

/** Return what the user has changed. A slider rounds to its step, which is no change. */
function changes() {
  const moved = sliders.filter(([key, slider]) => Math.abs(slider.value - base.values[key]) > slider.step / 2 + 1e-9);
  const chosen = speaker.value === (base.values.speaker ?? "") ? [] : [["speaker", speaker.value]];
  return Object.fromEntries([...moved.map(([key, slider]) => [key, Number(slider.value)]), ...chosen]);
}

const draft = () => ({ ...base.values, ...changes(), name: name.value.trim() });
const post = () => change("config/save-named", { ...draft(), replace: Boolean(base.saved), revision: base.revision });

async function save() {
  try {
    await post();
  } catch (error) {
    if (error.code !== "changed_meanwhile") throw error;
    await resolveConflict();
  }
  focusRow = name.value.trim();
  dialog.close();
  return `Saved the voice ${focusRow}.`;
}

/** If it was another part of the file that changed, save after all. Otherwise show the present values. */
async function resolveConflict() {
  const wasUntouched = isAsBefore();
  rebase(changes());
  if (wasUntouched) return post();
  showNotice(notice, base.saved ? `It now has ${namedValues(base.saved).join(", ")}.` : "It has been deleted. Save makes it again.");
  throw new Error(`${voice.name} was changed elsewhere, so nothing was saved. The form now has those changes as well as yours. Check it, and save again.`);
}

function tryOut() {
  const values = draft();
  const request = { ...values, name: voice.named ? voice.name : "", text: sampleText(voice) };
  speak(request, "Speaking", { route: "config/try-named", ifSilent: values.volume ? undefined : "At volume 0 there is nothing to hear." });
}

export function startNamed() {
  onSubmit(byId("named-form"), () => isFilled(name, "Give the voice a name.") && perform(byId("named-save"), "Saving…", save));
  byId("named-try").addEventListener("click", tryOut);
  watch([session], () => isOwner() || dialog.close());
  dialog.addEventListener("close", () => {
    stop();
    // A new voice has a new row, and the row that opened the dialog may be gone.
    (findButton(byId("voice-groups"), focusRow, "name") ?? byId("voice-search")).focus();
  });
}
