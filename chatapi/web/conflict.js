// Shows where a proposal conflicts with main, or with the files of its place.

import { call } from "./api.js";
import { prepareChat } from "./composer.js";
import { fill, fillAsync, h, part, revealHidden } from "./dom.js";
import { live } from "./live.js";
import { parse, spans } from "./render.js";

/** @typedef {{text?: string, conflict?: boolean, main?: string, proposed?: string}} Part */
/** @typedef {{path: string, delete?: boolean, parts?: Part[]}} File */

/** @param {Proposal} p */
export function conflictsView({ id, place, conflict = "" }) {
  const { element, draw } = part();
  const update = async () => {
    /** @type {{files: File[]}} */
    const { files } = await call(`proposals/${id}/files`);
    const found = files.flatMap(({ path, parts = [] }) => parts.filter((p) => p.conflict).map((p) => ({ path, p })));
    if (found.length > 0) {
      draw(found, () => found.map(({ path, p }) => excerpt("Both changed these lines of ", path, versions(p, place))));
    } else if (!place) { // as when the proposal deletes the file
      const { content } = await call(`files/${encodeURIComponent(conflict)}`).catch(() => ({}));
      draw([content], () => content && excerpt("Main now has this in ", conflict, h("pre", { tabindex: 0 }, content)));
    }
    return element;
  };
  return live(fillAsync(h("div"), update), update, "main");
}

/**
 * A box that shows part of a file.
 * @param {string} title the text before the path
 * @param {string} path
 * @param {Child} content
 */
export const excerpt = (title, path, content) =>
  h("section", { class: "excerpt" }, h("header", {}, title, h("code", {}, path)), content);

/**
 * The two sides of a conflict.
 * @param {Part} conflict
 * @param {string} [place] of its proposal
 */
export function versions({ main = "", proposed = "" }, place) {
  const now = place ? "In the file now" : "On main now";
  return sideBySide([{ title: now, text: main }, { title: "In the proposal", text: proposed }]);
}

/**
 * Two texts, with the words in which they differ marked.
 * @param {{title: string, text: string}[]} pair
 */
export function sideBySide(pair) {
  const sides = pair.map((side, i) =>
    ({ ...side, op: "-+"[i], box: h("pre", {}, side.text || h("em", {}, "(nothing)")) }));
  const patch = sides.map(({ op, text }) => text.replace(/[^\n]*\n|[^\n]+/g, (line) => `${op}${line.trimEnd()}\n`));
  parse("diff", `diff --git a/x b/x\n@@ @@\n${patch.join("")}`).then(([file]) => {
    /** @type {import("./diff.js").Line[]} */
    const lines = file.hunks[0];
    for (const { op, text, box } of sides) {
      if (text) fill(box, lines.filter((l) => l.op === op).flatMap((l) => [...spans(l.spans), "\n"]));
    }
  }, () => {}); // on a failure, the changed words are not marked
  return h("div", { class: "sides" }, sides.map(({ title, box }) => h("div", {}, h("h3", {}, title), box)));
}

/**
 * Prepares a message that asks the assistant for the same change to the files as they now are.
 * @param {Proposal} p
 */
export function askAfresh(p) {
  const lines = (p.diff ?? "").split("\n").filter((line) => /^[+-]/.test(line) && !/^(\+\+\+|---) ["ab/]/.test(line));
  const paths = p.files.map((f) => f.path).join(", ");
  prepareChat(revealHidden(`Proposal ${p.id} no longer fits, because main has changed the same lines. ` +
    `Read ${paths} again, and propose the change afresh.\n\nIts reason was: ${p.justification}\n\n` +
    `It removed (-) and added (+) these lines:\n${lines.join("\n")}`));
}
