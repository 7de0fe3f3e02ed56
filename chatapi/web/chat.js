// The chat view.

import { call, stream } from "./api.js";
import { empty, fill, h, sentence } from "./dom.js";
import { refresh } from "./live.js";
import { Transcript } from "./transcript.js";

/**
 * The chats that are answering. They live on while the owner looks elsewhere,
 * since a dropped stream ends its turn.
 * @type {Map<string, {element: HTMLElement, isWaiting: () => boolean, stop: () => void}>}
 */
const answering = new Map();

/** Each takes one of a browser's six connections, and the rest of the page needs some. */
const mostAnswering = 3;

/** @type {Map<string, string>} what has been typed and not sent, by conversation */
const drafts = new Map();

/** Ends the oldest turn that only waits for its owner, if that is needed to start another. */
function makeRoom() {
  if (answering.size < mostAnswering) return;
  const waiting = [...answering.values()].find((chat) => chat.isWaiting());
  if (!waiting) throw new Error(`${mostAnswering} chats are answering already. Wait for one, or stop it.`);
  waiting.stop();
}

/** @param {string} [id] */
export function chatView(id = "") {
  const known = answering.get(id);
  if (known) return known.element;

  /** @type {AbortController | undefined} */
  let turn;
  const transcript = new Transcript(say);
  const welcome = empty("What can I do for you?", "Tell me to do something differently from now on, and I will propose the change. Nothing changes until you approve it.");
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea", {
    rows: 1, placeholder: "Message", "aria-label": "Message", "data-focus": true,
    input: () => drafts.set(id, box.value),
    keydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
      event.preventDefault();
      say(box.value);
    },
  });
  box.value = drafts.get(id) ?? "";
  const send = h("button", { class: "primary", "data-action": "send", click: () => say(box.value) }, "Send");
  const stop = h("button", { "data-action": "stop", hidden: true, click: () => turn?.abort() }, "Stop");
  const working = h("p", { class: "working", hidden: true, "aria-label": "Working" });
  const model = h("p", { class: "note warn model", role: "status", hidden: true });
  const column = h("div", { class: "column" }, !id && welcome, transcript.element, model, working);
  const element = h("section", { class: "chat" }, stuckToEnd(column), h("div", { class: "composer", keydown: (event) => event.key === "Escape" && turn?.abort() }, box, send, stop));
  element.addEventListener("shortcut", (event) => /** @type {CustomEvent} */ (event).detail === "Escape" && turn?.abort());

  /** @param {string} message */
  async function say(message) {
    if (turn || !message.trim()) return;
    turn = new AbortController();
    [send.hidden, stop.hidden, working.hidden] = [true, false, false];
    let last = "";
    try {
      makeRoom();
      for await (const { name, data } of stream("chat", { message, conversation_id: id }, turn.signal)) {
        last = name;
        working.hidden = name !== "conversation" && name !== "tool_result" && name !== "notice";
        if (name === "conversation") begin(data.id, message);
        else hear(name, data);
      }
      if (last !== "done") throw new Error();
    } catch (error) {
      if (!turn.signal.aborted) transcript.error(last ? "The connection to the daemon broke before the turn had ended." : error);
    }
    transcript.endTurn();
    answering.delete(id);
    turn = undefined;
    [send.hidden, stop.hidden, working.hidden] = [false, true, true];
  }

  /**
   * The message leaves the box only once the daemon has it.
   * @param {string} conversation
   * @param {string} message
   */
  function begin(conversation, message) {
    if (box.value === message) box.value = "";
    drafts.delete(id);
    drafts.set(conversation, box.value);
    welcome.remove();
    model.remove();
    transcript.owner(message);
    column.parentElement?.scrollTo(0, column.scrollHeight);
    answering.set(conversation, { element, isWaiting: () => [...transcript.calls.values()].some((c) => c.isWaiting()), stop: () => turn?.abort() });
    if (id) return;
    id = conversation;
    if (element.isConnected) {
      history.replaceState(null, "", `#/chat/${id}`);
      document.querySelector("aside [aria-current]")?.removeAttribute("aria-current");
    }
    refresh(new Set());
  }

  /**
   * @param {string} name
   * @param {any} data
   */
  function hear(name, data) {
    const view = transcript.calls.get(data.call_id);
    if (name === "text") transcript.text(data.delta);
    if (name === "retract") transcript.retract();
    if (name === "notice") transcript.notice(data.detail);
    if (name === "error") transcript.error(data.detail);
    if (name === "tool_call") transcript.call(data.call_id, data.tool, data.arguments);
    if (name === "progress") view?.progress(data.detail);
    if (name === "tool_request") view?.ask(data, (answer) => call("chat/approve", { conversation_id: id, token: data.token, ...answer }));
    if (name === "tool_result") transcript.result(data.call_id, data);
  }

  call("model").then(({ problem, warming }) => {
    if (problem) fill(model, sentence(`${problem}. Until then, \`/rule TEXT\` and \`/remember TEXT\` work.`)).hidden = false;
    else if (warming) fill(model, "The model is still reading its instructions, so a first reply may be slow.").hidden = false;
  }, () => {}); // the page says once that the daemon is away
  if (id) stored(id).then((conversation) => transcript.replay(conversation), (error) => transcript.error(error));
  return element;
}

/**
 * After a reload, the daemon needs a moment to end the call that was waiting.
 * @param {string} id
 * @returns {Promise<any>}
 */
async function stored(id) {
  for (let tries = 1; ; tries++) {
    const conversation = await call(`conversations/${encodeURIComponent(id)}`);
    if (tries === 10 || !conversation.busy) return conversation;
    await new Promise((go) => setTimeout(go, 200));
  }
}

/**
 * A scrolling box that follows its content's end, until the reader scrolls up. It
 * stops at the top of a card that asks, which is where the warnings are.
 * @param {HTMLElement} content
 */
function stuckToEnd(content) {
  let following = true;
  let top = 0;
  const scroller = h("div", { class: "scroller", scroll() {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40 || (following && scroller.scrollTop >= top);
    top = scroller.scrollTop;
  } }, content);
  new ResizeObserver(() => {
    const asking = content.querySelector(".call:last-child [data-action=approve]")?.closest(".call");
    if (following && asking) asking.scrollIntoView();
    else if (following) scroller.scrollTo(0, scroller.scrollHeight);
  }).observe(content);
  return scroller;
}
