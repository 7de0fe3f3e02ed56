// One tool call in a conversation, from its start to its result.

import { actionCard } from "./action.js";
import { call, Refusal } from "./api.js";
import { card } from "./card.js";
import { badge, fill, fillAsync, h, time } from "./dom.js";
import { fenceView } from "./fence.js";
import { refresh } from "./live.js";
import { code } from "./render.js";

/** @typedef {{status: string, content: string, proposal?: Proposal | number}} Result */
/**
 * @typedef {{token: string, expires_at: string, proposal?: Proposal, card: import("./action.js").Card,
 *   caution?: string}} Request
 */

/** The argument names that best describe a call, in order. The first one present is shown in its summary line. */
const subjects = ["path", "name", "url", "pattern", "glob", "lang", "script"];

/**
 * @param {string} tool
 * @param {unknown} given the arguments
 * @param {import("./transcript.js").Actions} actions
 */
export function toolCall(tool, given, actions) {
  const state = h("span", { class: "state" }, h("span", { class: "working" }));
  const subject = subjects.map((name) => Object(given)[name]).find((value) => typeof value === "string");
  const output = h("pre", { class: "output", hidden: true });
  const folded = h("details", {},
    h("summary", {}, h("code", {}, tool), h("span", { class: "subject" }, subject), state),
    code("json", typeof given === "string" ? given : JSON.stringify(given, null, 2)), output);
  const body = h("div");
  const element = h("div", { class: "call", tabindex: -1 }, folded, body);
  /** @type {"working" | "waiting" | "ended"} */
  let phase = "working";
  /** @type {ReturnType<typeof actionCard> | undefined} */
  let action;

  /**
   * Shows a proposal's card, and refreshes it, since the event that brought it may be old.
   * @param {Proposal} proposal
   * @param {Answer} [answer]
   */
  function showProposal(proposal, answer) {
    fill(body, card(proposal, { answer, follows: true }));
    refresh([String(proposal.id)]);
  }

  /** @param {Result} result */
  function showResult({ status, content, proposal }) {
    const keepsCard = tool === "edit_schedule" && proposal; // which has its times in words, as no diff does
    const block = !keepsCard && fenceView(tool, status, content, Boolean(proposal));
    const hasCard = body.querySelector("[data-proposal]");
    const wasRevised = typeof proposal === "object" && (proposal.revised_by || proposal.revises);
    const failed = (status === "refused" || status === "error") && !wasRevised;
    const hadFocus = body.contains(document.activeElement);
    // A proposal can be decided after its call has ended, so only its card says where it stands.
    fill(state, (failed || !(proposal || hasCard)) && badge(status === "timeout" ? "unanswered" : status));
    fill(output, content).hidden = Boolean(block);
    if (block) fill(body, block);
    else if (hasCard) body.prepend(failed ? h("p", { class: "note bad" }, content) : "");
    else if (typeof proposal === "number") {
      fillAsync(body, async () => card(await call(`proposals/${proposal}`), { follows: true }));
    } else if (proposal?.id) showProposal(proposal);
    else if (status === "timeout") {
      const askAgain = h("button", { click: () => actions.say(`/${tool} ${JSON.stringify(given)}`) }, "Ask again");
      fill(body, h("p", { class: "note" }, "It was not run, since nobody answered. ", askAgain));
    } else fill(body, status !== "ok" && h("p", { class: "note" }, content));
    if (hadFocus && !body.contains(document.activeElement)) element.focus({ preventScroll: true });
  }

  return {
    element,

    /** @param {Request} request */
    ask(request) {
      /** @type {Answer} */
      const answer = (said) => {
        if (phase !== "waiting") return undefined;
        phase = "working"; // the token works once
        return actions.answer(request.token, said).catch((error) => {
          // The answer may not have arrived, so allow another try.
          if (phase === "working" && !(error instanceof Refusal)) phase = "waiting";
          throw error;
        });
      };
      phase = "waiting";
      fill(state, "waits until ", time(request.expires_at));
      if (request.proposal) return showProposal(request.proposal, answer);
      action = actionCard(request.card, request.caution, answer, actions.stop);
      fill(body, action.element);
    },

    /**
     * Shows a call's current step. After a question, it also means that the question was answered, maybe in another
     * tab.
     * @param {string} step
     */
    progress(step) {
      phase = "working";
      fill(state, h("span", { class: "working" }, step));
      action?.showRunning();
    },

    /** @param {Result} result */
    end(result) {
      if (phase === "ended") return;
      phase = "ended";
      showResult(result);
    },

    /** Ends a call whose result will never come. It may still have run, if it was approved in another tab. */
    abandon() {
      if (phase === "ended") return;
      phase = "ended";
      showResult({
        status: "stopped",
        content: "The turn ended while this call was under way. If it proposed anything, that is in the inbox.",
      });
    },
  };
}
