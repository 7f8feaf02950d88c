// Plays one thing at a time, and speech while it is still arriving.

import { send, speech } from "./api.js";
import { byId } from "./dom.js";
import { showFailure, showPlaying, showProgress, showResult } from "./messages.js";
import { Timeline } from "./timeline.js";

const SAMPLE_RATE = 24_000;
const HEAD_START_SECONDS = 0.06;
const AHEAD_SECONDS = 10; // reading no further holds the daemon back too
const POLL_MS = 50;
const PATIENCE_MS = 10_000;
export const NOTHING_TO_READ = "There is nothing to read.";
const NO_SOUND = "The browser plays no sound. Check its output device, and that this site may play audio.";

if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's ringer switch mutes it

let playing = null;

/** Stop what is playing, which also cancels the daemon's work. Say whether anything was. */
export function stop() {
  const wasPlaying = playing !== null;
  playing?.abort();
  playing = null;
  showStopButton();
  return wasPlaying;
}

/** The button beside the messages stops speech from any section. */
function showStopButton() {
  const button = byId("stop-anywhere");
  if (!playing && button === document.activeElement) document.querySelector("main > section:not([hidden]) h2").focus({ preventScroll: true });
  button.hidden = !playing;
}

/**
 * Speak a request, or the one that a promise gives.
 * `onHeard` is called with each word as it comes to be heard, and with null when there is none.
 * `ifSilent` is the message for speech that has no sound in it.
 */
export function speak(request, what = "Speaking", { route, onHeard, ifSilent = NOTHING_TO_READ } = {}) {
  return play(what, ifSilent, async function* (context, signal, timeline) {
    if (onHeard) timeline.follow(context, signal, onHeard);
    for await (const bytes of speech(await request, signal, { route, onWord: (word) => timeline.addWord(word) })) {
      const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
      const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
      buffer.copyToChannel(samples, 0);
      yield buffer;
    }
  });
}

/** Play the publisher's recording of a voice, which the daemon fetches. */
export function playRecording(name, what) {
  return play(what, "The recording is silent.", async function* (context, signal) {
    const response = await send("voices/sample", { name }, signal);
    yield await context.decodeAudioData(await response.arrayBuffer());
  });
}

async function play(what, ifSilent, buffers) {
  stop();
  const mine = (playing = new AbortController());
  showStopButton();
  // Made before anything is awaited: some browsers allow sound only during the click.
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const close = () => context.state !== "closed" && context.close().catch(() => {});
  mine.signal.addEventListener("abort", close);
  const timeline = new Timeline();
  let end = 0;
  let hasSound = false;

  async function untilLeft(seconds) {
    const began = performance.now();
    while (end - context.currentTime > seconds && !mine.signal.aborted) {
      if (context.currentTime === 0 && performance.now() - began > PATIENCE_MS) throw new Error(NO_SOUND);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    mine.signal.throwIfAborted();
  }

  showProgress("Preparing…");
  try {
    for await (const buffer of buffers(context, mine.signal, timeline)) {
      await untilLeft(AHEAD_SECONDS);
      if (end === 0) showPlaying(`${what}…`);
      // Each piece starts on a whole sample, or the joins would click.
      if (end <= context.currentTime) end = Math.ceil((context.currentTime + HEAD_START_SECONDS) * SAMPLE_RATE) / SAMPLE_RATE;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(end);
      timeline.addSound(end, buffer.duration);
      end += buffer.duration;
      hasSound ||= buffer.getChannelData(0).some(Boolean);
    }
    if (!hasSound) return showResult(ifSilent);
    await untilLeft(-(context.outputLatency ?? 0) - HEAD_START_SECONDS);
    showResult("Finished.");
  } catch (error) {
    if (!mine.signal.aborted) showFailure(error);
  } finally {
    if (playing === mine) stop();
  }
}
