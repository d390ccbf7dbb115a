/** Turns a menu click or the shortcut into a message for the panel. It keeps no state, so it may stop at any time. */

import { forgetWindow, send } from "../protocol.js";
import { askFor } from "./ask-for.js";
import { createMenu, retitleForLinks, SCAN } from "./menu.js";
import { openPanel } from "./open-panel.js";

/**
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {chrome.contextMenus.OnClickData} [click]
 */
async function verify(tab, click) {
  // Nothing may be awaited before this: a panel opens only within the reader's gesture.
  const [windowId, ask] = await Promise.all([openPanel(tab), askFor(tab, click)]);
  const id = crypto.randomUUID();
  await send(windowId, "view", {
    id,
    name: "check",
    prompt: !ask,
    unreadLink: !ask && Boolean(click?.linkUrl),
  });
  if (ask) await send(windowId, "ask", { id, ...ask });
}

/** @param {chrome.tabs.Tab | undefined} tab */
async function scan(tab) {
  const windowId = await openPanel(tab);
  const id = crypto.randomUUID();
  await send(windowId, "view", { id, name: "scan" });
  if (tab?.id !== undefined) await send(windowId, "scan", { id, tabId: tab.id });
}

chrome.runtime.onInstalled.addListener(createMenu);
chrome.contextMenus.onClicked.addListener((click, tab) =>
  click.menuItemId === SCAN ? scan(tab) : verify(tab, click),
);
retitleForLinks();
chrome.commands.onCommand.addListener((_command, tab) => verify(tab));
chrome.action.onClicked.addListener(openPanel);
chrome.windows.onRemoved.addListener(forgetWindow);
