export const SCAN = "scan";
const VERIFY = "verify";
const WEB = ["http://*/*", "https://*/*"];

/**
 * Selections and links share an item. With one each, a selected link would show both, and the browser
 * would fold them into a submenu.
 */
export async function createMenu() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: SCAN,
    title: "Scan this page",
    contexts: ["page"],
    documentUrlPatterns: WEB,
  });
  chrome.contextMenus.create({ id: VERIFY, title: "Verify", contexts: ["selection", "link"] });
}

/** Only Firefox lets an item be renamed as the menu opens. */
export function retitleForLinks() {
  const menus =
    /** @type {{onShown?: chrome.events.Event<(shown: {contexts: string[]}) => void>, refresh?(): void}} */ (
      chrome.contextMenus
    );
  menus.onShown?.addListener(async ({ contexts }) => {
    const onlyLink = contexts.includes("link") && !contexts.includes("selection");
    await chrome.contextMenus.update(VERIFY, { title: onlyLink ? "Does this link say that?" : "Verify" });
    menus.refresh?.();
  });
}
