// The piece in hand, in a game of shaped pieces: which it is, and how it is turned.

/** @import { Choice, Xy } from "./messages.js" */
/** @typedef {{cells: Xy[], choices: Choice[]}} Form One orientation, and where it can be placed. */

/** @type {(cells: Xy[]) => Xy[]} The same cells, pushed to the top left and in reading order. */
function normalised(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  /** @type {Xy[]} */
  const shifted = cells.map(([x, y]) => [Math.round(x - left), Math.round(y - top)]);
  return shifted.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

/** @type {(cells: Xy[]) => string} */
const outline = (cells) => normalised(cells).join(" ");

/** @type {(cells: Xy[]) => Xy[]} */
const mirrored = (cells) => cells.map(([x, y]) => [-x, y]);

/** @type {(cells: Xy[]) => Xy[][]} As it is, and after one, two and three turns to the right. */
function rotations(cells) {
  const all = [cells];
  while (all.length < 4) all.push(all[all.length - 1].map(([x, y]) => [-y, x]));
  return all;
}

export class Hand {
  /** @type {Map<string, Form>} By outline. */
  #forms = new Map();
  /** @type {Map<string, string[]>} The outlines of each piece. */
  #pieces;
  /** The outline of the piece in hand. */
  held;

  /**
   * @param {Choice[]} choices
   * @param {(choice: Choice) => Xy[]} cellsOf
   * @param {string} [held] What was in hand before. It stays, as nearly as it can.
   */
  constructor(choices, cellsOf, held = "") {
    for (const [key, placed] of Map.groupBy(choices, (choice) => outline(cellsOf(choice)))) {
      this.#forms.set(key, { cells: normalised(cellsOf(placed[0])), choices: placed });
    }
    this.#pieces = Map.groupBy(this.#forms.keys(), (key) => images(key).sort()[0]);
    const kept = held ? images(held).find((key) => this.#forms.has(key)) : undefined;
    this.held = kept ?? [...this.#forms.keys()][0] ?? "";
  }

  /** Where the piece in hand can be placed. */
  get placements() {
    return this.#forms.get(this.held)?.choices ?? [];
  }

  /** Each piece as it would be picked up. */
  get pieces() {
    return [...this.#pieces.values()].map((keys) => {
      const key = keys.includes(this.held) ? this.held : keys[0];
      return { key, .../** @type {Form} */ (this.#forms.get(key)) };
    });
  }

  /** The next orientation that fits somewhere, by turning. */
  get turned() {
    return this.#next(images(this.held).slice(1, 4));
  }

  /** The mirror image, turned until it fits somewhere. */
  get flipped() {
    return this.#next(images(this.held).slice(4));
  }

  /** @param {Choice} choice */
  holdFor(choice) {
    const found = [...this.#forms].find(([, form]) => form.choices.includes(choice));
    this.held = found?.[0] ?? this.held;
  }

  /** @param {string[]} keys */
  #next(keys) {
    return keys.find((key) => key !== this.held && this.#forms.has(key));
  }
}

/**
 * An outline's four rotations, and then its mirror image's.
 * @param {string} key
 */
function images(key) {
  const cells = key.split(" ").map((cell) => /** @type {Xy} */ (cell.split(",").map(Number)));
  return [...rotations(cells), ...rotations(mirrored(cells))].map(outline);
}
