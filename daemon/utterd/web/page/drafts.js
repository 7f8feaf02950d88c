// Keeps what is typed into a form across a reload. It stays in this tab, and goes when the tab is closed.

const keyOf = (field) => `utterd-draft-${field.id}`;

/** Return what a field held before the reload, or null. */
export function draftOf(field) {
  try {
    return sessionStorage.getItem(keyOf(field));
  } catch {
    return null;
  }
}

/** Put back the fields' drafts, and keep their values from now on. */
export function keepDrafts(...fields) {
  for (const field of fields) {
    field.value = draftOf(field) ?? field.value;
    field.addEventListener("input", () => {
      try {
        sessionStorage.setItem(keyOf(field), field.value);
      } catch {
        // Storage is turned off or full, so this draft does not outlast the page.
      }
    });
  }
}
