// Keeps what is typed into a form across a reload. It stays in this tab, and goes when the tab is closed.

const keyOf = (node) => `utterd-draft-${node.id}`;

/** Return the text that was kept for a field or a form before the reload, or null. */
export function draftOf(node) {
  try {
    return sessionStorage.getItem(keyOf(node));
  } catch {
    return null;
  }
}

/** Keep a text for a field or a form, or with null forget it. */
export function setDraft(node, text) {
  try {
    if (text === null) sessionStorage.removeItem(keyOf(node));
    else sessionStorage.setItem(keyOf(node), text);
  } catch {
    // Storage is turned off or full, so this draft does not outlast the page.
  }
}

/** Put back the fields' drafts, and keep their values from now on. */
export function keepDrafts(...fields) {
  for (const field of fields) {
    field.value = draftOf(field) ?? field.value;
    field.addEventListener("input", () => setDraft(field, field.value));
  }
}
