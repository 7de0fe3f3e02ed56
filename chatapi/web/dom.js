// Building elements. Every string becomes a text node: the page's policy forbids
// parsing one as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

// Every form is handled by a script, so the browser must never send one itself.
addEventListener("submit", (event) => event.preventDefault(), { capture: true });

/**
 * An element. A function among the attributes listens for the event of that
 * name, and false leaves an attribute out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces what is in an element. A control that had the focus hands it to the new
 * one with the same id or address.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const name = (/** @type {Element | null} */ e) => e?.id || e?.getAttribute("href");
  const focused = element.contains(document.activeElement) && name(document.activeElement);
  const content = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child instanceof Node) content.append(child);
    else if (child) content.append(visible(String(child)));
  }
  element.replaceChildren(content);
  const successor = focused && [...element.querySelectorAll("[id], a")].find((e) => name(e) === focused);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return element;
}

/**
 * Like fill, but does nothing if the text would stay the same, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const wanted = h("div", {}, ...children);
  if (wanted.textContent !== element.textContent) fill(element, [...wanted.childNodes]);
}

// A joiner or a selector has an honest use after an emoji, and in some scripts.
const joiners = /(?<=[^\p{ASCII}\p{DI}\p{Z}\p{Cc}]|[\d#*])(?:\u200c|\u200d|\u200e|\u200f|\ufe0e|\ufe0f){1,2}/u;
const hidden = new RegExp(`(${joiners.source}|[\\n\\t])|[\\p{Cc}\\p{Zl}\\p{Zp}\\p{DI}]`, "gu");

/**
 * Spells out the characters that could hide or reorder text.
 * @param {string} text
 */
export function visible(text) {
  return text.replaceAll("\r\n", "\n").replace(hidden, (character, spared) => {
    const number = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return spared ?? (character === "\r" ? "␍" : `<U+${number}>`);
  });
}

/**
 * A sentence from the server, which puts commands between backticks.
 * @param {string} text
 */
export const sentence = (text) =>
  withCode(text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)));

/** @param {string} text in which what is between backticks is code */
export const withCode = (text) => text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** @param {unknown} error */
export function failure(error) {
  return h("p", { class: "note bad", role: "alert" }, sentence(error instanceof Error ? error.message : String(error)));
}

/**
 * @param {string} title
 * @param {...Child} advice
 */
export function empty(title, ...advice) {
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, ...advice));
}

/**
 * Fills an element with what is still to come, or with why it did not.
 * @template {Element} E
 * @param {E} element
 * @param {() => Promise<Child>} load
 * @returns {E}
 */
export function later(element, load) {
  const again = () => h("button", { click: () => later(element, load) }, "Try again");
  element.setAttribute("aria-busy", "true");
  load().catch((error) => [failure(error), again()])
    .then((content) => fill(element, content).removeAttribute("aria-busy"));
  return element;
}

/**
 * Runs what a control does, one at a time, and says in place what went wrong. The
 * controls are only marked as disabled, since disabling one takes its focus away.
 * @param {HTMLFieldSetElement} controls
 * @param {() => Promise<unknown>} work
 */
export async function attempt(controls, work) {
  if (controls.ariaDisabled) return;
  controls.querySelector(":scope > .note.bad")?.remove();
  controls.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    controls.append(failure(error));
  }
  controls.ariaDisabled = null;
}

/**
 * Opens a box over the page, until it is closed.
 * @param {string} title
 * @param {...Child} content
 */
export function dialog(title, ...content) {
  const box = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * @param {string} when
 * @param {boolean} [brief] leaves out the hour, on any day but today
 */
export function time(when, brief) {
  const date = new Date(when);
  const now = new Date();
  const isToday = date.toDateString() === now.toDateString();
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = isToday || !brief ? { hour: "numeric", minute: "2-digit" } : {};
  if (!isToday) Object.assign(parts, { day: "numeric", month: "short" });
  if (date.getFullYear() !== now.getFullYear()) parts.year = "numeric";
  return h("time", { datetime: when, title: date.toLocaleString() }, date.toLocaleString([], parts));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A state or a status, in its colour.
 * @param {string} word
 */
export function badge(word) {
  return h("span", { class: "badge", "data-word": word }, word.replace("_", " "));
}

/**
 * A part of a view that is drawn again only if what it shows has changed, so that the owner's
 * selection and folds in it stay, and a screen reader does not repeat it.
 * @param {Record<string, string>} [attributes]
 */
export function part(attributes) {
  const element = h("div", { class: "part", ...attributes });
  /** @type {string | undefined} */
  let shown;
  /**
   * @param {unknown} gist
   * @param {() => Child} content
   */
  function draw(gist, content) {
    if (shown !== JSON.stringify(gist)) fill(element, content());
    shown = JSON.stringify(gist);
  }
  return { element, draw };
}
