// The two papers' claims, each settled by the server while the reader watches.

import { link } from "./address.js";
import * as api from "./api.js";
import { complain, html, part } from "./dom.js";

/** @import { Claim, Report } from "./api.js" */

const PAPERS = { G: "Gardner's claims, 1974", H: "Harary's claims, 1981", Q: "Their questions" };

/** @type {Record<string, string>} So that no verdict is told by its colour alone. */
const SIGNS = { refuted: "✗", open: "?", cited: "†" };

export class Claims {
  /** @type {Map<string, {verdict: HTMLElement, result: HTMLElement}>} Those still to settle. */
  #waiting = new Map();
  #request = new AbortController();

  /** Shows the list, and settles what is left of it. */
  async open() {
    const { signal } = (this.#request = new AbortController());
    if (!part("items").hasChildNodes()) this.#fill(await api.claims(signal));
    for (const [id, { verdict, result }] of this.#waiting) {
      verdict.classList.add("busy");
      try {
        const report = await api.claim(id, signal);
        verdict.textContent = `${SIGNS[report.verdict] ?? "✓"} ${report.verdict.replaceAll("-", " ")}`;
        verdict.classList.add(report.verdict);
        result.replaceChildren(...findings(report));
        this.#waiting.delete(id);
      } catch (fault) {
        return complain(fault);
      } finally {
        verdict.classList.remove("busy");
      }
    }
  }

  /** Stops the computation. */
  close() {
    this.#request.abort();
  }

  /** @param {Claim[]} claims */
  #fill(claims) {
    for (const [letter, title] of Object.entries(PAPERS)) {
      const items = claims.filter(({ id }) => id.startsWith(letter)).map((it) => this.#item(it));
      part("items").append(html("h2", {}, title), html("ul", { class: "card" }, ...items));
    }
  }

  /** @param {Claim} claim */
  #item({ id, statement, setup }) {
    const [verdict, result] = [html("p", { class: "verdict" }, "waiting"), html("div")];
    this.#waiting.set(id, { verdict, result });
    const play = html("a", { href: link({ setup }), "aria-label": `Play ${id}` }, "Play it");
    const text = html("div", {}, html("h3", {}, statement), result);
    return html(
      "li",
      { id: `claim-${id}` },
      html("b", {}, id),
      text,
      html("div", {}, verdict, play),
    );
  }
}

/** @param {Report} report */
function findings({ result, tested, settled_by, remark, command, seconds }) {
  const notes = [result, tested && `Tested ${tested}.`, settled_by && `Settled by ${settled_by}.`];
  const parts = [...notes, remark].filter(Boolean).join(" ").split("`");
  return [
    html("p", {}, ...parts.map((text, index) => (index % 2 ? html("code", {}, text) : text))),
    html("p", { class: "aside" }, html("code", {}, command), ` · ${seconds.toFixed(2)} s`),
  ];
}
