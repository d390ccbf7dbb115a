/** The one option that the extension keeps itself. The rest are the daemon's settings. */

export async function previewsQueries() {
  return (await chrome.storage.local.get("previewQueries")).previewQueries === true;
}

/** @param {boolean} previewQueries */
export function savePreviewsQueries(previewQueries) {
  return chrome.storage.local.set({ previewQueries });
}
