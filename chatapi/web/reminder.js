// The short card of a plain reminder.

import { h } from "./dom.js";
import { stateBadge } from "./summary.js";

/** @typedef {{when: string, message: string, cancels?: boolean, replaces?: Reminder}} Reminder */

/**
 * All that the card shows, besides its warnings and one button.
 * @param {Proposal} p
 * @param {Reminder} reminder
 * @param {() => void} unfold shows the whole card
 */
export function reminderHeading(p, { when, message, cancels, replaces }, unfold) {
  const more = p.state === "pending" ? "Details, edit or deny" : "Details";
  return h("header", {},
    h("p", { class: "meta" }, h("a", { href: `#/proposals/${p.id}` }, "Reminder"), stateBadge(p),
      h("button", { class: "unfold", "data-action": "unfold", click: unfold }, more)),
    h("h2", {}, cancels && "Cancel: ", when),
    h("p", { class: "says", dir: "auto" }, message),
    replaces && h("p", { class: "says" }, "In place of ", h("del", {}, replaces.when, ": ", replaces.message)));
}
