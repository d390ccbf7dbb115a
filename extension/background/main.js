/** Turns a menu click or the shortcut into a message for the panel. It keeps no state, so it may stop at any time. */

import { ask, forgetWindow, send } from "../protocol.js";
import { openPanel } from "./open-panel.js";
import { selectedClaim } from "./selection.js";

const VERIFY = "verify";

async function createMenu() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: VERIFY, title: "Verify", contexts: ["selection"] });
}

/**
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {chrome.contextMenus.OnClickData} [click]
 */
async function verify(tab, click) {
  // Nothing may be awaited before this: a panel opens only within the reader's gesture.
  const [windowId, request] = await Promise.all([openPanel(tab), selectedClaim(tab, click)]);
  await (request ? ask(windowId, request) : send(windowId, "prompt", { id: crypto.randomUUID() }));
}

chrome.runtime.onInstalled.addListener(createMenu);
chrome.contextMenus.onClicked.addListener((click, tab) => verify(tab, click));
chrome.commands.onCommand.addListener((_command, tab) => verify(tab));
chrome.action.onClicked.addListener(openPanel);
chrome.windows.onRemoved.addListener(forgetWindow);
