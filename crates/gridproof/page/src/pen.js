// A small grid on which to draw an animal or a tile.

import { button, html } from "./dom.js";

/** @import { Xy } from "./messages.js" */

const SIDE = 6;

/**
 * The cells of a shape that is drawn in text, such as `##.|.##`.
 * @type {(picture: string) => Xy[]}
 */
export const cellsOf = (picture) =>
  picture
    .split("|")
    .flatMap((row, y) =>
      [...row].flatMap((symbol, x) => (symbol === "#" ? [/** @type {Xy} */ ([x, y])] : [])),
    );

export class Pen {
  #cells = Array.from({ length: SIDE * SIDE }, (_, index) => {
    const name = `Row ${Math.floor(index / SIDE) + 1}, column ${(index % SIDE) + 1}`;
    const cell = button({ "aria-label": name, "aria-pressed": false }, () => {
      cell.ariaPressed = String(cell.ariaPressed !== "true");
    });
    return cell;
  });
  element = html("div", { class: "pen" }, ...this.#cells);

  /** The drawing as text, without its empty rows and columns round about. It is empty if that is. */
  get picture() {
    const drawn = this.#cells.flatMap((cell, index) =>
      cell.ariaPressed === "true" ? [index] : [],
    );
    /** @type {(places: number[]) => number[]} */
    const span = (places) =>
      [...Array(SIDE).keys()].filter(
        (it) => Math.min(...places) <= it && it <= Math.max(...places),
      );
    const rows = span(drawn.map((index) => Math.floor(index / SIDE)));
    const columns = span(drawn.map((index) => index % SIDE));
    return rows
      .map((y) => columns.map((x) => (drawn.includes(y * SIDE + x) ? "#" : ".")).join(""))
      .join("|");
  }

  set picture(picture) {
    const drawn = cellsOf(picture).map(([x, y]) => (x < SIDE ? y * SIDE + x : -1));
    this.#cells.forEach((cell, index) => (cell.ariaPressed = String(drawn.includes(index))));
  }
}
