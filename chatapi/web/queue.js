// The inbox's list: the open proposals, by place and with similar wording grouped, and then the vetoed ones.

import { isOpen, newest } from "./api.js";
import { fill, h, part } from "./dom.js";
import { hasAssistant, numberOf, placeOf } from "./home.js";
import { ignoreError } from "./live.js";
import { authorOf, facts, hasDanger } from "./summary.js";
import { fold, hasAll, wordsOf } from "./words.js";

/** Returns a number that is the same for all proposals with similar wording. */
export const groupOf = (/** @type {Proposal} */ p) => p.like ?? p.id;

/** Returns the heading that a proposal is listed under. Only the guard's home has any. */
const headingOf = (/** @type {Proposal} */ p) => (hasAssistant ? "" : placeOf(p) || "The guard's settings");

const pathsOf = (/** @type {Proposal} */ p) => p.files.map((f) => f.path);

const searchedText = (/** @type {Proposal} */ p) =>
  fold([p.title, p.justification, authorOf(p), placeOf(p), ...pathsOf(p)].join("\n"));

/** @type {Record<string, (p: Proposal) => string[]>} */
const facets = hasAssistant
  ? { File: pathsOf, Stakes: (p) => [p.stakes], Author: (p) => [authorOf(p)] }
  : { Place: (p) => [headingOf(p)], File: pathsOf, Agent: (p) => [authorOf(p)] };

const firstVetoes = 5;
const pageSize = 25;

/**
 * What the owner has chosen in the list.
 * @typedef {object} Choices
 * @property {Set<number>} selected a filter that hides a proposal deselects it
 * @property {Record<string, string>} filters by name
 * @property {string} search
 * @property {number} vetoCount how many vetoes are shown
 */

/** @returns {Choices} */
export const noChoices = () => ({ selected: new Set(), filters: {}, search: "", vetoCount: firstVetoes });

/**
 * @param {Choices} choices which it changes in place
 * @param {object} listeners
 * @param {(id: number) => void} listeners.opened
 * @param {() => void} listeners.picked the owner has changed the selection
 */
