// The frame's side of a preview. It runs together with the model's code, so nothing here is a security boundary. The
// frame's sandbox and its HTTP headers are.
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
  const root = /** @type {Element} */ (document.getElementById("root"));
  if (shown) React.render(typeof shown === "function" ? React.createElement(shown) : shown, root);
}

/**
 * Tells the page how tall the frame should be. Content that is sized by the window, as with 100vh or a fixed position,
 * asks for the maximum. To detect that, other content asks for one extra pixel, and checks whether it grows too.
 */
function reportHeight() {
  const root = document.documentElement;
  let last = { width: 0, frame: 0, content: 0 };
  let fillsWindow = false;
  new ResizeObserver(() => {
    const now = { width: root.clientWidth, frame: innerHeight, content: root.offsetHeight };
    if (now.width === 0) return; // it is not on the screen yet
    const followed = now.width === last.width && now.frame !== last.frame && now.content !== last.content;
    const isPositioned = document.body?.offsetHeight === 0 || root.scrollHeight > Math.max(now.content, now.frame) + 1;
    fillsWindow ||= followed || isPositioned;
    last = now;
    parent.postMessage(fillsWindow ? Infinity : now.content + 1, "*");
  }).observe(root);
}

/**
 * Gives a picture that has no viewBox one that holds all of it. Without one, a picture is cropped and does not shrink.
 * @param {SVGSVGElement} svg
 */
function fit(svg) {
  if (svg.hasAttribute("viewBox")) return;
  const drawn = svg.getBBox();
  /** @type {(name: "width" | "height", extent: number) => number} */
  const size = (name, extent) => {
    const length = svg[name].baseVal;
    return length.unitType === SVGLength.SVG_LENGTHTYPE_PERCENTAGE ? extent : length.value; // the default is 100%
  };
  const width = size("width", drawn.x + drawn.width);
  const height = size("height", drawn.y + drawn.height);
  if (width > 0 && height > 0) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
}

addEventListener("message", ({ data }) => {
  const picture = "body > svg { display: block; max-width: 100%; height: auto; max-height: 600px; margin: auto }";
  const style = `html { font-family: system-ui, sans-serif } ${data.lang === "svg" ? picture : ""}`;
  document.open(); // this removes every event listener
  addEventListener("error", (event) => showError(event.message));
  document.write(`<!doctype html><style>${style}</style>${data.markup ?? '<div id="root"></div>'}`);
  document.close();
  const svg = document.querySelector("body > svg");
  if (data.lang === "svg" && svg instanceof SVGSVGElement) fit(svg);
  reportHeight();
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
