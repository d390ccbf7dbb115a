/** @import {Result} from "/shared/types.js" */
import { DaemonError } from "/shared/daemon-client.js";
import { renderResult } from "/shared/result-view.js";
import { blankResult } from "/shared/results.js";
import { byId } from "./page.js";
import { daemon } from "./session.js";

/** @type {AbortController | undefined} */
let current;

/** Checks the form's claim against its text, in place of any check still running. */
export async function checkExample() {
  current?.abort();
  const { signal } = (current = new AbortController());
  const claim = byId("claim", HTMLInputElement).value;
  const documents = [{ title: "Your text", text: byId("source", HTMLTextAreaElement).value }];
  const started = daemon().startCheck({ claim, documents, as_source: true });
  // A failure to reach the daemon shows through the stream.
  const cancel = () => void started.then(({ id }) => daemon().cancelCheck(id)).catch(() => {});
  signal.addEventListener("abort", cancel);

  const container = byId("result", HTMLElement);
  let latest = blankResult(claim);
  /** @param {Result} result */
  const show = (result) => {
    latest = result;
    if (!signal.aborted) renderResult(container, result, { cancel, retry: checkExample });
  };
  show(latest);
  container.scrollIntoView({ block: "nearest" });
  try {
    await daemon().watchCheck((await started).id, show, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof DaemonError)) throw error;
    show({ ...latest, status: "error", stage: null, error: { code: error.code, message: error.message } });
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}
