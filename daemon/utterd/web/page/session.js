// Signing in and out, and showing each role what is meant for it.

import { ask, currentSecret, remember } from "./api.js";
import { byId, onSubmit, setText } from "./dom.js";
import { clearFailure, isFilled, openDialog, perform } from "./messages.js";
import { isOwner, session } from "./state.js";
import { sync, watch } from "./store.js";

const IN_LINK = /#owner=([\w-]+)/;
const REFUSED = "That link or key does not work. For a new link, run `utterd page`.";

function draw() {
  for (const node of document.querySelectorAll("[data-for]")) {
    node.hidden = !node.dataset.for.split(" ").includes(session.value.role);
  }
  setText(byId("sign"), currentSecret() ? "Sign out" : "Sign in");
  byId("sign").hidden = isOwner() && !currentSecret(); // Home Assistant has signed them in
  if (isOwner()) clearFailure((error) => error.needsSignIn);
  else byId("confirm-dialog").close();
}

/** Use a secret from now on, in every tab. One that does not work leaves the earlier one in place. */
async function signIn(secret) {
  const isAccepted = /^[!-~]+$/.test(secret) && (await ask("versions", undefined, undefined, secret)).accepts_secret;
  if (!isAccepted) throw new Error(REFUSED);
  remember(secret);
}

/** Sign in with the token in the page's address, if it has one, and take it out of there. */
export async function signInFromLink() {
  const token = location.hash.match(IN_LINK)?.[1];
  if (!token) return;
  history.replaceState(null, "", "#speak");
  await signIn(token);
}

export function startSession() {
  watch([session], draw);
  const [dialog, field] = [byId("sign-dialog"), byId("secret")];
  onSubmit(byId("sign-form"), () => {
    if (!isFilled(field, "Paste the link or the key first.")) return;
    perform(byId("sign-submit"), "Signing in…", async () => {
      await signIn(field.value.match(IN_LINK)?.[1] ?? field.value.trim());
      field.value = "";
      dialog.close();
      await sync();
      return isOwner() ? "Signed in as the owner." : "The key works.";
    });
  });
  byId("sign").addEventListener("click", () => {
    if (!currentSecret()) return openDialog(dialog);
    perform(byId("sign"), "Signing out…", async () => {
      remember(null);
      await sync();
      return "Signed out.";
    });
  });
}
