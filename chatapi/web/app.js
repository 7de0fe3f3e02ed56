// The page's layout, and the router that picks a view for each address.

import { call, isSignedIn, keepToken } from "./api.js";
import { card } from "./card.js";
import { chatView } from "./chat.js";
import { forgetDrafts } from "./composer.js";
import { conversationList } from "./conversations.js";
import { emptyState, fill, fillAsync, h } from "./dom.js";
import { historyView } from "./history.js";
import { hasAssistant } from "./home.js";
import { inboxView } from "./inbox.js";
import { instructionsView } from "./instructions.js";
import { watchKeys } from "./keys.js";
import { followChats, followLedger, live } from "./live.js";
import { modelView } from "./model.js";
import { signInView } from "./signin.js";

function signOut() {
  keepToken(null);
  forgetDrafts();
  location.reload();
}

/** @type {Record<string, (argument: string, query: URLSearchParams) => HTMLElement>} */
const views = {
  inbox: inboxView,
  history: historyView,
  proposals: (id) => fillAsync(h("section", { class: "page" }),
    async () => card(await call(`proposals/${encodeURIComponent(id)}`))),
  ...(hasAssistant && {
    "": () => chatView(),
    chat: chatView,
    chats: () => h("section", { class: "page" },
      h("header", {}, h("h1", {}, "Past chats"), h("button", { click: signOut }, "Sign out")),
      conversationList("page")),
    instructions: instructionsView,
    model: modelView,
  }),
};

const main = h("main", { tabindex: -1 });

/**
 * @param {string} name
 * @param {string} argument
 * @param {string} query
 */
function view(name, argument, query) {
  if (Object.hasOwn(views, name)) return views[name](decoded(argument), new URLSearchParams(query));
  return emptyState("There is no such page", h("a", { href: "#/" }, "Go to the start"));
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Shows the view for the current address. A view gets a "leave" event when it is replaced or its tab is hidden. */
function route() {
  const old = main.firstChild;
  const hadFocus = main.contains(document.activeElement);
  const [, name = "", argument = "", query = ""] = /^#\/([^/?]*)\/?([^?]*)(.*)/.exec(location.hash) ?? [];
  if (name === "signin" && isSignedIn()) location.replace("#/");
  else if (name === "" && isSignedIn() && !hasAssistant) location.replace("#/inbox");
  else if (!isSignedIn()) fill(document.body, signInView(name === "signin" ? argument : undefined));
  else fill(main, view(name, argument, query));
  main.scrollTo(0, 0);
  old?.dispatchEvent(new Event("leave"));
  const here = name === "instructions" ? "#/instructions" : location.hash || "#/";
  for (const link of document.querySelectorAll("aside nav a")) {
    link.ariaCurrent = link.getAttribute("href") === here ? "page" : null;
  }
  const first = document.querySelector("[data-focus]");
  if (first instanceof HTMLElement && matchMedia("(pointer: fine)").matches) first.focus();
  else if (hadFocus) main.focus({ preventScroll: true });
}

function start() {
  const waiting = h("span", { class: "count" });
  const away = h("p", { class: "note bad away", role: "status", hidden: true },
    "The daemon does not answer. Trying again…");
  const count = async () => {
    const { length } = (await call("proposals?state=open&limit=100")).proposals;
    fill(waiting, length === 100 ? "99+" : length);
    document.title = length ? `(${waiting.textContent}) assent` : "assent";
  };
  fill(document.body,
    h("aside", {},
      h("button", { class: "skip", click: () => main.focus() }, "Skip to the content"),
      h("a", { class: "brand", href: "#/" },
        h("img", { src: "web/icon.svg", alt: "", width: 24 }), h("span", {}, "assent")),
      h("nav", { "aria-label": "Views" },
        hasAssistant && [h("a", { href: "#/" }, "New chat"), h("a", { href: "#/chats", class: "narrow" }, "Chats")],
        h("a", { href: "#/inbox" }, "Inbox", live(waiting, count)),
        hasAssistant && h("a", { href: "#/instructions" }, "Instructions"), h("a", { href: "#/history" }, "History")),
      hasAssistant && conversationList("side"), h("button", { class: "quiet", click: signOut }, "Sign out")),
    main, away);
  followLedger((connected) => (away.hidden = connected));
  if (hasAssistant) followChats();
}

watchKeys(() => main.firstChild);
addEventListener("hashchange", route);
document.addEventListener("visibilitychange", () => main.firstChild?.dispatchEvent(new Event("leave")));
if (isSignedIn()) start();
route();
