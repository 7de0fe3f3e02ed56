// Signing in, with the link that the daemon prints or with the token itself.

import { call, keepToken } from "./api.js";
import { attempt, h, sentence } from "./dom.js";

/** @param {string} [code] the end of a link that has been followed */
export function signInView(code) {
  const secret = h("input", { type: "password", placeholder: "Or paste the link, or the owner's token", "aria-label": "Link or token", required: true, "data-focus": true });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(controls, () => signIn(secret.value.trim()));
  };
  const controls = h("fieldset", {}, h("form", { submit }, secret, h("button", { class: "primary" }, "Sign in")));
  if (code) {
    history.replaceState(null, "", "#/");
    attempt(controls, () => signIn(`#/signin/${code}`));
  }
  return h("section", { class: "signin" }, h("img", { src: "web/icon.svg", alt: "", width: 48 }), h("h1", {}, "Sign in to assent"),
    h("p", {}, sentence("Open the link that `assent serve` printed, or get a new one with `assent token --link`. This device then stays signed in.")), controls);
}

/** @param {string} secret */
async function signIn(secret) {
  const code = secret.split("#/signin/")[1];
  const token = code ? (await call("web/signin", { code }, { headers: {} })).token : secret;
  await call("conversations?limit=1", undefined, { headers: { Authorization: `Bearer ${token}` } }); // which only the owner may
  keepToken(token);
  location.reload();
}
