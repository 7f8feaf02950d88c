// Talks to the daemon. Text and secrets go in bodies and headers, never in a URL.

const STORAGE_KEY = "utterd-secret";
const UNREACHABLE = "utterd does not answer. Check that it is running, and try again.";
const CUT_OFF = "The speech was cut off. Check that utterd is running, and see its log.";

let secret = stored();

function stored() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null; // storage is turned off, so a secret lasts until the page is closed
  }
}

export const currentSecret = () => secret;

/** Keep the owner's token or the key for later requests, or with null forget it. */
export function remember(value) {
  secret = value;
  try {
    if (value) localStorage.setItem(STORAGE_KEY, value);
    else localStorage.removeItem(STORAGE_KEY);
  } catch {
    // as in `stored`
  }
}

const explained = (error, message) => (error.name === "AbortError" ? error : new Error(message));

/** Get a route, or post `body` to it. A refusal is thrown, with the daemon's own words. */
export async function send(route, body, signal) {
  const headers = secret ? { Authorization: `Bearer ${secret}` } : {};
  const options = body
    ? { method: "POST", body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } }
    : { headers };
  const response = await fetch(`api/${route}`, { ...options, signal }).catch((error) => {
    throw explained(error, UNREACHABLE);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  const message = error?.message ?? `The request failed with HTTP ${response.status}. Reload the page.`;
  throw Object.assign(new Error(message), { code: error?.code });
}

export const ask = async (route, body, signal) => (await send(route, body, signal)).json();

/**
 * Yield the audio's bytes as they come, and give each word's time to `onWord`.
 * Speech that stops short of its last event is a failure.
 */
export async function* speech(request, signal, { route = "speech", onWord } = {}) {
  const response = await send(route, request, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch((error) => {
      throw explained(error, CUT_OFF);
    });
    if (done) throw new Error(CUT_OFF);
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
