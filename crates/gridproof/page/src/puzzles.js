// The Puzzle tab: positions of this game with one best move, to play or to print.

import * as api from "./api.js";
import { download, fileStem, find, onClick } from "./dom.js";
import { cleared, newGame } from "./game.js";
import { Task } from "./task.js";

/** @import { Match } from "./match.js" */

const ON_A_SHEET = 6;

export class Puzzles {
  #task = new Task("puzzle-notice");
  /** A sheet and its answers come from one seed, so that they match. */
  #sheetSeed = seed();
  #match;

  /**
   * @param {Match} match
   * @param {() => void} revealBoard
   */
  constructor(match, revealBoard) {
    this.#match = match;
    const play = async (/** @type {AbortSignal} */ signal) => {
      const { setups, source, turns } = await this.#find(1, seed(), signal);
      const puzzle = { turns, source, from: setups[0].moves?.length ?? 0 };
      if (await match.push(() => newGame(setups[0], { puzzle }))) revealBoard();
    };
    onClick("new-puzzle", () => this.#task.run(play, "Looking for a puzzle"));
    for (const kind of /** @type {const} */ (["sheet", "answers"])) {
      const save = async (/** @type {AbortSignal} */ signal) => {
        const found = await this.#find(ON_A_SHEET, this.#sheetSeed, signal);
        const name = fileStem(`${found.source.game} win in ${found.turns} ${kind}`);
        download(new Blob([found[kind]], { type: "image/svg+xml" }), `${name}.svg`);
      };
      onClick(`puzzle-${kind}`, () => this.#task.run(save, "Looking for puzzles"));
    }
  }

  /** Stops work on the last position. */
  reset() {
    this.#task.stop();
  }

  /**
   * @param {number} count
   * @param {number} from The seed.
   * @param {AbortSignal} signal
   */
  async #find(count, from, signal) {
    if (!this.#match.state) throw new Error("There is no game.");
    const { game, view } = this.#match.state;
    const source = game.puzzle ? (game.puzzle.source ?? cleared(game, view)) : game.start;
    const turns = Number(find("win-in", HTMLSelectElement).value);
    const found = await api.puzzles({ setup: source, win_in: turns, count, seed: from }, signal);
    return { ...found, source, turns };
  }
}

const seed = () => Math.floor(Math.random() * 2 ** 32);
