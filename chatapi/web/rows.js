// Draws the rows of a proposal's card. The server decides what they say.

import { h, sentence, withCode } from "./dom.js";
import { numberOf, placeOf } from "./home.js";
import { proposalLink } from "./origin.js";

/** @typedef {import("./api.js").Row} Row */

/** @param {string} text */
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Row} row */
const titleOf = (row) => row.title ?? capitalized(row.label);

/** @param {Row} row */
function textOf({ kind, text, proposal }) {
  if (proposal) return [text && `${text} `, proposalLink(proposal)];
  return kind === "outcome" ? withCode(text) : [text];
}

/**
 * A row as a label and its text.
 * @param {Row} row
 */
const plain = (row) => h("dl", { class: `fact ${row.tone ?? ""}`, "data-kind": row.kind },
  h("dt", {}, titleOf(row)), h("dd", { dir: "auto" }, row.code && [h("code", {}, row.code), " "], ...textOf(row)));

/** @type {Record<string, (row: Row) => HTMLElement>} */
const views = {
  outcome: (row) => h("p", { class: `note ${row.tone ?? ""}` }, h("strong", {}, titleOf(row)), " ", textOf(row)),
  warning: (row) => h("p", { class: `banner ${row.tone}` }, h("strong", {}, titleOf(row)), " ",
    row.banner ? sentence(`${row.text}.`) : [row.text, " ", row.code && h("code", {}, row.code)]),
  effect(row) {
    const { change, code } = row;
    if (row.exact) {
      return h("section", { class: "active" }, h("header", {}, titleOf(row), " ", h("code", {}, code)),
        h("pre", {}, row.text),
        change && h("details", {}, h("summary", {}, "What it replaces"), h("pre", {}, change.before)));
    }
    if (!change) return plain(row);
    return h("dl", { class: "fact", "data-kind": row.kind }, h("dt", {}, titleOf(row)),
      h("dd", {}, h("code", {}, code), " ", h("del", {}, change.before || "(not set)"), " → ",
        h("ins", {}, change.after || "(not set)")));
  },
};

/** @param {Row} row */
const draw = (row) => (views[row.kind] ?? plain)(row);

/** @param {Row} row if the page does not know its kind, it is drawn with the facts */
const kindOf = ({ kind }) => (["outcome", "warning", "reason", "effect"].includes(kind) ? kind : "fact");

/**
 * The rows of one kind on a card.
 * @param {Proposal} p
 * @param {string} kind
 */
export const rowsOf = (p, kind) => p.card.rows.filter((row) => kindOf(row) === kind).map(draw);

/**
 * Says which variables override the settings that some proposals change. It follows every "was applied".
 * @param {Proposal[]} all
 */
export const noEffect = (all) => all.flatMap((p) => p.card.rows).filter((row) => row.label === "no effect")
  .map((row) => ` ${row.text}.`).join("");

/**
 * The rows of one kind on several cards. Each is drawn once, and says which proposals have it. The rows that name
 * files are left out, since a batch's diff does that.
 * @param {Proposal[]} all
 * @param {string} kind
 */
export function sharedRows(all, kind) {
  const isWanted = (/** @type {Row} */ row) => row.kind === kind && row.label !== "file";
  const nameOf = (/** @type {Proposal} */ p) => `#${numberOf(p.id)}${p.place ? ` in ${placeOf(p)}` : ""}`;
  const found = all.flatMap((p) => p.card.rows.filter(isWanted).map((row) => ({ row, p })));
  return [...Map.groupBy(found, ({ row }) => JSON.stringify(row)).values()].map((same) => {
    const element = draw(same[0].row);
    const which = same.length > 6 ? `${same.length} of them` : same.map(({ p }) => nameOf(p)).join(", ");
    if (all.length > 1 && kind === "warning") element.append(` (${which})`);
    return element;
  });
}
