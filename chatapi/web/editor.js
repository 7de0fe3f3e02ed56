// The editor on a proposal's card. Saving submits a new version, which goes through the gate and needs its own
// approval. Until then the draft is saved in the browser.

import { call, Refusal } from "./api.js";
import { draftOf, keepDraft } from "./composer.js";
import { excerpt, versions } from "./conflict.js";
import { attempt, fill, h, plural } from "./dom.js";
import { rowsOf } from "./rows.js";

/** @typedef {import("./conflict.js").Part & {choice?: string, own?: string}} Part with the owner's choice */
/** @typedef {{path: string, delete?: boolean, spared?: boolean, parts?: Part[]}} File */
/** @typedef {{base: string, files: File[], earlier?: {path: string, content?: string}[]}} Draft */

/**
 * The choices at a conflict, with their labels.
 * @param {string} [place] of the proposal
 */
const sidesIn = (place) => ({
  main: place ? "Keep the file's" : "Keep main's", proposed: "Take the proposal's", both: "Keep both",
  own: "Write my own",
});

/** @param {string} text */
const withNewline = (text) => (text && !text.endsWith("\n") ? `${text}\n` : text);

/** @param {Part} part */
function textOf({ conflict, choice, own, text = "", main = "", proposed = "" }) {
  if (choice === "own") return withNewline(own ?? "");
  if (!conflict) return text;
  return { main, proposed, both: withNewline(main) + proposed }[choice ?? ""] ?? "";
}

/**
 * Returns a draft's files in the format of the revise route.
 * @param {Draft} draft
 * @returns {{path: string, content?: string, delete?: boolean}[]}
 */
function result({ files }) {
  const isMains = (/** @type {File} */ f) => f.spared || (f.parts?.length === 1 && f.parts[0].choice === "main");
  return files.filter((f) => !isMains(f)).map(({ path, parts = [], ...f }) =>
    (f.delete ? { path, delete: true } : { path, content: parts.map(textOf).join("") }));
}

/**
 * @param {() => Proposal} shown
 * @param {(now: Proposal) => void} saved
 * @param {() => void} toggled
 */
export function editor(shown, saved, toggled) {
  const { id, place } = shown();
  const key = `proposal ${id}`;
  /** @type {Draft | null} */
  let draft = JSON.parse(draftOf(key) || "null");
  const keep = () => keepDraft(key, draft ? JSON.stringify(draft) : "");
  const fields = h("fieldset", { class: "part", input() {
    controls.querySelector(".note")?.remove();
    keep();
  } });
  const progress = h("p", { role: "status" });
  const restart = h("button", { "data-action": "restart", hidden: true, click: () => attempt(controls, open) },
    place ? "Start again from the files" : "Start again from main");
  /** @type {HTMLFieldSetElement} */
  const controls = h("fieldset", { class: "controls" },
    h("button", { class: "primary", "data-action": "save", click: () => attempt(controls, save) }, "Save and review"),
    restart, h("button", { "data-action": "discard", click: () => controls.ariaDisabled || close() }, "Discard"),
    progress);
  const element = h("section", { class: "editor part", "aria-label": `Your edit of proposal ${id}`, tabindex: -1,
    keydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && attempt(controls, save),
  }, fields, controls);

  function draw() {
    element.hidden = !draft;
    restart.hidden = true;
    fill(fields, draft?.files.map((f) => fileEditor(f, place)), draft?.earlier?.map(({ path, content }) =>
      content && excerpt("To copy from: your earlier text of ", path, box(`Your earlier text of ${path}`, content))));
  }

  async function open() {
    /** @type {Draft} */
    const { base, files } = await call(`proposals/${id}/files`);
    for (const file of files) file.parts = file.parts?.filter((part) => part.conflict || part.text);
    draft = { base, files, earlier: draft ? [...result(draft), ...draft.earlier ?? []] : undefined };
    if (draft.earlier) keep();
    draw();
    toggled();
    focusChange(fields, shown().diff ?? "");
  }

  function close() {
    draft = null;
    keep();
    controls.querySelector(".note")?.remove();
    draw();
    toggled();
  }

  async function save() {
    if (!draft) return;
    const undecided = draft.files.flatMap((f) => f.parts ?? []).filter((part) => part.conflict && !part.choice);
    if (undecided.length > 0) throw new Error(`Choose what to keep in ${plural(undecided.length, "more conflict")}.`);
    const sent = JSON.stringify(draft);
    fill(progress, h("span", { class: "working" }, "The gate is judging your version."));
    try {
      const version = { digest: shown().digest, base: draft.base, files: result(draft) };
      /** @type {Proposal} */
      const now = await call(`proposals/${id}/revise`, version);
      if (now.verdicts.some((v) => v.by === "precheck" && !v.approve)) {
        controls.append(...rowsOf(now, "outcome").map((veto) => Object.assign(veto, { role: "alert" })));
        return;
      }
      // Edited during the save.
      if (sent !== JSON.stringify(draft)) keepDraft(`proposal ${now.id}`, JSON.stringify(draft));
      close();
      saved(now);
    } catch (error) {
      restart.hidden = !(error instanceof Refusal && error.status === 409);
      throw error;
    } finally {
      fill(progress);
    }
  }

  draw();
  return { element, open, isOpen: () => draft !== null };
}

