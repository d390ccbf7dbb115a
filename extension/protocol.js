/**
 * Every message inside the extension.
 *
 * They travel through `storage.session`, the latest of each kind for each window, because the panel
 * may not exist yet when one is sent and the worker may be gone when it is read. That area is held
 * in memory only.
 */

/** @import {CheckRequest, Result} from "./shared/types.js" */

/**
 * @typedef {object} Messages
 * @property {{id: string, request: CheckRequest}} ask
 *   The reader wants this checked. From the worker or the panel's own box, to the panel.
 * @property {{askId: string, checkId: string, result?: Result}} answer
 *   The daemon took that ask as this check, with this result once finished. From a panel to the next one opened.
 * @property {{id: string}} prompt
 *   The shortcut was pressed with nothing selected. From the worker, to the panel.
 */

/** @type {(keyof Messages)[]} */
const KINDS = ["ask", "answer", "prompt"];

/**
 * @template {keyof Messages} Kind
 * @param {number} windowId
 * @param {Kind} kind
 * @param {Messages[Kind]} message
 */
export function send(windowId, kind, message) {
  return chrome.storage.session.set({ [`${kind}:${windowId}`]: message });
}

/**
 * @param {number} windowId
 * @param {CheckRequest} request
 */
export function ask(windowId, request) {
  return send(windowId, "ask", { id: crypto.randomUUID(), request });
}

/**
 * @template {keyof Messages} Kind
 * @param {number} windowId
 * @param {Kind} kind
 */
export async function latest(windowId, kind) {
  const key = `${kind}:${windowId}`;
  return /** @type {Messages[Kind] | undefined} */ ((await chrome.storage.session.get(key))[key]);
}

/**
 * Calls `receive` with the latest message of a kind, if there is one, and then with each new one.
 * @template {keyof Messages} Kind
 * @param {number} windowId
 * @param {Kind} kind
 * @param {(message: Messages[Kind]) => void} receive
 */
export async function listen(windowId, kind, receive) {
  let heard = false;
  chrome.storage.session.onChanged.addListener((changes) => {
    const message = /** @type {Messages[Kind] | undefined} */ (changes[`${kind}:${windowId}`]?.newValue);
    if (!message) return;
    heard = true;
    receive(message);
  });
  const waiting = await latest(windowId, kind);
  if (waiting && !heard) receive(waiting);
}

/** @param {number} windowId */
export function forgetWindow(windowId) {
  return chrome.storage.session.remove(KINDS.map((kind) => `${kind}:${windowId}`));
}
