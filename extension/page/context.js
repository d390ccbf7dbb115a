/** How much of a claim's paragraph goes to the daemon with it. */

export const CONTEXT_CHARACTERS_EACH_SIDE = 1000;

/**
 * @param {string} claim
 * @param {string} text
 */
export function around(claim, text) {
  const at = text.indexOf(claim);
  const before = text.slice(Math.max(0, at - CONTEXT_CHARACTERS_EACH_SIDE), at);
  const after = text.slice(at + claim.length, at + claim.length + CONTEXT_CHARACTERS_EACH_SIDE);
  return `${before.split("\n").at(-1)}${claim}${after.split("\n")[0]}`;
}
