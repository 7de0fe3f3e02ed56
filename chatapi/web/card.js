// A proposal's card: the rows and actions that the server gives, around its diff.

import { call, isOpen, offers } from "./api.js";
import { choices } from "./choices.js";
import { conflictsView } from "./conflict.js";
import { offer } from "./decision.js";
import { changedLines, diffPane } from "./diff.js";
import { h, later, part, plural, time } from "./dom.js";
import { editor } from "./editor.js";
import { quotesView } from "./grounds.js";
import { live } from "./live.js";
import { behindNote } from "./outcome.js";
import { rowsOf } from "./rows.js";
import { stateBadge } from "./summary.js";
import { tryBox } from "./try.js";

/**
 * @typedef {object} Options
 * @property {Answer} [answer] of a chat that waits for this proposal
 * @property {(now: Proposal) => void} [decided] after an edit, it gets the new version
 * @property {number[]} [alike] open proposals that make nearly the same change
 * @property {boolean} [follows] it gives way to a new version, wherever that was made
 * @property {boolean} [still] no controls: it is decided as a part of a batch
 */

/**
 * @param {Proposal} first
 * @param {Options} [options]
 * @returns {HTMLElement}
 */
export function card(first, options = {}) {
  const { id } = first;
  const alike = options.alike ?? [];
  let shown = first;
  const [head, standing, meaning, conflicts] = [part(), part({ role: "status" }), part(), part()];
  const facts = part({ class: "part facts" });
  const diff = diffPane();
  const rivals = alikeView(alike);
  // These three hold what the owner types, so they are never drawn again.
  const trial = tryBox(id);
  const controls = h("fieldset", { class: "controls", "aria-label": "Decision" });
  const editing = editor(() => shown, giveWay, arrange);
  const element = h("article", { class: "card", "data-proposal": id, "aria-label": `Proposal ${id}`, tabindex: -1 },
    head.element, quotesView(first), standing.element, meaning.element, diff.element, conflicts.element,
    facts.element, !options.still && [rivals, trial, editing.element, controls]);
  const gist = (/** @type {Proposal} */ p) => JSON.stringify([p.state, p.digest, p.conflict, p.card]);

  /** The editor takes the place of all that would act on the version being edited. */
  function arrange() {
    const hadFocus = element.contains(document.activeElement);
    const isEditing = editing.isOpen() && !options.still;
    controls.hidden = isEditing;
    conflicts.element.hidden = Boolean(editing.element.querySelector(".sides"));
    rivals.hidden = isEditing || alike.length === 0 || !isOpen(shown);
    trial.hidden = isEditing || (!offers(shown, "try") && !trial.contains(document.activeElement));
    if (hadFocus && !document.activeElement?.checkVisibility()) element.focus({ preventScroll: true });
  }

  function draw() {
    const p = shown;
    const changed = p.digest !== first.digest && p.state !== "applied";
    const hadFocus = element.contains(document.activeElement);
    head.draw(gist(p), () => [heading(p), ...rowsOf(p, "reason"), ...rowsOf(p, "warning")]);
    standing.draw(gist(p), () => [
      ...rowsOf(p, "outcome"), p.state === "applied" && !p.reverted_by && behindNote(),
      changed && h("p", { class: "note warn", role: "alert" },
        "Main has moved, and this is no longer the change that was first shown here. Read it again."),
    ]);
    meaning.draw(p.card.rows.filter((row) => row.kind === "effect"), () => rowsOf(p, "effect"));
    diff.show(p.diff ?? "", p.findings);
    conflicts.draw(offers(p, "resolve"), () => offers(p, "resolve") && conflictsView(p));
    facts.draw(p.card.rows, () => rowsOf(p, "fact"));
    offer(controls, choices(p, {
      controls, alike, answer: changed ? undefined : options.answer, edit: editing.open, isShown: () => shown === p,
      done(now) {
        update(now);
        options.decided?.(now);
      },
    }));
    arrange();
    if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
    // A veto is rebuilt when main moves, and a revert is undone, with no event of this proposal's.
    const dependsOnMain = isOpen(p) || p.state === "vetoed" || p.reverted_by || p.restored_by;
    element.dataset.live = dependsOnMain ? `${id} main` : `${id}`;
    if (options.follows && p.revised_by) follow(p.revised_by);
  }

  /** @param {Proposal} now */
  function update(now) {
    if (gist(now) === gist(shown)) return;
    shown = now;
    draw();
  }

  /** @param {number} successor */
  async function follow(successor) {
    const now = await call(`proposals/${successor}`).catch(() => {}); // the card still has a link to it
    if (now && !editing.isOpen()) giveWay(now);
  }

  /** @param {Proposal} now the new version */
  function giveWay(now) {
    if (!element.isConnected) return;
    const hadFocus = element.contains(document.activeElement);
    const next = card(now, { decided: options.decided, follows: options.follows });
    element.replaceWith(next);
    if (hadFocus) next.focus();
    if (location.hash === `#/proposals/${id}`) history.replaceState(null, "", `#/proposals/${now.id}`);
    options.decided?.(now);
  }

  live(element, async () => update(await call(`proposals/${id}`)));
  draw();
  return element;
}

/**
 * The heading is the page's own account of the change. The title is its author's, and is marked so.
 * @param {Proposal} p
 */
function heading(p) {
  return h("header", {},
    h("p", { class: "meta" }, h("a", { href: `#/proposals/${p.id}` }, `Proposal ${p.id}`), stateBadge(p),
      time(p.created)),
    h("h2", {}, p.files.length === 1
      ? [{ added: "Add ", deleted: "Delete " }[p.files[0].status] ?? "Change ", h("code", {}, p.files[0].path)]
      : `Change ${p.files.length} files`),
    h("p", { class: "claim" }, h("span", {}, "Its author says: "), h("q", {}, p.title)));
}

/** @param {number[]} ids */
function alikeView(ids) {
  return h("section", { class: "rivals" },
    h("h3", {}, `Nearly the same as ${plural(ids.length, "other proposal")}`),
    ids.map((id) => later(h("div"), async () => {
      const p = await call(`proposals/${id}`);
      return [h("p", { class: "meta" }, `#${id} ${p.title}`), changedLines(p.diff ?? "")];
    })));
}
