/** A sum in words, as `pipeline/wording.py` gives it to the command line. */

/** @import {Operand, Working} from "../api/types.js" */

export const ONLY_A_NOTE = "Only a note, as these figures may be about something else";

/**
 * The sum's text, cut at its operands. One that the text lacks comes last, so that its quote is still cited.
 * @param {Working} working
 * @returns {(string | Operand)[]}
 */
export function workingPieces({ text, operands }) {
  const [pieces, lacking] = /** @type {(string | Operand)[][]} */ ([[], []]);
  let rest = text.replace(/\.$/, "");
  for (const operand of operands) {
    const literal = operand.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    // Not the 20 in 2020, or in 20.5.
    const at = rest.search(new RegExp(String.raw`(?<!\d)(?<!\d[.,])${literal}(?![.,]?\d)`));
    if (at < 0) lacking.push({ ...operand, text: "" });
    else {
      pieces.push(rest.slice(0, at), operand);
      rest = rest.slice(at + operand.text.length);
    }
  }
  return [...pieces, rest, ...lacking, "."];
}

/** @param {Working} working */
export function workingText(working) {
  const pieces = workingPieces(working).map((piece) =>
    typeof piece === "string" ? piece : `${piece.text} [${piece.evidence}]`,
  );
  return `${working.decides ? "Working" : ONLY_A_NOTE}: ${pieces.join("")}`;
}
