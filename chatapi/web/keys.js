// Keyboard shortcuts. The owner may start typing while no field has the focus, so no plain character approves anything,
// and shortcuts are off during typing.

/** How many milliseconds without a key end the state of typing. */
const pause = 1000;

/**
 * Dispatches a "shortcut" event to the current view for each key that may be one. The view cancels the event if it
 * handles the key. Any other character counts as typing.
 * @param {() => Node | null} view
 */
export function watchKeys(view) {
  let typedAt = -pause;
  const dispatch = (/** @type {string} */ key) =>
    view()?.dispatchEvent(new CustomEvent("shortcut", { detail: key, cancelable: true })) === false;

  addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const isTyping = event.timeStamp - typedAt < pause;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey; // Windows sends AltGr as Ctrl and Alt
    const isCharacter = !isCommand && [...event.key].length === 1;
    const mayBeShortcut = !isCommand && !event.altKey && !(isCharacter && isTyping) && !target.closest("dialog");

    if (target.closest("textarea, select, input:not([type=checkbox])")) {
      if (isCharacter) typedAt = event.timeStamp;
    } else if (event.key === "Enter" && isCommand) {
      event.preventDefault();
      if (isTyping || event.repeat || target.closest("dialog")) return;
      dispatch(event.shiftKey ? "Ctrl+Shift+Enter" : "Ctrl+Enter");
    } else if (event.key === "Enter" || event.key === " ") { // these press the button that has the focus
      if (isTyping) typedAt = event.timeStamp;
      if (target.closest(".controls") && (isTyping || event.repeat)) event.preventDefault();
    } else {
      // Move the focus off the buttons: this key may start a sentence, whose next space would press one.
      const around = isCharacter && target.closest(".controls") && target.closest("[tabindex], dialog");
      if (around instanceof HTMLElement) around.focus({ preventScroll: true });
      if (mayBeShortcut && dispatch(event.key)) event.preventDefault();
      else if (isCharacter) typedAt = event.timeStamp;
    }
  });
}
