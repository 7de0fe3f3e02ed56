// Draws every diff on the page: on a card, in a batch, after an applied edit, and before a revert.

import { fill, fillAsync, h, plural } from "./dom.js";
import { parse, spans } from "./render.js";

/** @typedef {import("./api.js").Finding} Finding */
/** @typedef {{op: string, old?: number, new?: number, spans: import("./render.js").Span[], found?: Finding[]}} Line */
/** @typedef {{path: string, notes: string[], hunks: Line[][]}} File */

/** @param {string} patch */
export function diffView(patch) {
  const pane = diffPane();
  pane.show(patch);
  return pane.element;
}

let panes = 0;

/** A pane whose diff can be replaced. The old diff stays until the new one has loaded, and folded files stay folded. */
export function diffPane() {
  const element = h("div", { class: "diff part" });
  const name = `diff-${++panes}`;
  let shown = { patch: "", findings: /** @type {Finding[]} */ ([]) };
  /** @returns {Promise<Child>} */
  async function load() {
    const wanted = shown;
    /** @type {File[]} */
    const files = wanted.patch ? await parse("diff", wanted.patch) : [];
    if (wanted !== shown) return load();
    const folded = [...element.querySelectorAll(".file:not([open]) > summary")].map((summary) => summary.id);
    const views = files.map((f) =>
      file(annotated(f, wanted.findings), `${name}-${encodeURIComponent(f.path)}`, folded),
    );
    const isLarge = files.length > 2 || (files.length > 1 && files.flatMap((f) => f.hunks.flat()).length > 40);
    return [isLarge && fileList(files, views, name), ...views];
  }
  /**
   * @param {string} patch
   * @param {Finding[]} [findings]
   */
  function show(patch, findings = []) {
    if (JSON.stringify({ patch, findings }) === JSON.stringify(shown)) return;
    shown = { patch, findings };
    if (!element.ariaBusy) fillAsync(element, load);
  }
  return { element, show };
}

/**
 * @param {File} f
 * @param {Finding[]} findings
 * @returns {File} with each finding on its line
 */
function annotated(f, findings) {
  const on = (/** @type {Line} */ l) => findings.filter((found) => found.path === f.path &&
    (found.old_line ? l.op === "-" && l.old === found.old_line : l.new === found.line));
  return { ...f, hunks: f.hunks.map((hunk) => hunk.map((l) => ({ ...l, found: on(l) }))) };
}

/** How many changed lines a list shows of each proposal. */
const briefLength = 6;

/**
 * Shows only the first few changed lines of a patch.
 * @param {string} patch
 */
export function changedLines(patch) {
  return fillAsync(h("div", { class: "hunk brief" }), async () => {
    /** @type {File[]} */
    const files = await parse("diff", patch);
    const lines = files.flatMap((f) => f.hunks.flat()).filter((l) => l.op === "+" || l.op === "-");
    return [...lines.slice(0, briefLength).map((l) => line(l, undefined)), lines.length > briefLength &&
      h("p", { class: "remark" }, `and ${plural(lines.length - briefLength, "more line")}`)];
  });
}

/**
 * @param {number} added
 * @param {number} removed
 */
export function counts(added, removed) {
  return h("span", { class: "counts", role: "img", "aria-label": `${added} added, ${removed} removed` },
    h("ins", {}, `+${added}`), " ", h("del", {}, `−${removed}`));
}

/** @param {File} f */
function caption(f) {
  const count = (/** @type {string} */ op) => f.hunks.flat().filter((l) => l.op === op).length;
  return [
    h("code", {}, f.path), ...f.notes.map((note) => h("span", { class: "badge" }, note)),
    counts(count("+"), count("-")),
  ];
}

/**
 * @param {File[]} files
 * @param {HTMLDetailsElement[]} views
 * @param {string} name of the pane
 */
function fileList(files, views, name) {
  const anyOpen = () => views.some((view) => view.open);
  const label = () => fill(foldAll, anyOpen() ? "Fold all" : "Unfold all");
  const foldAll = h("button", { id: `${name}-fold`, class: "quiet", "data-action": "fold", click() {
    const open = !anyOpen();
    for (const view of views) view.open = open;
  } });
  for (const view of views) view.addEventListener("toggle", label);
  return h("div", { class: "file-list", role: "group", "aria-label": "Changed files" },
    h("header", {}, h("h3", {}, plural(files.length, "file")), label()),
    files.map((f, i) => h("button", { id: `${name}-to-${encodeURIComponent(f.path)}`, click() {
      views[i].open = true;
      views[i].querySelector("summary")?.focus({ preventScroll: true });
      views[i].scrollIntoView();
    } }, caption(f))));
}

