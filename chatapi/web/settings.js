// The settings that assent.yaml may leave out, so that it has no line to find or to change.

import { call } from "./api.js";
import { card } from "./card.js";
import { attempt, fill, h } from "./dom.js";
import { address, readText } from "./files.js";
import { fold, hasAll, wordsOf } from "./words.js";

export const settingsPath = "assent.yaml";

/** @typedef {{key: string, name: string, about: string, suggested?: string, choices?: () => string[]}} Setting */

/** @type {Setting[]} a test checks that it has each setting that can be proposed and that a new home lacks */
const optional = [
  {
    key: "timezone", name: "Time zone", about: "for reminders and dates; without it, the server's is used",
    suggested: Intl.DateTimeFormat().resolvedOptions().timeZone, choices: () => Intl.supportedValuesOf("timeZone"),
  },
  { key: "system_prompt", name: "System prompt", about: "text that goes before the playbook" },
  { key: "model.max_tokens", name: "Longest reply", about: "in tokens" },
  { key: "model.context_tokens", name: "Context size", about: "in tokens" },
];

/**
 * Whether a line of the file sets a key. It goes by the key's last part, since a section may be written in many ways.
 * @param {string} content
 * @param {string} key
 */
const isSet = (content, key) => new RegExp(`^[^#\\n]*\\b${key.split(".").at(-1)}["']?\\s*:`, "m").test(content);

/**
 * Returns a link to each of these settings whose key or name has all the words.
 * @param {string} text
 */
export function settingLinks(text) {
  const words = wordsOf(text);
  const fits = (/** @type {Setting} */ s) => hasAll(fold(`${s.key} ${s.name}`), words);
  return optional.filter((s) => words.length > 0 && fits(s)).map((s) =>
    h("a", { href: address(settingsPath, { setting: s.key }) },
      h("span", {}, s.name), " ", h("span", { class: "meta" }, `The setting ${s.key}`)));
}

/** A form for each of these settings that the file lacks. */
export function unsetSettings() {
  const rows = optional.map((setting) => ({ key: setting.key, element: settingRow(setting) }));
  const element = h("section", { class: "unset", hidden: true },
    h("h3", {}, "Not set in this file"), rows.map((row) => row.element));
  let content = "";
  return {
    element,
    /** @param {string} commit */
    async show(commit) {
      ({ content } = await readText(settingsPath, commit));
      for (const row of rows) row.element.hidden = isSet(content, row.key) && !row.element.open;
      element.hidden = rows.every((row) => row.element.hidden);
    },
    /**
     * Opens a setting's form. If the file has the setting, it returns the number of that line instead.
     * @param {string} key
     */
    goTo(key) {
      const row = rows.find((each) => each.key === key);
      if (!row) return 0;
      if (row.element.hidden) return content.split("\n").findIndex((line) => isSet(line, key)) + 1;
      row.element.open = true;
      row.element.querySelector("input")?.focus();
      row.element.scrollIntoView({ block: "center" });
      return 0;
    },
  };
}

/** @param {Setting} setting */
function settingRow({ key, name, about, suggested, choices }) {
  const list = choices && h("datalist", { id: `choices-${key}` }, choices().map((value) => h("option", { value })));
  const input = h("input", {
    "aria-label": name, value: suggested, list: list?.id, required: true, autocomplete: "off",
  });
  const result = h("div", { class: "result" });
  async function propose() {
    const value = input.value.trim();
    const yaml = /^[\w/+-]+$/.test(value) ? value : JSON.stringify(value);
    const shown = card(await call("proposals", {
      title: `Set ${key} to ${value}`, justification: `The owner chose this value for ${key}.`,
      files: [{ path: settingsPath, append: `${key}: ${yaml}` }],
    }));
    fill(result, shown);
    shown.focus();
  }
  /** @type {HTMLFieldSetElement} */
  const controls = h("fieldset", { class: "controls" },
    h("form", { submit: () => attempt(controls, propose) }, input, list, h("button", {}, "Propose")));
  return h("details", { "data-setting": key },
    h("summary", {}, h("strong", {}, name), " (", h("code", {}, key), `): ${about}`),
    h("div", { class: "panel" }, controls, result));
}
