/** @import {Messages} from "../protocol.js" */
/** @import {ConnectionState} from "./connection.js" */
import { ask, listen } from "../protocol.js";
import { redraw } from "../shared/dom.js";
import { renderResult } from "../shared/result-view.js";
import { Check } from "./check.js";
import { setUpClaimBox } from "./claim-box.js";
import { connectionView } from "./connection-view.js";
import { Connection } from "./connection.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const ownWindow = await chrome.windows.getCurrent();
const windowId = /** @type {number} */ (ownWindow.id);
const connection = new Connection();
/** @type {Check | undefined} */
let current;

/** @param {Messages["ask"]} asked */
function begin(asked) {
  current?.abandon();
  const check = new Check(windowId, asked, connection, (result) => {
    const force = asked.request.force || result.status === "not_checkable";
    renderResult(part("result"), result, {
      cancel: () => check.cancel(),
      retry: () => ask(windowId, { ...asked.request, force }),
    });
  });
  current = check;
  part("welcome").hidden = true;
  scrollTo(0, 0);
  check.run();
}

/** @param {ConnectionState} state */
function showConnection(state) {
  redraw(part("connection"), state, () => connectionView(state));
  // Only the heading is announced: a download's figures change every second.
  const heading = part("connection").querySelector("h2")?.textContent;
  redraw(part("connection-news"), heading ?? "", () => heading);
}

async function showShortcut() {
  const shortcut = (await chrome.commands.getAll()).find(({ name }) => name === "verify")?.shortcut;
  part("shortcut-keys").textContent = shortcut ?? "";
  part("shortcut").hidden = !shortcut;
}

const form = /** @type {HTMLFormElement} */ (part("claim-form"));
const box = setUpClaimBox(form, (claim) => ask(windowId, { claim, store: !ownWindow.incognito }));
connection.watch(showConnection);
await Promise.all([
  listen(windowId, "ask", begin),
  listen(windowId, "prompt", () => box.focus()),
  showShortcut(),
]);
part("welcome").hidden = current !== undefined;
