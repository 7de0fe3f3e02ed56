// The frame's side of a preview. It runs beside the model's code, so nothing here
// is a guard: the frame's sandbox and its headers are.
/* global React */

/** @param {unknown} error */
function showError(error) {
  const note = document.createElement("pre");
  note.style.cssText = "color: #a3261b; white-space: pre-wrap";
  note.textContent = `The preview failed: ${error}`;
  document.body?.append(note);
}

/** @param {string} code a CommonJS module */
function runModule(code) {
  const module = { exports: /** @type {Record<string, any>} */ ({}) };
  Object.assign(globalThis, React, { React, ReactDOM: React }); // for code that imports nothing
  new Function("module", "exports", "require", code)(module, module.exports, () => React);
  const shown = module.exports.default;
  if (shown) React.render(typeof shown === "function" ? React.createElement(shown) : shown, /** @type {Element} */ (document.getElementById("root")));
}

addEventListener("message", ({ data }) => {
  const picture = data.lang === "svg" ? "<style>body > svg { display: block; max-width: 100%; max-height: 600px; margin: auto }</style>" : "";
  document.open(); // which drops every listener
  addEventListener("error", (event) => showError(event.message));
  document.write(`<!doctype html><style>html { font-family: system-ui, sans-serif }</style>${picture}${data.markup ?? '<div id="root"></div>'}`);
  document.close();
  new ResizeObserver(() => parent.postMessage(document.documentElement.offsetHeight, "*")).observe(document.documentElement);
  if (data.error) showError(data.error);
  try {
    if (data.code) runModule(data.code);
  } catch (error) {
    showError(error);
  }
}, { once: true });

// The sandbox has no storage, and code that expects some gets one that lasts as long as the preview.
for (const name of ["localStorage", "sessionStorage"]) {
  /** @type {Map<string, string>} */
  const items = new Map();
  Object.defineProperty(window, name, { value: {
    getItem: (/** @type {string} */ key) => items.get(key) ?? null,
    setItem: (/** @type {string} */ key, /** @type {unknown} */ value) => items.set(key, String(value)),
    removeItem: (/** @type {string} */ key) => items.delete(key),
    clear: () => items.clear(),
  } });
}

parent.postMessage("ready", "*");
