// Helpers for the long, searchable lists: the history, a file's passages and search results.

/**
 * Sets an element's children. Those that it already has stay in the document, so they keep their focus, text and
 * selection.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const old of [...parent.children]) if (!wanted.has(old)) old.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Moves the focus among some elements, if the key is an arrow, Home or End on one of them.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} stops
 */
export function moveFocus(event, stops) {
  const at = stops.findIndex((stop) => stop === event.target);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: stops.length - 1 }[event.key];
  const isCaretKey = event.target instanceof HTMLInputElement && event.key !== "ArrowDown";
  if (at < 0 || to === undefined || !stops[to] || isCaretKey || event.altKey || event.shiftKey) return;
  event.preventDefault();
  stops[to].focus();
}

/**
 * Debounces act: the returned function calls it after a pause in typing.
 * @param {() => unknown} act
 */
export function afterTyping(act) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, 150);
  };
}

/**
 * For a button that opens a dialog: if the button is hidden when that closes, neighbour gets the focus.
 * @param {HTMLElement} button
 * @param {HTMLElement} neighbour
 */
export function withFocusFallback(button, neighbour) {
  const rescue = () => button.checkVisibility() || neighbour.focus({ preventScroll: true });
  button.addEventListener("click", () => document.addEventListener("close", rescue, { capture: true, once: true }));
  return button;
}
