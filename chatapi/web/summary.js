// The summary of a proposal in the inbox's queue and in a batch.

import { counts } from "./diff.js";
import { badge, h, plural } from "./dom.js";
import { numberOf, placeOf } from "./home.js";
import { person } from "./origin.js";
import { noEffect } from "./rows.js";

/** @param {Proposal} p */
export const authorOf = (p) => person(p.author ?? "") || "unknown";

/** @param {Proposal} p */
export const stateBadge = (p) => badge(p.reverted_by ? "reverted" : p.revised_by ? "revised" : p.state);

/** @param {Proposal} p */
export const hasDanger = (p) => p.findings.some((f) => f.severity === "danger");

/**
 * The facts and badges under a proposal's title. It leaves out the active_prompt banner, which is so common that it
 * would distract from the others. In a place it leaves out the stakes too, which are nearly always high there.
 * @param {Proposal} p
 * @param {boolean} [isUnderPlace] a heading already names its place
 */
export function facts(p, isUnderPlace) {
  const sum = (/** @type {"added" | "removed"} */ side) => p.files.reduce((n, f) => n + f[side], 0);
  return [
    h("span", {}, `#${numberOf(p.id)}`), !isUnderPlace && p.place && h("span", { class: "place" }, placeOf(p)),
    h("span", {}, p.files.length === 1 ? p.files[0].path : plural(p.files.length, "file")),
    counts(sum("added"), sum("removed")), h("span", {}, authorOf(p)),
    !p.place && p.stakes !== "low" && h("span", { class: "badge", "data-word": p.stakes }, `${p.stakes} stakes`),
    p.findings.length > 0 && h("span", { class: "badge", "data-severity": p.findings[0].severity },
      hasDanger(p) ? "danger" : plural(p.findings.length, "finding")),
    ...p.card.rows.filter((row) => row.banner && row.code !== "active_prompt")
      .map((row) => h("span", { class: "badge bad" }, row.title)),
    noEffect([p]) && h("span", { class: "badge warn" }, "no effect"),
    p.state !== "pending" && stateBadge(p),
  ];
}
