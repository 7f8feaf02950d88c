// Talks to the daemon. Text and secrets go in bodies and headers, never in a URL.

const STORAGE_KEY = "utterd-secret";
const UNREACHABLE = "utterd does not answer. Check that it is running.";
const CUT_OFF = "The speech was cut off. Check that utterd is running, and see its log.";
const NEEDS_SIGN_IN = {
  invalid_api_key: "Speech needs a key here. Choose “Sign in” to enter it.",
  owner_only: "Only the owner may do this. Choose “Sign in”, and paste the link that `utterd page` prints.",
};
const PROXY_FAULTS = [502, 503, 504];
const PASSING_FAULTS = [401, 408, 429];

let unstoredSecret = null; // where storage is turned off, a secret lasts until the page is closed
let patience = new AbortController();
let openRequests = 0;
let reportUnreachable = () => {};

/** The secret is read anew for each request, so that signing out in one tab holds in all at once. */
export function currentSecret() {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? unstoredSecret;
  } catch {
    return unstoredSecret;
  }
}

/** Keep the owner's token or the key for later requests, or with null forget it. */
export function remember(value) {
  unstoredSecret = null;
  try {
    if (value) localStorage.setItem(STORAGE_KEY, value);
    else localStorage.removeItem(STORAGE_KEY);
  } catch {
    unstoredSecret = value;
  }
}

export const hasOpenRequests = () => openRequests > 0;
export const onUnreachable = (listener) => (reportUnreachable = listener);

/** End every request that is under way with this error. */
export function giveUpRequests(error) {
  patience.abort(error);
  patience = new AbortController();
}

function unreachable(message, isTimeout = false) {
  const error = Object.assign(new Error(message), { isUnreachable: true, isTimeout });
  if (message === UNREACHABLE) reportUnreachable(error);
  return error;
}

function explained(error, message) {
  if (error.name === "AbortError" || error.isUnreachable) return error;
  return unreachable(message, error.name === "TimeoutError");
}

async function refusal(response) {
  const { error } = await response.json().catch(() => ({}));
  if (!error?.message && PROXY_FAULTS.includes(response.status)) return unreachable(UNREACHABLE);
  const message = NEEDS_SIGN_IN[error?.code] ?? error?.message ?? `The request failed with HTTP ${response.status}. Reload the page.`;
  return Object.assign(new Error(message), { code: error?.code, needsSignIn: error?.code in NEEDS_SIGN_IN, mayPass: PASSING_FAULTS.includes(response.status) });
}

/** Get a route, or post `body` to it. A refusal is thrown, with the daemon's own words. */
export async function send(route, body, signal, secret = currentSecret()) {
  const headers = secret ? { Authorization: `Bearer ${secret}` } : {};
  const options = body
    ? { method: "POST", body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } }
    : { headers };
  const signals = AbortSignal.any([patience.signal, signal].filter(Boolean));
  const response = await awaited(fetch(`api/${route}`, { ...options, signal: signals }), UNREACHABLE);
  if (response.ok) return response;
  throw await refusal(response);
}

/** Wait for something from the daemon. If the connection fails, throw `message`. */
async function awaited(promise, message) {
  openRequests++;
  try {
    return await promise;
  } catch (error) {
    throw explained(error, message);
  } finally {
    openRequests--;
  }
}

export const ask = async (...request) => awaited((await send(...request)).json(), UNREACHABLE);

/**
 * Yield the audio's bytes as they come, and give each word's time to `onWord`.
 * Speech that stops short of its last event is a failure.
 */
export async function* speech(request, signal, { route = "speech", onWord } = {}) {
  const response = await send(route, request, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await awaited(reader.read(), CUT_OFF);
    if (done) throw unreachable(CUT_OFF);
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop();
    for (const event of blocks.map((block) => JSON.parse(block.slice("data: ".length)))) {
      if (event.error) throw new Error(event.error.message);
      if (event.type === "speech.audio.done") return;
      if (event.type === "speech.word") onWord(event);
      else yield Uint8Array.from(atob(event.audio), (sign) => sign.charCodeAt(0));
    }
  }
}
