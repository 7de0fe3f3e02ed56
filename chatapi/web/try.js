// The box that answers one message both without and with a proposal.

import { call } from "./api.js";
import { attempt, fill, h } from "./dom.js";
import { markdown } from "./render.js";

/** @param {number} id */
export function tryBox(id) {
  const message = h("input", {
    placeholder: "Try it first: ask something", "aria-label": "A message to try", required: true, autocomplete: "off",
  });
  const replies = h("div", { class: "sides", "aria-live": "polite" });
  function submit() {
    attempt(controls, async () => {
      fill(replies, h("p", { class: "working" }, "Asking under both versions"));
      const { before, after } = await call(`proposals/${id}/try`, { message: message.value })
        .finally(() => fill(replies));
      fill(replies,
        h("div", {}, h("h3", {}, "Now"), markdown(before).element),
        h("div", {}, h("h3", {}, "With this change"), markdown(after).element));
    });
  }
  const controls = h("fieldset", {}, h("form", { submit }, message, h("button", {}, "Try")));
  return h("section", { class: "try" }, controls, replies);
}
