// What the sections share: who is looking, the voices, and the state of the configuration file.

import { ask } from "./api.js";

export const state = { session: { role: "visitor" }, voices: [], defaultVoice: "", config: {} };

export const isOwner = () => state.session.role === "owner";
export const installedVoices = () => state.voices.filter((voice) => voice.installed);
export const findVoice = (name) => state.voices.find((voice) => voice.name.toLowerCase() === name.toLowerCase());

const listeners = [];
export const onVoices = (listener) => listeners.push(listener);

export async function loadVoices() {
  // A configuration that cannot be read must not hide the voices.
  const config = isOwner() ? ask("config").catch((error) => ({ read_only: error.message })) : {};
  const listing = await ask("voices");
  Object.assign(state, { voices: listing.voices, defaultVoice: listing.default, config: await config });
  for (const listener of listeners) listener();
}

/** Change the configuration file. Whatever comes of it, show what is there now. */
export async function changeConfig(action, values) {
  try {
    await ask(`config/${action}`, { ...values, revision: state.config.revision });
  } finally {
    await loadVoices();
  }
}
