// Changing the position by hand: holes, stones, the piece, and an animal of one's own.

import { button, html, part, refill } from "./dom.js";
import { field } from "./setup.js";

/** @import { Exhibit, Setup, View } from "./api.js" */
/** @import { Match } from "./match.js" */

/** @type {Record<string, string>} */
const TOOLS = { "#": "Hole", O: "O stone", X: "X stone", K: "Piece" };
/** The side of the grid on which an animal is drawn. */
const PEN = 7;

export class Editor {
  #tool = "#";
  /** @type {Set<number>} The drawn animal's cells, in reading order of the pen. */
  #animal = new Set();
  /** @type {unknown} The shape that the game had when the pen was last in step with it. */
  #shape;
  /** @type {string[]} */
  #options = [];
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  /**
   * @param {Exhibit} exhibit
   * @param {View} view
   */
  show(exhibit, view) {
    this.#options = exhibit.options;
    const tools = view.scene.pictures.length > 0 ? [...exhibit.tools] : [];
    if (!tools.includes(this.#tool)) this.#tool = "#";
    const tool = (/** @type {string} */ symbol) => {
      const take = () => {
        this.#tool = symbol;
        this.show(exhibit, view);
      };
      return button({ "aria-pressed": symbol === this.#tool }, take, TOOLS[symbol]);
    };
    const help =
      tools.length > 0
        ? "Click a cell to put this there, and again to clear it. The game then starts from the edited position."
        : "This board has no cells to edit. Change it under Game.";
    refill(part("editor"), [
      ...(tools.length > 0
        ? [html("div", { class: "row" }, ...tools.map(tool)), ...this.#mover(view)]
        : []),
      html("p", { class: "aside" }, help),
      ...(exhibit.options.includes("shape") ? this.#pen(view) : []),
    ]);
  }

  /**
   * Uses the tool on a cell, given by its place among all the cells of the boards.
   * @param {number} spot
   */
  apply(spot) {
    const tool = this.#tool;
    let index = -1;
    const change = (/** @type {string} */ symbol) => {
      index += 1;
      if (tool === "K") return index === spot ? "K" : symbol.replace("K", ".");
      if (index !== spot || symbol === "K") return symbol;
      return symbol === tool ? "." : tool;
    };
    const boards = this.#match.view?.scene.pictures.map((rows) => rows.replace(/[^|]/g, change));
    return this.#restart({ boards });
  }

  /**
   * Begins a game from the position reached, with a change.
   * @param {Partial<Setup>} change
   */
  #restart(change) {
    const { view, state } = this.#match;
    if (!view) return undefined;
    const first = this.#options.some((key) => key.startsWith("first")) ? view.to_move : undefined;
    const { boards, moves, pieces } = view.reached;
    const reached = change.boards
      ? { pieces, first }
      : { boards, moves, pieces, first: moves ? view.players[0] : first };
    return this.#match.begin({ ...state.start, ...reached, ...change });
  }

  /** @param {View} view */
  #mover(view) {
    return this.#options
      .filter((key) => key.startsWith("first"))
      .map((key) => {
        const { row, control } = field(key, { ...view.reached, first: view.to_move });
        control.addEventListener("change", () =>
          this.#restart({ boards: view.scene.pictures, first: control.value }),
        );
        return row;
      });
  }

  /** @param {View} view */
  #pen({ reached }) {
    if (reached.shape !== this.#shape) {
      const rows = String(reached.shape).split("|");
      const cells = rows.flatMap((row, y) =>
        [...row.slice(0, PEN)].map((symbol, x) => (symbol === "#" ? y * PEN + x : -1)),
      );
      this.#animal = new Set(cells.filter((cell) => cell >= 0 && cell < PEN * PEN));
      this.#shape = reached.shape;
    }
    const cell = (/** @type {number} */ index) => {
      const name = `Row ${Math.floor(index / PEN) + 1}, column ${(index % PEN) + 1}`;
      const made = button({ "aria-label": name, "aria-pressed": this.#animal.has(index) }, () => {
        if (!this.#animal.delete(index)) this.#animal.add(index);
        made.ariaPressed = String(this.#animal.has(index));
      });
      return made;
    };
    const lines = [...Array(PEN).keys()];
    const drawing = () =>
      lines
        .map((y) => lines.map((x) => (this.#animal.has(y * PEN + x) ? "#" : ".")).join(""))
        .join("|");
    return [
      html("h2", {}, "Your own animal"),
      html("div", { class: "pen" }, ...[...Array(PEN * PEN).keys()].map(cell)),
      button(
        { class: "primary" },
        () => this.#restart({ shape: trimmed(drawing()) }),
        "Play for this animal",
      ),
    ];
  }
}

/**
 * A drawing without its empty rows and columns at the bottom and the right.
 * @param {string} drawing
 */
function trimmed(drawing) {
  const rows = drawing.split("|");
  const width = Math.max(1, ...rows.map((row) => row.lastIndexOf("#") + 1));
  const height = Math.max(1, rows.findLastIndex((row) => row.includes("#")) + 1);
  return rows
    .slice(0, height)
    .map((row) => row.slice(0, width))
    .join("|");
}
