// The two papers' claims, each settled while the reader watches.

import { link } from "./address.js";
import * as api from "./api.js";
import { button, html, part, refill } from "./dom.js";
import { Task } from "./task.js";

/** @import { Claim, Report } from "./messages.js" */
/** @typedef {{row: HTMLElement, badge: HTMLElement, result: HTMLElement, verdict?: string}} Item */

const PAPERS = { G: "Gardner's claims, 1974", H: "Harary's claims, 1981", Q: "Their questions" };

/** @type {Record<string, string>} So that no verdict is told by its colour alone. */
const SIGNS = { refuted: "✗", open: "?", cited: "†" };
const VERDICTS = ["confirmed", "confirmed-up-to", "refuted", "answered", "cited", "open"];

export class Claims {
  /** @type {Map<string, Item>} */
  #items = new Map();
  /** @type {string | undefined} The only verdict that is shown. */
  #filter;
  #task = new Task("claims-notice");

  /** Shows the list, and settles what is left of it. */
  open() {
    void this.#task.run((signal) => this.#settle(signal), "Settling the claims");
  }

  /** Stops the computation. */
  close() {
    this.#task.stop();
  }

  /** @param {AbortSignal} signal */
  async #settle(signal) {
    if (this.#items.size === 0) this.#fill(await api.claims(signal));
    for (const [id, item] of this.#items) {
      if (item.verdict) continue;
      this.#summarise();
      item.badge.classList.add("busy");
      const report = await api.claim(id, signal).finally(() => item.badge.classList.remove("busy"));
      item.verdict = report.verdict;
      item.badge.textContent = `${SIGNS[report.verdict] ?? "✓"} ${spoken(report.verdict)}`;
      item.badge.classList.add(report.verdict);
      item.result.replaceChildren(...findings(report));
    }
    this.#summarise();
  }

  /** Counts the verdicts so far, on buttons that each show only their own. */
  #summarise() {
    const items = [...this.#items.values()];
    /** @type {(verdict: string | undefined, text: string) => HTMLElement} */
    const filter = (verdict, text) => {
      const choose = () => {
        this.#filter = verdict;
        this.#summarise();
      };
      return button({ "aria-pressed": verdict === this.#filter }, choose, text);
    };
    const filters = VERDICTS.flatMap((verdict) => {
      const { length } = items.filter((item) => item.verdict === verdict);
      return length > 0 ? [filter(verdict, `${length} ${spoken(verdict)}`)] : [];
    });
    refill(part("filters"), [filter(undefined, `All ${items.length}`), ...filters]);
    for (const { row, verdict } of items)
      row.hidden = Boolean(this.#filter) && verdict !== this.#filter;
  }

  /** @param {Claim[]} claims */
  #fill(claims) {
    for (const [letter, title] of Object.entries(PAPERS)) {
      const rows = claims.filter(({ id }) => id.startsWith(letter)).map((it) => this.#row(it));
      const list = html("ul", { class: "card" }, ...rows);
      part("items").append(html("section", {}, html("h2", {}, title), list));
    }
  }

  /** @param {Claim} claim */
  #row({ id, statement, setup }) {
    const [badge, result] = [html("p", { class: "verdict" }, "waiting"), html("div")];
    const why = link({ setup, engine: "none", tab: "analysis", why: true });
    const links = html(
      "p",
      { class: "links" },
      html("a", { href: link({ setup }), "aria-label": `Play ${id}` }, "Play it"),
      html("a", { href: why, "aria-label": `Why? ${id}` }, "Why?"),
    );
    const row = html(
      "li",
      { id: `claim-${id}` },
      html("b", {}, id),
      html("div", {}, html("h3", {}, statement), result),
      html("div", {}, badge, links),
    );
    this.#items.set(id, { row, badge, result });
    return row;
  }
}

/** @param {string} verdict */
const spoken = (verdict) => verdict.replace("confirmed-up-to", "confirmed where tested");

/** @param {Report} report */
function findings({ result, tested, settled_by, remark, command, seconds }) {
  const notes = [result, tested && `Tested ${tested}.`, settled_by && `Settled by ${settled_by}.`];
  const parts = [...notes, remark].filter(Boolean).join(" ").split("`");
  return [
    html("p", {}, ...parts.map((text, index) => (index % 2 ? html("code", {}, text) : text))),
    html("p", { class: "aside" }, html("code", {}, command), ` · ${seconds.toFixed(2)} s`),
  ];
}
