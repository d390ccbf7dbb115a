/**
 * A page's text less the reader's selection, which may not confirm itself.
 * @param {string} text
 * @param {{text: string, context: string}} selection
 */
export function withoutSelection(text, selection) {
  // The same words may stand elsewhere in the page too, so their paragraph is found first.
  const from = Math.max(0, text.search(anySpacing(selection.context)));
  return text.slice(0, from) + text.slice(from).replace(anySpacing(selection.text), "\n");
}

/** @param {string} words */
function anySpacing(words) {
  return new RegExp(
    words
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/\s+/g, "\\s+"),
  );
}