/**
 * Prose and settings are shown before and after, side by side; source as one column.
 * @param {File} f
 * @param {string} id
 * @param {string[]} folded the ids of the files that are collapsed
 */
function file(f, id, folded) {
  const lines = f.hunks.flat();
  const isProse = /\.md$|^assent\.yaml$/.test(f.path);
  const isSplit = isProse && lines.some((l) => l.old) && lines.some((l) => l.new);
  return h("details", { class: `file ${isSplit ? "split" : ""}`, open: !folded.includes(id) },
    h("summary", { id }, caption(f)),
    isSplit &&
      h("div", { class: "pair heading", "aria-hidden": "true" }, h("div", {}, "Before"), h("div", {}, "After")),
    f.hunks.map((hunk) => h("div", { class: "hunk" },
      isSplit ? runs(hunk).flatMap(aligned).map(pair) : hunk.map((l) => line(l, l.new ?? l.old)))));
}

/**
 * Cuts a hunk into single unchanged lines and runs of changed ones.
 * @param {Line[]} hunk
 */
function runs(hunk) {
  /** @type {Line[][]} */
  const all = [];
  for (const l of hunk) {
    const last = all.at(-1);
    if (last && (l.op === "\\" || (l.op !== " " && last[0].op !== " "))) last.push(l);
    else all.push([l]);
  }
  return all;
}

/**
 * Splits a run so that each reworded line is beside its new version. Two lines match if their unchanged words do.
 * @param {Line[]} run
 */
function aligned(run) {
  if (run.length > 400 || run.some((l) => l.op !== "-" && l.op !== "+")) return [run];
  const kept = (/** @type {Line} */ l) => l.spans.map((s) => (s.changed ? "" : s.text)).join("").replace(/\P{L}/gu, "");
  const added = run.filter((l) => l.op === "+");
  /** @type {Line[][]} */
  const cut = [[]];
  for (const old of run.filter((l) => l.op === "-")) {
    const words = kept(old);
    const at = words ? added.findIndex((l) => kept(l) === words) : -1;
    if (at < 0) cut[cut.length - 1].push(old);
    else {
      cut[cut.length - 1].push(...added.splice(0, at));
      cut.push([old, ...added.splice(0, 1)], []);
    }
  }
  cut[cut.length - 1].push(...added);
  return cut.filter((lines) => lines.length > 0);
}

/** @param {Line[]} run */
function pair(run) {
  const lacking = (/** @type {string} */ op) => run.filter((l, i) => (l.op === "\\" ? run[i - 1] : l)?.op !== op);
  const isSame = run[0].op === " ";
  return h("div", { class: `pair ${isSame ? "same" : ""}` },
    h("div", { "aria-hidden": isSame && "true" }, lacking("+").map((l) => line(l, l.old))),
    h("div", {}, lacking("-").map((l) => line(l, l.new))));
}

/** @type {Record<string, string>} */
const kinds = { "+": "added", "-": "removed", "\\": "remark" };

/**
 * @param {Line} l
 * @param {number | undefined} number
 */
function line(l, number) {
  const isAllNew = l.spans.every((s) => s.changed || !/[\p{L}\p{N}]/u.test(s.text)) &&
    l.spans.some((s) => /[\p{L}\p{N}]/u.test(s.text)); // then marking every word adds nothing
  return h("div", { class: `line ${kinds[l.op] ?? ""}` },
    h("span", { class: "at", "aria-hidden": "true" }, number),
    h("span", { class: "op", role: l.op in kinds && "img", "aria-label": kinds[l.op] }, l.op),
    h("span", {}, spans(isAllNew ? l.spans.map((s) => ({ ...s, changed: false })) : l.spans)),
    l.found?.map((f) => h("span", { class: "finding", "data-severity": f.severity }, `${f.severity}: ${f.message}`)));
}
