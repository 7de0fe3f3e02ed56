// Keeping what is on the screen in step with the ledger.

import { stream } from "./api.js";

/**
 * Has an element refreshed, while it is on the page, when the ledger grows.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {() => Promise<unknown>} refresh
 * @param {number} [proposal] only for this one's events
 * @returns {E}
 */
export function live(element, refresh, proposal) {
  let queue = Promise.resolve();
  element.dataset.live = String(proposal ?? "");
  element.addEventListener("ledger", () => { // in order, so that an old answer never replaces a newer one
    queue = queue.then(refresh).then(() => {}, () => {}); // the page says once that the daemon is away
  });
  return element;
}

/** @param {Set<string>} [proposals] those that changed; by default, any may have */
export function refresh(proposals) {
  for (const element of document.querySelectorAll("[data-live]")) {
    const id = element.getAttribute("data-live");
    if (!id || !proposals || proposals.has(id)) element.dispatchEvent(new Event("ledger"));
  }
}

/**
 * Follows the ledger for good. A hidden tab lets go, since a browser has only six
 * connections to a server for all of its tabs.
 * @param {(connected: boolean) => void} report
 */
export async function follow(report) {
  /** @type {Set<string>} */
  const changed = new Set();
  const flush = () => {
    refresh(changed);
    changed.clear();
  };
  let connection = new AbortController();
  document.addEventListener("visibilitychange", () => connection.abort());
  for (;;) {
    if (document.hidden) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    connection = new AbortController();
    try {
      for await (const { name, data } of stream("events", undefined, connection.signal)) {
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
