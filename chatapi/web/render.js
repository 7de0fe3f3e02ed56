// Markdown and code. The server parses them, and the page builds the elements.

import { call, pause, Refusal, untilAnswered } from "./api.js";
import { fill, h } from "./dom.js";

/** @typedef {{text: string, class?: string, changed?: boolean}} Span */
/**
 * @typedef {{tag?: string, text?: string, url?: string, start?: number, align?: string, lang?: string,
 *   spans?: Span[], children?: Tree[]}} Tree
 */

/** @type {Record<string, string>} a test checks that it has every language that the server knows */
const languages = {
  c: "C", cpp: "C++", css: "CSS", erlang: "Erlang", go: "Go", html: "HTML", java: "Java",
  javascript: "JavaScript", json: "JSON", jsx: "JSX", python: "Python", rust: "Rust", shell: "Shell",
  sql: "SQL", svg: "SVG", toml: "TOML", yaml: "YAML",
};

/** @param {string} lang */
export const languageName = (lang) => (Object.hasOwn(languages, lang) ? languages[lang] : lang);

/** @type {{item: object, resolve: (result: any) => void, reject: (error: unknown) => void}[]} */
let waiting = [];

/**
 * Asks the server to parse a text. Calls in the same tick share one request.
 * @param {"markdown" | "code" | "diff" | "jsx"} as
 * @param {string} text
 * @param {string} [lang]
 * @returns {Promise<any>}
 */
export function parse(as, text, lang) {
  if (waiting.length === 0) {
    queueMicrotask(() => {
      const batch = waiting;
      waiting = [];
      call("web/render", batch.map((w) => w.item)).then(
        (results) => batch.forEach((w, i) => w.resolve(results[i])),
        (error) => batch.forEach((w) => w.reject(error)));
    });
  }
  return new Promise((resolve, reject) => waiting.push({ item: { as, text, lang }, resolve, reject }));
}

/** @param {Span[] | null} [list] */
export function spans(list) {
  return (list ?? []).map((s) =>
    (s.class || s.changed ? h(s.changed ? "mark" : "span", { class: s.class }, s.text) : s.text));
}

/**
 * @param {string} lang
 * @param {Span[] | undefined} content
 */
function block(lang, content) {
  const text = (content ?? []).map((s) => s.text).join("");
  const click = () => void navigator.clipboard.writeText(text).then(() => fill(copy, "Copied"));
  const copy = h("button", { class: "quiet", click }, "Copy");
  return h("figure", { class: "code" },
    h("figcaption", {}, h("span", {}, languageName(lang)), navigator.clipboard && copy),
    h("pre", { tabindex: 0 }, spans(content)));
}

/**
 * A code block, which is shown as plain text until the server has highlighted it.
 * @param {string} lang
 * @param {string} text
 */
export function code(lang, text) {
  const figure = block(lang, [{ text }]);
  untilAnswered(() => parse("code", text, lang))
    .then((content) => figure.replaceChildren(...block(lang, content).children), () => {});
  return figure;
}

const tags = /** @type {const} */ ([
  "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "hr", "br",
  "em", "strong", "del", "code", "table", "tr", "th", "td",
]);

/**
 * @param {Tree} node
 * @returns {Node | string | undefined}
 */
function build(node) {
  const content = [node.text, ...(node.children ?? []).map(build)];
  if (node.tag === "pre") return block(node.lang ?? "", node.spans);
  if (node.tag === "a") {
    return h("a", { href: node.url, title: node.url, target: "_blank", rel: "noopener noreferrer" }, content);
  }
  const tag = tags.find((known) => known === node.tag);
  return tag ? h(tag, { start: node.start, "data-align": node.align, dir: tag === "p" && "auto" }, content) : node.text;
}

/**
 * A Markdown view whose text can be set again and again while it streams in.
 * @param {string} [text]
 */
export function markdown(text = "") {
  const element = h("div", { class: "markdown" });
  let shown = "";
  /** @type {string[]} */
  let blocks = [];
  let busy = false;
  /** @param {Tree[]} nodes */
  const show = (nodes) => {
    const [before, after] = [blocks, nodes.map((node) => JSON.stringify(node))];
    let same = 0; // unchanged leading blocks are kept, and so is a selection in them
    while (same < after.length && after[same] === before[same]) same++;
    while (element.childNodes.length > same) element.lastChild?.remove();
    element.append(...nodes.slice(same).map((node) => build(node) ?? ""));
    blocks = after;
  };
  /** Shows the latest text. While the daemon does not answer, the blocks so far stay, or else the text is shown raw. */
  const parseAndShow = async () => {
    shown = text;
    try {
      show(await parse("markdown", shown));
    } catch (error) {
      if (blocks.length === 0 || error instanceof Refusal) show([{ tag: "pre", spans: [{ text: shown }] }]);
      throw error;
    }
  };
  const draw = async () => {
    if (busy) return;
    for (busy = true; shown !== text;) {
      await untilAnswered(parseAndShow).catch(() => {}); // the text stays raw if the daemon refuses it
      await pause(40 + shown.length / 200);
    }
    busy = false;
  };
  const set = (/** @type {string} */ latest) => {
    text = latest;
    draw();
  };
  draw();
  return { element, set };
}
