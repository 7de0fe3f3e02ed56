// The HTTP API. The token is sent as a header and never as a cookie, so no other
// site can make the browser send it.

/** @typedef {{severity: string, path: string, line: number, old_line?: number, message: string}} Finding */

/**
 * One fact on a proposal's card. docs/http.md describes it.
 * @typedef {{kind: string, label: string, title?: string, code?: string, text: string, tone?: string,
 *   exact?: boolean, change?: {before: string, after: string}, proposal?: number, banner?: boolean}} Row
 */

/**
 * @typedef {object} Proposal
 * @property {{rows: Row[], actions: {verb: string, command?: string}[], advice?: string,
 *   reminder?: {when: string, message: string}}} card
 * @property {number} id
 * @property {string} state
 * @property {string} tool
 * @property {string} title
 * @property {string} justification
 * @property {string} created
 * @property {string} digest
 * @property {string} stakes
 * @property {string[]} banners
 * @property {Finding[]} findings
 * @property {{path: string, status: string, added: number, removed: number}[]} files
 * @property {{by: string, approve: boolean, rule?: string, reason?: string, model?: string}[]} verdicts
 * @property {{by: string, via: string, override?: string, signed_by?: string}} [approval]
 * @property {boolean} [needs_signature] an approval must be signed, which only a terminal can do
 * @property {string} [author]
 * @property {string} [place] in the guard's home, the folder that its paths start from
 * @property {string} [conflict] the path at which it conflicts with main
 * @property {number} [like] in a list, the oldest open proposal that makes nearly the same change
 * @property {number} [revises]
 * @property {number} [revised_by]
 * @property {number} [reverted_by]
 * @property {number} [restored_by]
 * @property {string} [diff]
 */

/** @param {Proposal} p */
export const isOpen = (p) => ["reviewing", "pending", "held", "conflicted"].includes(p.state);

/**
 * @param {Proposal} p
 * @param {string} verb
 */
export const offers = (p, verb) => p.card.actions.some((action) => action.verb === verb);

const firstAddress = location.href;
const tokenKey = `assent token for ${location.pathname}`;

export const isSignedIn = () => localStorage.getItem(tokenKey) !== null;

/** @param {string | null} token */
export function keepToken(token) {
  if (token) localStorage.setItem(tokenKey, token);
  else localStorage.removeItem(tokenKey);
}

/** An error response from the daemon. Any other error means that no response came. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} [detail]
   */
  constructor(status, detail = `The server answered ${status}.`) {
    super(detail);
    this.status = status;
  }
}

/** @typedef {{method?: string, signal?: AbortSignal, headers?: Record<string, string>}} Options */

/**
 * @param {string} path
 * @param {unknown} [body] makes it a POST
 * @param {Options} [options]
 */
async function send(path, body, options = {}) {
  const token = localStorage.getItem(tokenKey);
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST", body: JSON.stringify(body), cache: "no-store", ...options,
    headers: { Authorization: `Bearer ${token}`, ...options.headers },
  }).catch(() => {
    throw new Error("The daemon does not answer. See that `assent serve` is running.");
  });
  if (response.ok) return response;
  if (response.status === 401 && token && options.headers?.Authorization === undefined) { // the token was rotated
    keepToken(null);
    location.assign(firstAddress); // the address that the page was opened with may be a new sign-in link
    location.reload();
  }
  const problem = await response.json().catch(() => ({}));
  throw new Refusal(response.status, problem.detail);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function call(path, body, options) {
  const response = await send(path, body, options);
  return response.status === 204 ? undefined : response.json();
}

/**
 * Fetches at least count of a list's newest items, or all that there are, a page at a time.
 * @param {string} path
 * @param {string} field the response's field that holds the items
 * @param {Record<string, string>} filters
 * @param {number} count
 * @param {number} pageSize
 * @returns {Promise<any[]>}
 */
export async function newest(path, field, filters, count, pageSize) {
  const query = new URLSearchParams({ ...filters, limit: String(pageSize) });
  const items = [];
  for (;;) {
    const page = (await call(`${path}?${query}`))[field];
    items.push(...page);
    if (page.length < pageSize || items.length >= count) return items;
    query.set("before", page.at(-1).id);
  }
}

/** The daemon writes to every stream each 15 seconds, so one that is silent for this long is dead. */
const longestSilence = 40_000;

/**
 * Yields an "open" event, and then the server-sent events. It replaces EventSource, which cannot send a header.
 * @param {string} path
 * @param {unknown} body
 * @param {Options} options
 * @returns {AsyncGenerator<{id: string, name: string, data: any}>}
 */
export async function* stream(path, body, options) {
  const response = await send(path, body, options);
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  yield { id: "", name: "open", data: {} };
  for (let rest = ""; ;) {
    const watchdog = setTimeout(() => reader.cancel(), longestSilence);
    const chunk = await reader.read().finally(() => clearTimeout(watchdog));
    if (chunk.done) return;
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, id = "", name, data] = /^(?:id: (\d+)\n)?event: (\w+)\ndata: (.*)/s.exec(event) ?? [];
      options.signal?.throwIfAborted();
      if (name) yield { id, name, data: JSON.parse(data) };
    }
  }
}