/**
 * Puts the cursor at the first conflict, or else at the end of the first line that the proposal adds.
 * @param {HTMLElement} fields
 * @param {string} diff
 */
function focusChange(fields, diff) {
  const first = fields.querySelector("[type=radio]") ?? fields.querySelector("textarea, input");
  const added = /^\+(?!\+\+ )(.+)/m.exec(diff)?.[1] ?? "";
  if (first instanceof HTMLTextAreaElement) {
    const at = first.value.includes(added) ? first.value.indexOf(added) + added.length : 0;
    first.setSelectionRange(at, at);
  }
  if (first instanceof HTMLElement) first.focus();
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => void} [typed] called on each input; without it, the box is read-only
 */
function box(label, text, typed) {
  /** @type {HTMLTextAreaElement} */
  const area = h("textarea", {
    "aria-label": label, rows: Math.min(text.split("\n").length + 1, 20), readonly: !typed, spellcheck: "false",
    autocapitalize: "off", input: () => typed?.(area.value.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n")),
  });
  area.value = text;
  return area;
}

/**
 * @param {File} file
 * @param {string} [place]
 */
function fileEditor(file, place) {
  const { path, parts = [] } = file;
  const plain = (/** @type {Part} */ part) =>
    box(`Text of ${path}`, textOf(part), (own) => Object.assign(part, { choice: "own", own }));
  const folded = (/** @type {Part} */ part) => h("details", {},
    h("summary", {}, `${plural(withNewline(textOf(part)).split("\n").length - 1, "line")} with no conflict`),
    plain(part));
  return excerpt("Your version of ", path,
    file.delete
      ? h("label", { class: "option" },
        h("input", { type: "checkbox", checked: !file.spared, input: (e) => (file.spared = !e.target.checked) }),
        "Delete this file")
      : parts.some((part) => part.conflict)
        ? parts.map((part) => (part.conflict ? conflictEditor(path, part, place) : folded(part)))
        : (parts.length > 0 ? parts : (file.parts = [{}])).map(plain));
}

let conflicts = 0;

/**
 * @param {string} path
 * @param {Part} part
 * @param {string} [place]
 */
function conflictEditor(path, part, place) {
  const sides = sidesIn(place);
  const name = `conflict-${++conflicts}`;
  const area = box(`What these lines of ${path} become`, textOf(part), (own) => {
    Object.assign(part, { choice: "own", own });
    radios[radios.length - 1].checked = true;
  });
  area.placeholder = "Choose above, or write the lines here";
  const radios = Object.keys(sides).map((value) => h("input", {
    type: "radio", name, value, checked: part.choice === value,
    input() {
      if (value === "own") part.own ??= area.value;
      part.choice = value;
      area.value = textOf(part);
    },
  }));
  return h("div", {}, versions(part, place),
    h("div", { class: "options", role: "radiogroup", "aria-label": `What to keep in ${path}` },
      Object.values(sides).map((label, i) => h("label", { class: "option" }, radios[i], label))),
    area);
}
