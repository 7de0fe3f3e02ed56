// Proposals with similar wording. One word can turn a rule into its opposite, so the page never calls them the same:
// it shows the words in which they differ, and the owner judges.

import { call } from "./api.js";
import { sideBySide } from "./conflict.js";
import { fillAsync, h } from "./dom.js";
import { numberOf } from "./home.js";

/**
 * Returns all the lines that a proposal adds. Similar proposals remove the same lines.
 * @param {number} id
 */
async function addedBy(id) {
  /** @type {Proposal} */
  const { diff = "" } = await call(`proposals/${id}`);
  const hunks = diff.split(/^diff --git /m).flatMap((file) => file.split(/^@@.*\n/m).slice(1));
  return hunks.flatMap((hunk) => hunk.split("\n")).filter((line) => line[0] === "+")
    .map((line) => `${line.slice(1)}\n`).join("");
}

/**
 * Sets each pair of proposals side by side.
 * @param {number[][]} pairs
 */
export function similarView(pairs) {
  const compare = async (/** @type {number[]} */ pair) => {
    const sides = pair.map(async (id) => ({ title: `#${numberOf(id)} adds`, text: await addedBy(id) }));
    return sideBySide(await Promise.all(sides));
  };
  return h("section", { class: "similar", "aria-label": "Similar wording" },
    h("p", { class: "banner" }, h("strong", {}, "Similar wording"),
      " These may repeat or contradict each other. The words that differ are marked."),
    pairs.map((pair) => fillAsync(h("div", { class: "diff excerpt" }), () => compare(pair))));
}
