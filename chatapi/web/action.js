// The card of an action, such as running code. The tool says what is on it.

import { denial, withReason, yes } from "./decision.js";
import { attempt, fill, h } from "./dom.js";
import { code } from "./render.js";

/** @typedef {{label: string, text: string, lang?: string}} Field */
/** @typedef {{question: string, yes: string, always?: string, fields: Field[]}} Card */

/**
 * @param {Card} card
 * @param {string | undefined} caution why it asks, whatever the owner has allowed
 * @param {Answer} answer
 * @param {() => Promise<void>} stop
 */
export function actionCard(card, caution, answer, stop) {
  const controls = h("fieldset", { class: "controls" });
  fill(controls,
    yes(controls, card.yes, async () => answer({ approved: true })),
    card.always && yes(controls, card.always, async () => answer({ approved: true, always: true }), "always"),
    withReason(controls, denial, async (reason) => answer({ approved: false, reason })));
  const element = h("article", { class: "card", tabindex: -1 },
    h("h2", {}, card.question),
    caution && h("div", { class: "banner" }, h("strong", {}, "Take care"), " ", caution),
    card.fields?.map(({ label, text, lang }) => h("section", { class: "field" },
      h("h3", {}, label), lang ? code(lang, text) : h("pre", { class: "output" }, text))),
    controls);

  // The words come first, so that a double click on the yes does not land on Stop.
  const running = h("fieldset", { class: "controls" });
  fill(running, h("p", { class: "working" }, "You said yes, and it is running."),
    h("button", { "data-action": "stop", click: () => attempt(running, stop) }, "Stop"));
  function showRunning() {
    if (controls.contains(document.activeElement)) element.focus({ preventScroll: true });
    controls.replaceWith(running);
  }
  return { element, showRunning };
}
