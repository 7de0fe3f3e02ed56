// Where a proposal stands, and whether what was applied is in force.

import { call } from "./api.js";
import { badge, fill, h, sentence } from "./dom.js";
import { live } from "./live.js";

/** @param {import("./api.js").Proposal} p */
export const stateBadge = (p) => badge(p.reverted_by ? "reverted" : p.revised_by ? "revised" : p.state);

/** @type {Promise<{status: string, detail?: string}> | undefined} shared by those who ask at once */
let health;

/** A warning that shows while main does not load. It belongs wherever the page says that a change was applied. */
export function behindNote() {
  const warning = h("p", { class: "note bad unloaded", role: "alert", hidden: true });
  let shown = "";
  const update = async () => {
    health ??= call("healthz");
    queueMicrotask(() => (health = undefined));
    const { status, detail = "" } = await health;
    warning.hidden = status !== "behind";
    if (shown !== detail) fill(warning, h("strong", {}, "The latest changes are not in force. "), sentence(detail));
    shown = detail;
  };
  update().catch(() => {}); // the page says once that the daemon is away
  return live(warning, update, "ledger main");
}
