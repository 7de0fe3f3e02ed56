// Search in all of the instruction files of one commit.

import { call, Refusal } from "./api.js";
import { errorNote, fill, h, plural } from "./dom.js";
import { address, passages, readText, unwrapped } from "./files.js";
import { afterTyping, moveFocus } from "./lists.js";
import { originDetails } from "./origin.js";
import { excerpt, fold, hasAll, marked, wordsOf } from "./words.js";

/** @typedef {{path: string, line: number, text: string, folded: string}} Line */

const mostShown = 50;

/** @type {{commit: string, lines: Promise<Line[]>} | undefined} the version that was last searched */
let cache;

/**
 * Every passage of a version.
 * @param {import("./files.js").Version} version
 */
function linesOf({ commit, files }) {
  if (cache?.commit === commit) return cache.lines;
  const read = async () => {
    /** @type {Line[][]} */
    const all = [];
    const waiting = files.entries();
    const reader = async () => {
      for (const [i, { path }] of waiting) {
        all[i] = passages(path, (await readText(path, commit)).content).map(({ line, text }) =>
          ({ path, line, text: unwrapped(text), folded: fold(text) }));
      }
    };
    await Promise.all([reader(), reader(), reader()]); // only three at once, to leave connections for the rest
    return all.flat();
  };
  cache = { commit, lines: read() };
  cache.lines.catch(() => (cache = undefined));
  return cache.lines;
}

/**
 * Returns the commit that removed a text from main, if there is one.
 * @param {string} text
 * @returns {Promise<Origin | undefined>}
 */
async function removal(text) {
  try {
    const [origin] = (await call(`why?${new URLSearchParams({ text })}`)).origins;
    return origin?.removed ? origin : undefined;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  }
}

/**
 * @param {string} first the initial search text
 * @param {string} commit of the version that is being read, or empty for main's tip
 * @param {() => Promise<import("./files.js").Version>} version
 * @param {(text: string) => void} changed
 */
export function searchBox(first, commit, version, changed) {
  let asked = 0;
  const status = h("p", { class: "meta", role: "status" });
  const found = h("div");
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "search", placeholder: "Find a habit, a fact or a setting", "aria-label": "Search the instructions",
    value: first, input: afterTyping(() => input.value.trim() !== searched && search()), keydown,
  });
  let searched = "";
  let results = Promise.resolve();

  /** @param {KeyboardEvent} event */
  async function keydown(event) {
    moveFocus(event, [input, ...found.querySelectorAll("a")]);
    if (event.key !== "Enter" || event.target !== input || event.isComposing) return;
    await (input.value.trim() === searched ? results : search());
    /** @type {HTMLElement | null} */ (found.querySelector(".hits a"))?.click();
  }

  function search() {
    const mine = ++asked;
    searched = input.value.trim();
    changed(searched);
    results = find(searched).catch((error) => ({ says: "", content: [errorNote(error)] })).then(({ says, content }) => {
      if (mine !== asked) return;
      fill(status, says);
      fill(found, content);
    });
    return results;
  }

  /** @param {string} text */
  async function find(text) {
    if (!text) return { says: "", content: [] };
    const words = wordsOf(text);
    const now = await version();
    const lines = (await linesOf(now)).filter((l) => hasAll(l.folded, words));
    const files = now.files.filter((f) => hasAll(fold(f.path), words));
    if (lines.length + files.length === 0) {
      const origin = commit ? undefined : await removal(text);
      return origin
        ? { says: "No line has this any more. It was removed.", content: [originDetails(origin, "Removed")] }
        : { says: "No line has all of these words.", content: [] };
    }
    const hits = [
      ...lines.slice(0, mostShown).map((l) => h("a", { href: address(l.path, { commit, line: l.line }) },
        h("span", {}, marked(excerpt(l.text, words), words)), " ",
        h("span", { class: "meta" }, `${l.path}, line ${l.line}`))),
      ...files.slice(0, mostShown).map((f) => h("a", { href: address(f.path, { commit }) },
        h("span", {}, marked(f.path, words)), " ", h("span", { class: "meta" }, "The whole file"))),
    ];
    const counts = [lines.length && plural(lines.length, "line"), files.length && plural(files.length, "file")];
    const isCut = hits.length < lines.length + files.length;
    return {
      says: `Found ${counts.filter(Boolean).join(" and ")}.${isCut ? " Add a word to see the rest." : ""}`,
      content: [h("ul", { class: "hits", "aria-label": "Found", keydown }, hits.map((hit) => h("li", {}, hit)))],
    };
  }

  return { input, element: h("div", { class: "results" }, status, found), search };
}
