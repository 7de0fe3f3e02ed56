// Describes a line's origin: the commit or proposal that added it, and who approved that.

import { h, time } from "./dom.js";
import { numberOf } from "./home.js";

/**
 * @typedef {{commit: string, author: string, time: string, subject: string, proposal?: Proposal,
 *   from_another_clone?: boolean, signed_by?: string[]}} Origin
 */

/** @param {string} identity in git's form, "Name <address>" */
export const person = (identity) => identity.split(" <")[0];

/** @param {number} id */
export const proposalLink = (id) => h("a", { href: `#/proposals/${id}` }, `proposal ${numberOf(id)}`);

/**
 * Turns each "proposal N" in a message into a link.
 * @param {Element} message
 * @param {number} except the proposal that the message is about
 */
export function linkProposals(message, except) {
  const linked = (/** @type {string} */ text) => text.split(/\b(proposal g?\d+)\b/).map((part, i) => {
    const id = i % 2 ? Number(part.replace(/\D/g, "")) : except;
    return id === except ? part : proposalLink(id);
  });
  for (const node of [...message.childNodes]) if (node instanceof Text) node.replaceWith(...linked(node.data));
}

// These are made once, because a file may have thousands of dates.
const thisYear = new Intl.DateTimeFormat([], { day: "numeric", month: "short" });
const anyYear = new Intl.DateTimeFormat([], { day: "numeric", month: "short", year: "numeric" });

/**
 * An origin in a few words, for the margin.
 * @param {Origin} origin
 */
export function caption({ time: when, author, subject, proposal: p }) {
  const date = new Date(when);
  const day = (date.getFullYear() === new Date().getFullYear() ? thisYear : anyYear).format(date);
  const who = p?.approval ? `approved by ${person(p.approval.by)}` : `committed by ${person(author)}`;
  return `${day} · ${who}:\n${p?.title ?? subject}`;
}

/**
 * An origin in full.
 * @param {Origin} origin
 * @param {string} verb "Written" or "Removed"
 */
export function originDetails(origin, verb) {
  const { commit, time: when, author, subject, proposal: p } = origin;
  const signed = origin.signed_by && ` Signed by ${origin.signed_by.join(", ")}.`;
  if (!p) {
    return h("div", { class: "origin" },
      h("p", {}, `${verb} by ${person(author)} in commit `, h("code", {}, commit.slice(0, 10)), ", ", time(when),
        origin.from_another_clone ? ", as a proposal of another clone." : ", with no proposal.", signed),
      h("p", { class: "claim" }, h("span", {}, "Its message: "), h("q", {}, subject)));
  }
  return h("div", { class: "origin" },
    h("p", {}, `${verb} by `, proposalLink(p.id), p.author && ` from ${person(p.author)}`, ", ", time(when), ". ",
      p.approval && `Approved by ${person(p.approval.by)} via ${p.approval.via}.`, signed,
      p.approval?.override && ` Overridden: ${p.approval.override}`),
    h("p", { class: "claim" },
      p.tool === "guard" ? p.justification : [h("span", {}, "Its author says: "), h("q", {}, p.justification)]));
}
