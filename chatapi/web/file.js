// The text of one file, with the origin of each passage.

import { call } from "./api.js";
import { errorNote, fill, h } from "./dom.js";
import { passages, readFile, readText, unwrapped } from "./files.js";
import { moveFocus, setChildren } from "./lists.js";
import { Row } from "./passage.js";

/**
 * @param {string} path
 * @param {boolean} canChange
 */
export function fileView(path, canChange) {
  /** @type {{commit: string, content?: string}} */
  let shown = { commit: "" };
  /** @type {Map<string, Row>} by the passage's text, and which occurrence of that text it is */
  let rows = new Map();
  /** @type {HTMLElement | undefined} the one passage that Tab stops at */
  let tabStop;
  const problem = h("div", { class: "problem" });
  const list = h("ol", {
    class: /\.md$/i.test(path) ? "passages" : "passages plain", "aria-label": `Lines of ${path}`,
    keydown: (event) => moveFocus(event, [...rows.values()].map((row) => row.summary)),
    focusin: (event) => setTabStop(event.target.closest(".passages > li").querySelector("summary")),
  });

  /** @param {HTMLElement | undefined} summary */
  function setTabStop(summary) {
    tabStop?.setAttribute("tabindex", "-1");
    tabStop = summary;
    tabStop?.setAttribute("tabindex", "0");
  }

  /**
   * Shows the file at a commit. The origins of its lines load afterwards, since they are slow in a long history.
   * @param {string} commit
   * @param {boolean} exists
   */
  async function show(commit, exists) {
    if (commit === shown.commit) return;
    const { content, notText } = exists ? await readText(path, commit)
      : { content: "", notText: "This version has no such file." };
    const isSame = content !== "" && content === shown.content;
    shown = { commit, content };
    if (isSame) return;
    draw(passages(path, content));
    fill(problem, !content.trim() && h("p", { class: "note", role: "status" }, notText ?? "This file is empty."));
    if (content) explain(commit, content);
  }

  /** @param {import("./files.js").Passage[]} all */
  function draw(all) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    const keyed = new Map(all.map((passage) => {
      seen.set(passage.text, (seen.get(passage.text) ?? 0) + 1);
      return [`${seen.get(passage.text)} ${passage.text}`, passage];
    }));
    /** @type {Map<string, [string, Row][]>} removed rows that the owner has open, by the key of the row above */
    const kept = new Map();
    let above = "";
    for (const [key, row] of rows) {
      row.setGone(!keyed.has(key));
      if (!row.isGone) above = key;
      else if (row.isInUse()) kept.set(above, [...kept.get(above) ?? [], [key, row]]);
    }
    const next = new Map(kept.get(""));
    let end = 1;
    for (const [key, passage] of keyed) {
      const row = rows.get(key) ?? new Row(passage, canChange ? propose : undefined);
      row.passage = passage;
      row.element.classList.toggle("apart", passage.line > end);
      end = passage.line + passage.count;
      next.set(key, row);
      for (const [goneKey, gone] of kept.get(key) ?? []) next.set(goneKey, gone);
    }
    rows = next;
    setChildren(list, [...rows.values()].map((row) => row.element));
    if (!tabStop || !list.contains(tabStop)) setTabStop(list.querySelector("summary") ?? undefined);
  }

  /**
   * @param {string} commit
   * @param {string} content
   */
  async function explain(commit, content) {
    try {
      const { lines = [], origins = {} } = await readFile(path, commit, true);
      if (content !== shown.content) return;
      let above = "";
      for (const row of rows.values()) {
        if (row.isGone) continue;
        const { line, count } = row.passage;
        const own = [...new Set(lines.slice(line - 1, line - 1 + count))].map((name) => origins[name])
          .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
        row.explain(own, own[0]?.commit !== above);
        above = own[0]?.commit;
      }
    } catch (error) {
      fill(problem, errorNote(error), h("button", { click() {
        tabStop?.focus();
        fill(problem);
        explain(commit, content);
      } }, "Ask again where the lines came from"));
    }
  }

  /** @type {import("./passage.js").Propose} */
  async function propose(row, text, why) {
    const { line, count, text: old } = row.passage;
    if (row.isGone) throw new Error("Main no longer has this line. Copy your text, and change the line that is there.");
    if (text === old) throw new Error("The text is as it was, so there is nothing to propose.");
    const lines = (shown.content ?? "").split("\n");
    const isRemoval = !text.trim();
    // Then remove one of the two blank lines too.
    const isAlone = lines[line - 2] === "" && lines[line - 1 + count] === "";
    if (isRemoval) lines.splice(line - 1 - Number(isAlone), count + Number(isAlone));
    else lines.splice(line - 1, count, text);
    const summary = unwrapped(isRemoval ? old : text).replace(/^\s*([-*+]|\d+\.|#+) /, "").slice(0, 200);
    return call("proposals", {
      title: `${isRemoval ? "Remove" : "Reword"}: ${summary}`,
      justification: why.trim() || `The owner ${isRemoval ? "no longer wants" : "reworded"} this line of ${path}.`,
      base: shown.commit, files: [{ path, content: lines.join("\n") }],
    });
  }

  /**
   * Opens the passage that contains a line number, and returns false if there is none.
   * @param {number} line
   */
  function goTo(line) {
    const row = [...rows.values()].find(({ passage }) => passage.line + passage.count > line);
    row?.summary.click();
    row?.summary.focus({ preventScroll: true });
    row?.element.scrollIntoView({ block: "center" });
    return row !== undefined;
  }

  return { element: h("div", {}, problem, list), show, goTo };
}
