// Building elements. Every string becomes a text node: the page's policy forbids
// parsing one as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

// Every form is handled by a script, so the browser must never send one itself.
addEventListener("submit", (event) => event.preventDefault(), { capture: true });

/**
 * Creates an element. An attribute whose value is a function becomes an event listener, and one that is false or
 * undefined is left out.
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
 * Replaces an element's children. If one had the focus, the new child with the same id or href gets it.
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
    else if (child) content.append(revealHidden(String(child)));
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

// Joiners and variation selectors are legitimate after an emoji and in some scripts, so they are not revealed there.
const joiners = /(?<=[^\p{ASCII}\p{DI}\p{Z}\p{Cc}]|[\d#*])(?:\u200c|\u200d|\u200e|\u200f|\ufe0e|\ufe0f){1,2}/u;
const hidden = new RegExp(`(${joiners.source}|[\\n\\t])|[\\p{Cc}\\p{Zl}\\p{Zp}\\p{DI}]`, "gu");

/**
 * Replaces characters that could hide or reorder text by their code, such as <U+202E>.
 * @param {string} text
 */
export function revealHidden(text) {
  return text.replaceAll("\r\n", "\n").replace(hidden, (character, spared) => {
    const number = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return spared ?? (character === "\r" ? "␍" : `<U+${number}>`);
  });
}

/**
 * Formats a message from the server: it capitalizes the first word, and shows text in backticks as code.
 * @param {string} text
 */
export const sentence = (text) =>
  withCode(text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)));

/** @param {string} text its parts in backticks become code elements */
export const withCode = (text) => text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** @param {unknown} error */
export function errorNote(error) {
  return h("p", { class: "note bad", role: "alert" }, sentence(error instanceof Error ? error.message : String(error)));
}

/**
 * @param {string} title
 * @param {...Child} advice
 */
export function emptyState(title, ...advice) {
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, ...advice));
}

/**
 * Fills an element with the result of load. On an error it shows that, and a button to try again.
 * @template {Element} E
 * @param {E} element
 * @param {() => Promise<Child>} load
 * @returns {E}
 */
export function fillAsync(element, load) {
  const again = () => h("button", { click: () => fillAsync(element, load) }, "Try again");
  element.setAttribute("aria-busy", "true");
  load().catch((error) => [errorNote(error), again()])
    .then((content) => fill(element, content).removeAttribute("aria-busy"));
  return element;
}

/**
 * Runs a control's action unless another is running, and shows any error among the controls. It sets only
 * aria-disabled, since really disabling a control would take its focus away.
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
    controls.append(errorNote(error));
  }
  controls.ariaDisabled = null;
}

/**
 * Opens a modal dialog, which is removed when it closes.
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
 * A section of a view that is redrawn only when its key changes. So the owner's selection and collapsed items stay, and
 * a screen reader does not repeat it.
 * @param {Record<string, string>} [attributes]
 */
export function part(attributes) {
  const element = h("div", { class: "part", ...attributes });
  /** @type {string | undefined} */
  let shown;
  /**
   * @param {unknown} key
   * @param {() => Child} content
   */
  function draw(key, content) {
    if (shown !== JSON.stringify(key)) fill(element, content());
    shown = JSON.stringify(key);
  }
  return { element, draw };
}
