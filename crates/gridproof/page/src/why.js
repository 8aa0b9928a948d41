// "Why?": the reasons for a verdict, with their picture and a main line.

import * as api from "./api.js";
import { button, html, onClick, part } from "./dom.js";
import { resumed, setupOf } from "./game.js";
import { picture } from "./picture.js";
import { Task } from "./task.js";

/** @import { Match } from "./match.js" */

export class Why {
  #task = new Task("why-notice");
  #match;
  #revealBoard;

  /**
   * @param {Match} match
   * @param {() => void} revealBoard
   */
  constructor(match, revealBoard) {
    this.#match = match;
    this.#revealBoard = revealBoard;
    onClick("why", () => (part("why").ariaExpanded === "true" ? this.reset() : this.open()));
  }

  open() {
    part("why").ariaExpanded = "true";
    void this.#task.run((signal) => this.#explain(signal), "Looking for the reasons");
  }

  /** Closes it, as when the position has changed. */
  reset() {
    this.#task.stop();
    part("why").ariaExpanded = "false";
    part("reasons").replaceChildren();
  }

  /** @param {AbortSignal} signal */
  async #explain(signal) {
    if (!this.#match.state) return;
    const { game, view } = this.#match.state;
    const { why, line, scene } = await api.explanation(setupOf(game), signal);
    const renamed =
      "These reasons start from the present position, so whoever is now to move is the first player.";
    /** @type {Element[]} */
    const parts = [
      ...(view.to_move === "second" ? [html("p", { class: "aside" }, renamed)] : []),
      ...why.map((sentence) => html("p", {}, sentence)),
      picture(scene, "explained"),
    ];
    if (line?.length) {
      const moves = html("span", { class: "value" }, line.join(", "));
      const step = button({}, () => this.#follow(line), "Step through the main line");
      parts.push(html("p", {}, "Main line: ", moves), step);
    }
    part("reasons").replaceChildren(...parts);
  }

  /**
   * Puts a line ahead of the board, with nobody playing.
   * @param {string[]} line
   */
  async #follow(line) {
    const made = await this.#match.push((game) => {
      const from = resumed(game, game.played);
      const whole = [...from.line, ...line.map((move) => ({ move }))];
      return { ...from, line: whole, played: from.played + 1, machine: "none", puzzle: undefined };
    });
    if (made) this.#revealBoard();
  }
}
