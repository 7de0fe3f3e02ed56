// One proposal in a batch: a summary and its changed lines, which expands to its whole card.

import { call, isOpen } from "./api.js";
import { card } from "./card.js";
import { changedLines } from "./diff.js";
import { h, part, sentence } from "./dom.js";
import { ignoreError, live } from "./live.js";
import { facts } from "./summary.js";

/**
 * @param {Proposal} first which may lack its diff
 * @param {boolean} isTicked
 * @param {{ticked: (is: boolean) => void, changed: () => void}} listeners
 */
export function member(first, isTicked, { ticked, changed }) {
  const { id } = first;
  let shown = first;
  let refusal = "";
  const [about, lines, remark] = [part({ class: "meta" }), part(), part({ id: `remark-${id}` })];
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "checkbox", checked: isTicked, "aria-label": `Include proposal ${id}: ${first.title}`,
    "aria-describedby": remark.element.id, change: () => ticked(box.checked),
  });
  /** @type {HTMLDetailsElement} */
  const whole = h("details", {
    toggle: () => whole.children.length === 1 && whole.append(card(shown, { readOnly: true })),
  }, h("summary", {}, h("span", { class: "title" }, first.title), about.element));
  const element = h("li", { class: "member", "data-member": id },
    h("label", { class: "pick" }, box), h("div", { class: "part" }, whole, lines.element, remark.element));

  /** @param {Proposal} p */
  function show(p) {
    shown = p;
    const key = [p.place, p.state, p.stakes, p.banners, p.findings, p.files, p.reverted_by, p.revised_by];
    about.draw(key, () => facts(p));
    lines.draw(p.diff ?? "", () => p.diff && changedLines(p.diff));
    box.disabled = !isOpen(p);
    if (!isOpen(p)) refusal = "";
    remark.draw(refusal, () => refusal && h("p", { class: "note warn" }, sentence(refusal)));
    element.dataset.live = p.reverted_by || p.restored_by ? `${id} main` : `${id}`;
  }

  async function update() {
    show(await call(`proposals/${id}`));
    changed();
  }

  live(element, update);
  show(first);
  if (!box.checked) update().catch(ignoreError); // the batch's plan has no diff for an unticked member, so fetch it
  return {
    id, box, element, isOpen: () => isOpen(shown), refusal: () => refusal,
    /** @param {import("./batch.js").Entry} [entry] its entry in the server's plan or result, if it was ticked */
    settle(entry) {
      refusal = entry?.refusal?.replace(/\.?$/, ".") ?? "";
      show(entry?.proposal ?? shown);
    },
  };
}
