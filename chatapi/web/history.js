// The history view: the ledger's events, with filters and search.

import { call, newest } from "./api.js";
import { revertButton } from "./decision.js";
import { badge, emptyState, errorNote, fill, h, plural, refill, time } from "./dom.js";
import { numberOf, placeOf, wholePath } from "./home.js";
import { afterTyping, setChildren, withFocusFallback } from "./lists.js";
import { live } from "./live.js";
import { person, proposalLink } from "./origin.js";
import { notInForceNote } from "./outcome.js";
import { visitState } from "./visit.js";
import { excerpt, fold, marked, wordsOf } from "./words.js";

/**
 * @typedef {{id: number, proposal: number, event: string, actor: string, time: string, title: string,
 *   reason?: string, via?: string, place?: string}} Entry
 */

const filters = {
  Outcomes: "applied,denied,vetoed,held,overridden,reverted,revised,conflicted,superseded,boot_failed",
  Applied: "applied", Vetoed: "vetoed", Denied: "denied", Overridden: "overridden", Reverted: "reverted",
  Revised: "revised", "Every event": "",
};
const pageSize = 50;

export function historyView() {
  const visit = visitState({ count: pageSize, kind: filters.Outcomes, words: "" });
  let asked = 0;
  /** @type {Map<string, ReturnType<typeof entry>>} */
  let rows = new Map();
  /** @type {Map<number, Promise<Proposal>>} a cache of the proposals whose diffs were fetched for a search */
  const changes = new Map();
  const list = h("ol", { class: "events", "aria-label": "Events" });
  const status = h("p", { class: "meta", role: "status" });
  const rest = h("div");
  const filter = () => {
    visit.count = pageSize;
    reload();
  };
  const kind = h("select", { "aria-label": "Events", change: filter },
    Object.entries(filters).map(([name, value]) => h("option", { value, selected: value === visit.kind }, name)));
  const words = h("input", {
    type: "search", placeholder: "Changed text, a path, a person, or #7", "aria-label": "Search the history",
    value: visit.words, input: afterTyping(filter), "data-focus": true,
  });
  const older = h("button", { hidden: true, async click() {
    const { length } = list.children;
    visit.count = length + pageSize;
    await reload();
    (list.children[length] ?? list.lastElementChild)?.querySelector("a")?.focus();
  } }, "Older");

  function reload() {
    return load().catch((error) => fill(rest, errorNote(error), h("button", { click: reload }, "Try again")));
  }

  async function load() {
    const mine = ++asked;
    Object.assign(visit, { kind: kind.value, words: words.value });
    const number = /^#g?([1-9]\d*)$/.exec(words.value.trim())?.[1];
    const text = number ? "" : words.value.trim();
    const query = { event: kind.value, ...(number ? { proposal: number } : { text: wholePath(text) }) };
    /** @type {Entry[]} */
    const events = await newest("ledger", "events", query, visit.count, pageSize);
    const [applied, whole] = await Promise.all([
      appliedProposals(events.filter((e) => e.event === "applied" || e.event === "reverted").map((e) => e.proposal)),
      Promise.all(events.map((e) => (text ? change(e.proposal) : undefined))),
    ]);
    if (mine !== asked) return; // a later load has started
    rows = new Map(events.map((e, i) => {
      const isNewest = events.find((other) => other.proposal === e.proposal) === e;
      const key = `${e.id} ${text}`;
      const row = rows.get(key) ?? entry(e, wordsOf(text), isNewest ? whole[i] : undefined);
      row.update(applied.get(e.proposal));
      return [key, row];
    }));
    setChildren(list, [...rows.values()].map((row) => row.element));
    older.hidden = events.length < visit.count;
    const isFiltered = words.value || kind.selectedIndex;
    refill(status, Boolean(isFiltered) && [
      `${older.hidden ? "Found" : "The latest"} ${plural(events.length, "event")}.`,
      text && " The search looks in changed lines, paths, titles, reasons and names.",
    ]);
    fill(rest, events.length === 0 && emptyState("Nothing on record",
      isFiltered ? "No event fits these filters." : "Every approval, denial and veto will be listed here."));
  }

  /** @param {number} id */
  function change(id) {
    if (!changes.has(id)) changes.set(id, call(`proposals/${id}`).catch(() => void changes.delete(id)));
    return changes.get(id);
  }

  reload();
  return h("section", { class: "page history" },
    h("header", {}, h("h1", {}, "History"), kind, h("search", {}, words)),
    notInForceNote(), status, live(list, load), rest, older);
}

