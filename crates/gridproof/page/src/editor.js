// Changing the position by hand: holes, stones, the piece, and an animal or tiles of one's own.

import { button, html, part, refill } from "./dom.js";
import { invalid } from "./faults.js";
import { cleared, newGame } from "./game.js";
import { amended, pushed } from "./history.js";
import { Pen, cellsOf } from "./pen.js";
import { opponent } from "./players.js";
import { offered, sideChoice } from "./setup.js";
import { Task } from "./task.js";
import { shapeIcon } from "./tray.js";

/** @import { Game } from "./game.js" */
/** @import { Match, State } from "./match.js" */
/** @import { Exhibit, Setup, View } from "./messages.js" */

/** @type {Record<string, string>} */
const TOOLS = { "#": "Hole", O: "O stone", X: "X stone", K: "Piece" };
/** Each list of tiles: whose it is, and its colour. */
const OWNERS = { tile: ["both", "ink"], left: ["Left", "one"], right: ["Right", "two"] };

export class Editor {
  #tool = "#";
  #pen = new Pen();
  /** @type {unknown} The shape that the game had when the pen was last in step with it. */
  #shape;
  /** @type {string[]} */
  #options = [];
  #task = new Task("editor-notice");
  #match;
  #toBoard;

  /**
   * @param {Match} match
   * @param {() => void} toBoard
   */
  constructor(match, toBoard) {
    this.#match = match;
    this.#toBoard = toBoard;
  }

  /**
   * @param {Exhibit} exhibit
   * @param {State} state
   */
  show(exhibit, state) {
    const { view } = state;
    this.#options = offered(exhibit, view).map((option) => option.name);
    if (view.reached.shape !== this.#shape) {
      this.#shape = view.reached.shape;
      this.#pen.picture = String(this.#shape ?? "");
    }
    const none = html(
      "p",
      { class: "aside" },
      "This board has no cells to edit. Change it under Game.",
    );
    refill(part("editor"), [
      ...(view.scene.pictures.length > 0 ? this.#cellTools(exhibit, state) : [none]),
      ...(this.#options.includes("shape") ? this.#animalTools() : []),
      ...(this.#options.includes("tile") ? this.#tileTools(view) : []),
    ]);
  }

  /**
   * Uses the tool on a cell, given by its place among all the cells of the boards.
   * @param {number} spot
   */
  apply(spot) {
    const tool = this.#tool;
    return this.#match.push((game, view) => {
      let index = -1;
      const change = (/** @type {string} */ symbol) => {
        index += 1;
        if (tool === "K") return index === spot ? "K" : symbol.replace("K", ".");
        if (index !== spot || symbol === "K") return symbol;
        return symbol === tool ? "." : tool;
      };
      const boards = view.scene.pictures.map((rows) => rows.replace(/[^|]/g, change));
      return this.#edited(game, view, { boards });
    });
  }

  /**
   * A game from the position reached, with a change. Each person keeps his side, and the machine waits.
   * @param {Game} game
   * @param {View} view
   * @param {Partial<Setup>} change
   */
  #edited(game, view, change) {
    const first = this.#options.includes("first") ? view.to_move : undefined;
    const isRenamed = !first && view.to_move !== view.players[0] && game.machine !== "none";
    const machine = isRenamed ? opponent(view, game.machine) : game.machine;
    const reached = { boards: view.scene.pictures, pieces: view.reached.pieces, first };
    return newGame({ ...game.start, ...reached, ...change }, { machine, held: true });
  }

  /**
   * @param {Exhibit} exhibit
   * @param {State} state
   */
  #cellTools(exhibit, state) {
    const match = this.#match;
    if (!exhibit.tools.includes(this.#tool)) this.#tool = "#";
    const tools = [...exhibit.tools].map((symbol) => {
      const take = () => {
        this.#tool = symbol;
        this.show(exhibit, state);
      };
      return button({ "aria-pressed": symbol === this.#tool }, take, TOOLS[symbol]);
    });
    const mover = sideChoice(state.view, state.view.to_move);
    mover.addEventListener("change", () =>
      match.push((game, view) => this.#edited(game, view, { first: mover.value }), this.#task),
    );
    const clear = () =>
      match.push((game, view) =>
        newGame(afresh(game, view), { machine: game.machine, held: true }),
      );
    const play = async () => {
      // Unless the machine then moves, there is nothing to undo.
      const step = match.isMachinesTurn ? pushed : amended;
      if (await match.change(({ history, game }) => step(history, { ...game, held: false })))
        this.#toBoard();
    };
    return [
      html("div", { class: "row" }, ...tools),
      html(
        "p",
        { class: "aside" },
        "Choose a cell of the board to put this there, and again to clear it. Undo takes back any edit.",
      ),
      ...(this.#options.includes("first")
        ? [html("label", { class: "field" }, "Who is to move", mover)]
        : []),
      html(
        "div",
        { class: "row" },
        button({ class: "primary" }, play, "Play from here"),
        button({}, clear, "Clear the board"),
      ),
    ];
  }

  /** What has been drawn, which must be something. */
  get #drawing() {
    if (!this.#pen.picture) throw invalid("Draw a shape on the small grid first.");
    return this.#pen.picture;
  }

  /**
   * Begins a game on an empty board, with other shapes.
   * @param {(view: View) => Partial<Setup>} change
   */
  #reshape(change) {
    return this.#match.push(
      (game, view) =>
        newGame({ ...afresh(game, view), ...change(view) }, { machine: game.machine }),
      this.#task,
    );
  }

  #animalTools() {
    const play = async () => {
      if (await this.#reshape(() => ({ shape: this.#drawing }))) this.#toBoard();
    };
    return [
      html("h2", {}, "Your own animal"),
      this.#pen.element,
      button({}, play, "Play for this animal"),
    ];
  }

  /** @param {View} shown */
  #tileTools(shown) {
    /** @type {(view: View, list: string) => string[]} */
    const tiles = (view, list) => /** @type {string[] | undefined} */ (view.reached[list]) ?? [];
    /** @type {(list: string, change: (old: string[]) => string[]) => Promise<boolean>} */
    const alter = (list, change) =>
      this.#reshape((view) => ({ [list]: change(tiles(view, list)), first: undefined }));
    const owners = Object.entries(OWNERS);
    const inPlay = owners.flatMap(([list, [owner, tint]]) =>
      tiles(shown, list).map((tile) => {
        const remove = () => alter(list, (old) => old.filter((other) => other !== tile));
        const label = `Remove the tile ${tile} for ${owner}`;
        return button(
          { "aria-label": label, class: "tile" },
          remove,
          shapeIcon(cellsOf(tile), tint),
          `${owner} ×`,
        );
      }),
    );
    const adders = owners.map(([list, [owner]]) =>
      button({}, () => alter(list, (old) => [...old, this.#drawing]), `Add for ${owner}`),
    );
    return [
      html("h2", {}, "Your own tiles"),
      html("div", { class: "row" }, ...inPlay),
      this.#pen.element,
      html("div", { class: "row" }, ...adders),
      html(
        "p",
        { class: "aside" },
        "A tile for both may be turned and flipped. One side's tile is placed exactly as drawn.",
      ),
    ];
  }
}

/**
 * The game on an empty board. Where an edit had to say who moves next, the usual side starts again.
 * @type {(game: Game, view: View) => Setup}
 */
function afresh(game, view) {
  const wasEdited = game.start.boards.some((board) => /[.#]/.test(board));
  return { ...cleared(game, view), first: wasEdited ? undefined : game.start.first };
}
