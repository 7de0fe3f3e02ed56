// The warning that main does not load, so that applied changes are not in force.

import { call } from "./api.js";
import { h, refill, sentence } from "./dom.js";
import { ignoreError, live } from "./live.js";

/** @type {Promise<{status: string, detail?: string}> | undefined} shared by notes that update together */
let health;

/** A warning that shows while main does not load. It belongs wherever the page says that a change was applied. */
export function notInForceNote() {
  const warning = h("p", { class: "note bad unloaded", role: "alert", hidden: true });
  const update = async () => {
    health ??= call("healthz");
    queueMicrotask(() => (health = undefined));
    const { status, detail = "" } = await health;
    warning.hidden = status !== "behind";
    refill(warning, h("strong", {}, "The latest changes are not in force. "), sentence(detail));
  };
  update().catch(ignoreError);
  return live(warning, update, "ledger main");
}
