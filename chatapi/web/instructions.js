// The instructions view: the assistant's playbooks, memory, skills and settings, now or at an earlier commit.

import { badge, errorNote, fill, h, refill, sentence } from "./dom.js";
import { fileView } from "./file.js";
import { address, readVersion } from "./files.js";
import { live } from "./live.js";
import { searchBox } from "./search.js";
import { settingLinks, settingsPath, unsetSettings } from "./settings.js";

/** @typedef {import("./files.js").Version} Version */

/** @type {Record<string, string>} in the order of the list */
const kinds = {
  playbook: "Playbooks", charter: "Charter", memory: "Memory", settings: "Settings", skill: "Skills",
  schedule: "Schedules",
  instructions: "Instruction files",
};

/** Whether the list of files has room beside the text. */
const wide = matchMedia("(width >= 68rem)");

/**
 * @param {string} path empty for the playbook in force
 * @param {URLSearchParams} query may have a commit, a line or a setting, and words to find
 */
export function instructionsView(path, query) {
  const commit = query.get("commit") ?? "";
  const line = Number(query.get("line"));
  const home = address(path, { commit, line });
  const isChosen = path !== "";
  let version = read(commit);
  /** @type {ReturnType<typeof fileView> | undefined} */
  let file;

  const problem = h("div", { class: "problem" });
  const versionNotes = h("div", { class: "problem", role: "status" });
  const list = h("nav", { "aria-label": "Files" });
  const picker = h("details", { class: "picker", open: wide.matches }, h("summary", {}, "All files"), list);
  wide.onchange = () => (picker.open = wide.matches);
  const heading = h("h2", { tabindex: -1 });
  const sheet = h("section", { class: "sheet" }, heading,
    h("p", { class: "meta" }, commit ? "Open a line to see why it came." : "Open a line to change or remove it."));
  const unset = path === settingsPath && !commit ? unsetSettings() : undefined;
  const foundSettings = h("ul", { class: "hits", "aria-label": "Settings" });
  const body = h("div", { class: "shelf", hidden: true }, picker, sheet);
  const search = searchBox(query.get("find") ?? "", commit, () => version, (find) => {
    body.classList.toggle("covered", find !== "");
    fill(foundSettings, settingLinks(commit ? "" : find).map((link) => h("li", {}, link)));
    if (!element.isConnected) return;
    // So Back restores it.
    history.replaceState(null, "", find ? address(isChosen ? path : "", { commit, find }) : home);
  });
  search.input.toggleAttribute("data-focus", !isChosen || query.has("find"));
  const element = h("section", { class: "page instructions", shortcut },
    h("header", {}, h("h1", {}, "Instructions"), h("search", {}, search.input)),
    problem, versionNotes, search.element, foundSettings, body);

  /** @param {CustomEvent<string>} event */
  function shortcut(event) {
    if (event.detail === "/") {
      event.preventDefault();
      search.input.focus();
      search.input.select();
    } else if (event.detail === "Ctrl+Enter") {
      const approve = document.activeElement?.closest(".card")?.querySelector("[data-action=approve]:not([hidden])");
      if (approve instanceof HTMLElement) approve.click();
    }
  }

  async function draw() {
    const now = await version;
    path ||= now.files[0]?.path ?? "assent.yaml";
    const listed = now.files.find((f) => f.path === path);
    refill(versionNotes, notes(now, commit, path));
    refill(list, Object.entries(kinds).flatMap(([kind, name]) => group(now, kind, name)));
    refill(heading, [h("span", {}, h("code", {}, path), " ", listed?.active && mark(now))]);
    const isNew = !file;
    if (!file) sheet.append((file = fileView(path, !commit)).element, unset?.element ?? "");
    await file.show(now.commit, Boolean(listed));
    if (listed) await unset?.show(now.commit);
    fill(problem);
    body.hidden = false;
    if (!isNew || !isChosen || document.activeElement === search.input) return;
    heading.focus({ preventScroll: true });
    const wanted = line || unset?.goTo(query.get("setting") ?? "");
    if (wanted) file.goTo(wanted);
  }

  /**
   * @param {Version} now
   * @param {string} kind
   * @param {string} name
   */
  function group(now, kind, name) {
    if (kind === "schedule" && !commit) return []; // the present ones have a view of their own
    const links = now.files.filter((f) => f.kind === kind).map((f) => h("li", {},
      h("a", { href: address(f.path, { commit }), "aria-current": f.path === path && "page" },
        f.path.replace(/^(playbooks|memory|skills|schedules)\/|\/SKILL\.md$|\.md$/g, ""), " ", f.active && mark(now))));
    return links.length > 0 ? [h("h3", {}, name), h("ul", { "aria-label": name }, links)] : [];
  }

  /** @param {Version} now */
  function mark(now) {
    const isInForce = now.commit === (now.in_force ?? now.tip);
    const word = badge(isInForce ? "in force" : "active");
    word.classList.toggle("good", isInForce);
    return word;
  }

  const first = draw().catch((error) => fill(problem, errorNote(error),
    h("p", {}, commit ? h("a", { href: address("") }, "Read the present version")
      : h("button", { click: () => element.dispatchEvent(new Event("stale")) }, "Try again"))));
  if (query.has("find")) search.search();
  live(body, async () => element.dispatchEvent(new Event("stale")), "main"); // a manual commit has no ledger event
  return live(element, async () => {
    await first;
    version = Promise.resolve(await read(commit));
    await draw();
  });
}

/**
 * Reads the list of a commit's files, sorted for display.
 * @param {string} commit
 */
async function read(commit) {
  const version = await readVersion(commit);
  const rank = (/** @type {import("./files.js").Listed} */ f) => (f.active ? -1 : Object.keys(kinds).indexOf(f.kind));
  version.files.sort((a, b) => rank(a) - rank(b));
  return version;
}

/**
 * Returns the notes that say whether the version on the screen is the latest, and whether it is in force.
 * @param {Version} version
 * @param {string} asked the commit in the address
 * @param {string} path
 */
function notes({ commit, tip, in_force: inForce, problem }, asked, path) {
  const name = (/** @type {string} */ hash) => h("code", {}, hash.slice(0, 10));
  const all = [];
  if (asked) {
    all.push(h("p", { class: commit === tip ? "note" : "note warn" },
      h("strong", {}, commit === tip ? "This is still the latest version, " : "This is an earlier version, "),
      name(commit), ". It is read-only here. ", h("a", { href: address(path) }, "Go to the present version")));
  }
  if (problem) {
    all.push(h("p", { class: "note bad" },
      h("strong", {}, commit === inForce ? "This version is still in force. " : "This version is not in force. "),
      inForce && commit !== inForce && h("a", { href: address("", { commit: inForce }) }, "Read ", name(inForce)),
      "\n", sentence(problem)));
  }
  return all;
}
