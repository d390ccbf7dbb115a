// A page that is busy, or showing a dialog, never answers.
const PAGE_TIMEOUT_MS = 10_000;

/**
 * Runs a function in a tab's frames, out of sight of their own scripts, and gives what each returned other than
 * null. Rejects where the extension may not touch the page.
 * @template {unknown[]} Args
 * @template Value
 * @param {chrome.scripting.InjectionTarget} target
 * @param {(...args: Args) => Value | null} func
 * @param {Args} args
 * @returns {Promise<Value[]>}
 */
export async function inject(target, func, ...args) {
  /** @type {Promise<never[]>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PAGE_TIMEOUT_MS, []));
  const injection = chrome.scripting.executeScript({ target, func, args, injectImmediately: true });
  const frames = await Promise.race([injection, timeout]);
  return frames
    .toSorted((one, other) => one.frameId - other.frameId)
    .flatMap((frame) => /** @type {Value | null} */ (frame.result) ?? []);
}
