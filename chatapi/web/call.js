// One tool call in a conversation, from its start to its result.

import { call } from "./api.js";
import { card } from "./card.js";
import { denial, withReason, yes } from "./decision.js";
import { attempt, badge, fill, h, later, time } from "./dom.js";
import { fenced } from "./fence.js";
import { code } from "./render.js";

/** @typedef {import("./decision.js").Answer} Answer */
/** @typedef {{tool: string, arguments: Record<string, string>, proposal?: import("./api.js").Proposal, caution?: string, expires_at: string}} Request */
/** @typedef {{status: string, content: string, proposal?: import("./api.js").Proposal | number}} Result */

/**
 * @param {string} tool
 * @param {unknown} given the arguments
 * @param {(message: string) => void} say sends a message to the conversation
 */
export function toolCall(tool, given, say) {
  const state = h("span", { class: "state" }, h("span", { class: "working" }));
  const subject = ["path", "name", "url", "pattern", "glob", "lang"].map((name) => Object(given)[name]).find((value) => typeof value === "string");
  const folded = h("details", {}, h("summary", {}, h("code", {}, tool), h("span", { class: "subject" }, subject), state),
    code("json", typeof given === "string" ? given : JSON.stringify(given, null, 2)));
  const body = h("div");
  let isWaiting = false;
  let isOver = false;

  return {
    element: h("div", { class: "call" }, folded, body),

    /** @param {string} step */
    progress: (step) => fill(state, h("span", { class: "working" }, step)),

    /**
     * @param {Request} request
     * @param {Answer} send
     */
    ask(request, send) {
      /** @type {Answer} */
      const answer = (said) => {
        if (!isWaiting) return undefined;
        isWaiting = false; // the token works once
        fill(state, h("span", { class: "working" }));
        return send(said);
      };
      isWaiting = true;
      fill(state, "waits until ", time(request.expires_at));
      fill(body, request.proposal ? card(request.proposal, { answer }) : consent(request, answer));
    },

    /** @param {Result} result */
    end({ status, content, proposal }) {
      const block = fenced(tool, status, content);
      const hasCard = body.querySelector("[data-proposal]");
      [isWaiting, isOver] = [false, true];
      fill(state, badge(status));
      if (!block) folded.append(h("pre", { class: "output" }, content));
      if (block) fill(body, block);
      else if (hasCard) body.prepend(status === "refused" || status === "error" ? h("p", { class: "note bad" }, content) : "");
      else if (typeof proposal === "number") later(body, async () => card(await call(`proposals/${proposal}`)));
      else if (proposal?.id) fill(body, card(proposal));
      else if (status === "timeout") {
        fill(body, h("p", { class: "note" }, "It was not run, since nobody answered. ", h("button", { click: () => say(`/${tool} ${JSON.stringify(given)}`) }, "Ask again")));
      } else fill(body, status !== "ok" && h("p", { class: "note" }, content));
    },

    isWaiting: () => isWaiting,
    isOver: () => isOver,

    /** Ends a call whose result will not come. */
    abandon() {
      if (isOver) return;
      const content = "The turn ended while this call was under way. If it proposed anything, that is in the inbox.";
      this.end({ status: isWaiting ? "timeout" : "stopped", content });
    },
  };
}

/**
 * The card of an action.
 * @param {Request} request
 * @param {Answer} answer
 */
function consent({ tool, arguments: { url, lang, code: source, stdin }, caution }, answer) {
  const controls = h("fieldset", { class: "controls" });
  const isFetch = tool === "fetch_url";
  fill(controls,
    yes(controls, isFetch ? "Fetch" : "Run", async () => answer({ approved: true })),
    isFetch && h("button", { click: () => attempt(controls, async () => answer({ approved: true, always: true })) }, "Allow all in this chat"),
    withReason(controls, denial, async (reason) => answer({ approved: false, reason })));
  return h("article", { class: "card", tabindex: -1 },
    h("h2", {}, isFetch ? "Fetch this page?" : "Run this code?"),
    caution && h("div", { class: "banner" }, h("strong", {}, "Not isolated"), " ", caution),
    isFetch ? h("pre", { class: "output" }, url) : code(lang, source),
    stdin && code("Its input", stdin), controls);
}
