// From pointing to a move. It knows only the choices that the engine has offered.

import { byTouch } from "./dom.js";
import { Hand } from "./hand.js";
import { centroid, distance } from "./picture.js";

/** @import { Choice, Scene, Xy } from "./messages.js" */

export class Picker {
  /** @type {number | undefined} The first end of a run. */
  anchor;
  /** @type {Choice[]} The quads picked so far. */
  chosen = [];
  /** @type {Hand | undefined} */
  hand;
  /** @type {Choice | undefined} The hinted place of the piece in hand, which pointing prefers. */
  favoured;
  /** How often the keyboard has turned a domino. */
  turned = 0;
  /** @type {Xy[]} For each spot that is a cell, the width and height of its board. */
  #sizes;

  /**
   * @param {Scene} scene
   * @param {Picker} [before] The picker of the scene before, whose piece stays in hand.
   */
  constructor(scene, before) {
    this.scene = scene;
    this.#sizes = scene.pictures.flatMap((picture) => {
      const rows = picture.split("|");
      return Array(rows.length * rows[0].length).fill([rows[0].length, rows.length]);
    });
    if (scene.choices.some((choice) => choice.piece)) {
      this.hand = new Hand(scene.choices, (choice) => this.#cells(choice), before?.hand?.held);
    }
    /** @type {Scene["pick"]} */
    this.pick = this.hand ? { by: "pointing" } : scene.pick;
  }

  /**
   * Takes over a half-made move from another picture of the same position.
   * @param {Picker} before
   */
  carryOn(before) {
    const anchor = before.scene.spots[before.anchor ?? -1]?.name;
    const found = this.scene.spots.findIndex((spot) => spot.name === anchor);
    this.anchor = found < 0 ? undefined : found;
    this.turned = before.turned;
    // A quad that is now out of view stays picked, and is drawn nowhere.
    this.chosen = before.chosen.map((old) => this.#named(old.name) ?? { ...old, spots: [] });
    this.favoured = this.#named(before.favoured?.name);
  }

  /** The choices that the next click can make or begin. */
  get open() {
    const { anchor, scene } = this;
    if (this.hand) return this.hand.placements;
    if (this.pick.by !== "ends") return scene.choices;
    return scene.choices.filter(({ spots }) =>
      anchor === undefined ? spots.length === 1 : spots[0] === anchor || spots.at(-1) === anchor,
    );
  }

  /**
   * Where to point for an open choice. A piece that wraps round has such a place beside each part.
   * @param {Choice} choice
   * @param {number} beside One of its spots.
   * @returns {Xy}
   */
  target(choice, beside = choice.spots[0]) {
    const { spots } = this.scene;
    if (this.anchor !== undefined) {
      const [first] = choice.spots;
      return spots[first === this.anchor ? (choice.spots.at(-1) ?? first) : first].at;
    }
    const cells = this.#cells(choice);
    const [[x, y], own] = [centroid(cells), cells[choice.spots.indexOf(beside)]];
    return [spots[beside].at[0] + x - own[0], spots[beside].at[1] + y - own[1]];
  }

  /**
   * The choice meant by pointing at a spot: the one that lies nearest to `point`, or without a
   * point, each in turn as the piece is turned.
   * @param {number} spot
   * @param {Xy} [point]
   * @returns {Choice | undefined}
   */
  at(spot, point) {
    const aim = point ?? this.scene.spots[spot].at;
    const covering = this.open.filter((choice) => choice.spots.includes(spot));
    if (this.favoured && covering.includes(this.favoured)) return this.favoured;
    const away = (/** @type {Choice} */ choice) => distance(this.target(choice, spot), aim);
    covering.sort((a, b) => away(a) - away(b));
    const steady = point || this.hand || this.anchor !== undefined;
    return covering[steady ? 0 : this.turned % covering.length];
  }

  /**
   * Takes a choice, or nothing, which lets go of a run's first end. Returns the move, if that
   * completes one.
   * @param {Choice | undefined} choice
   */
  take(choice) {
    const { pick } = this;
    if (!choice || (pick.by === "ends" && this.anchor === undefined)) {
      this.anchor = choice?.spots[0];
      return undefined;
    }
    if (pick.by !== "several") return choice.name;
    const others = this.chosen.filter((other) => other !== choice);
    if (others.length < this.chosen.length) this.chosen = others;
    else if (others.length + 1 < pick.count) this.chosen.push(choice);
    else return [...others, choice].map((it) => it.name).join("-");
    return undefined;
  }

  /**
   * The choices that make up a move.
   * @param {string} move
   */
  parts(move) {
    const names = this.pick.by === "several" ? move.split("-") : [move];
    return this.scene.choices.filter((choice) => names.includes(choice.name));
  }

  /** How to pick, in a sentence. */
  get guide() {
    const { pick } = this;
    if (pick.by === "several")
      return `Pick ${pick.count} cells to eat: ${pick.count - this.chosen.length} to go.`;
    if (pick.by === "ends") {
      return this.anchor === undefined
        ? "Pick one end of a run."
        : "Pick its other end, or the same cell to take it alone.";
    }
    if (this.hand)
      return `Choose a piece and place it.${byTouch() ? "" : " R turns it, F flips it."}`;
    const isLong = this.scene.choices.some((choice) => choice.spots.length > 1);
    if (byTouch()) return isLong ? "Tap to see a move, and again to make it." : "Tap to move.";
    return `Point to see a move, and click to make it. Keys: arrows move${isLong ? ", R turns" : ""}, Enter plays.`;
  }

  /** @param {string | undefined} name */
  #named(name) {
    return this.scene.choices.find((choice) => choice.name === name);
  }

  /**
   * Where a choice's cells lie, with any that wrap round brought back beside the rest.
   * @param {Choice} choice
   * @returns {Xy[]}
   */
  #cells({ spots }) {
    const cells = spots.map((spot) => this.scene.spots[spot].at);
    const size = this.#sizes[spots[0]];
    if (!size || cells.length === 1) return cells;
    // A piece is connected, so it can have a gap only where it wraps.
    const [xs, ys] = [0, 1].map((axis) => {
      const places = cells.map((cell) => cell[axis]);
      const sorted = places.toSorted((a, b) => a - b);
      const gap = sorted.find((place, index) => sorted[index + 1] - place > 1.5) ?? -Infinity;
      return places.map((place) => (place <= gap ? place + size[axis] : place));
    });
    return xs.map((x, index) => [x, ys[index]]);
  }
}
