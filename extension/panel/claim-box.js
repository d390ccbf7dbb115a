/**
 * Enter submits and Shift+Enter breaks the line. The box empties, as the claim then heads the result.
 * @param {HTMLFormElement} form
 * @param {(claim: string) => void} onClaim
 */
export function setUpClaimBox(form, onClaim) {
  const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const claim = box.value.trim();
    box.value = "";
    if (claim) onClaim(claim);
    else box.focus();
  });
  return box;
}
