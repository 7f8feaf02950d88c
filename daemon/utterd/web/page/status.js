// The Status section. It describes the daemon as it is now, so it shows nothing while there is no answer.

import { byId, counted, element, redraw, setText, showNotice, withCode } from "./dom.js";
import { perform } from "./messages.js";
import { isOwner, session } from "./state.js";
import { connection, refetch, resource, watch } from "./store.js";

const VERDICTS = { ok: ["OK", ""], off: ["Not in use", "off"], FAILED: ["Failed", "failed"] };
const RESULTS = { spoken: ["Spoken", ""], cancelled: ["Cancelled", "off"], refused: ["Refused", "failed"], failed: ["Failed", "failed"] };

const activity = resource("status", { empty: null, section: "status" });
const guides = resource("connecting", { empty: null, section: "status" });
const doctor = resource("doctor", { empty: { parts: [] }, section: "status", isSlow: true });

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const pair = (name, value) => element("li", {}, element("span", {}, name), " ", element("span", {}, value));

function row(key, title, [label, style], ...details) {
  const name = element("div", { class: "name" }, title, " ", element("span", { class: `badge ${style}` }, label));
  return element("li", { "data-row": key }, element("div", { class: "about" }, name, element("p", { class: "hint" }, ...details)));
}

function checkRow({ part, state, text, counts }) {
  // The daemon's own line is about its activity, which is shown below and kept up to date there.
  const about = counts ? ["It answers."] : withCode(text);
  return row(part, element("h4", {}, capitalised(part)), VERDICTS[state], ...about);
}

function requestRow(request) {
  const ended = new Date(1000 * request.time);
  const isToday = ended.toDateString() === new Date().toDateString();
  const time = element("time", { datetime: ended.toISOString() }, isToday ? ended.toLocaleTimeString() : ended.toLocaleString());
  const facts = [
    request.cause && capitalised(request.cause),
    request.count > 1 && `${request.count} times in a row`,
    request.voice && `Voice: ${request.voice}${request.fell_back ? ", standing in for another" : ""}`,
    request.first_audio_ms !== null && `First sound after ${request.first_audio_ms} ms`,
  ];
  const details = withCode(facts.filter(Boolean).map((fact) => `${fact}. `).join(""));
  const title = element("span", {}, time, " ", element("strong", {}, request.client));
  return row(`${request.time} ${request.client}`, title, RESULTS[request.result], ...details);
}

function drawChecks() {
  const isCurrent = !doctor.isLoading && !doctor.error;
  redraw(byId("checks"), isCurrent ? doctor.value.parts.map(checkRow) : []);
  byId("checks-running").hidden = !doctor.isLoading;
  showNotice(byId("checks-failure"), doctor.isLoading ? null : doctor.error);
}

function drawActivity(status) {
  const models = status.models.map((model) => pair(...model.split(" on ")));
  redraw(byId("models"), models.length ? models : [element("li", {}, "None yet.")]);
  const median = status.first_audio_ms;
  setText(byId("median"), median === null ? "Nothing has been spoken yet." : `Lately ${Math.round(median)} ms to the first sound, at the median.`);
  const counts = { ...status.counts, "chimes not played": status.missed_chimes };
  const shown = Object.entries(counts).filter(([kind, count]) => count || kind in RESULTS);
  redraw(byId("counts"), shown.map(([kind, count]) => pair(capitalised(kind.replace("_", " ")), String(count))));
  redraw(byId("recent"), status.recent.map(requestRow));
  setText(byId("recent-note"), status.recent.length ? "The newest is first. utterd never keeps their text." : "None since utterd started.");
}

function guideParts({ steps, values, notes }) {
  const terms = Object.entries(values).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, ...withCode(value))]);
  return [
    element("ol", { class: "steps" }, ...steps.map((step) => element("li", {}, ...withCode(step)))),
    ...(terms.length ? [element("dl", {}, ...terms)] : []),
    ...notes.map((note) => element("p", { class: "hint" }, ...withCode(note))),
  ];
}

function draw() {
  const isKnown = (each) => each.isLoaded && !each.error;
  byId("status-facts").hidden = Boolean(connection.value);
  byId("status-unknown").hidden = !connection.value;
  setText(byId("version"), session.isLoaded ? `utterd ${session.value.version}` : "");
  drawChecks();
  showNotice(byId("status-failure"), activity.error ?? guides.error);
  byId("activity").hidden = !isKnown(activity);
  if (isKnown(activity)) drawActivity(activity.value);
  else redraw(byId("recent"), []);
  byId("guides").hidden = !isKnown(guides);
  redraw(byId("connect-wyoming"), isKnown(guides) ? guideParts(guides.value.home_assistant) : []);
  redraw(byId("connect-openai"), isKnown(guides) ? guideParts(guides.value.open_webui) : []);
}

async function checkAgain() {
  await refetch(session, activity, guides, doctor);
  if (!isOwner()) return "The status is up to date.";
  const failed = doctor.value.parts.filter((part) => part.state === "FAILED").map(({ part }) => part);
  return failed.length ? `${counted(failed.length, "check")} failed: ${failed.join(", ")}.` : "No check failed.";
}

export function start() {
  watch([connection, session, activity, guides, doctor], draw);
  byId("check").addEventListener("click", () => perform(byId("check"), "Checking…", checkAgain));
}
