// The assistant's instruction files: their page addresses, reading them, and splitting their text into passages.

import { call, Refusal } from "./api.js";

/** @typedef {{path: string, kind: string, active?: boolean}} Listed */
/** @typedef {{commit: string, tip: string, files: Listed[], in_force?: string, problem?: string}} Version */

/**
 * A line, with the wrapped lines that continue its sentence.
 * @typedef {{line: number, count: number, text: string}} Passage
 */

const escaped = (/** @type {string} */ path) => path.split("/").map(encodeURIComponent).join("/");

/** @param {Record<string, string | number | boolean | undefined>} values */
function query(values) {
  const given = Object.entries(values).filter(([, value]) => value).map(([name, value]) => [name, String(value)]);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/**
 * The page's address for a file.
 * @param {string} path empty for the playbook in force
 * @param {{commit?: string, line?: number, find?: string}} [where]
 */
export const address = (path, where = {}) => `#/instructions${path && "/"}${escaped(path)}${query(where)}`;

/**
 * @param {string} commit empty for main's tip
 * @returns {Promise<Version>}
 */
export const readVersion = (commit) => call(`files${query({ commit })}`);

/**
 * @param {string} path
 * @param {string} commit
 * @param {boolean} [blame]
 * @returns {Promise<{content: string, lines?: string[], origins?: Record<string, Origin>}>}
 */
export const readFile = (path, commit, blame) => call(`files/${escaped(path)}${query({ commit, blame })}`);

/**
 * Reads a file's text. If it is not text, such as a skill's picture, notText says why.
 * @param {string} path
 * @param {string} commit
 * @returns {Promise<{content: string, notText?: string}>}
 */
export const readText = (path, commit) => readFile(path, commit).catch((error) => {
  if (error instanceof Refusal && error.status === 422) return { content: "", notText: error.message };
  throw error;
});

/** Patterns for a long line that ends in mid-sentence, and for a line that can continue it. */
const [unfinished, continuation] = [/^(?![#|]).{59,}[^.!?:]$/, /^ *(?!\d+[.)] |[\w-]+: |```)[\p{L}\d"'(`[]/u];

/**
 * Cuts a file into passages, and leaves out the blank lines.
 * @param {string} path
 * @param {string} content
 */
export function passages(path, content) {
  /** @type {Passage[]} */
  const all = [];
  const isProse = /\.md$/i.test(path);
  const lines = content.split("\n");
  for (const [i, text] of lines.entries()) {
    if (/^[ \t]*$/.test(text)) continue;
    const last = all.at(-1);
    if (last && isProse && unfinished.test(lines[i - 1]) && continuation.test(text) && last.line + last.count > i) {
      last.text += `\n${text}`;
      last.count++;
    } else {
      all.push({ line: i + 1, count: 1, text });
    }
  }
  return all;
}

/**
 * A passage as one line, for the browser to wrap.
 * @param {string} text
 */
export const unwrapped = (text) => text.replace(/\n */g, " ");
