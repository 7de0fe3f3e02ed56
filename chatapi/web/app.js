// The frame of the page, and which view each address shows.

import { call, isSignedIn, keepToken } from "./api.js";
import { card } from "./card.js";
import { chatView } from "./chat.js";
import { conversationList } from "./conversations.js";
import { empty, fill, h, later } from "./dom.js";
import { historyView } from "./history.js";
import { inboxView } from "./inbox.js";
import { watchKeys } from "./keys.js";
import { follow, live, refresh } from "./live.js";
import { signInView } from "./signin.js";

function signOut() {
  keepToken(null);
  location.reload();
}

/** @type {Record<string, (argument: string) => HTMLElement>} */
const views = {
  "": () => chatView(),
  chat: chatView,
  chats: () => h("section", { class: "page" }, h("header", {}, h("h1", {}, "Past chats"), h("button", { click: signOut }, "Sign out")), conversationList()),
  inbox: inboxView,
  history: historyView,
  proposals: (id) => later(h("section", { class: "page" }), async () => card(await call(`proposals/${encodeURIComponent(id)}`))),
};

const main = h("main");

function route() {
  const [, name = "", argument = ""] = location.hash.split("/");
  if (name === "signin" && isSignedIn()) location.replace("#/");
  else if (!isSignedIn()) fill(document.body, signInView(name === "signin" ? argument : undefined));
  else fill(main, Object.hasOwn(views, name) ? views[name](argument) : empty("There is no such page", h("a", { href: "#/" }, "Go to the chat")));
  for (const link of document.querySelectorAll("aside nav a")) link.ariaCurrent = link.getAttribute("href") === (location.hash || "#/") ? "page" : null;
  if (matchMedia("(pointer: fine)").matches) /** @type {HTMLElement | null} */ (document.querySelector("[data-focus]"))?.focus();
  refresh();
}

function start() {
  const waiting = h("span", { class: "count" });
  const away = h("p", { class: "note bad away", role: "status", hidden: true }, "The daemon does not answer. Trying again…");
  const count = async () => {
    const { length } = (await call("proposals?state=open&limit=100")).proposals;
    fill(waiting, length === 100 ? "99+" : length);
    document.title = length ? `(${waiting.textContent}) assent` : "assent";
  };
  fill(document.body,
    h("aside", {},
      h("a", { class: "brand", href: "#/" }, h("img", { src: "web/icon.svg", alt: "", width: 24 }), h("span", {}, "assent")),
      h("nav", { "aria-label": "Views" },
        h("a", { href: "#/" }, "New chat"), h("a", { href: "#/chats", class: "narrow" }, "Chats"),
        h("a", { href: "#/inbox" }, "Inbox", live(waiting, count)), h("a", { href: "#/history" }, "History")),
      conversationList(), h("button", { class: "quiet", click: signOut }, "Sign out")),
    main, away);
  follow((connected) => (away.hidden = connected));
}

watchKeys(() => main.firstChild);
addEventListener("hashchange", route);
if (isSignedIn()) start();
route();
