// This plugin was written by assent guard install. It has assent look at each call of a tool.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ask } from "./ask.js";

/** @typedef {{toolName: string, toolCallId?: string, params: unknown}} Use */
/** @typedef {(use: Use, context: {sessionKey?: string, workspaceDir?: string}) => unknown} Handler */

/**
 * @typedef {object} OpenClaw
 * @property {(event: string, handler: Handler) => void} on
 * @property {{warn: (message: string) => void}} logger
 */

// In a workspace this file is in .openclaw/extensions/assent. For the user, that .openclaw holds the workspace.
const above = fileURLToPath(new URL("../../..", import.meta.url));
const workspace = existsSync(`${above}.openclaw/workspace`) ? `${above}.openclaw/workspace` : above;

export default {
  id: "assent",
  /** @param {OpenClaw} api */
  register(api) {
    /** @type {(event: string, ...call: Parameters<Handler>) => ReturnType<typeof ask>} */
    const about = (event, use, context) => ask({
      hook_event_name: event, cwd: context.workspaceDir ?? workspace, session_id: context.sessionKey,
      tool_use_id: use.toolCallId, tool_name: use.toolName, tool_input: use.params,
    }, (message) => api.logger.warn(message));
    api.on("before_tool_call", (use, context) => {
      const { refusal } = about("PreToolUse", use, context);
      return refusal ? { block: true, blockReason: refusal } : undefined;
    });
    api.on("after_tool_call", (use, context) => void about("PostToolUse", use, context));
  },
};
