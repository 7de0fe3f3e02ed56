// The list of past conversations.

import { call } from "./api.js";
import { fill, h, later } from "./dom.js";
import { live } from "./live.js";

const pageSize = 40;

/**
 * @param {string} before
 * @returns {Promise<HTMLElement[]>}
 */
async function page(before) {
  /** @type {{conversations: {id: string, title: string}[]}} */
  const { conversations } = await call(`conversations?limit=${pageSize}&before=${before}`);
  const links = conversations.map(({ id, title }) =>
    h("a", { href: `#/chat/${id}`, title, "aria-current": location.hash === `#/chat/${id}` && "page" }, title || id));
  if (links.length < pageSize) return links.length > 0 || before ? links : [h("p", {}, "No chats yet.")];
  /** @type {HTMLElement} */
  const more = h("div", {}, h("button", { class: "quiet", click: () => later(more, () => page(conversations[pageSize - 1].id)) }, "Older"));
  return [...links, more];
}

export function conversationList() {
  const list = later(h("nav", { class: "conversations", "aria-label": "Past chats" }), () => page(""));
  return live(list, async () => {
    const links = await page("");
    if (links[0].getAttribute("href") !== list.firstElementChild?.getAttribute("href")) fill(list, links);
  });
}
