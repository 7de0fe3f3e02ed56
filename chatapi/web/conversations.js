// The list of past conversations, the last used first, with search, rename and delete.

import { call, newest } from "./api.js";
import { keepDraft } from "./composer.js";
import { attempt, dialog, fill, fillAsync, h, time } from "./dom.js";
import { live, refresh } from "./live.js";

/**
 * @typedef {{id: string, title: string, updated: string, busy: boolean, unread: boolean,
 *   scheduled?: boolean}} Heading
 */

const pageSize = 40;

/** @param {string} id */
const isCurrent = (id) => location.hash.split("?")[0] === `#/chat/${id}`;

/**
 * Whether this window shows a chat, and can be seen.
 * @param {string} id
 */
export const isInView = (id) => isCurrent(id) && !document.hidden;

/** @param {string} id */
export const markRead = (id) => call(`conversations/${id}`, { unread: false }, { method: "PATCH" });

/**
 * @param {string} name a prefix for its element ids, since the page can have two lists
 * @param {{search: string}} [state] which it changes in place
 */
export function conversationList(name, state = { search: "" }) {
  let count = pageSize;
  let asked = 0;
  let shown = "";
  const list = h("nav", { "aria-label": "Past chats" });
  const search = h("input", {
    type: "search", placeholder: "Search chats", "aria-label": "Search chats", value: state.search,
    input() {
      state.search = search.value;
      reload(pageSize);
    },
  });

  /** @param {number} wanted */
  function reload(wanted) {
    count = wanted;
    shown = "";
    fillAsync(list, async () => (await load()) ?? [...list.children]);
  }

  /** Returns the new rows, or undefined if nothing has changed or a later load has started. */
  async function load() {
    const mine = ++asked;
    const text = search.value.trim();
    /** @type {Heading[]} */
    const chats = await newest("conversations", "conversations", { text }, count, pageSize);
    for (const chat of chats) chat.unread &&= !isInView(chat.id);
    const key = JSON.stringify([chats, location.hash]);
    if (mine !== asked || shown === key) return undefined;
    shown = key;
    if (chats.length === 0) return [h("p", {}, text ? "No chat has these words." : "No chats yet.")];
    const older = h("button", { id: `${name}-older`, class: "quiet", click: () => reload(count + pageSize) }, "Older");
    return [...chats.map(row), chats.length === count && older];
  }

  /** @param {Heading} chat */
  function row(chat) {
    const href = `#/chat/${chat.id}`;
    const title = chat.title || chat.id;
    /** @type {(label: string, act: (chat: Heading) => void) => HTMLElement} */
    const button = (label, act) => h("button", {
      id: `${name}-${label}-${chat.id}`, class: "quiet", "data-action": label.toLowerCase(),
      "aria-label": `${label} ${title}`, click: () => act({ ...chat, title }),
    }, label);
    return h("div", { class: chat.unread ? "conversation unread" : "conversation" },
      h("a", { href, title, "aria-current": isCurrent(chat.id) && "page" }, title),
      h("p", { class: "meta" },
        chat.busy ? h("span", { class: "working" }, "Under way")
          : h("span", {}, chat.unread && h("strong", {}, "Unread "), time(chat.updated, true)),
        button("Rename", rename), button("Delete", remove)));
  }

  reload(pageSize);
  return live(h("div", { class: "conversations" }, search, list), async () => {
    const rows = await load();
    if (rows) fill(list, rows);
  }, "chats");
}

/** @param {Heading} chat */
function rename(chat) {
  const title = h("input", { value: chat.title, "aria-label": "Title", required: true, maxlength: 80 });
  const controls = h("fieldset", { class: "controls" });
  const save = async () => {
    await call(`conversations/${chat.id}`, { title: title.value }, { method: "PATCH" });
    box.close();
    refresh(["chats"]);
  };
  fill(controls, h("form", { submit: () => attempt(controls, save) }, title,
    h("button", { class: "primary" }, "Rename"), h("button", { type: "button", click: () => box.close() }, "Cancel")));
  const box = dialog("Rename this chat", controls);
  title.select();
}

/** @param {Heading} chat */
function remove(chat) {
  const controls = h("fieldset", { class: "controls" });
  const confirm = async () => {
    await call(`conversations/${chat.id}`, undefined, { method: "DELETE" });
    box.close();
    keepDraft(chat.id, "");
    if (isCurrent(chat.id)) location.replace("#/");
    refresh(["chats"]);
  };
  fill(controls,
    h("button", { class: "danger", "data-action": "confirm", click: () => attempt(controls, confirm) }, "Delete"),
    h("button", { autofocus: true, click: () => box.close() }, "Cancel"));
  const box = dialog("Delete this chat?",
    h("p", {}, h("q", {}, chat.title), " will be gone for good. ", chat.busy && "Its turn will be stopped. ",
      "Its proposals and the changes that you approved stay."),
    controls);
}
