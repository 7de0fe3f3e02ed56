// Signing in, with the link that the daemon prints or with the token itself.

import { call, keepToken } from "./api.js";
import { attempt, h, sentence } from "./dom.js";

/**
 * The sign-in form. A link works only once, and a chat app's link preview may run scripts, so the link is used only
 * when the button is pressed.
 * @param {string} [code] the code of the sign-in link that opened the page
 */
export function signInView(code) {
  const secret = h("input", {
    type: "password", placeholder: "Or paste the link, or the owner's token", "aria-label": "Link or token",
    required: !code, hidden: Boolean(code), "data-focus": !code,
  });
  const submit = () => attempt(controls, () => signIn(secret.value.trim() || `#/signin/${code}`).catch((error) => {
    secret.hidden = false;
    throw error;
  }));
  const button = h("button", { class: "primary", "data-action": "signin", "data-focus": Boolean(code) }, "Sign in");
  /** @type {HTMLFieldSetElement} */
  const controls = h("fieldset", {}, h("form", { submit }, secret, button));
  const advice = code
    ? "This link works once, so use it in the browser that you want to keep."
    : "Open the link that `assent serve` printed, or get a new one with `assent token --link`.";
  return h("section", { class: "signin" },
    h("img", { src: "web/icon.svg", alt: "", width: 48 }),
    h("h1", {}, "Sign in to assent"),
    h("p", {}, sentence(`${advice} This device then stays signed in.`)),
    controls);
}

/** @param {string} secret */
async function signIn(secret) {
  const code = secret.split("#/signin/")[1];
  if (code) {
    keepToken((await call("web/signin", { code }, { headers: { Authorization: "" } })).token);
  } else {
    // Only the owner's token may make this call, and it works in a home that has no assistant.
    await call("web/render", [], { headers: { Authorization: `Bearer ${secret}` } });
    keepToken(secret);
  }
  if (location.hash.startsWith("#/signin/")) history.replaceState(null, "", "#/");
  location.reload();
}
