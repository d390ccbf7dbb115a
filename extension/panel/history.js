/** @import {Connection} from "../connection/connection.js" */
/** @import {Ask} from "../protocol.js" */
/** @import {HistoryEntry, Result, Settings} from "../shared/types.js" */
import { button, element, quietButton, withCode } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import { verdictChip } from "../shared/verdict-view.js";
import { age, counted } from "../shared/wording.js";

const PAGE_SIZE = 30;

/** Past checks, as the daemon keeps them. The extension holds no copy. */
export class History {
  #connection;
  #open;
  #search = element("input", {
    type: "search",
    class: "ws-field",
    placeholder: "Search past checks",
    "aria-label": "Search history",
  });
  #news = element("p", { class: "ws-aside", role: "status" });
  #list = element("ul", { class: "history" });
  #foot = element("div", { class: "ws-row" });
  #loads = 0;

  /**
   * @param {Connection} connection
   * @param {HTMLElement} container
   * @param {(ask: Omit<Ask, "id">) => void} open
   */
  constructor(connection, container, open) {
    this.#connection = connection;
    this.#open = open;
    this.#search.addEventListener("input", () => this.load());
    container.append(this.#search, this.#news, this.#list, this.#foot);
  }

  /** @param {number} offset how many of the rows shown to keep */
  load(offset = 0) {
    const load = ++this.#loads;
    const q = this.#search.value.trim();
    // One more than is shown tells whether there are more.
    const query = new URLSearchParams({ q, limit: `${PAGE_SIZE + 1}`, offset: `${offset}` });
    return this.#attempt(async () => {
      /** @type {[{entries: HistoryEntry[]}, Settings]} */
      const [{ entries }, { values }] = await Promise.all([
        this.#connection.request("GET", `/v1/history?${query}`),
        this.#connection.request("GET", "/v1/settings"),
      ]);
      if (load !== this.#loads) return;
      if (offset === 0) this.#list.replaceChildren();
      const rows = entries.slice(0, PAGE_SIZE).map((entry) => this.#rowView(entry));
      this.#list.append(...rows);
      if (offset > 0) rows[0]?.querySelector("button")?.focus();
      this.#news.textContent = summary(this.#list.children.length, q, values);
      this.#drawFoot(entries.length > PAGE_SIZE);
    });
  }

  /** @param {HistoryEntry} entry */
  #rowView(entry) {
    const claim = button(entry.claim, () => this.#attempt(() => this.#reopen(entry)), {
      class: "past-claim",
      dir: "auto",
    });
    const remove = () =>
      this.#attempt(async () => {
        await this.#connection.request("DELETE", `/v1/history/${encodeURIComponent(entry.id)}`);
        (
          (row.nextElementSibling ?? row.previousElementSibling)?.querySelector("button") ?? this.#search
        ).focus();
        row.remove();
        if (this.#list.children.length === 0) await this.load();
        else this.#news.textContent = "Deleted, with its cached searches and pages.";
      });
    const row = element(
      "li",
      {},
      claim,
      iconButton("bin", `Delete: ${entry.claim.slice(0, 80)}`, remove),
      element(
        "p",
        {},
        verdictChip(entry),
        element(
          "span",
          { class: "ws-source-title" },
          [age(entry.created_at), entry.page_title].filter(Boolean).join(" · "),
        ),
      ),
    );
    return row;
  }

  /** @param {HistoryEntry} entry */
  async #reopen({ id, created_at: checkedAt, page_title, page_url }) {
    /** @type {Result} */
    const found = await this.#connection.request("GET", `/v1/checks/${encodeURIComponent(id)}`);
    const force = found.verdict !== null && !found.parts;
    const request = { claim: found.checked_as, page_title, page_url, force };
    if (!found.as_source) return this.#open({ request, against: "web", found, checkedAt });
    // What was checked against the reader's own text must never be retried on the web.
    const documents = found.documents.length > 0 ? found.documents : undefined;
    this.#open({ request: { ...request, documents, as_source: true }, against: "saved", found, checkedAt });
  }

  /** @param {boolean} hasMore */
  #drawFoot(hasMore) {
    const confirm = () => {
      const keep = button("Keep", () => {
        this.#drawFoot(hasMore);
        this.#foot.querySelector("button")?.focus();
      });
      const warning = element(
        "p",
        { role: "alert" },
        "Delete every past check, with its cached searches and pages?",
      );
      this.#foot.replaceChildren(
        warning,
        button("Delete everything", this.#clear, { class: "ws-button danger" }),
        keep,
      );
      keep.focus();
    };
    this.#foot.replaceChildren(
      ...(hasMore ? [button("Show more", () => this.load(this.#list.children.length))] : []),
      ...(this.#list.children.length > 0 ? [button("Delete all", confirm)] : []),
      quietButton("History options", () => chrome.runtime.openOptionsPage()),
    );
  }

  #clear = () =>
    this.#attempt(async () => {
      await this.#connection.request("DELETE", "/v1/history");
      this.#search.value = "";
      this.#search.focus();
      await this.load();
    });

  /** @param {() => Promise<void>} action */
  #attempt(action) {
    return action().catch((error) =>
      this.#news.replaceChildren(element("span", {}, ...withCode(error.message))),
    );
  }
}

/**
 * @param {number} shown
 * @param {string} searchedFor
 * @param {Settings["values"]} settings
 */
function summary(shown, searchedFor, { history, history_days: days }) {
  if (searchedFor) return shown ? `Showing ${counted(shown, "match", "matches")}.` : "No past check matches.";
  if (!history) return "History is off: new checks are not kept.";
  const keeping = `Checks are kept on this machine ${days ? `for ${counted(days, "day")}` : "until you delete them"}.`;
  return shown ? keeping : `Nothing here yet. ${keeping}`;
}
