// The parts of the store that several sections share: who is looking, the voices and the configuration.

import { resource } from "./store.js";

export const session = resource("session", { empty: { role: null } });
export const voices = resource("voices", { empty: { default: "", voices: [] } });
export const config = resource("config", { empty: {} });

export const isOwner = () => session.value.role === "owner";
export const maySpeak = () => ["client", "owner"].includes(session.value.role);
/** A broken voice may have nothing but its name, so it is kept apart. */
export const brokenVoices = () => voices.value.voices.filter((voice) => voice.broken);
export const allVoices = () => voices.value.voices.filter((voice) => !voice.broken);
export const defaultVoice = () => voices.value.default;
export const installedVoices = () => allVoices().filter((voice) => voice.installed);
export const findVoice = (name) => allVoices().find((voice) => voice.name.toLowerCase() === name.toLowerCase());

/** Return why the owner cannot change the configuration here, if they cannot. */
export const configObstacle = () => config.error ?? config.value.read_only;
