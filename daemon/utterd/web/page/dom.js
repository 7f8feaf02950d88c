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
  button.addEventListener("click", () => action(button));
  return button;
}

/** Replace a list's content. The focus stays on its button, or else in its row, or on `fallback`. */
export function replaceRows(container, rows, fallback) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...rows);
  if (focused) {
    const { row } = focused.closest("[data-row]")?.dataset ?? {};
    (findButton(container, row, focused.dataset.key) ?? fallback).focus();
  }
}

export function findButton(container, row, key) {
  const rows = [...container.querySelectorAll("[data-row]")];
  const buttons = [...(rows.find((each) => each.dataset.row === row)?.querySelectorAll("button") ?? [])];
  return buttons.find((button) => button.dataset.key === key) ?? buttons[0];
}

/** Offer `[value, label]` pairs, and choose the first of `wanted` that is among them. */
export function fillSelect(select, choices, ...wanted) {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  const offered = new Set(choices.map(([value]) => value));
  select.value = wanted.find((value) => offered.has(value)) ?? choices[0]?.[0] ?? "";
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
  node.textContent = text ?? "";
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
