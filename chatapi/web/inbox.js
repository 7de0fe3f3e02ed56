// The inbox: the queue, and beside it one proposal or a batch. A narrow window shows one of the two at a time.

import { call, isOpen } from "./api.js";
import { batchView } from "./batch.js";
import { card } from "./card.js";
import { denyMany, setButtons, showForm } from "./decision.js";
import { emptyState, errorNote, fill, fillAsync, h } from "./dom.js";
import { hasAssistant, numberOf } from "./home.js";
import { ignoreError, live } from "./live.js";
import { notInForceNote } from "./outcome.js";
import { noChoices, queue } from "./queue.js";
import { noEffect } from "./rows.js";
import { visitState } from "./visit.js";

const keys = [
  ["j k", "move"], ["Ctrl ↵", "approve"], ["d", "deny"], ["e", "edit"], ["x", "select"], ["*", "all"],
  ["r", "review selected"], ["D", "deny selected"], ["Esc", "back"],
];

const whatAppears = hasAssistant
  ? "When the assistant proposes a change to itself, it appears here."
  : "When an agent tries to change its instructions, settings or memory, the change waits here.";

export function inboxView() {
  let current = 0;
  let offered = "";
  const visit = visitState({
    choices: noChoices(), ticks: /** @type {Map<number, boolean>} */ (new Map()),
    /** @type {number | "batch"} what was last under review */
    shown: 0,
  });
  const { ticks } = visit;
  const rows = queue(visit.choices, { opened: read, picked });
  const bulk = h("fieldset", { class: "controls bulk", "aria-label": "The selected proposals" });
  const side = h("div", { class: "queue", tabindex: -1 },
    h("header", {}, h("h1", {}, "Inbox")), rows.tools, rows.list, bulk);
  const shown = h("div");
  const detail = h("section", { class: "detail", "aria-label": "Under review", tabindex: -1 },
    h("button", { class: "quiet back", "data-action": "back", click: back }, "‹ Inbox"), shown);
  const status = h("p", { role: "status" });
  const element = h("section", { class: "inbox", tabindex: -1, "data-focus": true, shortcut, leave }, side, detail,
    h("footer", {}, notInForceNote(), status,
      h("p", { class: "keys" }, keys.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does}`)))));
  const batch = () => shown.querySelector(".batch");

  /**
   * Reloads the queue, and then announces the outcome of a decision.
   * @param {string} outcome
   */
  async function report(outcome) {
    await load().catch(ignoreError);
    fill(status, outcome);
  }

  async function load() {
    await rows.load();
    drawBulk();
    if (shown.querySelector(".card, [aria-busy]")) return;
    if (visit.shown === "batch" && offered) show(0, batchView(rows.selection(), ticks, report));
    else select((rows.rows().find((p) => p.id === visit.shown) ?? rows.rows().find(isOpen))?.id ?? 0);
  }

  function drawBulk() {
    const ids = rows.selection().map((p) => p.id);
    if (offered === ids.join()) return;
    offered = ids.join();
    setButtons(bulk, ids.length === 0 ? [] : [
      h("button", { class: "primary", "data-action": "batch", click: review }, `Review ${ids.length} selected`),
      denyMany(bulk, `Deny ${ids.length}…`, ids, report),
    ]);
  }

  function picked() {
    showForm(bulk); // close any deny form, which was for the earlier selection
    drawBulk();
    for (const id of ticks.keys()) if (!visit.choices.selected.has(id)) ticks.delete(id);
    if (!batch()) return;
    if (offered) show(0, batchView(rows.selection(), ticks, report)); // the open batch follows the selection
    else select(rows.rows()[0]?.id ?? 0);
  }

  /**
   * @param {number} id
   * @param {HTMLElement} view
   */
  function show(id, view) {
    rows.setCurrent(current = id);
    fill(shown, view);
    visit.shown = batch() ? "batch" : id;
    detail.scrollTo(0, 0);
  }

  /** @param {number} id */
  function select(id) {
    const below = rows.rows().map((p) => p.id);
    below.splice(0, below.indexOf(id));
    const options = { alike: rows.alike(id), decided: (/** @type {Proposal} */ p) => decided(p, id, below) };
    show(id, id
      ? fillAsync(h("div"), async () => card(await call(`proposals/${id}`), options))
      : emptyState("Nothing waits for you", whatAppears));
  }

  /**
   * After a proposal is applied or denied, selects the next open one.
   * @param {Proposal} p
   * @param {number} first the proposal that its card was opened for
   * @param {number[]} below the rows that were below that
   */
  async function decided(p, first, below) {
    if (current === first || current === p.revises) rows.setCurrent(current = p.id);
    if (p.state !== "applied" && p.state !== "denied") return;
    await report(`Proposal ${numberOf(p.id)} was ${p.state}.${noEffect([p])}`);
    const waiting = rows.rows().filter((other) => isOpen(other) && other.id !== p.id);
    const next = waiting.find((other) => below.includes(other.id)) ?? waiting[0];
    if (!next || current !== p.id) return;
    const hadFocus = element.contains(document.activeElement) && !document.activeElement?.matches("input, select");
    select(next.id);
    if (hadFocus) focusCurrent();
  }

  function focusCurrent() {
    if (side.checkVisibility()) rows.focus(current);
    else detail.focus();
  }

  /** Shows the detail pane. In a narrow window that hides the queue, so the browser's Back button returns to it. */
  function showDetail() {
    element.classList.add("reading");
    if (side.checkVisibility() || history.state?.reading) return;
    history.pushState({ ...history.state, reading: true }, "");
  }

  function back() {
    if (history.state?.reading) return history.back();
    element.classList.remove("reading");
    side.focus();
    rows.focus(current || rows.rows()[0]?.id);
  }

  const popped = () => location.hash === "#/inbox" && !history.state?.reading && back();

  function leave() {
    if (!element.isConnected) removeEventListener("popstate", popped);
  }

  /** @param {number} id */
  function read(id) {
    if (id !== current) select(id);
    showDetail();
    detail.focus();
  }

  function review() {
    if (!offered) return;
    const view = batchView(rows.selection(), ticks, report);
    show(0, view);
    showDetail();
    view.focus({ preventScroll: true });
  }

  /** @param {number} step */
  function move(step) {
    const ids = rows.rows().map((p) => p.id);
    const focused = Number(document.activeElement?.closest(".row")?.getAttribute("data-row"));
    const next = ids[ids.indexOf(focused || current) + step] ?? (focused || current || ids[0]);
    if (!next) return;
    if (next !== current) select(next);
    focusCurrent();
    if (step > 0 && next === ids.at(-1)) rows.list.scrollTo(0, rows.list.scrollHeight); // reveal "Older vetoes"
  }

  /**
   * Clicks the button for an action, if it is visible.
   * @param {string} action
   * @param {Element} [within]
   */
  function press(action, within = shown) {
    const button = within.querySelector(`[data-action=${action}]`);
    if (button instanceof HTMLElement && button.checkVisibility()) button.click();
  }

  /** Approves the card and denies those with similar wording. If their comparison is out of sight, it shows that. */
  function take() {
    const button = shown.querySelector("[data-action=take]");
    if (!button) return;
    const { x, y, width, height } = button.getBoundingClientRect();
    if (document.elementFromPoint(x + width / 2, y + height / 2) === button) press("take");
    else button.scrollIntoView({ block: "center" });
  }

  /** @param {CustomEvent<string>} event */
  function shortcut(event) {
    const focused = document.activeElement;
    const forwarded = new CustomEvent("shortcut", { detail: event.detail, cancelable: true });
    if (detail.contains(focused) && batch()?.dispatchEvent(forwarded) === false) return event.preventDefault();
    /** @type {Record<string, () => void>} */
    const actions = {
      j: () => move(1), k: () => move(-1), "*": rows.toggleAll, r: review, Escape: back,
      x: () => rows.toggle(Number(focused?.closest(".row")?.getAttribute("data-row")) || current),
      "Ctrl+Enter": () => press("approve"), "Ctrl+Shift+Enter": take,
      d: () => press("deny"), D: () => press("deny", bulk), e() { press("edit"); press("resolve"); },
      ...(rows.list.contains(focused) && { ArrowDown: () => move(1), ArrowUp: () => move(-1) }),
    };
    if (!Object.hasOwn(actions, event.detail)) return;
    event.preventDefault();
    actions[event.detail]();
  }

  addEventListener("popstate", popped);
  element.classList.toggle("reading", Boolean(history.state?.reading));
  load().catch((error) => fill(status, errorNote(error)));
  return live(element, load, "ledger main");
}
