// The one way to search a list: an item matches if it has every word, in any order, also inside a longer word. Case
// and accents do not count. The server's texts.Search does the same, and a test compares them.

import { h } from "./dom.js";

/** @type {Record<string, string>} the letters that Unicode does not split into a plain one and an accent */
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };

/**
 * Returns text in lower case and without accents.
 * @param {string} text
 */
export function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return plain.replace(/\P{ASCII}/gu, (letter) => plainLetters[letter] ?? letter);
}

/** @param {string} query */
export const wordsOf = (query) => fold(query).split(/\s+/).filter(Boolean);

/**
 * @param {string} folded a text, from fold
 * @param {string[]} words from wordsOf
 */
export const hasAll = (folded, words) => words.every((word) => folded.includes(word));

/**
 * Splits text into runs, of which every second one is a match. The first is not, and may be empty.
 * @param {string} text
 * @param {string[]} words from wordsOf
 */
function runs(text, words) {
  const letters = text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const pieces = letters.map(fold);
  const folded = pieces.join("");
  const isMatch = new Uint8Array(folded.length);
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      isMatch.fill(1, at, at + word.length);
    }
  }
  const all = [""];
  let at = 0;
  for (const [i, letter] of letters.entries()) {
    const isInMatch = all.length % 2 === 0;
    if (isMatch.subarray(at, at + pieces[i].length).includes(1) !== isInMatch) all.push("");
    all[all.length - 1] += letter;
    at += pieces[i].length;
  }
  return all;
}

/**
 * Returns text with each of words highlighted.
 * @param {string} text
 * @param {string[]} words from wordsOf
 */
export function marked(text, words) {
  if (words.length === 0) return [text];
  return runs(text, words).map((run, i) => (i % 2 ? h("mark", { class: "found" }, run) : run));
}

/**
 * Shortens a long line to the part around its first match.
 * @param {string} text
 * @param {string[]} words from wordsOf
 */
export function excerpt(text, words) {
  if (text.length <= 240) return text;
  const [before, match] = runs(text, words);
  const from = match ? Math.max(0, before.length - 80) : 0;
  return `${from > 0 ? "…" : ""}${text.slice(from, from + 240)}${from + 240 < text.length ? "…" : ""}`;
}
