// The page's words for what the server has names for. A test holds the keys equal.

/** @type {Record<string, string>} */
export const languages = {
  c: "C", cpp: "C++", css: "CSS", erlang: "Erlang", go: "Go", html: "HTML", java: "Java",
  javascript: "JavaScript", json: "JSON", jsx: "JSX", python: "Python", rust: "Rust", shell: "Shell",
  sql: "SQL", svg: "SVG", toml: "TOML", yaml: "YAML",
};

/** @param {string} lang */
export const label = (lang) => (Object.hasOwn(languages, lang) ? languages[lang] : lang);

/**
 * Each tag of a fence, with the only tools whose results can end with it.
 * @type {Record<string, string[]>}
 */
export const fences = {
  "assent-edit": ["edit_playbook", "edit_schedule", "edit_settings", "edit_source", "remember"],
  "assent-run": ["run_script", "run_snippet"],
  "assent-preview": ["render_preview"],
};

/** @type {Record<string, [string, string]>} */
export const banners = {
  active_prompt: ["Changes every reply", "It alters the instructions that are always in the prompt."],
  policy: ["Changes what asks you", "It alters whether tools ask before they run."],
  charter: ["Changes the charter", "It alters the rules that later changes are judged by."],
  gate: ["Changes the gate", "It alters the code that guards changes, or the critic's model."],
  overflow: ["Does not fit the prompt", "It makes the prompt too long for the model, so a part will be left out."],
  web_content: [
    "Written after reading the web", "A page or an MCP server may have told the assistant to propose this.",
  ],
  unreviewed: ["No critic has seen this", "No model is set up, or the critic gave no verdict or is switched off."],
};
