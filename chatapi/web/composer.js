// The box in which the owner types a message. Unsent text is saved in the browser, for each conversation.

import { h } from "./dom.js";
import { homeFolder } from "./home.js";

/** The prefix of every home's drafts at this address. */
const draftsPrefix = `assent drafts for ${location.pathname} `;
const draftPrefix = `${draftsPrefix}${JSON.stringify(homeFolder)} `;

/** A tap this soon after one on Send or Stop is the second half of a double tap. */
const doubleTapTime = 600;

/**
 * Removes the drafts whose keys have a prefix, and returns each with the rest of its key.
 * @param {string} prefix
 */
function takeDrafts(prefix) {
  const found = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  for (const [key] of found) localStorage.removeItem(key);
  return found.map(([key, text]) => [key.slice(prefix.length), text]);
}

// An earlier release kept its drafts without their home.
if (homeFolder) for (const [name, text] of takeDrafts(`assent draft for ${location.pathname} `)) keepDraft(name, text);

/**
 * @param {string} conversation
 * @param {string} text empty to forget the draft
 */
export function keepDraft(conversation, text) {
  localStorage.removeItem(draftPrefix + conversation);
  try {
    if (text) localStorage.setItem(draftPrefix + conversation, text);
  } catch {
    // The storage is full. The text is still in the box.
  }
}

/** @param {string} conversation */
export const draftOf = (conversation) => localStorage.getItem(draftPrefix + conversation) ?? "";

/**
 * Opens a new chat with a message ready to send. It goes below any draft that the owner already has.
 * @param {string} message
 */
export function prepareChat(message) {
  const begun = draftOf("");
  if (!begun.includes(message)) keepDraft("", begun ? `${begun}\n\n${message}` : message);
  location.hash = "#/";
}

export function forgetDrafts() {
  takeDrafts(draftsPrefix);
}

/**
 * @param {string} conversation empty for a new one
 * @param {(message: string) => void} say
 * @param {() => void} stop
 */
export function composer(conversation, say, stop) {
  const isTouch = () => matchMedia("(pointer: coarse)").matches;
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 1, placeholder: "Message", "aria-label": "Message", "data-focus": true,
    input: () => keepDraft(conversation, box.value),
    keydown(event) {
      if (event.key === "Escape" && !event.isComposing) stop();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || isTouch()) return;
      event.preventDefault();
      say(box.value);
    },
  });
  box.value = draftOf(conversation);
  let tappedAt = -Infinity;
  /** @type {(act: () => void) => (event: MouseEvent) => void} the two buttons take each other's place */
  const oneTap = (act) => (event) => {
    const isByKey = event.detail === 0;
    if (!isByKey && event.timeStamp - tappedAt < doubleTapTime) return;
    tappedAt = event.timeStamp;
    act();
  };
  const send = oneTap(() => say(box.value));
  const sendButton = h("button", { class: "primary", "data-action": "send", click: send }, "Send");
  const stopButton = h("button", { "data-action": "stop", hidden: true, click: oneTap(stop) }, "Stop");
  const focus = () => isTouch() || box.focus(); // on a phone that would bring up the keyboard

  return {
    element: h("div", { class: "composer" }, box, sendButton, stopButton),
    focus,
    isBusy: () => sendButton.hidden,

    /** @param {string} text which has been sent in another way, and is cleared unless the owner has changed it */
    clear(text) {
      if (box.value !== text) return;
      box.value = "";
      keepDraft(conversation, "");
    },

    /** @param {boolean} busy */
    setBusy(busy) {
      if (document.activeElement === (busy ? sendButton : stopButton)) focus();
      [sendButton.hidden, stopButton.hidden] = [busy, !busy];
    },

    /**
     * Clears the box once the daemon has accepted the message, and moves any draft to the conversation's ID.
     * @param {string} id of the conversation, which may be new
     * @param {string} [message]
     */
    accepted(id, message) {
      // If the owner has left this view and begun another draft, that one stays.
      if (draftOf(conversation) === box.value) keepDraft(conversation, "");
      if (box.value === message) box.value = "";
      if (id === conversation && draftOf(id)) return;
      conversation = id;
      keepDraft(conversation, box.value);
    },
  };
}
