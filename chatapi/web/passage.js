// One passage of a file. It expands to show its origin, and buttons to change, remove or revert it.

import { card } from "./card.js";
import { draftOf, keepDraft } from "./composer.js";
import { revertButton } from "./decision.js";
import { attempt, fill, h, refill } from "./dom.js";
import { unwrapped } from "./files.js";
import { withFocusFallback } from "./lists.js";
import { caption, originDetails } from "./origin.js";

/**
 * Proposes a new text for the passage, or its removal if text is empty.
 * @typedef {(row: Row, text: string, why: string) => Promise<Proposal>} Propose
 */

export class Row {
  /** @type {import("./files.js").Passage} its text, and its latest position in the file */
  passage;
  isGone = false;
  #propose;
  /** @type {Origin[] | undefined} the newest first, once they are known */
  #origins;
  #margin = h("span", { class: "margin" });
  /** @type {{element: HTMLElement, origins: HTMLElement, controls: HTMLFieldSetElement} | undefined} */
  #panel;

  /**
   * @param {import("./files.js").Passage} passage
   * @param {Propose} [propose] absent if the file is read-only
   */
  constructor(passage, propose) {
    this.passage = passage;
    this.#propose = propose;
    const text = h("span", { class: /^#+ /.test(passage.text) ? "text title" : "text" }, unwrapped(passage.text));
    this.summary = h("summary", { tabindex: -1, click: () => this.#build() }, text, this.#margin);
    const hasDraft = Boolean(propose && draftOf(this.#draftName()));
    this.details = h("details", { open: hasDraft, toggle: () => this.#build() }, this.summary);
    this.element = h("li", { keydown: (event) => this.#escape(event) }, this.details);
  }

  /**
   * @param {Origin[]} origins
   * @param {boolean} isFirst whether it comes from another commit than the passage above
   */
  explain(origins, isFirst) {
    refill(this.#margin, isFirst && origins.length > 0 && caption(origins[0]));
    this.element.classList.toggle("first", isFirst);
    const keyOf = (/** @type {Origin[]} */ list) => list.map((o) => [o.commit, o.proposal?.reverted_by]).join();
    if (this.#origins && keyOf(origins) === keyOf(this.#origins)) return;
    this.#origins = origins;
    this.#drawOrigins();
  }

  /** @param {boolean} isGone whether main no longer has it */
  setGone(isGone) {
    if (isGone === this.isGone) return;
    this.isGone = isGone;
    this.element.classList.toggle("gone", isGone);
    fill(this.#margin, isGone && "No longer in the file");
    this.#drawOrigins();
  }

  #draftName() {
    return `rewording ${this.passage.text}`;
  }

  /** Whether the owner may be reading it or writing in it. */
  isInUse() {
    return this.details.open || this.element.contains(document.activeElement);
  }

  /** @param {KeyboardEvent} event */
  #escape(event) {
    const isOwn = event.target instanceof Element && !event.target.closest("form, .card :is(input, textarea)");
    if (event.key !== "Escape" || !isOwn) return;
    this.summary.focus();
    this.details.open = false;
  }

  #build() {
    if (this.#panel) return;
    const [origins, controls] = [h("div", { class: "origins" }), h("fieldset", { class: "controls" })];
    this.#panel = { element: h("div", { class: "panel" }, origins, controls), origins, controls };
    if (this.#propose) this.#offerEdits(this.#panel.element, controls, this.#propose);
    this.#drawOrigins();
    this.details.append(this.#panel.element);
  }

  #drawOrigins() {
    if (!this.#panel) return;
    const { origins, controls } = this.#panel;
    const hadFocus = controls.contains(document.activeElement);
    fill(origins, this.#origins?.length === 0
      ? "Git cannot trace the lines of a UTF-16 file. Save it as UTF-8 to see where they come from."
      : this.#origins?.map((origin) => originDetails(origin, "Written")));
    for (const old of controls.querySelectorAll("[data-action=revert]")) old.remove();
    for (const button of controls.querySelectorAll("button")) button.hidden = this.isGone;
    for (const { proposal: p } of this.#propose && !this.isGone ? this.#origins ?? [] : []) {
      if (!p || p.reverted_by) continue;
      const button = fill(revertButton(controls, p.id), `Revert proposal ${p.id}…`);
      button.removeAttribute("id"); // the id would not be unique, since one proposal can write many passages
      controls.append(withFocusFallback(button, this.summary));
    }
    const isLost = !controls.contains(document.activeElement) || this.isGone;
    if (hadFocus && isLost) this.summary.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} panel
   * @param {HTMLFieldSetElement} controls
   * @param {Propose} propose
   */
  #offerEdits(panel, controls, propose) {
    const status = h("p", { class: "working", role: "status" });
    const result = h("div", { class: "result" });
    /** @type {(from: HTMLFieldSetElement, text: string, why: string) => Promise<void>} */
    const send = (from, text, why) => attempt(from, async () => {
      fill(status, "The gate is judging it.");
      const shown = card(await propose(this, text, why).finally(() => fill(status)));
      const hasFocus = from.contains(document.activeElement);
      keepDraft(this.#draftName(), "");
      showEditor(false);
      fill(result, shown);
      if (!hasFocus) return;
      shown.focus({ preventScroll: true });
      const reveal = () => document.activeElement === shown && shown.scrollIntoView({ block: "nearest" });
      new ResizeObserver(reveal).observe(shown); // it grows when its diff loads
    });

    const text = h("textarea", { "aria-label": "New text", enterkeyhint: "send", keydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    } });
    const draft = draftOf(this.#draftName());
    text.value = draft || this.passage.text;
    text.addEventListener("input", () => keepDraft(this.#draftName(), text.value));
    const why = h("input", { placeholder: "Why? (optional)", "aria-label": "Why? (optional)", autocomplete: "off" });
    const cancel = () => {
      keepDraft(this.#draftName(), "");
      showEditor(false);
      (this.isGone ? this.summary : change).focus();
    };
    const form = h("form", {
      submit: () => void send(editor, text.value, why.value),
      keydown: (event) => event.key === "Escape" && cancel(),
    }, text, why, h("button", { "data-action": "propose" }, "Propose"),
    h("button", { type: "button", click: cancel }, "Cancel"));
    const editor = h("fieldset", { class: "rewording", hidden: true }, form);
    const showEditor = (/** @type {boolean} */ isShown) => {
      editor.hidden = !isShown;
      controls.hidden = isShown;
    };

    const change = h("button", { "data-action": "change", click() {
      showEditor(true);
      text.focus();
    } }, "Change…");
    fill(controls, change, h("button", { "data-action": "remove", click: () => send(controls, "", "") }, "Remove…"));
    showEditor(Boolean(draft));
    panel.append(editor, status, result);
  }
}
