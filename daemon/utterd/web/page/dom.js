// Builds and updates elements. Strings only ever become text, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

/** Return the nodes for one of the daemon's messages, which has commands and keys in backticks. */
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** A button in a row. A screen reader also hears its subject, and `key` lets it keep the focus. */
export function rowButton(label, subject, key, style, action) {
  const unseen = element("span", { class: "unseen" }, ` ${subject}`);
  const button = element("button", { type: "button", class: style, "data-key": key }, label, unseen);
  button.onclick = (event) => action(event.currentTarget); // `redraw` hands this on to the button that is shown
  return button;
}

/**
 * Make a container's content equal to `nodes`, touching only what differs. So the focus, a selection
 * and a screen reader's place all stay. Rows are matched by `data-row`, and buttons by `data-key`.
 * If the focused button is gone, the focus goes to another in its row, or else to `fallback`.
 */
export function redraw(container, nodes, fallback) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const { row } = focused?.closest("[data-row]")?.dataset ?? {};
  patchChildren(container, [...element("div", {}, ...nodes).childNodes]);
  if (focused && focused !== document.activeElement) (findButton(container, row, focused.dataset.key) ?? fallback)?.focus();
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.row ?? node.dataset?.key ?? ""}`;

function patchChildren(parent, wanted) {
  const unused = new Map();
  for (const node of parent.childNodes) unused.set(keyOf(node), [...(unused.get(keyOf(node)) ?? []), node]);
  const nodes = wanted.map((node) => patched(unused.get(keyOf(node))?.shift(), node));
  for (const node of [...unused.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    // Moving a node would take the focus from it, so the others are moved around it.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function patched(shown, wanted) {
  if (!shown) return wanted;
  if (shown instanceof Text) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
    return shown;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === shown.getAttribute(name) || name === "aria-disabled") continue; // `perform` owns that one
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  shown.onclick = wanted.onclick;
  patchChildren(shown, [...wanted.childNodes]);
  return shown;
}

export function findButton(container, row, key) {
  const rows = [...container.querySelectorAll("[data-row]")];
  const buttons = [...(rows.find((each) => each.dataset.row === row)?.querySelectorAll("button") ?? [])];
  return buttons.find((button) => button.dataset.key === key) ?? buttons[0];
}

/** Offer `[value, label]` pairs, and choose the first of `wanted` that is among them. */
export function fillSelect(select, choices, ...wanted) {
  redraw(select, choices.map(([value, label]) => element("option", { value, "data-key": value }, label)));
  const offered = new Set(choices.map(([value]) => value));
  const chosen = wanted.find((value) => offered.has(value)) ?? choices[0]?.[0] ?? "";
  if (select.value !== chosen || select.selectedIndex < 0) select.value = chosen;
}

/**
 * Like `fillSelect`, for a list whose choice changes while the user is in another field.
 * Orca misplaces a list that was once hidden, and would jump to it or read no value for it. So a copy
 * takes the list's place. Look it up by its id each time, and listen on its form.
 */
export function refillSelect(id, choices, ...wanted) {
  const [select, copy] = [byId(id), byId(id).cloneNode()];
  fillSelect(copy, choices, ...wanted);
  if (copy.value === select.value || select === document.activeElement) fillSelect(select, choices, ...wanted);
  else select.replaceWith(copy);
}

/** Set a slider if a value is given, and show its value. */
export function showSlider(input, value = input.value) {
  input.value = value;
  input.nextElementSibling.textContent = `${Number(input.value).toFixed(2)}×`;
  input.setAttribute("aria-valuetext", `${Number(input.value)} times`);
}

/** Change a live region only when it has news, or it would be read out again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function showNotice(node, text) {
  node.hidden = !text;
  redraw(node, withCode(text ?? ""));
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Return a function that calls `action` once its own calls have paused. */
export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