/**
 * Fetches the current state of some applied proposals, in as few requests as possible.
 * @param {number[]} ids
 */
async function appliedProposals(ids) {
  /** @type {Map<number, Proposal>} */
  const found = new Map();
  while (ids.length > 0) {
    const [low, high] = [Math.min(...ids), Math.max(...ids)];
    const limit = Math.min(high - low + 1, 2 * pageSize);
    for (const p of (await call(`proposals?state=applied&before=${high + 1}&limit=${limit}`)).proposals) {
      found.set(p.id, p);
    }
    ids = ids.filter((id) => id < high && !found.has(id));
  }
  return found;
}

/**
 * @param {Entry} e
 * @param {string[]} words that were searched for
 * @param {Proposal} [whole] its proposal, to show the changed lines that match the search
 */
function entry(e, words, whole) {
  const link = h("a", { href: `#/proposals/${e.proposal}` }, `#${numberOf(e.proposal)} `, marked(e.title, words));
  const now = h("p", { class: "now" });
  const controls = h("fieldset", { hidden: true });
  if (e.event === "applied") {
    fill(controls, withFocusFallback(revertButton(controls, e.proposal, placeOf(e)), link));
    controls.firstElementChild?.setAttribute("aria-label", `Revert proposal ${numberOf(e.proposal)}…`);
  }
  const element = h("li", { class: "event" },
    badge(e.event),
    h("div", {}, link,
      e.reason && h("p", { class: "reason" }, marked(e.reason, words)), whole && matches(whole, words), now,
      h("p", { class: "meta" }, e.place && [h("span", { class: "place" }, marked(placeOf(e), words)), " "],
        h("span", {}, marked(person(e.actor), words), e.via && ` via ${e.via}`), " ", time(e.time))),
    controls);

  /** @param {Proposal} [p] its proposal as it now is, if that was applied */
  function update(p) {
    const isHidden = e.event !== "applied" || Boolean(p?.reverted_by);
    if (isHidden && controls.contains(document.activeElement)) link.focus({ preventScroll: true });
    controls.hidden = isHidden;
    const isRestored = /^(applied|reverted)$/.test(e.event) && !p?.reverted_by;
    refill(now, e.event === "applied" && p?.reverted_by ? ["Since reverted by ", proposalLink(p.reverted_by), "."]
      : isRestored && p?.restored_by && ["In place again: restored by ", proposalLink(p.restored_by), "."]);
  }
  return { element, update };
}

/**
 * Shows the first few changed lines that have any of words, grouped by file.
 * @param {Proposal} p
 * @param {string[]} words
 */
function matches(p, words) {
  const has = (/** @type {string} */ line) => words.some((word) => fold(line).includes(word));
  const patches = (p.diff ?? "").split(/^diff --git /m).slice(1);
  const files = p.files.map(({ path }) => {
    const patch = patches.find((each) => each.split("\n", 1)[0].endsWith(` b/${path}`)) ?? "";
    const lines = patch.split(/^@@.*/m).slice(1).join("").split("\n").filter((l) => /^[+-]/.test(l) && has(l.slice(1)));
    return { path, lines };
  }).filter(({ path, lines }) => lines.length > 0 || has(path));
  const more = (/** @type {number} */ count, /** @type {string} */ noun) =>
    count > 0 && h("p", { class: "meta" }, `and ${plural(count, `more ${noun}`)}`);
  return files.length > 0 && h("div", { class: "matches" },
    files.slice(0, 3).map(({ path, lines }) => h("div", {},
      h("code", {}, marked(path, words)),
      lines.slice(0, 3).map((l) =>
        h(l[0] === "+" ? "ins" : "del", {}, `${l[0]} `, marked(excerpt(l.slice(1), words), words))),
      more(lines.length - 3, "line"))),
    more(files.length - 3, "file"));
}
