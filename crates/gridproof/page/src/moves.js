// The list of the moves, in which any position of the game can be looked at.

import { button, enable, html, onClick, part, refill } from "./dom.js";
import { lookingAt } from "./game.js";
import { amended } from "./history.js";
import { token } from "./players.js";

/** @import { Game } from "./game.js" */
/** @import { Match } from "./match.js" */

export class Moves {
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    onClick("earlier", () => this.#look((played) => played - 1));
    onClick("later", () => this.#look((played) => played + 1));
  }

  /** @param {Game} game */
  show({ line, played }) {
    /** @type {(count: number, ...children: (Node | string)[]) => HTMLElement} */
    const entry = (count, ...children) => {
      const looks = {
        "aria-current": count === played,
        class: count > played ? "ahead" : undefined,
      };
      return html(
        "li",
        {},
        button(looks, () => this.#look(() => count), ...children),
      );
    };
    const entries = line.map(({ player, move }, index) =>
      entry(index + 1, html("small", {}, String(index + 1)), player ? token(player) : "", move),
    );
    refill(part("moves"), [entry(0, "Start"), ...entries]);
    if (played === line.length) part("moves").scrollTop = part("moves").scrollHeight;
    enable("earlier", played > 0);
    enable("later", played < line.length);
  }

  /**
   * Looking loses nothing, so it is no step of the history.
   * @param {(played: number) => number} where
   */
  #look(where) {
    return this.#match.change(({ history, game }) => {
      const played = Math.max(0, Math.min(where(game.played), game.line.length));
      return amended(history, lookingAt(game, played));
    });
  }
}
