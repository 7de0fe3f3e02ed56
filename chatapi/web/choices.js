// The buttons for the actions on a proposal's card. Each approval sends the digest of the change on the screen.

import { call, offers } from "./api.js";
import { askAfresh } from "./conflict.js";
import { denial, denyEach, inTerminal, revertButton, withReason, yesButton } from "./decision.js";
import { attempt, h, sentence } from "./dom.js";
import { numberOf, placeOf } from "./home.js";

/**
 * What the buttons need from the card that holds them.
 * @typedef {object} Card
 * @property {HTMLFieldSetElement} controls
 * @property {Answer} [answer]
 * @property {number[]} alike the other proposals that it shows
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
export function choices(p, { controls, answer, alike, done, edit, isShown }) {
  const post = (/** @type {string} */ verb, /** @type {object} */ body) => call(`proposals/${p.id}/${verb}`, body);
  const button = (/** @type {string} */ name, /** @type {string} */ label, /** @type {() => unknown} */ work) =>
    h("button", { "data-action": name, click: () => attempt(controls, async () => work()) }, label);
  const sayYes = () => answer?.({ approved: true }) ?? post("approve", { digest: p.digest });
  async function take() {
    const now = await sayYes();
    await denyEach(alike, `Proposal ${numberOf(p.id)} makes nearly the same change, and was approved in its place.`);
    done(now);
  }
  const takeLabel = `Approve, and deny the other${alike.length > 1 ? ` ${alike.length}` : ""}`;

  /** @type {Record<string, () => HTMLElement | HTMLElement[]>} by verb, except "try", which is in try.js */
  const buttons = {
    approve: () => [
      yesButton(controls, "Approve", async () => done(await sayYes())),
      ...(alike.length > 0 ? [yesButton(controls, takeLabel, take, "take")] : []),
    ],
    review: () => button("review", "Run the gate again", async () => {
      done(await post("review", {}));
      if (isShown()) throw new Error("The gate gave the same answer.");
    }),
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
