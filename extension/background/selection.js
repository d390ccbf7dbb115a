/** @import {CheckRequest} from "../shared/types.js" */
import { webUrl } from "../shared/links.js";

const CONTEXT_CHARACTERS_EACH_SIDE = 1000;
// A page that is busy, or showing a dialog, never answers.
const PAGE_TIMEOUT_MS = 5000;

/**
 * What the reader has selected and where, or null if nothing.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {chrome.contextMenus.OnClickData} [click]
 * @returns {Promise<CheckRequest | null>}
 */
export async function selectedClaim(tab, click) {
  const selection = tab?.id === undefined ? undefined : await askPage(tab.id, click?.frameId);
  const claim = (selection?.text ?? click?.selectionText ?? "").trim();
  if (!claim) return null;
  return {
    claim,
    context: selection?.context ?? "",
    page_title: tab?.title ?? "",
    page_url: webUrl(click?.pageUrl ?? tab?.url ?? "")?.href ?? "",
    store: !tab?.incognito,
  };
}

/**
 * @param {number} tabId
 * @param {number | undefined} frameId
 */
async function askPage(tabId, frameId) {
  /** @type {Promise<never[]>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PAGE_TIMEOUT_MS, []));
  const injection = chrome.scripting
    .executeScript({
      target: frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] },
      func: readSelection,
      args: [CONTEXT_CHARACTERS_EACH_SIDE],
      injectImmediately: true,
    })
    // Browser pages, PDF viewers and other sites' frames are closed to extensions; the menu's own text serves there.
    .catch(() => []);
  const selections = (await Promise.race([injection, timeout])).flatMap((frame) => frame?.result ?? []);
  return selections.find(({ focused }) => focused) ?? selections[0];
}

/**
 * Runs in the page, so it can use nothing else in this file.
 * @param {number} reach how much to keep of the text on each side
 */
function readSelection(reach) {
  const active = document.activeElement;
  const focused = document.hasFocus() && !(active instanceof HTMLIFrameElement);

  /** @type {(text: string, around: string) => {text: string, context: string, focused: boolean} | null} */
  const describe = (text, around) => {
    const [needle, whole] = [text, around].map((part) => part.replace(/\s+/g, " ").trim());
    const at = whole.indexOf(needle);
    const context = at < 0 ? "" : whole.slice(Math.max(0, at - reach), at + needle.length + reach);
    return needle ? { text, context, focused } : null;
  };

  if (active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement) {
    if (active.type === "password") return null;
    const typed = active.value.slice(active.selectionStart ?? 0, active.selectionEnd ?? 0);
    if (typed) return describe(typed, active.value);
  }
  const selection = getSelection();
  if (!selection?.rangeCount) return null;
  const holder = selection.getRangeAt(0).commonAncestorContainer;
  let block = holder instanceof HTMLElement ? holder : holder.parentElement;
  while (block?.parentElement && /^(inline|contents)/.test(getComputedStyle(block).display))
    block = block.parentElement;
  return describe(selection.toString(), block?.innerText ?? "");
}
