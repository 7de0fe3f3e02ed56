// The schedules view: what will run and when, how its last run went, and a button to cancel it.

import { call } from "./api.js";
import { card } from "./card.js";
import { attempt, badge, emptyState, errorNote, fill, h, part, refill, sentence, time } from "./dom.js";
import { address } from "./files.js";
import { setChildren } from "./lists.js";
import { live, markStale } from "./live.js";

/** @typedef {{started: string, status: string, late?: boolean, conversation?: string, error?: string}} Run */
/**
 * @typedef {{name: string, when: string, message: string, state: string, next?: string, last?: Run, problem?: string,
 *   undelivered?: string}} Schedule
 */

/** The states in the order of the list. Those that need the owner come first. */
const states = ["broken", "paused", "running", "due", "scheduled", "done"];

/** @type {Record<string, string>} */
const runOutcomes = { running: "under way", silent: "nothing to report" };

export function schedulesView() {
  /** @type {Map<string, ReturnType<typeof row>>} by name */
  let rows = new Map();
  const list = h("ul", { class: "schedules", "aria-label": "Schedules" });
  const status = h("p", { class: "meta", role: "status", tabindex: -1 });
  const rest = h("div");

  async function load() {
    /** @type {Schedule[]} */
    const schedules = (await call("schedules")).schedules;
    schedules.sort(byUrgency);
    const hadFocus = list.contains(document.activeElement);
    const gone = [...rows.keys()].filter((name) => !schedules.some((s) => s.name === name));
    rows = new Map(schedules.map((s) => [s.name, rows.get(s.name) ?? row(s.name)]));
    for (const s of schedules) rows.get(s.name)?.show(s);
    setChildren(list, [...rows.values()].map((each) => each.element));
    if (gone.length > 0) fill(status, `Removed: ${gone.join(", ")}.`);
    if (hadFocus && !list.contains(document.activeElement)) status.focus({ preventScroll: true });
    refill(rest, schedules.length === 0 && emptyState("No schedules",
      "Ask for one in a chat, as in ", h("q", {}, "Remind me tomorrow at nine to call the bank"), "."));
  }

  const element = h("section", { class: "page" }, h("header", {}, h("h1", {}, "Schedules")), status, list, rest);
  live(element, () => load().catch((error) => {
    fill(rest, errorNote(error));
    throw error;
  }), "schedules main chats");
  markStale(element);
  return element;
}

/**
 * @param {Schedule} a
 * @param {Schedule} b
 */
function byUrgency(a, b) {
  return states.indexOf(a.state) - states.indexOf(b.state) || Date.parse(a.next ?? "") - Date.parse(b.next ?? "") || 0;
}

/** @param {string} name */
function row(name) {
  const path = `schedules/${name}.md`;
  const facts = part();
  const controls = h("fieldset", { class: "controls" });
  const result = h("div", { class: "result" });
  const element = h("li", { class: "schedule" }, facts.element, controls, result);

  async function cancel() {
    fill(result, h("p", { class: "working", role: "status" }, "The gate is judging it."));
    const proposal = await call("proposals", {
      title: `Cancel the schedule ${name}`, justification: "The owner no longer wants this schedule.",
      files: [{ path, delete: true }],
    }).finally(() => fill(result));
    const shown = card(proposal);
    fill(result, shown);
    if (controls.contains(document.activeElement)) shown.focus();
  }

  const cancelButton = h("button", { "data-action": "cancel", click: () => attempt(controls, cancel) });
  fill(controls, cancelButton, h("a", { class: "meta", href: address(path) }, "Its file"));

  /** @param {Schedule} s */
  function show(s) {
    element.dataset.state = s.state;
    refill(cancelButton, s.state === "done" ? "Remove…" : "Cancel…");
    facts.draw(s, () => describe(s));
  }
  return { element, show };
}

/** @param {Schedule} s */
function describe(s) {
  const willRun = s.state !== "paused" && s.state !== "broken";
  return [
    h("p", { class: "meta" }, badge(s.state), s.name),
    s.when && h("h2", {}, sentence(s.when)),
    s.message && h("p", { class: "message", dir: "auto" }, s.message),
    h("p", { class: "meta" }, willRun && s.next ? ["Next run:", time(s.next)] : "No next run"),
    s.last && lastRun(s.last),
    s.last?.error && !s.problem?.includes(s.last.error) && h("p", { class: "note bad" }, sentence(s.last.error)),
    s.problem && h("p", { class: "note warn" }, sentence(s.problem)),
    s.undelivered && h("p", { class: "note warn" }, "Its reply has not been delivered. ", sentence(s.undelivered)),
  ];
}

/** @param {Run} run */
function lastRun(run) {
  const summary = [time(run.started), `, ${runOutcomes[run.status] ?? run.status}`, run.late && ", late"];
  return h("p", { class: "meta" }, "Last run:",
    run.conversation ? h("a", { href: `#/chat/${run.conversation}` }, summary) : h("span", {}, summary));
}
