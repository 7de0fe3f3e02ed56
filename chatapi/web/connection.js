// The one connection to the daemon. A browser allows only six to a server, across all its windows, so one window holds
// the stream and publishes what it says.
//
// A window takes the stream when it opens or comes into view, or when the holder falls silent. The daemon then ends
// the browser's earlier stream. This needs no shared worker, which some phones lack, and no Web Lock, which plain HTTP
// lacks.

import { pause, send } from "./api.js";
import { publish, subscribe } from "./news.js";

const reconnectTime = 1000;
const beatTime = 1000;
/** The holder counts as closed or frozen once it has missed more beats than this. */
const mostMissed = 2;
/** The daemon writes to the stream each 15 seconds, so one that is silent for this long is dead. */
const longestSilence = 40_000;

/** @type {AbortController | undefined} set while this window holds the stream */
let holding;
let missed = 0;

/** Keeps the connection open for as long as any window is. */
export function connect() {
  subscribe(({ name }) => {
    if (name === "beat" || name === "open") missed = 0;
  });
  setInterval(beat, beatTime);
  document.addEventListener("visibilitychange", () => document.hidden || hold());
  hold();
}

/** The holder's sign of life comes from a timer, since a frozen window can still answer a message. */
function beat() {
  if (holding) {
    publish({ name: "beat" });
    return;
  }
  missed++;
  if (missed > mostMissed) hold();
}

/** Opens the stream, and opens it again whenever it breaks, until another window takes it. */
async function hold() {
  holding?.abort();
  holding = new AbortController();
  const { signal } = holding;
  missed = 0;
  while (!signal.aborted) {
    try {
      for await (const { name, topics } of stream(signal)) {
        if (name === "replaced") {
          holding = undefined;
          return;
        }
        publish({ name, topics });
      }
    } catch {
      if (!signal.aborted) publish({ name: "down" });
    }
    await pause(reconnectTime);
  }
}

/** A random name by which the daemon knows which streams are from the same browser. */
function browserName() {
  const key = "assent browser";
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  } catch {
    // The storage is full, so this browser goes without a name.
  }
  return localStorage.getItem(key) ?? "";
}

/**
 * Yields "open", and then the server-sent events. It replaces EventSource, which cannot send a header.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<import("./news.js").News>}
 */
async function* stream(signal) {
  const response = await send(`web/live?browser=${browserName()}`, undefined, { signal });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  yield { name: "open" };
  for (let rest = ""; ;) {
    const watchdog = setTimeout(() => reader.cancel(), longestSilence);
    const chunk = await reader.read().finally(() => clearTimeout(watchdog));
    if (chunk.done) return;
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)/s.exec(event) ?? [];
      signal.throwIfAborted();
      if (name) yield { name, topics: JSON.parse(data) };
    }
  }
}
