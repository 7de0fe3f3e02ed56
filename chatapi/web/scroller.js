// The scrolling box of a chat.

import { h } from "./dom.js";

/**
 * A box that scrolls to the end as its content grows, until the reader scrolls up. It stops at the top of a card that
 * waits for approval, since the warnings are there, and it never scrolls upwards.
 * @param {HTMLElement} content
 */
export function autoScroller(content) {
  let following = true;
  let top = 0;
  /** @type {Element | undefined} */
  let kept;
  const scroller = h("div", { class: "scroller", scroll() {
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    following = isAtEnd || (following && scroller.scrollTop >= top);
    top = scroller.scrollTop;
  } }, content);
  new ResizeObserver(() => {
    kept?.scrollIntoView();
    if (kept || !following) return;
    const asking = content.querySelector(".call:last-child [data-action=approve]")?.closest(".call");
    if (!asking) scroller.scrollTo(0, scroller.scrollHeight);
    else if (asking.getBoundingClientRect().top > scroller.getBoundingClientRect().top) asking.scrollIntoView();
  }).observe(content);
  for (const name of ["wheel", "pointerdown", "keydown"]) scroller.addEventListener(name, () => (kept = undefined));
  return {
    element: scroller,

    /** Scrolls to the end, and so follows what comes next. */
    toEnd() {
      kept = undefined;
      scroller.scrollTo(0, scroller.scrollHeight);
    },

    /**
     * Keeps an element in view while what is above it loads, until the reader scrolls.
     * @param {Element} element
     */
    keepInView(element) {
      kept = element;
      following = false;
      element.scrollIntoView();
    },
  };
}
