/** @import {Messages} from "../protocol.js" */
/** @import {DaemonClient} from "../shared/daemon-client.js" */
/** @import {Result} from "../shared/types.js" */
/** @import {Connection} from "./connection.js" */
import { latest, send } from "../protocol.js";
import { DaemonError } from "../shared/daemon-client.js";
import { blankResult, isFinished } from "../shared/results.js";

const RETRY_PAUSE_MS = 500;

/** Sees one ask through to its result, picking up where an earlier panel left off. */
export class Check {
  #windowId;
  #ask;
  #connection;
  #onResult;
  #result;
  #checkId = "";
  #watching = new AbortController();

  /**
   * @param {number} windowId
   * @param {Messages["ask"]} ask
   * @param {Connection} connection
   * @param {(result: Result) => void} onResult
   */
  constructor(windowId, ask, connection, onResult) {
    this.#windowId = windowId;
    this.#ask = ask;
    this.#connection = connection;
    this.#onResult = onResult;
    this.#result = blankResult(ask.request.claim);
  }

  async run() {
    const answer = await this.#answer();
    this.#checkId = answer?.checkId ?? "";
    this.#show(answer?.result ?? this.#result);
    const { signal } = this.#watching;
    while (!isFinished(this.#result) && !signal.aborted) {
      try {
        const client = await this.#connection.client();
        if (!this.#checkId) await this.#start(client);
        await client.watchCheck(this.#checkId, (result) => this.#show(result), signal);
      } catch (error) {
        if (!signal.aborted) await this.#recover(error);
      }
    }
    if (!signal.aborted) await this.#record();
  }

  /** The daemon's own last word is preferred, since only that has the whole receipt. */
  async cancel() {
    if (this.#checkId && this.#connection.isUp) {
      const client = await this.#connection.client();
      if (
        await client.cancelCheck(this.#checkId).then(
          () => true,
          () => false,
        )
      )
        return;
    }
    if (isFinished(this.#result)) return;
    this.#show({ ...this.#result, id: "", status: "cancelled", stage: null });
    await Promise.all([this.#record(), this.#stop()]);
  }

  /** Makes way for a newer ask, and frees the daemon for it. */
  async abandon() {
    if (!isFinished(this.#result)) await this.#stop();
  }

  /** @param {DaemonClient} client */
  async #start(client) {
    // The side panel and the panel as a tab can be open in one window; only one of them may start the check.
    await navigator.locks.request(`start:${this.#windowId}`, async () => {
      const { signal } = this.#watching;
      const started = (await this.#answer())?.checkId;
      signal.throwIfAborted();
      this.#checkId = started || (await client.startCheck(this.#ask.request)).id;
      await (signal.aborted ? this.#stop() : this.#record());
    });
  }

  async #stop() {
    this.#watching.abort();
    // A daemon that has gone, or forgotten the check, has nothing left to stop.
    if (this.#checkId) await (await this.#connection.client()).cancelCheck(this.#checkId).catch(() => {});
  }

  /** @param {unknown} error */
  async #recover(error) {
    if (error instanceof DaemonError && error.status === 404 && this.#checkId) {
      // The daemon was restarted, and the check went with it.
      this.#checkId = "";
      this.#show(blankResult(this.#ask.request.claim));
      await this.#record();
    } else if (!(error instanceof DaemonError && this.#connection.report(error))) {
      const { code, message } =
        error instanceof DaemonError ? error : { code: "error", message: String(error) };
      return this.#show({ ...this.#result, id: "", status: "error", stage: null, error: { code, message } });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE_MS));
  }

  /** @param {Result} result */
  #show(result) {
    if (this.#watching.signal.aborted) return;
    this.#result = result;
    this.#onResult(result);
  }

  async #answer() {
    const answer = await latest(this.#windowId, "answer");
    return answer?.askId === this.#ask.id ? answer : undefined;
  }

  #record() {
    const result = isFinished(this.#result) ? this.#result : undefined;
    return send(this.#windowId, "answer", { askId: this.#ask.id, checkId: this.#checkId, result });
  }
}
