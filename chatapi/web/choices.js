// The buttons for the actions on a proposal's card. Each approval sends the digest of the change on the screen.

import { call, offers } from "./api.js";
import { askAfresh } from "./conflict.js";
import { denial, denyEach, inTerminal, revertButton, withReason, yesButton } from "./decision.js";
import { attempt, errorNote, h, sentence } from "./dom.js";
import { numberOf, placeOf } from "./home.js";

/**
 * What the buttons need from the card that holds them.
 * @typedef {object} Card
 * @property {HTMLFieldSetElement} controls
 * @property {Answer} [answer]
 * @property {number[]} alike the proposals with similar wording that it shows
 * @property {(now: Proposal) => void} done
 * @property {() => Promise<void>} edit
 * @property {() => boolean} isShown whether it still shows the state that the buttons were made for
 */

const overriding = {
  name: "override", label: "Override…", question: "Why override? It goes on record.",
  confirm: "Apply anyway", required: true,
};

/**
 * @param {Proposal} p
 * @param {Card} card
 * @returns {HTMLElement[]}
 */
export function choices(p, { controls, answer, done, edit, isShown }) {
  const post = (/** @type {string} */ verb, /** @type {object} */ body) => call(`proposals/${p.id}/${verb}`, body);
  const button = (/** @type {string} */ name, /** @type {string} */ label, /** @type {() => unknown} */ work) =>
    h("button", { "data-action": name, click: () => attempt(controls, async () => work()) }, label);
  const sayYes = () => answer?.({ approved: true }) ?? post("approve", { digest: p.digest });

  /** The critic may take minutes, so this leaves the other buttons working. */
  async function review() {
    if (controls.ariaDisabled) return;
    controls.querySelector(":scope > .note.bad")?.remove();
    try {
      done(await post("review", {}));
      if (isShown()) throw new Error("The gate gave the same answer.");
    } catch (error) {
      controls.append(errorNote(error));
    }
  }

  /** @type {Record<string, () => HTMLElement>} by verb, except "try", which is in try.js */
  const buttons = {
    approve: () => yesButton(controls, "Approve", async () => done(await sayYes())),
    review: () => h("button", { "data-action": "review", click: review }, "Run the gate again"),
    override: () => withReason(controls, overriding, async (reason) => {
      if (!isShown()) throw new Error("The card has changed since you chose to override. Cancel, and read it again.");
      done(await post("approve", { digest: p.digest, override: reason }));
    }),
    edit: () => button("edit", "Edit…", edit),
    resolve: () => button("resolve", "Resolve…", edit),
    redo: () => button("redo", "Ask for it afresh…", () => askAfresh(p)),
    deny: () => withReason(controls, denial, async (reason) =>
      done(await (answer?.({ approved: false, reason }) ?? post("deny", { reason })))),
    revert: () => revertButton(controls, p.id, placeOf(p)),
  };
  const offered = p.card.actions
    .flatMap(({ verb, command }) => (command ? inTerminal(command) : buttons[verb]?.() ?? []));
  // If no button can lift a veto, show the server's advice.
  const isDeadEnd = p.state === "vetoed" && !p.revised_by && !offers(p, "review") && !offers(p, "resolve");
  return isDeadEnd ? [...offered, h("p", {}, sentence(p.card.advice ?? ""))] : offered;
}

/**
 * The button that approves a proposal and denies those with similar wording, if it can be approved here. It belongs
 * under their comparison, so that none is denied unseen.
 * @param {Proposal} p
 * @param {Card} card
 * @returns {HTMLElement[]}
 */
export function takeButton(p, { controls, alike, done }) {
  if (alike.length === 0 || !offers(p, "approve") || p.needs_signature) return [];
  const others = new Intl.ListFormat("en-GB").format(alike.map((id) => `#${numberOf(id)}`));
  return [yesButton(controls, `Approve #${numberOf(p.id)}, and deny ${others}`, async () => {
    const now = await call(`proposals/${p.id}/approve`, { digest: p.digest });
    await denyEach(alike, `Proposal ${numberOf(p.id)} was approved in its place.`);
    done(now);
  }, "take")];
}
