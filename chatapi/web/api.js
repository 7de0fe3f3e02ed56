// The HTTP API. The token is sent as a header and never as a cookie, so no other
// site can make the browser send it.

/**
 * @typedef {object} Proposal
 * @property {number} id
 * @property {string} state
 * @property {string} [reason]
 * @property {string} tool
 * @property {string} title
 * @property {string} justification
 * @property {string} created
 * @property {string} commit
 * @property {string} digest
 * @property {string} stakes
 * @property {string[]} banners
 * @property {string[]} [urls]
 * @property {{path: string, status: string, added: number, removed: number}[]} files
 * @property {{name: string, path?: string, before: string, after: string}[]} fields
 * @property {{by: string, approve: boolean, rule?: string, reason?: string, model?: string}[]} verdicts
 * @property {{by: string, via: string, override?: string}} [approval]
 * @property {number} [reverted_by]
 * @property {string} [diff]
 */

const firstAddress = location.href;
const tokenKey = `assent token for ${location.pathname}`;

export const isSignedIn = () => localStorage.getItem(tokenKey) !== null;

/** @param {string | null} token */
export function keepToken(token) {
  if (token) localStorage.setItem(tokenKey, token);
  else localStorage.removeItem(tokenKey);
}

/**
 * @param {string} path
 * @param {unknown} [body] makes it a POST
 * @param {RequestInit} [options]
 */
async function send(path, body, options) {
  const token = localStorage.getItem(tokenKey);
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST", body: JSON.stringify(body), cache: "no-store",
    headers: { Authorization: `Bearer ${token}` }, ...options,
  }).catch((error) => {
    throw options?.signal?.aborted ? error : new Error("The daemon does not answer. See that `assent serve` is running.");
  });
  if (response.ok) return response;
  if (response.status === 401 && token && !options?.headers) { // the token has been replaced
    keepToken(null);
    location.assign(firstAddress); // which may be a new link to sign in with
    location.reload();
  }
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function call(path, body, options) {
  return (await send(path, body, options)).json();
}

/**
 * Server-sent events, after one called open. EventSource cannot send a header.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
export async function* stream(path, body, signal) {
  const response = await send(path, body, { signal });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  yield { name: "open", data: {} };
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = /event: (\w+)\ndata: (.*)/s.exec(event) ?? [];
      if (name) yield { name, data: JSON.parse(data) };
    }
  }
}
