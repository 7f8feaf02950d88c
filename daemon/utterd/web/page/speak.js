// The Speak section.

import { ask, speech } from "./api.js";
import { byId, debounced, element, fillSelect, onSubmit, redraw, setText } from "./dom.js";
import { draftOf, keepDrafts } from "./drafts.js";
import { highlighter } from "./highlight.js";
import { baseLanguage, languageName } from "./languages.js";
import { isFilled, perform, showResult } from "./messages.js";
import { NOTHING_TO_READ, speak, stop } from "./player.js";
import * as sounds from "./sounds.js";
import { defaultVoice, findVoice, installedVoices, isOwner, maySpeak, session, voices } from "./state.js";
import { connection, versionOf, watch } from "./store.js";

const TYPING_MS = 300;
const KEPT_FILE_MS = 60_000;

const [text, voice, speaker] = ["text", "voice", "speaker"].map(byId);
let chosenVoice = draftOf(voice);
let reading = null;
let downloading = null;

const readingRules = versionOf("reading");
const isShown = () => !byId("speak-view").hidden;
const hasText = () => isFilled(text, "Type some text first.");
const request = () => ({ text: text.value, voice: voice.value, speaker: speaker.value, rate: Number(byId("rate").value) });

export function fillSpeakers(select, field, speakers = [], wanted = "") {
  field.hidden = speakers.length < 2;
  fillSelect(select, [["", "The voice’s own"], ...speakers.map((name) => [name, name])], wanted);
}

const showSpeakers = () => fillSpeakers(speaker, byId("speaker-field"), findVoice(voice.value)?.speakers, speaker.value || draftOf(speaker));

function showVoices() {
  const choices = installedVoices().map((each) => [each.name, `${each.name} – ${languageName(baseLanguage(each.language))}`]);
  const earlier = voice.value;
  fillSelect(voice, choices, chosenVoice, defaultVoice());
  if (earlier && earlier === chosenVoice && earlier !== voice.value && isShown()) showResult(`The voice ${earlier} is gone, so ${voice.value} is chosen.`);
  showSpeakers();
}

async function showReading() {
  reading?.abort();
  reading = new AbortController();
  let [sentences, lang] = [[], ""];
  let notes;
  try {
    if (!(text.value.trim() && maySpeak() && voices.isLoaded)) {
      notes = ["Nothing to show yet."];
    } else {
      const answer = await ask("reading", request(), reading.signal);
      ({ sentences, language: lang } = answer);
      notes = [
        !answer.has_sound && NOTHING_TO_READ,
        !answer.is_whole && "This is only the start. All of it will be spoken.",
        !isOwner() && "The owner’s own pronunciations are spoken, but not shown.",
      ];
    }
  } catch (error) {
    if (error.name === "AbortError" || error.isUnreachable) return;
    notes = [error.message];
  }
  redraw(byId("reading"), sentences.map((sentence) => element("li", { lang, dir: "auto" }, sentence)));
  setText(byId("reading-note"), notes.filter(Boolean).join(" "));
}

async function download() {
  const pieces = [];
  const asked = { ...request(), format: "mp3" };
  downloading = new AbortController();
  try {
    if (!(await ask("reading", asked, downloading.signal)).has_sound) return NOTHING_TO_READ;
    for await (const piece of speech(asked, downloading.signal)) pieces.push(piece);
  } finally {
    downloading = null;
  }
  const file = new Blob(pieces, { type: "audio/mpeg" });
  const link = element("a", { href: URL.createObjectURL(file), download: `${asked.voice}.mp3` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FILE_MS);
  return `Downloaded ${link.download}, ${Math.ceil(file.size / 1000)} kB.`;
}

/** Stop speech and a download, and say whether there was either. */
export function stopAll() {
  const wasBusy = stop() || Boolean(downloading);
  downloading?.abort();
  return wasBusy;
}

export function start() {
  const startHighlighting = highlighter(text, byId("highlight"));
  keepDrafts(text, voice, speaker, byId("rate"));
  watch([voices], showVoices);
  watch([voices, session, connection, readingRules], () => isShown() && !connection.value && showReading());
  onSubmit(byId("speak-form"), () => hasText() && speak({ ...request(), word_times: true }, "Speaking", { onHeard: startHighlighting() }));
  text.addEventListener("input", debounced(showReading, TYPING_MS));
  const showSounds = debounced(() => sounds.showSounds(text, voice.value), TYPING_MS);
  for (const event of ["input", "keyup", "click"]) text.addEventListener(event, showSounds);
  sounds.start();
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
  });
  voice.addEventListener("change", () => {
    chosenVoice = voice.value;
    showSpeakers();
    showReading();
  });
  for (const id of ["stop", "stop-anywhere"]) {
    byId(id).addEventListener("click", () => showResult(stopAll() ? "Stopped." : "Nothing is playing."));
  }
  byId("download").addEventListener("click", () => hasText() && perform(byId("download"), "Making the file…", download));
}

export const show = showReading;
