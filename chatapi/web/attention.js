// What waits for the owner, in any view: the counts in the navigation and the title, and a reminder that has come due.

import { call, newest } from "./api.js";
import { isInView, markRead } from "./conversations.js";
import { attempt, fill, h, part, sentence, time } from "./dom.js";
import { live, refresh } from "./live.js";
import { markdown } from "./render.js";

/** @typedef {import("./conversations.js").Heading} Heading */

/** A reply that says nothing: it is empty, or only the word with which a model says that it has nothing to report. */
const silence = /^\s*$|^\P{L}*silent\P{L}*$/iu;

const waiting = { proposals: 0, chats: 0, hasReminder: false };

/** @param {number} count */
const short = (count) => (count > 99 ? "99+" : count);

function drawTitle() {
  const count = waiting.proposals + waiting.chats;
  const name = waiting.hasReminder ? "Reminder · assent" : "assent";
  document.title = count ? `(${short(count)}) ${name}` : name;
}

/** The number of open proposals. */
export function proposalCount() {
  const count = h("span", { class: "count" });
  return live(count, async () => {
    waiting.proposals = (await call("proposals?state=open&limit=100")).proposals.length;
    fill(count, short(waiting.proposals));
    drawTitle();
  });
}

/** Returns the number of unread chats, and the banner that shows the latest unread reminder. */
export function unreadViews() {
  const count = h("span", { class: "count", title: "Unread" });
  const banner = part({ class: "reminders", "aria-live": "assertive" });
  async function update() {
    /** @type {Heading[]} */
    const all = await newest("conversations", "conversations", { unread: "true" }, Infinity, 1000);
    const unread = all.filter((chat) => !isInView(chat.id));
    const reminders = unread.filter((chat) => chat.scheduled);
    waiting.chats = unread.length;
    waiting.hasReminder = reminders.length > 0;
    fill(count, short(unread.length));
    drawTitle();
    const latest = reminders.length > 0 && await call(`conversations/${reminders[0].id}`);
    banner.draw(reminders, () => latest && reminderView(latest, reminders));
  }
  return { count: live(count, update, "chats"), banner: banner.element };
}

/**
 * @param {Heading & import("./transcript.js").Conversation} chat
 * @param {Heading[]} all the unread reminders
 */
function reminderView(chat, all) {
  const controls = h("fieldset", { class: "controls" });
  /** @type {(action: string, label: string, chats: Heading[]) => HTMLElement} */
  const readButton = (action, label, chats) => h("button", {
    "data-action": action,
    click: () => attempt(controls, async () => {
      for (const { id } of chats) await markRead(id);
      refresh(["chats"]);
    }),
  }, label);
  fill(controls,
    h("a", { href: `#/chat/${chat.id}` }, "Open"),
    readButton("read", "Mark as read", [chat]),
    all.length > 1 && readButton("read-all", `Mark all ${all.length} as read`, all));
  return h("section", { class: "reminder" },
    h("p", { class: "meta" }, h("strong", {}, "Reminder"), time(chat.updated)),
    h("div", { class: "gist" }, gist(chat)),
    controls);
}

/**
 * The run's reply or failure, with the schedule's own message, so that the reminder comes whatever the model has said.
 * @param {import("./transcript.js").Conversation} conversation
 */
function gist({ messages, notes }) {
  const last = messages.at(-1);
  const failure = notes.find((note) => note.kind !== "notice" && note.after === messages.length);
  const hasReply = last?.role === "assistant" && !silence.test(last.content ?? "");
  const message = messages[0]?.content;
  if (hasReply && !failure) return [markdown(last.content).element, h("p", { class: "meta", dir: "auto" }, message)];
  return [
    h("p", { dir: "auto" }, message),
    failure && h("p", { class: "errors" }, "Its run failed. ", sentence(failure.detail)),
  ];
}
