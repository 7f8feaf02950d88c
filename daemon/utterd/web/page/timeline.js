// Says which word is being heard, from the words' times and the times at which the sound is played.

const LINGER_SECONDS = 0.15; // a word stays through a short gap, or its mark would flicker

export class Timeline {
  #words = [];
  #pieces = [];
  #seconds = 0;

  addWord(word) {
    this.#words.push(word);
  }

  /** Note that the next `seconds` of the speech play at `time` on the context's clock. */
  addSound(time, seconds) {
    this.#pieces.push({ time, seconds, from: this.#seconds });
    this.#seconds += seconds;
  }

  /** Return the word that is heard at a time, or null. What came before it is forgotten. */
  wordAt(time) {
    const [pieces, words] = [this.#pieces, this.#words];
    while (pieces[1]?.time <= time) pieces.shift();
    if (!(pieces[0]?.time <= time)) return null;
    // While playback waits for more sound, the place in the speech stands still.
    const place = pieces[0].from + Math.min(time - pieces[0].time, pieces[0].seconds);
    while (words[1]?.start < place) words.shift();
    return words[0]?.start < place && place < words[0].end + LINGER_SECONDS ? words[0] : null;
  }

  /** Call `onHeard` whenever the word changes, until `signal` ends the playing. */
  follow(context, signal, onHeard) {
    let [heard, frame] = [null, 0];
    const look = () => {
      const word = this.wordAt(context.currentTime - (context.outputLatency ?? 0));
      if (word !== heard) onHeard((heard = word));
      frame = requestAnimationFrame(look);
    };
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(frame);
      onHeard(null);
    });
    look();
  }
}
