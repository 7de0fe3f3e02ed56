// The card that asks whether a tool's action, such as running code, may go ahead. The tool supplies its content.

import { denial, withReason, yesButton } from "./decision.js";
import { attempt, fill, h } from "./dom.js";
import { code } from "./render.js";

/** @typedef {{label: string, text: string, lang?: string}} Field */
/** @typedef {{question: string, yes: string, always?: string, fields: Field[]}} Card */

/**
 * @param {Card} card
 * @param {string | undefined} caution why this call needs approval even if the tool is allowed
 * @param {Answer} answer
 * @param {() => Promise<void>} stop
 */
export function actionCard(card, caution, answer, stop) {
  const controls = h("fieldset", { class: "controls" });
  fill(controls,
    yesButton(controls, card.yes, async () => answer({ approved: true })),
    card.always && yesButton(controls, card.always, async () => answer({ approved: true, always: true }), "always"),
    withReason(controls, denial, async (reason) => answer({ approved: false, reason })));
  const element = h("article", { class: "card", tabindex: -1 },
    h("h2", {}, card.question),
    caution && h("div", { class: "banner" }, h("strong", {}, "Take care"), " ", caution),
    card.fields?.map(({ label, text, lang }) => h("section", { class: "field" },
      h("h3", {}, label), lang ? code(lang, text) : h("pre", { class: "output" }, text))),
    controls);

  // The text comes first, so that a double click on the yes button does not land on Stop.
  const running = h("fieldset", { class: "controls" });
  fill(running, h("p", { class: "working" }, "You said yes, and it is running."),
    h("button", { "data-action": "stop", click: () => attempt(running, stop) }, "Stop"));
  function showRunning() {
    if (controls.contains(document.activeElement)) element.focus({ preventScroll: true });
    controls.replaceWith(running);
  }
  return { element, showRunning };
}
