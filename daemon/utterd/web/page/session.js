// Signing in and out, and showing each role what is meant for it.

import { ask, currentSecret, remember } from "./api.js";
import { byId, onSubmit } from "./dom.js";
import { isFilled, openDialog, perform } from "./messages.js";
import { isOwner, state } from "./state.js";

const IN_LINK = /#owner=([\w-]+)/;
const REFUSED = "That link or key does not work. For a new link, run: utterd page";

const isAccepted = ({ role, has_key: hasKey }) => role === "owner" || (role === "client" && hasKey);

export async function loadSession() {
  state.session = await ask("session");
  if (!isAccepted(state.session)) remember(null);
  for (const node of document.querySelectorAll("[data-for]")) {
    node.hidden = !node.dataset.for.split(" ").includes(state.session.role);
  }
  byId("sign").textContent = currentSecret() ? "Sign out" : "Sign in";
  byId("sign").hidden = isOwner() && !currentSecret(); // Home Assistant has signed them in
}

/** Use a secret from now on. One that does not work leaves the earlier one in place. */
async function signIn(secret) {
  const earlier = currentSecret();
  if (!/^[!-~]+$/.test(secret)) throw new Error(REFUSED);
  remember(secret);
  if (!isAccepted(await ask("session"))) {
    remember(earlier);
    throw new Error(REFUSED);
  }
}

/** Sign in with the token in the page's address, if it has one, and take it out of there. */
export async function signInFromLink() {
  const token = location.hash.match(IN_LINK)?.[1];
  if (!token) return;
  history.replaceState(null, "", "#speak");
  await signIn(token);
}

export function startSession(showSection) {
  const [dialog, field] = [byId("sign-dialog"), byId("secret")];
  onSubmit(byId("sign-form"), () => {
    if (!isFilled(field, "Paste the link or the key first.")) return;
    perform(byId("sign-submit"), "Signing in…", async () => {
      await signIn(field.value.match(IN_LINK)?.[1] ?? field.value.trim());
      field.value = "";
      dialog.close();
      await showSection();
      return isOwner() ? "Signed in as the owner." : "The key works.";
    });
  });
  byId("sign").addEventListener("click", () => {
    if (!currentSecret()) return openDialog(dialog);
    perform(byId("sign"), "Signing out…", async () => {
      remember(null);
      byId("entries").replaceChildren();
      await showSection();
      return "Signed out.";
    });
  });
}