export function queue(choices, { opened, picked }) {
  /** @type {Proposal[]} by place, and then oldest first */
  let open = [];
  /** @type {Proposal[]} newest first, with one more than is shown if there are more */
  let vetoed = [];
  let current = 0;
  let [asked, answered] = [0, 0]; // so that an old answer never replaces a newer one
  const { selected } = choices;
  const filters = Object.entries(facets).map(([name, values]) => ({
    name, values, menu: h("select", { "aria-label": name, change(event) {
      choices.filters[name] = event.target.value;
      draw();
      picked();
    } }),
  }));
  const search = h("input", {
    type: "search", placeholder: "Search titles, reasons and paths", "aria-label": "Search the inbox",
    value: choices.search,
    input() {
      choices.search = search.value;
      draw();
      picked();
    },
  });
  const all = h("input", { id: "pick-all", type: "checkbox", change: toggleAll });
  const allLabel = h("span");
  const tools = h("div", { class: "tools" },
    h("search", {}, search),
    h("div", { class: "filters" }, filters.map((f) => f.menu)),
    h("label", { class: "option" }, all, allLabel));
  const list = part({ class: "rows" });

  /** @param {Proposal} p */
  function fits(p) {
    if (!filters.every((f) => !f.menu.value || f.values(p).includes(f.menu.value))) return false;
    return !choices.search || hasAll(searchedText(p), wordsOf(choices.search));
  }

  const groups = () => [...Map.groupBy(open.filter(fits), groupOf).values()];
  /** The proposals that "select all" selects. One with a danger finding must be selected by hand. */
  const withoutDanger = () => open.filter((p) => fits(p) && !hasDanger(p));
  const vetoes = () => vetoed.slice(0, choices.vetoCount).filter(fits);
  const rows = () => [...groups().flat(), ...vetoes()];

  async function load() {
    const mine = ++asked;
    const read = (/** @type {string} */ state, /** @type {number} */ count) =>
      newest("proposals", "proposals", { state }, count, Math.min(count, 1000));
    const [latest, refused] = await Promise.all([read("open", Infinity), read("vetoed", choices.vetoCount + 1)]);
    if (mine < answered) return;
    answered = mine;
    [open, vetoed] = [latest.reverse().sort((a, b) => headingOf(a).localeCompare(headingOf(b))), refused];
    for (const filter of filters) drawMenu(filter);
    draw();
  }

  /** @param {typeof filters[number]} filter */
  function drawMenu({ name, values, menu }) {
    const chosen = choices.filters[name] ?? "";
    const options = [...new Set(["", chosen, ...[...open, ...vetoed].flatMap(values)])].sort();
    if (options.join("\n") === [...menu.options].map((o) => o.value).join("\n") && menu.length > 0) return;
    fill(menu, options.map((value) => h("option", { value }, value || name))).value = chosen;
  }

  function draw() {
    const [waiting, refused] = [groups(), vetoes()];
    for (const id of selected) if (!open.some((p) => p.id === id && fits(p))) selected.delete(id);
    const rowKey = (/** @type {Proposal} */ p) =>
      [p.id, p.place, p.state, p.stakes, p.banners, p.findings, p.files, p.revised_by];
    const hasOlder = vetoed.length > choices.vetoCount;
    tools.hidden = open.length + vetoed.length === 0;
    list.draw([waiting.map((group) => group.map(rowKey)), refused.map(rowKey), hasOlder, open.length > 0], () => [
      waiting.length === 0 && open.length > 0 && h("p", { class: "meta" }, "No open proposal fits these filters."),
      ...[...Map.groupBy(waiting, ([p]) => headingOf(p))].flatMap(([heading, here]) => [
        heading && h("h2", { class: "place" }, heading),
        h("ul", { "aria-label": heading ? `Open proposals in ${heading}` : "Open proposals" }, here.map(groupRows)),
      ]),
      (refused.length > 0 || hasOlder) && h("h2", {}, "Vetoed"),
      h("ul", { "aria-label": "Vetoed proposals" }, refused.map(row)),
      hasOlder && h("button", { id: "older-vetoes", click: showOlder }, "Older vetoes"),
    ]);
    mark();
  }

  /** @param {Proposal[]} group */
  function groupRows(group) {
    return group.length === 1 ? row(group[0]) : h("li", { class: "group" },
      h("p", {}, `${group.length} with similar wording`),
      h("ul", { "aria-label": "Similar wording" }, group.map(row)));
  }

  /** @param {Proposal} p */
  function row(p) {
    return h("li", { class: "row", "data-row": p.id },
      h("label", { class: "pick" }, isOpen(p) && h("input", {
        id: `pick-${p.id}`, type: "checkbox", "aria-label": `Select proposal ${numberOf(p.id)}`,
        change: () => toggle(p.id),
      })),
      h("button", { id: `open-${p.id}`, click: () => opened(p.id) },
        h("span", { class: "title" }, p.title), h("span", { class: "meta" }, facts(p, isOpen(p)))));
  }

  /** Marks the selected rows and the current row. Only the current row is a Tab stop. */
  function mark() {
    const stop = rowOf(current) ?? list.element.querySelector(".row");
    for (const item of list.element.querySelectorAll("li")) {
      const id = Number(item.dataset.row);
      if (!id) continue;
      const [box, button] = [item.querySelector("input"), /** @type {HTMLElement} */ (item.lastElementChild)];
      button.ariaCurrent = id === current ? "true" : null;
      button.tabIndex = item === stop ? 0 : -1;
      if (box) Object.assign(box, { checked: selected.has(id), tabIndex: button.tabIndex });
    }
    const count = withoutDanger().length;
    all.checked = count > 0 && withoutDanger().every((p) => selected.has(p.id));
    all.indeterminate = selected.size > 0 && !all.checked;
    all.disabled = count === 0;
    fill(allLabel, `Select all ${count || ""}${count < open.filter(fits).length ? " with no danger" : ""}`);
  }

  const rowOf = (/** @type {number} */ id) => list.element.querySelector(`[data-row="${id}"]`);

  /** @param {number} id */
  function focus(id) {
    rowOf(id)?.querySelector("button")?.focus({ preventScroll: true });
    rowOf(id)?.scrollIntoView({ block: "nearest" });
  }

  async function showOlder() {
    const count = rows().length;
    choices.vetoCount += pageSize;
    await load().catch(ignoreError);
    focus((rows()[count] ?? rows().at(-1))?.id);
  }

  /** @param {number} id */
  function toggle(id) {
    if (!selected.delete(id) && open.some((p) => p.id === id && fits(p))) selected.add(id);
    mark();
    picked();
  }

  function toggleAll() {
    if (withoutDanger().every((p) => selected.has(p.id))) selected.clear();
    else for (const p of withoutDanger()) selected.add(p.id);
    mark();
    picked();
  }

  return {
    tools, list: list.element, load, rows, focus, toggle, toggleAll,
    selection: () => open.filter((p) => selected.has(p.id)),
    /** @param {number} id */
    alike(id) {
      const group = open.filter((p) => p.id === id).map(groupOf)[0];
      return open.filter((p) => p.id !== id && groupOf(p) === group).map((p) => p.id);
    },
    /** @param {number} id */
    setCurrent(id) {
      current = id;
      mark();
    },
  };
}
