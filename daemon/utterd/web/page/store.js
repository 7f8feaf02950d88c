// The page's one copy of the daemon's state. Every section is drawn from it.
//
// How a section uses it:
//
// 1. Declare what it needs, once:
//        const lexicon = resource("lexicon", { empty: { entries: [] }, section: "pronunciation" });
//    That is `GET api/lexicon`. `serving.py` lists the same name with what its version depends on,
//    and with the role that may see it.
// 2. Draw from it, and keep no copy:
//        watch([lexicon, voices], draw);
//    `draw` runs whenever one of them differs from before. It reads `lexicon.value`, which is `empty`
//    until `lexicon.isLoaded`, and again after a sign-out. `lexicon.error` is the daemon's reason for
//    refusing it. `draw` can run at any moment, so it never sets a field that the user types in or
//    moves the focus. `redraw`, `setText` and `fillSelect` in dom.js touch only what differs.
// 3. Change things with `change`, and say which version the edit was based on:
//        await change("lexicon/save", { ...entry, revision });
//    `revision` is the one from when the user opened the edit. When `change` returns or throws, the
//    store is up to date. So after a "changed_meanwhile" error, show the present values.
// 4. Leave connection errors alone. While the daemon does not answer, the values stay as they were
//    and the page has one notice. What a section asks for by itself, it asks for again by watching
//    `connection`, and it ignores an error that `isUnreachable`.
//
// The store asks `api/versions` every two seconds while the page can be seen, and fetches what has a
// new version. It holds no connection open, so any number of tabs can share the browser's few, and a
// proxy has no stream to buffer.

import { ask, currentSecret, giveUpRequests, hasOpenRequests, onUnreachable, remember } from "./api.js";

const POLL_MS = 2000;
const QUICK_POLL_MS = 500;
const PATIENCE_MS = 6000;

const resources = [];
const watchers = [];
const otherTabs = new BroadcastChannel("utterd");
let versions = {};
let shownSection = null;
let [timer, asking, askingNext] = [null, null, null];

/** Its value is null while the daemon answers, and otherwise says what is wrong. */
export const connection = { value: null };

/**
 * Declare something to fetch from `api/NAME` and to keep up to date.
 * With `section`, it is fetched only while that section is shown. If it `isSlow`, `change` does not
 * wait for it. While `isMoving(value)` is true, the daemon is asked more often.
 */
export function resource(name, { empty, section = null, isSlow = false, isMoving = () => false }) {
  const made = { name, empty, section, isSlow, isMoving, value: empty, error: null, isLoaded: false, isLoading: false };
  resources.push(Object.assign(made, { version: null, text: null, loading: null, fetch: () => ask(name) }));
  return made;
}

/** Declare something to watch that has a version and nothing to fetch. */
export const versionOf = (name) => Object.assign(resource(name, { empty: null }), { fetch: async () => versions[name] });

/** Call `draw` whenever one of these resources, or `connection`, has changed. */
export function watch(sources, draw) {
  watchers.push({ sources, draw });
}

/** Post an edit. Whatever comes of it, bring this tab and the others up to date. */
export async function change(route, body) {
  try {
    return await ask(route, body);
  } finally {
    otherTabs.postMessage("changed");
    if (!connection.value) await sync();
  }
}

/** Fetch these resources again even if their versions are the same. Throw if that fails. */
export async function refetch(...stale) {
  for (const each of stale) each.version = null;
  await sync();
  await Promise.all(stale.map((each) => each.loading));
  if (connection.value) throw Object.assign(new Error(connection.value), { isUnreachable: true });
  const refused = stale.find((each) => each.error);
  if (refused) throw new Error(refused.error);
}

/** Bring the store up to date with the daemon as it is now. This never throws. */
export async function sync() {
  // A question that is under way may have been answered before the caller's change.
  askingNext ??= Promise.resolve(asking).then(() => {
    askingNext = null;
    return (asking = askVersions());
  });
  await askingNext;
  await Promise.all(resources.filter((each) => !each.isSlow).map((each) => each.loading));
}

export function showSection(name) {
  shownSection = name;
  return sync();
}

export function startStore() {
  otherTabs.onmessage = () => document.hidden || sync();
  onUnreachable((error) => {
    setConnection(error.message);
    askLater();
  });
  window.addEventListener("storage", sync); // another tab has signed in or out
  window.addEventListener("online", sync);
  document.addEventListener("visibilitychange", () => document.hidden || sync());
}

async function askVersions() {
  clearTimeout(timer);
  const secret = currentSecret();
  try {
    const answer = await ask("versions", undefined, AbortSignal.timeout(PATIENCE_MS));
    versions = answer.versions;
    if (secret && secret === currentSecret() && !answer.accepts_secret) remember(null);
    for (const each of resources) follow(each);
    setConnection(null);
  } catch (error) {
    setConnection(error.message);
    if (error.isTimeout) giveUpRequests(error); // a frozen daemon would leave them waiting for ever
  }
  askLater();
}

function askLater() {
  const isMoving = resources.some((each) => each.isMoving(each.value));
  clearTimeout(timer);
  timer = setTimeout(() => (document.hidden && !hasOpenRequests() ? askLater() : sync()), isMoving ? QUICK_POLL_MS : POLL_MS);
}

function follow(each) {
  const version = versions[each.name];
  if (!version) {
    // This role may not see it.
    Object.assign(each, { version: null, loading: null });
    update(each, { value: each.empty, text: null, error: null, isLoaded: false, isLoading: false });
  } else if (version !== each.version && [null, shownSection].includes(each.section)) {
    each.version = version;
    const loading = (each.loading = load(each, () => each.loading === loading));
  }
}

async function load(each, isLatest) {
  if (each.isSlow) update(each, { isLoading: true });
  let news;
  try {
    const value = await each.fetch();
    news = { value, text: JSON.stringify(value), error: null, isLoaded: true };
  } catch (error) {
    news = error.isUnreachable ? {} : { error: error.message };
    if (isLatest() && (error.isUnreachable || error.mayPass)) each.version = null; // so it is tried again
  }
  if (isLatest()) update(each, { ...news, isLoading: false });
  else await each.loading;
}

function update(each, news) {
  if (Object.entries(news).every(([key, value]) => key === "value" || each[key] === value)) return;
  Object.assign(each, news);
  notify(each);
}

function setConnection(fault) {
  if (connection.value === fault) return;
  connection.value = fault;
  notify(connection);
}

function notify(source) {
  for (const { sources, draw } of watchers) {
    try {
      if (sources.includes(source)) draw();
    } catch (error) {
      reportError(error); // one section's fault must not stop the others
    }
  }
}
