// The Status section.

import { byId, counted, element, redraw, withCode } from "./dom.js";
import { perform } from "./messages.js";
import { defaultVoice, isOwner, session, voices } from "./state.js";
import { refetch, resource, watch } from "./store.js";

const SHOWN_REQUESTS = 6;
const VERDICTS = { ok: ["OK", ""], off: ["Not in use", "off"], FAILED: ["Failed", "failed"] };

const activity = resource("status", { empty: null, section: "status" });
const doctor = resource("doctor", { empty: { parts: [] }, section: "status", isSlow: true });

const code = (text) => element("code", {}, text);
const pair = (name, value) => element("li", {}, element("span", {}, name), " ", element("span", {}, value));

function checkRow({ part, state: verdict, text }) {
  const [label, style] = VERDICTS[verdict];
  const title = element("h4", {}, part[0].toUpperCase() + part.slice(1));
  const name = element("div", { class: "name" }, title, element("span", { class: `badge ${style}` }, label));
  return element("li", {}, element("div", { class: "about" }, name, element("p", { class: "hint" }, ...withCode(text))));
}

function showActivity(status) {
  const models = status.models.map((model) => pair(...model.split(" on ")));
  byId("models").replaceChildren(...(models.length ? models : [element("li", {}, "None yet.")]));
  const median = status.first_audio_ms;
  byId("median").textContent = median === null ? "Nothing has been spoken yet." : `Lately ${Math.round(median)} ms, at the median.`;
  byId("recent").replaceChildren(...status.recent.slice(0, SHOWN_REQUESTS).map(({ voice, ms }) => pair(voice, `${ms} ms`)));
}

function wyomingSteps({ listening, announced }) {
  const place = "In Home Assistant, open Settings, then Devices & services";
  if (session.value.is_app) return [`${place}, and add the Wyoming device that it has discovered.`];
  const addresses = listening.map((uri) => new URL(uri.replace("tcp:", "http:")));
  const open = addresses.find(({ hostname }) => !/^(127\.|\[::1\])/.test(hostname));
  if (!open) {
    const setting = code("listen: tcp://0.0.0.0:10200");
    return ["Only this machine can connect so far. Put ", setting, ` in the configuration and restart utterd. ${place}, and add the device that it discovers.`];
  }
  const isOwnName = /^(127\.|\[::1\]|localhost$)/.test(location.hostname);
  const anyHost = isOwnName ? "this machine’s address" : code(location.hostname);
  const host = ["0.0.0.0", "[::]"].includes(open.hostname) ? anyHost : code(open.hostname);
  const found = announced ? ", and add the device that it has discovered. Or add" : ". Add";
  return [`${place}${found} the Wyoming Protocol integration, with the host `, host, " and the port ", code(open.port), "."];
}

function showClientSettings() {
  const { is_app: isApp, has_key: hasKey } = session.value;
  const note = "In Open WebUI or any other client, choose OpenAI as the speech engine.";
  byId("connect-note").textContent = isApp ? `${note} It needs a port of the app’s that is open to the network.` : note;
  const settings = {
    // Through Home Assistant, the page's own address works only for a user who is logged in.
    "Base URL": code(isApp ? "http://HOST:PORT/v1" : new URL("v1", location.href).href),
    "API key": hasKey ? element("span", {}, "The value of ", code("http_key")) : "Anything, since none is set",
    Model: code("tts-1"),
    Voice: code(defaultVoice()),
  };
  const terms = Object.entries(settings).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  byId("connect-openai").replaceChildren(...terms);
}

function draw() {
  byId("version").textContent = `utterd ${session.value.version}`;
  showClientSettings();
  if (activity.isLoaded) {
    showActivity(activity.value);
    redraw(byId("connect-wyoming"), wyomingSteps(activity.value));
  }
  redraw(byId("checks"), doctor.value.parts.map(checkRow));
}

async function checkAgain() {
  await refetch(session, voices, activity, doctor);
  if (!isOwner()) return "The status is up to date.";
  const failed = doctor.value.parts.filter((part) => part.state === "FAILED").map(({ part }) => part);
  return failed.length ? `${counted(failed.length, "check")} failed: ${failed.join(", ")}.` : "No check failed.";
}

export function start() {
  watch([session, voices, activity, doctor], draw);
  byId("check").addEventListener("click", () => perform(byId("check"), "Checking…", checkAgain));
}
