// Draws the fenced JSON block that can end a tool's result: an applied edit, a program's output or a preview.

import { call } from "./api.js";
import { diffView } from "./diff.js";
import { badge, fill, h } from "./dom.js";
import { ignoreError, live } from "./live.js";
import { proposalLink } from "./origin.js";
import { notInForceNote } from "./outcome.js";
import { preview } from "./preview.js";
import { code, languageName } from "./render.js";

/**
 * The tools whose results may end with each fence. "assent-edit" needs no list: it ends every result with a proposal.
 * @type {Record<string, string[]>}
 */
export const fences = {
  "assent-edit": [], "assent-run": ["run_script", "run_snippet"], "assent-preview": ["render_preview"],
};

/**
 * Returns the view of a result's fence, or undefined. A file or a web page could contain a fake fence, so it counts
 * only in a successful result of a tool that makes that fence.
 * @param {string} tool
 * @param {string} status
 * @param {string} content
 * @param {boolean} hasProposal
 */
export function fenceView(tool, status, content, hasProposal) {
  const [, text, tag, json] = /^(.*)\n\n```(assent-[a-z]+)\n([^\n]*)\n```$/s.exec(content) ?? [];
  const isGenuine = hasProposal ? tag === "assent-edit" : fences[tag]?.includes(tool);
  if (status !== "ok" || !isGenuine) return undefined;
  try {
    return h("div", { class: "block", "data-fence": tag }, views[tag](JSON.parse(json), text));
  } catch {
    return undefined; // masking a secret has broken the JSON, so the result is shown as text
  }
}

/** @type {Record<string, (value: any, text: string) => Child>} */
const views = {
  "assent-edit": (edit) => [editHeading(Number(edit.id), edit.commit), notInForceNote(), diffView(edit.diff)],
  "assent-run": (run, text) => [
    code(run.lang, run.code),
    run.stdout && h("pre", { class: "output", "aria-label": "Output", tabindex: 0 }, run.stdout),
    run.stderr && h("pre", { class: "output errors", "aria-label": "Errors", tabindex: 0 }, run.stderr),
    h("p", { class: "meta", title: `Contained by: ${run.layers.join(", ")}` },
      badge(run.exit_code === 0 && !run.timed_out ? "ok" : "error"),
      text, run.truncated && " Its output was cut short."),
  ],
  "assent-preview": ({ lang, markup }) => [
    h("p", { class: "meta" }, `${languageName(lang)} preview, written by the model and sandboxed`),
    preview(lang, markup),
    h("details", {}, h("summary", {}, "Source"), code(lang, markup)),
  ],
};

/**
 * The line above an edit that was applied. It says so if that has since been reverted.
 * @param {number} id
 * @param {string} commit
 */
function editHeading(id, commit) {
  const line = h("p", { class: "meta" });
  const draw = (/** @type {{reverted_by?: number}} */ p) => fill(line,
    badge(p.reverted_by ? "reverted" : "applied"), h("a", { href: `#/proposals/${id}` }, `Proposal ${id}`),
    p.reverted_by ? h("span", {}, "Reverted by ", proposalLink(p.reverted_by)) : h("code", {}, commit.slice(0, 10)));
  const update = async () => draw(await call(`proposals/${id}`));
  draw({});
  update().catch(ignoreError);
  return live(line, update, `${id} main`);
}
