// The dialog that saves a voice under a name, with a rate and a pitch.

import { byId, findButton, onSubmit, showSlider } from "./dom.js";
import { sampleText } from "./languages.js";
import { isFilled, openDialog, perform } from "./messages.js";
import { speak, stop } from "./player.js";
import { fillSpeakers } from "./speak.js";
import { config, findVoice } from "./state.js";
import { change } from "./store.js";

const [dialog, name, speaker, rate, pitch] = ["dialog", "name", "speaker", "rate", "pitch"].map((id) => byId(`named-${id}`));
let voice;
let focusRow;

/** Edit a named voice, or make one from an installed voice. */
export function editNamed(chosen) {
  voice = chosen;
  focusRow = voice.name;
  byId("named-title").textContent = voice.named ? `Edit ${voice.name}` : `New named voice from ${voice.name}`;
  name.value = voice.named ? voice.name : "";
  name.readOnly = Boolean(voice.named);
  name.ariaInvalid = null;
  fillSpeakers(speaker, byId("named-speaker-field"), voice.speakers, voice.named?.speaker);
  showSlider(rate, voice.named?.rate ?? 1);
  showSlider(pitch, voice.named?.pitch ?? 1);
  openDialog(dialog);
}

/** A slider rounds to its step, so one that was not moved keeps the value from the file. */
function valueOf(slider, saved) {
  return Math.abs(slider.value - saved) <= slider.step / 2 ? saved : Number(slider.value);
}

function values() {
  const named = voice.named ?? {};
  return {
    voice: findVoice(voice.name)?.named?.voice ?? voice.name, // the file may have been edited since
    speaker: speaker.value,
    rate: valueOf(rate, named.rate),
    pitch: valueOf(pitch, named.pitch),
  };
}

async function save() {
  const saved = name.value.trim();
  await change("config/save-named", { revision: config.value.revision, ...values(), name: saved, replace: Boolean(voice.named) });
  focusRow = saved;
  dialog.close();
  return `Saved the voice ${saved}.`;
}

export function startNamed() {
  onSubmit(byId("named-form"), () => isFilled(name, "Give the voice a name.") && perform(byId("named-save"), "Saving…", save));
  byId("named-try").addEventListener("click", () => speak({ ...values(), text: sampleText(voice) }));
  dialog.addEventListener("close", () => {
    stop();
    // The rows may have been made again, and so the browser has lost the button that opened it.
    (findButton(byId("voice-groups"), focusRow, "name") ?? byId("voice-search")).focus();
  });
}
