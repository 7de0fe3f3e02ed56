// The page's side of a preview. It sends the markup to the sandboxed frame, and accepts only a height from it.

import { untilAnswered } from "./api.js";
import { h } from "./dom.js";
import { parse } from "./render.js";

/** @type {WeakMap<HTMLIFrameElement, Promise<object>>} */
const contents = new WeakMap();

/**
 * @param {string} lang
 * @param {string} markup
 */
export function preview(lang, markup) {
  const frame = h("iframe", {
    src: "web/frame", sandbox: "allow-scripts allow-forms", title: "Preview", referrerpolicy: "no-referrer",
  });
  contents.set(frame, lang === "jsx"
    ? untilAnswered(() => parse("jsx", markup)).catch((error) => ({ error: error.message }))
    : Promise.resolve({ lang, markup }));
  return frame;
}

addEventListener("message", async ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find((f) => f.contentWindow === source);
  if (!frame) return;
  if (data === "ready") frame.contentWindow?.postMessage(await contents.get(frame), "*");
  else if (typeof data === "number") frame.style.height = `${Math.min(Math.max(data, 60), 640)}px`;
});
