// The kind of home that the page shows, and how its owner writes a place or a proposal's number.

import { send, untilAnswered } from "./api.js";

/** @type {{assistant: boolean, user_folder?: string, prefix?: string, home?: string}} */
const health = await untilAnswered(() => send("healthz"))
  .then((response) => response.json(), () => ({ assistant: true }));

/** The home's folder, if the owner is signed in to it. Another home may be served at the same address later. */
export const homeFolder = health.home;

/** It is false in the guard's home, whose proposals are other agents' changes to the files of a place. */
export const hasAssistant = health.assistant;

/**
 * A proposal's number as the owner types it. In the guard's home that may be g3, since 3 is then the assistant's.
 * @param {number} id
 */
export const numberOf = (id) => `${health.prefix ?? ""}${id}`;

/**
 * The place of a proposal or an event, with ~ for the owner's home folder. It is "" if there is none.
 * @param {{place?: string}} placed
 */
export function placeOf({ place = "" }) {
  const user = health.user_folder;
  const rest = user && place.startsWith(user) ? place.slice(user.length) : undefined;
  return rest !== undefined && /^([\\/]|$)/.test(rest) ? `~${rest}` : place;
}

/**
 * The reverse of placeOf. Text that does not start with ~/ is returned as it is.
 * @param {string} text
 */
export const wholePath = (text) => text.replace(/^~(?=[\\/])/, () => health.user_folder || "~");
