/** @import {Working} from "../api/types.js" */
import { button, element } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ONLY_A_NOTE, workingPieces } from "../ui/working.js";

/**
 * The sum, with a button after each operand that leads to its quote.
 * @param {Working} working
 * @param {(number: number) => void} showQuote
 */
export function workingView(working, showQuote) {
  const pieces = workingPieces(working).map((piece, index) => {
    if (typeof piece === "string") return piece;
    const { text, evidence: number } = piece;
    const attributes = {
      class: "ws-number",
      "aria-label": `Show quote ${number}, the source of ${text || "a figure"}`,
      "data-key": `operand-${index}`,
    };
    const cite = button(String(number), () => showQuote(number), attributes);
    return element("span", { class: "ws-operand" }, element("strong", {}, text), "\u00a0", cite);
  });
  return element(
    "section",
    { class: "ws-working", "data-decides": String(working.decides) },
    element("h2", { class: "ws-heading" }, working.decides ? "Working" : "A note on the figures"),
    element("p", { class: "ws-sum", dir: "auto" }, ...pieces),
    !working.decides && element("p", { class: "ws-aside" }, icon("info"), `${ONLY_A_NOTE}.`),
  );
}
