// Finds a spoken word in a text that may have been edited since it was sent.

export class Places {
  #sent;
  #current;
  #edits = [];
  #cursor = { offset: 0, index: 0 };

  constructor(text) {
    this.#sent = this.#current = text;
  }

  /** Take note of one edit. The caret tells where it was, if the text repeats itself there. */
  edited(text, caret) {
    const old = this.#current;
    const shorter = Math.min(old.length, text.length);
    let [before, after] = [0, 0];
    while (after < Math.min(shorter, text.length - caret) && old.at(-1 - after) === text.at(-1 - after)) after++;
    while (before < shorter - after && old[before] === text[before]) before++;
    this.#edits.push({ from: before, to: old.length - after, growth: text.length - old.length });
    this.#current = text;
  }

  /** Return a word's start and end in the present text, or null if the word itself was changed. */
  find(word) {
    if (word.offset < this.#cursor.offset) this.#cursor = { offset: 0, index: 0 };
    this.#cursor = this.#advanced(word.offset);
    let [start, end] = [this.#cursor.index, this.#advanced(word.end_offset).index];
    for (const { from, to, growth } of this.#edits) {
      if (to <= start) [start, end] = [start + growth, end + growth];
      else if (from < end) return null;
    }
    return [start, end];
  }

  /** The daemon counts code points, and drops half an emoji. JavaScript counts UTF-16 units. */
  #advanced(wanted) {
    let { offset, index } = this.#cursor;
    while (offset < wanted && index < this.#sent.length) {
      const code = this.#sent.codePointAt(index);
      index += code > 0xffff ? 2 : 1;
      if (code < 0xd800 || code > 0xdfff) offset++;
    }
    return { offset, index };
  }
}
