/** @import {ResultOptions} from "./result-view.js" */
/** @import {Result} from "./types.js" */
import { button, element, onSubmit, PRIMARY, quietButton, submitOnEnter } from "./dom.js";

// About eight lines of a narrow panel.
const SCROLLS_FROM_CHARACTERS = 280;

/**
 * The selection, what it was taken to mean, and what it is checked against.
 * @param {Result} result
 * @param {ResultOptions} options
 */
export function claimView(result, { cancel, recheck, against }) {
  const { claim, parts } = result;
  const edit = recheck && quietButton("Edit", () => editor?.open(), { "aria-label": "Edit the claim" });
  const editor = edit && editorView(result.checked_as || claim, edit, (text) => recheck(text, false));
  /** @type {Record<string, string>} */
  const scrolls = claim.length > SCROLLS_FROM_CHARACTERS ? { tabindex: "0" } : {};
  return element(
    "section",
    {},
    element(
      "div",
      { class: "ws-claim-head" },
      element("h2", { class: "ws-heading" }, parts ? "Selection" : "Claim"),
      cancel && button("Cancel", cancel, { "data-key": "cancel" }),
      edit,
    ),
    element("p", { class: "ws-claim-text", dir: "auto", ...scrolls }, claim),
    !parts && checkedAsView(result),
    editor?.form,
    against &&
      element(
        "p",
        { class: "ws-against" },
        element("span", {}, "Against ", element("bdi", {}, against.name)),
        against.instead && quietButton(against.instead.label, against.instead.run),
      ),
  );
}

/** @param {Result} result */
export function checkedAsView({ claim, checked_as: checkedAs }) {
  if (!checkedAs || checkedAs === claim) return null;
  return element("p", { class: "ws-checked-as" }, "Checked as: ", element("bdi", {}, checkedAs));
}

/**
 * @param {string} text
 * @param {HTMLElement} opener gets the focus back
 * @param {(text: string) => void} run
 */
function editorView(text, opener, run) {
  const box = element("textarea", { class: "ws-field", dir: "auto", rows: "3", spellcheck: "false" });
  const close = () => {
    form.hidden = true;
    opener.focus();
  };
  const form = element(
    "form",
    { class: "ws-editor", hidden: "" },
    element("label", { class: "ws-heading" }, "Check as", box),
    element(
      "div",
      { class: "ws-row" },
      element("button", PRIMARY, "Check again"),
      button("Close", close),
    ),
  );
  submitOnEnter(box);
  onSubmit(form, () => box.value.trim() && run(box.value.trim()));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  const open = () => {
    box.value = text;
    form.hidden = false;
    box.focus();
  };
  return { form, open };
}
