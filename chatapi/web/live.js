// Keeps the page up to date with the daemon.

import { call, stream } from "./api.js";

/** For a background request. Its failure needs no message, since app.js shows when the daemon is down. */
export const ignoreError = () => {};

/**
 * Calls update whenever the element's topic changes, for as long as the element is on the page.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {() => Promise<unknown>} update
 * @param {string} [topic] "ledger", "chats", "main" or the number of a proposal, or several with spaces between
 * @returns {E}
 */
export function live(element, update, topic = "ledger") {
  let queue = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return update();
  };
  element.dataset.live = topic;
  element.addEventListener("stale", () => { // updates run one at a time, so an old response never replaces a newer one
    if (!isQueued) queue = queue.then(run).then(() => {}, ignoreError);
    isQueued = true;
  });
  return element;
}

/** @param {string[]} [topics] the topics that changed; by default, all are refreshed */
export function refresh(topics) {
  for (const element of document.querySelectorAll("[data-live]")) {
    const own = element.getAttribute("data-live")?.split(" ");
    if (!topics || own?.some((topic) => topics.includes(topic))) element.dispatchEvent(new Event("stale"));
  }
}

/**
 * Watches the ledger and main for as long as the page is open. A hidden tab disconnects, since a browser allows only
 * six connections per server, across all tabs.
 * @param {(connected: boolean) => void} report
 */
export async function followLedger(report) {
  /** @type {Set<string>} */
  const changed = new Set();
  const flush = () => {
    refresh(["ledger", ...changed]);
    changed.clear();
  };
  poll("healthz", "main"); // a manual commit on main has no ledger event
  let connection = new AbortController();
  document.addEventListener("visibilitychange", () => connection.abort());
  for (;;) {
    if (document.hidden) await new Promise((go) => document.addEventListener("visibilitychange", go, { once: true }));
    connection = new AbortController();
    try {
      for await (const { name, data } of stream("events", undefined, { signal: connection.signal })) {
        if (name === "open") {
          report(true);
          refresh();
          continue;
        }
        if (changed.size === 0) setTimeout(flush, 50);
        changed.add(String(data.proposal));
      }
    } catch {
      report(connection.signal.aborted);
    }
    if (!connection.signal.aborted) await new Promise((go) => setTimeout(go, 1000));
  }
}

const pollTime = 2000;

/** Watches the latest chats for changes from other tabs, devices and terminals. */
export const followChats = () => poll("conversations?limit=10", "chats");

/**
 * Polls a route that has no event stream, and refreshes topic when its response changes.
 * @param {string} path
 * @param {string} topic
 */
async function poll(path, topic) {
  for (let seen = ""; ; await new Promise((go) => setTimeout(go, pollTime))) {
    const now = document.hidden ? seen : await call(path).then(JSON.stringify, () => seen);
    if (now !== seen) refresh([topic]);
    seen = now;
  }
}
