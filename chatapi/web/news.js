// Passes news from the daemon to every window of this browser, whichever of them holds the connection.

/**
 * "open" and "down" are the state of the connection, and "changed" has topics. "beat" says that a window holds it.
 * @typedef {{name: string, topics?: string[]}} News
 */

const channel = new BroadcastChannel(`assent news for ${location.pathname}`);

/** @type {Set<(news: News) => void>} */
const listeners = new Set();

/** @param {News} news */
function deliver(news) {
  for (const listener of listeners) listener(news);
}

channel.addEventListener("message", (event) => deliver(event.data));

/** @param {News} news */
export function publish(news) {
  channel.postMessage(news);
  deliver(news);
}

/** @param {(news: News) => void} listener */
export function subscribe(listener) {
  listeners.add(listener);
}

/**
 * Waits until a topic changes, or the connection opens again, since a change may then have been missed.
 * @param {string} topic
 * @returns {Promise<void>}
 */
export function nextChange(topic) {
  return new Promise((resolve) => subscribe(function listener({ name, topics }) {
    if (name !== "open" && !topics?.includes(topic)) return;
    listeners.delete(listener);
    resolve();
  }));
}
