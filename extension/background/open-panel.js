// Chromium has the one and Firefox the other.
const { sidePanel, sidebarAction: firefoxSidebar } =
  /** @type {typeof chrome & {sidebarAction?: {open(): Promise<void>}}} */ (chrome);

/**
 * Opens the panel beside a tab, or as a tab of its own where the browser has no room for one
 * (pop-up windows, some PDF viewers). Must be called within the reader's gesture.
 * @param {chrome.tabs.Tab | undefined} tab
 * @returns {Promise<number>} the window that holds the panel
 */
export async function openPanel(tab) {
  const windowId = tab?.windowId ?? chrome.windows.WINDOW_ID_NONE;
  try {
    await (firefoxSidebar ? firefoxSidebar.open() : sidePanel.open({ windowId }));
    // With no tab, the click was in Firefox's sidebar itself.
    return tab ? windowId : /** @type {number} */ ((await chrome.windows.getLastFocused()).id);
  } catch {
    return (await chrome.tabs.create({ url: chrome.runtime.getURL("panel/panel.html") })).windowId;
  }
}
