// The buttons under the board, and their keys.

import * as api from "./api.js";
import { enable, find, onClick, part } from "./dom.js";
import { beginning, resumed, setupOf } from "./game.js";
import { redone, undone } from "./history.js";
import { withProof } from "./proving.js";
import { Task } from "./task.js";

/** @import { Board } from "./board.js" */
/** @import { Match, State } from "./match.js" */
/** @import { Hint } from "./messages.js" */

/** How many cells of the plane can be shown on each side of the play. */
const RADII = [3, 5, 7, 10, 14, 20];
const USUAL_RADIUS = 7;
const MAGNIFICATIONS = [4, 3, 2, 1.5, 1];

/** @type {Record<string, string | undefined>} The button of each key. */
const KEYS = { u: "undo", y: "redo", h: "hint", ",": "earlier", ".": "later" };

export class Tools {
  /** @type {Hint | undefined} */
  hint;
  #hinting;
  #match;
  #board;

  /**
   * @param {Match} match
   * @param {Board} board
   * @param {() => void} changed
   */
  constructor(match, board, changed) {
    this.#match = match;
    this.#board = board;
    this.#hinting = new Task("hint-notice", changed);
    onClick("undo", () => match.change(({ history }) => undone(history)));
    onClick("redo", () => match.change(({ history }) => redone(history)));
    onClick("restart", () => match.push((game) => resumed(game, beginning(game))));
    onClick("hint", () => this.#hinting.run((signal) => this.#findHint(signal)));
    onClick("zoom-out", () => this.#zoom(1));
    onClick("zoom-in", () => this.#zoom(-1));
    part("typing").addEventListener("submit", (event) => this.#submit(event));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Forgets the hint, as the position has changed. */
  reset() {
    this.#hinting.stop();
    this.hint = undefined;
  }

  /** @param {State} state */
  show({ history, game, view }) {
    const { surface } = this.#board;
    enable("undo", undone(history));
    enable("redo", redone(history));
    enable("hint", this.#match.isPlayable);
    enable("restart", game.line.length > beginning(game));
    enable("play-typed", this.#match.isPlayable);
    part("hint").classList.toggle("busy", this.#hinting.isBusy);
    const example = view.scene.pick.by === "several" ? undefined : view.scene.choices[0]?.name;
    find("typed", HTMLInputElement).placeholder = example
      ? `Or type: ${example}`
      : "Or type a move";
    part("zoom").hidden = !view.origin && !surface.isFine && surface.magnification === 1;
  }

  /** @param {AbortSignal} signal */
  async #findHint(signal) {
    const game = this.#match.state?.game;
    if (!game) return;
    const asked = { setup: setupOf(game), proof: game.proof?.theorem.id };
    this.hint = await withProof(game.proof, signal, () => api.hint(asked, signal));
    this.#board.hint(this.hint);
  }

  /**
   * Shows more or less of the plane, or magnifies a board.
   * @param {number} step
   */
  #zoom(step) {
    const [match, { surface }] = [this.#match, this.#board];
    /** @type {(all: number[], now: number) => number} */
    const next = (all, now) => all[all.indexOf(now) + step] ?? now;
    if (match.state?.view.origin)
      void match.restyle({ radius: next(RADII, match.style.radius ?? USUAL_RADIUS) });
    else surface.magnify(next(MAGNIFICATIONS, surface.magnification));
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const typed = find("typed", HTMLInputElement);
    const cells = typed.value
      .trim()
      .replace(/\s*:\s*/g, ":")
      .split(/\s*-\s+|\s+-?\s*|[,;]/);
    const move = cells.filter(Boolean).join("-");
    if (move && (await this.#match.play(move))) typed.value = "";
  }

  /** @param {KeyboardEvent} event */
  #key({ target, key, ctrlKey, metaKey, altKey }) {
    const isTyping =
      target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea");
    if (isTyping || part("table").hidden || ctrlKey || metaKey || altKey) return;
    const letter = key.toLowerCase();
    if (letter === "r") this.#board.turn();
    if (letter === "f") this.#board.flip();
    const id = KEYS[letter];
    if (id) part(id).click();
  }
}
