import { spawnSync } from "node:child_process";
import { homedir } from "node:os";

let hasWarned = false;

/**
 * Runs the hook. It returns nothing if there is no such program.
 * @param {string} program
 * @param {string} input
 */
function runHook(program, input) {
  const run = spawnSync(program, ["ARGUMENTS"], { input, encoding: "utf8", timeout: 60_000, windowsHide: true });
  return run.error && "code" in run.error && run.error.code === "ENOENT" ? undefined : run;
}

/**
 * Puts a call to assent's hook. Without assent it lets every tool run, and says so once.
 * @param {Record<string, unknown>} call
 * @param {(message: string) => void} warn tells the person
 * @returns {{refusal?: string, context?: string}}
 */
export function ask(call, warn) {
  const input = JSON.stringify(call);
  // A program that is started from the Dock or as a service has a short PATH.
  const run = runHook("assent", input) ?? runHook(`${homedir()}/LINK FOLDER/assent`, input);
  if (run && run.status !== 0) return { refusal: `assent's guard failed: ${run.stderr || run.error}` };
  const answer = run ? JSON.parse(run.stdout) : { systemMessage: hasWarned ? "" : "NOT INSTALLED" };
  if (answer.systemMessage) warn(answer.systemMessage);
  hasWarned ||= !run;
  return { refusal: answer.reason, context: answer.hookSpecificOutput?.additionalContext };
}
