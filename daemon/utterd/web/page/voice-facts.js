// Puts what is known of a voice into words.

import { counted } from "./dom.js";
import { languageName } from "./languages.js";

const joined = (parts) => parts.filter(Boolean).join(" · ");

export const namedValues = ({ speaker, rate, pitch, volume }) => [speaker, `rate ${rate}`, `pitch ${pitch}`, `volume ${volume}`].filter(Boolean);

export function facts(voice) {
  const { named, speakers = [], bytes, language } = voice;
  const size = bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
  const own = named
    ? [named.voice, ...namedValues(named)]
    : [voice.sex, voice.engine, speakers.length > 1 && counted(speakers.length, "speaker"), voice.built_in ? "built in" : bytes >= 0 && size];
  return joined([language && languageName(language), ...own]);
}

export function qualityAndSpeed(voice) {
  if (voice.built_in) return "Robotic, and quick on any machine";
  const quality = voice.quality ? `Publisher’s quality: ${voice.quality}` : "Quality not rated";
  return joined([quality, speed(voice), voice.heard === false && "Not yet tried with utterd"]);
}

function speed({ speed: measured, heavy }) {
  if (!measured) return heavy ? "Speed not measured here, and may need a GPU" : "Speed not measured here";
  const { is_quick: isQuick, pace, device, like } = measured;
  const place = device === "cpu" ? "this CPU" : "this GPU";
  const figure = pace && `${Number(pace.toPrecision(2))} times real time`;
  if (like) return `Probably ${isQuick ? "quick enough" : "too slow to stream"} on ${place}, as ${like} is`;
  return `${isQuick ? "Quick enough" : "Too slow to stream"} on ${place}${figure ? `: ${figure}` : ""}`;
}

/** Say what is wrong with a broken voice, and how to cure it. */
export function fault(voice, isDefault, isStarting) {
  if (voice.broken === "damaged") {
    return `Its files are damaged. ${isDefault ? "Make another voice the default. Then remove" : "Remove"} this one, and install it again.`;
  }
  const canInstall = voice.installable?.length !== 0;
  if (isStarting && canInstall) return "utterd is starting, and is downloading what this voice needs.";
  const [cause, cure] = causeAndCure(voice, canInstall);
  if (!isDefault) return `${cause} ${cure}, or delete ${voice.name}.`;
  return `${cause} It is the default, so another voice speaks in its place. ${cure}, or make another voice the default.`;
}

function causeAndCure({ name, missing = [name] }, canInstall) {
  if (!missing.length) return ["What it is made from cannot be used.", "Run `utterd doctor` to see why"];
  const cure = canInstall ? "Install what is missing" : "Add what is missing with `utterd voices add`";
  if (missing[0] === name) return ["It is not installed.", cure];
  return [`It is made from ${missing.join(" and ")}, which ${missing.length > 1 ? "are" : "is"} not installed.`, cure];
}
