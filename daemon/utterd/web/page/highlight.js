// Marks the word that is being spoken, in the field where it was typed.
//
// A textarea cannot style a part of its text. So an invisible copy is laid out behind it, and a
// mark is put where the copy has the word. The field's text, caret and selection are not touched.

import { element } from "./dom.js";
import { Places } from "./places.js";

const LOOK_AHEAD_CHARS = 1000; // what follows a word decides where its line breaks
const LAYOUT = [
  ...["fontFamily", "fontSize", "fontStyle", "fontWeight", "lineHeight", "letterSpacing", "wordSpacing"],
  ...["padding", "whiteSpace", "overflowWrap", "tabSize", "direction", "textAlign", "textIndent"],
];

/** Return a function to call when the field's text is sent. That returns one to call with each word. */
export function highlighter(field, layer) {
  const [text, marks] = [new Text(), element("div", {})];
  const copy = element("div", {}, marks, text);
  layer.append(copy);
  let [places, word, previous] = [null, null, null];

  /** Copy only the start of a long text: laying out all of it would hold up the first sound. */
  function layOut(end) {
    const style = getComputedStyle(field);
    for (const name of LAYOUT) copy.style[name] = style[name];
    const width = field.getBoundingClientRect().width - (field.offsetWidth - field.clientWidth);
    place(layer, field.clientLeft, field.clientTop, width, field.clientHeight);
    if (text.length < Math.min(end + LOOK_AHEAD_CHARS, field.textLength)) text.data = field.value.slice(0, 2 * (end + LOOK_AHEAD_CHARS));
  }

  /** Draw the word's marks, one for each line that it is on, and return the first. */
  function draw() {
    marks.replaceChildren();
    const span = word && field.clientHeight && places.find(word);
    if (!span) return null;
    layOut(span[1]);
    const range = new Range();
    range.setStart(text, Math.min(span[0], text.length));
    range.setEnd(text, Math.min(span[1], text.length));
    const corner = marks.getBoundingClientRect();
    for (const { left, top, width, height } of [...range.getClientRects()]) {
      if (width) place(marks.appendChild(element("mark", {})), left - corner.left, top - corner.top, width, height);
    }
    scrollAlong();
    return marks.firstChild;
  }

  function scrollAlong() {
    copy.style.translate = `${-field.scrollLeft}px ${-field.scrollTop}px`;
  }

  /** Keep the word in view, unless the user has scrolled away from the one before. */
  function reveal(mark) {
    const line = { top: marks.offsetTop + mark.offsetTop, height: mark.offsetHeight };
    const isShown = ({ top, height }, slack) => top + slack >= field.scrollTop && top + height - slack <= field.scrollTop + field.clientHeight;
    if (!isShown(line, 0) && (!previous || isShown(previous, previous.height))) {
      field.scrollTop = line.top - (field.clientHeight - line.height) / 3;
      scrollAlong();
    }
    previous = line;
  }

  field.addEventListener("scroll", scrollAlong);
  field.addEventListener("input", () => {
    places?.edited(field.value, field.selectionEnd);
    text.data = "";
    draw();
  });
  new ResizeObserver(() => {
    previous = null; // the lines break elsewhere now
    place(layer, 0, 0, 0, 0);
    draw();
  }).observe(field);

  return () => {
    [places, word, previous, text.data] = [new Places(field.value), null, null, ""];
    return (heard) => {
      word = heard;
      const mark = draw();
      if (mark) reveal(mark);
    };
  };
}

function place(node, left, top, width, height) {
  Object.assign(node.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
}
