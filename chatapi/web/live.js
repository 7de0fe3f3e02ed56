// Keeps each view up to date. The daemon names the topics that have changed, and a view then fetches what it shows.
//
// The topics are "ledger", a proposal's number, "main", "schedules", "chats", and "chat:ID" for the events of a turn.

import { Refusal } from "./api.js";
import { subscribe } from "./news.js";

/** For a background request. Its failure needs no message, since app.js shows when the daemon is down. */
export const ignoreError = () => {};

const retryTime = 1000;
let isDown = false;

subscribe(({ name, topics }) => {
  if (name === "open" || name === "down") isDown = name === "down";
  if (name === "open" || name === "changed") refresh(topics);
});

/**
 * Calls update whenever the element's topic changes, for as long as the element is on the page.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {() => Promise<unknown>} update
 * @param {string} [topic] one, or several with spaces between
 * @returns {E}
 */
export function live(element, update, topic = "ledger") {
  let queue = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return update();
  };
  /** @param {unknown} error */
  const retry = (error) => {
    if (error instanceof Refusal) return;
    // While the daemon is down there is no need, since everything is refreshed when it is back.
    setTimeout(() => isDown || !element.isConnected || markStale(element), retryTime);
  };
  element.dataset.live = topic;
  element.addEventListener("stale", () => { // updates run one at a time, so an old response never replaces a newer one
    if (!isQueued) queue = queue.then(run).then(() => {}, retry);
    isQueued = true;
  });
  return element;
}

/** @param {Element} element one that is live, and should update now */
export function markStale(element) {
  element.dispatchEvent(new Event("stale"));
}

/**
 * A hidden window updates only the counts, which its title shows. It updates the rest when it comes into view.
 * @param {string[]} [topics] the topics that changed; by default, all are refreshed
 */
export function refresh(topics) {
  for (const element of document.querySelectorAll(document.hidden ? ".count[data-live]" : "[data-live]")) {
    const own = element.getAttribute("data-live")?.split(" ");
    if (!topics || own?.some((topic) => topics.includes(topic))) markStale(element);
  }
}
