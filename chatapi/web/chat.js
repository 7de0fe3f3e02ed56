// The chat view. A turn runs in the daemon and this view only watches it, so the view can disconnect at any time and
// catch up later.

import { call, Refusal, stream } from "./api.js";
import { composer } from "./composer.js";
import { emptyState, errorNote, fill, h } from "./dom.js";
import { live, refresh } from "./live.js";
import { modelStatus } from "./model.js";
import { autoScroller } from "./scroller.js";
import { Transcript } from "./transcript.js";

const reconnectTime = 1000;

/** @param {string} [id] empty for a new chat, until the daemon has its first message */
export function chatView(id = "") {
  /** @type {import("./transcript.js").Conversation} */
  let stored = { messages: [], notes: [], busy: false };
  let connection = new AbortController();
  let lastEvent = "";
  let isListening = false;
  /** @type {{message?: string, stop?: boolean} | undefined} the request that was sent, until its turn begins */
  let sending;

  const path = () => `conversations/${encodeURIComponent(id)}`;
  const transcript = new Transcript({
    say, stop, retry,
    answer: (token, answer) => call("chat/approve", { conversation_id: id, token, ...answer }),
  });
  const input = composer(id, say, stop);
  const welcome = emptyState("What can I do for you?", "Tell me to do something differently from now on, " +
    "and I will propose the change. Nothing changes until you approve it.");
  const model = modelStatus();
  const loadProblem = h("div", { class: "problem" });
  const sendProblem = h("div", { class: "problem" });
  const busyElsewhere = h("p", { class: "note", role: "status" },
    "This chat is answering in another process, such as a terminal. Answer or stop it there.");
  const working = h("p", { class: "working", hidden: true, role: "img", "aria-label": "Working" });
  const column = h("div", { class: "column" },
    !id && welcome, transcript.element, loadProblem, sendProblem, model, working);
  const element = h("section", {
    class: "chat",
    shortcut: (event) => event.detail === "Escape" && stop(),
    leave: dropIfHidden,
  }, autoScroller(column), input.element);

  /** @param {boolean} busy */
  function setBusy(busy) {
    if (busy !== input.isBusy()) working.hidden = !busy;
    input.setBusy(busy);
  }

  /** Aborts the current request, so that only one stream ever draws, and returns the signal for the next. */
  function reconnect() {
    connection.abort();
    connection = new AbortController();
    return connection.signal;
  }

  /** Closes the connection of a view that is out of sight. A browser allows only six per server, across all tabs. */
  function dropIfHidden() {
    if (!sending && (document.hidden || !element.isConnected)) connection.abort();
  }

  /** @param {string} message */
  function say(message) {
    if (message.trim() === "/model") {
      input.accepted(id, message);
      location.hash = "#/model";
    } else if (message.trim()) startTurn({ message });
  }

  function retry() {
    input.focus(); // the Retry button is about to be removed
    startTurn({ retry: true });
  }

  /** @param {{message?: string, retry?: boolean}} request */
  async function startTurn(request) {
    if (input.isBusy()) return;
    const signal = reconnect();
    sending = { message: request.message };
    fill(sendProblem);
    setBusy(true);
    try {
      await listen(stream("chat", { ...request, conversation_id: id, detach: true }, { signal }), signal);
    } catch (error) {
      if (sending) {
        const isBusy = error instanceof Refusal && error.status === 409;
        fill(sendProblem, errorNote(isBusy ? "That was not sent, because this chat was still answering." : error));
        setBusy(false);
      }
    }
    sending = undefined;
    dropIfHidden();
    if (!signal.aborted) catchUp();
  }

  async function stop() {
    if (sending) sending.stop = true;
    else if (input.isBusy()) await call(`${path()}/cancel`, {}).catch((error) => fill(sendProblem, errorNote(error)));
  }

  /** Follows the running turn, if there is one, and then draws the conversation as it is stored. */
  async function catchUp() {
    if (!id || isListening) return;
    const signal = reconnect();
    try {
      while ((stored = await call(path(), undefined, { signal })).busy) {
        setBusy(true);
        const headers = lastEvent ? { "Last-Event-ID": lastEvent } : undefined;
        await listen(stream(`${path()}/events`, undefined, { signal, headers }), signal);
      }
      transcript.show(stored);
      fill(loadProblem);
    } catch (error) {
      if (signal.aborted) return;
      const status = error instanceof Refusal && error.status;
      if (status === 409) {
        transcript.show(stored);
        if (!busyElsewhere.isConnected) fill(loadProblem, busyElsewhere);
      }
      if (status !== 404 && status !== 500) { // probably temporary, so retry; app.js shows that the daemon is down
        setTimeout(() => signal.aborted || catchUp(), reconnectTime);
        return;
      }
      fill(loadProblem, errorNote(error));
    }
    setBusy(false);
  }

  /**
   * Draws a turn's events until it is done. It throws if the stream ends before that.
   * @param {ReturnType<typeof stream>} events
   * @param {AbortSignal} signal
   */
  async function listen(events, signal) {
    isListening = true;
    try {
      for await (const { id: eventID, name, data } of events) {
        if (name === "done") return;
        if (name === "conversation") await begin(data, signal);
        else transcript.drawEvent(name, data);
        if (eventID) {
          lastEvent = eventID;
          working.hidden = !["conversation", "tool_result", "notice"].includes(name);
        }
        dropIfHidden();
      }
      throw new Error("The connection to the daemon broke.");
    } finally {
      isListening = false;
    }
  }

  /**
   * @param {{id: string, from: number, message?: string}} turn
   * @param {AbortSignal} signal
   */
  async function begin(turn, signal) {
    const sent = sending;
    sending = undefined;
    if (!id && element.isConnected) {
      history.replaceState(null, "", `#/chat/${turn.id}`);
      document.querySelector("aside [aria-current]")?.removeAttribute("aria-current");
    }
    id = turn.id;
    if (sent) input.accepted(id, sent.message);
    if (sent?.stop) stop();
    welcome.remove();
    model.remove();
    fill(loadProblem);
    refresh(["chats"]);
    if (stored.messages.length < turn.from) stored = await call(path(), undefined, { signal }); // missed a turn
    transcript.begin(stored, turn);
    if (sent) column.parentElement?.scrollTo(0, column.scrollHeight);
  }

  catchUp();
  return live(element, async () => void catchUp(), "chats");
}
