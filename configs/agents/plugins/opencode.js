// This plugin was written by assent guard install. It has assent look at each call of a tool.
import { ask } from "./ask.js";

/** @typedef {{tool?: string, sessionID?: string, callID?: string, args?: unknown}} Use */

/** @param {{directory: string, client: {tui: {showToast: (toast: object) => Promise<unknown>}}}} opencode */
export const Assent = async ({ directory, client }) => {
  /** @param {string} message */
  const warn = (message) => void client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
  /** @type {(event: string, use: Use, args?: unknown) => ReturnType<typeof ask>} */
  const about = (event, use, args) => ask({
    hook_event_name: event, cwd: directory, session_id: use.sessionID, tool_use_id: use.callID,
    tool_name: use.tool, tool_input: args,
  }, warn);
  return {
    /** @type {(use: Use, message: {parts: {text?: string, synthetic?: boolean}[]}) => Promise<void>} */
    "chat.message": async ({ sessionID }, { parts }) => {
      const prompt = parts.filter((part) => !part.synthetic).map((part) => part.text ?? "").join("\n");
      ask({ hook_event_name: "UserPromptSubmit", cwd: directory, session_id: sessionID, prompt }, warn);
    },
    /** @type {(news: {event: {type: string, properties: Use}}) => Promise<void>} */
    event: async ({ event }) => {
      if (event.type === "session.idle") about("Stop", { sessionID: event.properties.sessionID });
    },
    /** @type {(use: Use, call: {args: unknown}) => Promise<void>} */
    "tool.execute.before": async (use, { args }) => {
      const { refusal } = about("PreToolUse", use, args);
      if (refusal) throw new Error(refusal);
    },
    /** @type {(use: Use, result: {output: string}) => Promise<void>} */
    "tool.execute.after": async (use, result) => {
      const { context } = about("PostToolUse", use, use.args);
      if (context) result.output += `\n\n${context}`;
    },
  };
};
