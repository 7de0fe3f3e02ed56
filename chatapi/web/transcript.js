// What was said in one conversation, as it is streamed or as it was stored.

import { toolCall } from "./call.js";
import { failure, h, sentence } from "./dom.js";
import { markdown } from "./render.js";

export class Transcript {
  element = h("div", { class: "transcript", role: "log" });
  /** @type {Map<string, ReturnType<typeof toolCall>>} */
  calls = new Map();
  /** @type {ReturnType<typeof markdown> | undefined} */
  #reply;
  /** @type {Set<string>} */
  #noticed = new Set();
  #say;
  // What the latest turn has had.
  #talked = false;
  #proposed = false;
  /** @type {HTMLElement | undefined} */
  #makeRule;

  /** @param {(message: string) => void} say */
  constructor(say) {
    this.#say = say;
  }

  /** @param {HTMLElement} part */
  #add(part) {
    this.#reply = undefined;
    this.element.append(part);
  }

  /** @param {string} message */
  owner(message) {
    this.#makeRule = h("button", { class: "quiet", "data-action": "rule", click: () => this.#say(`/rule ${message}`) }, "Make this a rule");
    this.#add(h("div", { class: "owner" }, h("p", { class: "said", dir: "auto" }, message), !/^\s*\//.test(message) && this.#makeRule));
  }

  /** @param {string} delta */
  text(delta) {
    if (!this.#reply) {
      const reply = markdown();
      this.#add(reply.element);
      this.#reply = reply;
    }
    this.#reply.add(delta);
    this.#talked = true;
  }

  /** Takes back the latest text, which was the model's reasoning. */
  retract() {
    this.#reply?.element.remove();
    this.#reply = undefined;
  }

  /**
   * @param {string} id
   * @param {import("./call.js").Result} result
   */
  result(id, result) {
    this.calls.get(id)?.end(result);
    this.#proposed ||= Boolean(result.proposal);
    if (this.#proposed) this.#makeRule?.remove();
  }

  /**
   * @param {string} id
   * @param {string} tool
   * @param {unknown} given
   */
  call(id, tool, given) {
    const view = toolCall(tool, given, this.#say);
    this.calls.set(id, view);
    this.#add(view.element);
  }

  /** @param {string} detail */
  notice(detail) {
    if (!this.#noticed.has(detail)) this.#add(h("p", { class: "note warn" }, sentence(detail)));
    this.#noticed.add(detail);
  }

  /** @param {unknown} error */
  error(error) {
    this.#add(failure(error));
  }

  /** Whether a turn changed anything is said here, whatever the model has said of it. */
  endTurn() {
    if (this.#talked && !this.#proposed && [...this.calls.values()].every((view) => view.isOver())) this.#add(h("p", { class: "meta unchanged" }, "Nothing changed"));
    this.#talked = this.#proposed = false;
    for (const view of this.calls.values()) view.abandon();
    this.calls.clear();
  }

  /** @param {{messages: any[], busy: boolean}} conversation */
  replay({ messages, busy }) {
    for (const m of messages) {
      if (m.role === "user") {
        this.endTurn();
        this.owner(m.content);
      } else if (m.role === "tool") this.result(m.call_id, m);
      else if (m.content) this.text(m.content);
      for (const { id, tool, arguments: text } of m.calls ?? []) this.call(id, tool, parsed(text));
    }
    if (busy) this.notice("This chat is answering in another window. Reload to see the rest.");
    else this.endTurn();
  }
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
