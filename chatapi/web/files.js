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
 * @param {{commit?: string, line?: number, find?: string, setting?: string}} [where]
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

/** A long line that has no closing punctuation. */
const unfinished = /^(?![#|]).{59,}[^.!?:]$/;
/** The lines that can continue it: one that is indented and starts no item, and one that starts in lower case. */
const [indented, lowerCase] = [/^ +(?!\d+[.)] |[\w-]+: |```)[\p{L}\d"'(`[]/u, /^(?![\w-]+: )\p{Ll}/u];
const finished = /[.!?:]["'’”)`*]*\s*$/;
const longestPassage = 20; // lines

/**
 * Returns how many lines the passage at an index has. Remove deletes them all, so a line is a passage by itself unless
 * the text is plainly wrapped: it is indented under its start, or it runs on in lower case to the end of a sentence.
 * @param {string[]} lines
 * @param {number} first
 * @param {boolean} hasParagraphs whether a line at the margin can continue another
 */
function lengthOf(lines, first, hasParagraphs) {
  let count = 1;
  const end = Math.min(lines.length, first + longestPassage);
  for (let i = first + 1; i < end && unfinished.test(lines[i - 1]); i++) {
    const isUnder = indented.test(lines[i]) && lines[i].search(/\S/) > lines[first].search(/\S/);
    if (!isUnder && !(hasParagraphs && lowerCase.test(lines[i].trimStart()))) break;
    if (isUnder || finished.test(lines[i])) count = i + 1 - first;
  }
  return count;
}

/**
 * Cuts a file into passages, and leaves out the blank lines.
 * @param {string} path
 * @param {string} content
 */
export function passages(path, content) {
  /** @type {Passage[]} */
  const all = [];
  const isProse = /\.md$/i.test(path);
  const hasParagraphs = !path.startsWith("memory/"); // there each line is a note
  const lines = content.split("\n");
  for (let i = 0; i < lines.length;) {
    const count = isProse ? lengthOf(lines, i, hasParagraphs) : 1;
    const text = lines.slice(i, i + count).join("\n");
    if (!/^[ \t]*$/.test(text)) all.push({ line: i + 1, count, text });
    i += count;
  }
  return all;
}

/**
 * A passage as one line, for the browser to wrap.
 * @param {string} text
 */
export const unwrapped = (text) => text.replace(/\n */g, " ");
