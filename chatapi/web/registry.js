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
 * Each tag of a fence, with the only tools whose results can end with it. An edit's
 * fence needs no list: it ends every successful result that has a proposal.
 * @type {Record<string, string[]>}
 */
export const fences = {
  "assent-edit": [],
  "assent-run": ["run_script", "run_snippet"],
  "assent-preview": ["render_preview"],
};
