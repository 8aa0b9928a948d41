// From pointing to a move. It knows only the choices that the server has offered.

import { centroid, distance } from "./picture.js";

/** @import { Choice, Scene, Xy } from "./api.js" */

export class Picker {
  /** @type {number | undefined} The first end of a run. */
  anchor;
  /** @type {Choice[]} The quads picked so far. */
  chosen = [];
  /** @type {Map<string, Choice[][]>} For each pentomino, its placements in each orientation. */
  pieces = new Map();
  /** The pentomino in hand, and how often it has been turned. */
  piece = "";
  turned = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    const lettered = scene.choices.filter((choice) => choice.piece);
    for (const [piece, choices] of Map.groupBy(lettered, (choice) => choice.piece ?? "")) {
      this.pieces.set(piece, [...Map.groupBy(choices, (choice) => this.#outline(choice)).values()]);
      this.piece ||= piece;
    }
  }

  /** @param {string} piece */
  placements(piece) {
    const orientations = this.pieces.get(piece) ?? [];
    return orientations[piece === this.piece ? this.turned % orientations.length : 0];
  }

  /** The choices that the next click can make or begin. */
  get open() {
    const { anchor, scene } = this;
    if (this.piece) return this.placements(this.piece);
    if (scene.pick.by !== "ends") return scene.choices;
    return scene.choices.filter(({ spots }) =>
      anchor === undefined ? spots.length === 1 : spots[0] === anchor || spots.at(-1) === anchor,
    );
  }

  /** @param {Choice} choice */
  centre(choice) {
    return centroid(choice.spots.map((spot) => this.scene.spots[spot].at));
  }

  /**
   * Where to point for an open choice.
   * @param {Choice} choice
   */
  target(choice) {
    const [first] = choice.spots;
    if (this.anchor === undefined) return this.centre(choice);
    return this.scene.spots[first === this.anchor ? (choice.spots.at(-1) ?? first) : first].at;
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
    covering.sort((a, b) => distance(this.target(a), aim) - distance(this.target(b), aim));
    const steady = point || this.piece || this.anchor !== undefined;
    return covering[steady ? 0 : this.turned % covering.length];
  }

  /**
   * Takes a choice, or nothing, which lets go of a run's first end. Returns the move, if that
   * completes one.
   * @param {Choice | undefined} choice
   */
  take(choice) {
    const { pick } = this.scene;
    if (!choice || (pick.by === "ends" && this.anchor === undefined)) {
      this.anchor = choice?.spots[0];
      return undefined;
    }
    if (pick.by !== "several") return choice.name;
    const others = this.chosen.filter((other) => other !== choice);
    if (others.length < this.chosen.length) this.chosen = others;
    else if (others.length + 1 < pick.count) this.chosen.push(choice);
    else
      return [...others, choice]
        .sort((a, b) => a.spots[0] - b.spots[0])
        .map((it) => it.name)
        .join("-");
    return undefined;
  }

  /**
   * The choices that make up a move.
   * @param {string} move
   */
  parts(move) {
    const names = this.scene.pick.by === "several" ? move.split("-") : [move];
    return this.scene.choices.filter((choice) => names.includes(choice.name));
  }

  /** How to pick, in a sentence. */
  get guide() {
    const { pick, choices } = this.scene;
    if (pick.by === "several")
      return `Pick ${pick.count} cells to eat: ${pick.count - this.chosen.length} to go.`;
    if (pick.by === "ends") {
      return this.anchor === undefined
        ? "Pick one end of a run."
        : "Pick its other end, or the same cell again to take it alone.";
    }
    if (this.piece) return "Choose a piece and place it. R turns it.";
    const turns = choices.some((choice) => choice.spots.length > 1) ? ", R turns" : "";
    return `Point to see a move, and click to make it. Keys: arrows move${turns}, Enter plays.`;
  }

  /**
   * The same text for any two choices that differ only by a shift.
   * @param {Choice} choice
   */
  #outline({ spots }) {
    const [left, top] = this.scene.spots[spots[0]].at;
    return spots
      .map((spot) => this.scene.spots[spot].at)
      .map(([x, y]) => [x - left, y - top])
      .join();
  }
}
