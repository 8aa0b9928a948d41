// The board under a pointer, a finger or the keyboard.

import { byTouch, part } from "./dom.js";
import { Picker } from "./picker.js";
import { distance } from "./picture.js";
import { Surface, frame, pointer, showGhosts } from "./surface.js";
import { showTray } from "./tray.js";

/** @import { Choice, Hint, View, Xy } from "./messages.js" */

/**
 * @typedef {"play" | "edit" | "watch"} Mode
 * @typedef {object} Listeners
 * @property {(move: string) => unknown} play
 * @property {(spot: number) => unknown} edit
 * @property {() => void} picked Part of a move has changed.
 */

/** @type {Record<string, Xy | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How near a spot the pointer must be, in cells. */
const REACH = 0.75;

export class Board {
  surface = new Surface();
  /** @type {Picker | undefined} */
  picker;
  /** @type {View | undefined} */
  #view;
  /** The same text for all views of one position. */
  #position = "";
  /** @type {Mode} */
  #mode = "watch";
  /** @type {Hint | undefined} */
  #hint;
  /** @type {Xy | undefined} Where the keyboard's cursor was last. */
  #cursor;
  /** @type {Xy | undefined} Where the mouse is. */
  #mouse;
  /** @type {Xy | undefined} Where a first tap fell, whose move is shown. */
  #tap;
  #touch = false;
  #on;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#on = listeners;
    const { element } = this.surface;
    element.addEventListener(
      "pointerdown",
      (event) => (this.#touch = event.pointerType === "touch"),
    );
    for (const kind of /** @type {const} */ (["pointermove", "pointerleave"])) {
      element.addEventListener(kind, (event) => {
        if (event.pointerType === "touch") return;
        this.#mouse = kind === "pointermove" ? this.surface.point(event) : undefined;
        this.#follow();
      });
    }
    element.addEventListener("click", (event) => this.#click(this.surface.point(event)));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("blur", () => this.surface.ring.replaceChildren());
  }

  /**
   * Shows a view. While the position stays the same, so do the hint and a half-made move.
   * @param {View} view
   * @param {string} position
   * @param {Mode} mode
   */
  show(view, position, mode) {
    if (view !== this.#view) {
      const before = this.picker;
      this.picker = new Picker(view.scene, before);
      if (before && position === this.#position) this.picker.carryOn(before);
      else this.#hint = undefined;
      [this.#view, this.#position, this.#tap] = [view, position, undefined];
      this.surface.draw(view.scene);
    }
    this.#mode = mode;
    this.surface.element.classList.toggle("editing", mode === "edit");
    this.#showPicks();
  }

  /** @param {Choice[]} choices */
  preview(choices) {
    showGhosts(this.surface.ghost, choices);
  }

  /**
   * Marks a move, and takes its piece in hand.
   * @param {Hint} hint
   */
  hint(hint) {
    const { picker } = this;
    const [choice] = picker?.parts(hint.move) ?? [];
    if (picker?.hand && choice) {
      picker.hand.holdFor(choice);
      picker.favoured = choice;
    }
    this.#hint = hint;
    this.#changePicks();
    if (this.surface.magnification > 1)
      this.surface.hinted.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Turns the domino, or the piece in hand. */
  turn() {
    if (this.picker) this.picker.turned += 1;
    this.#hold(this.picker?.hand?.turned);
  }

  flip() {
    this.#hold(this.picker?.hand?.flipped);
  }

  /** @param {string | undefined} outline */
  #hold(outline) {
    if (this.picker?.hand && outline) this.picker.hand.held = outline;
    this.#changePicks();
  }

  get #spots() {
    return this.picker?.scene.spots ?? [];
  }

  /**
   * The spot of least cost, or -1 if none costs less than `limit`.
   * @param {(at: Xy) => number} cost
   * @param {number} limit
   */
  #cheapest(cost, limit = Number.MAX_VALUE) {
    const costs = this.#spots.map((spot) => cost(spot.at));
    return costs.indexOf(costs.reduce((a, b) => Math.min(a, b), limit));
  }

  /** @param {Xy} point */
  #under(point) {
    return this.#cheapest((at) => distance(at, point), REACH);
  }

  /** @param {Xy} point */
  #choiceAt(point) {
    const spot = this.#under(point);
    return spot < 0 ? undefined : this.picker?.at(spot, point);
  }

  /** The spot at the keyboard's cursor, which starts in the middle. */
  #focused() {
    if (!this.picker) return -1;
    const [[left, top], [right, bottom]] = this.picker.scene.bounds;
    const point = this.#cursor ?? [(left + right) / 2, (top + bottom) / 2];
    return this.#cheapest((at) => distance(at, point));
  }

  /** Previews the move under the mouse or a first tap, or else at the keyboard's cursor. */
  #follow() {
    const point = this.#tap ?? this.#mouse;
    const keyed = !point && this.#cursor && document.activeElement === this.surface.element;
    let spot = keyed ? this.#focused() : -1;
    if (point) spot = this.#under(point);
    const choice = spot >= 0 && this.#mode === "play" ? this.picker?.at(spot, point) : undefined;
    this.preview(choice ? [choice] : []);
    const ringed = spot >= 0 && (keyed || this.#mode === "edit");
    this.surface.ring.replaceChildren(...(ringed ? [frame(this.#spots[spot].at)] : []));
    if (keyed && spot >= 0) {
      part("cursor").textContent = choice?.name ?? `${this.#spots[spot].name}, no move`;
    }
    const guides = {
      play: this.#tap && choice ? `Tap again to play ${choice.name}.` : this.picker?.guide,
      edit: `${byTouch() ? "Tap" : "Click"} a cell to change it.`,
      watch: "\u00a0",
    };
    part("guide").textContent = guides[this.#mode] ?? "";
  }

  /** @param {Xy} point */
  #click(point) {
    const [choice, shown] = [this.#choiceAt(point), this.#tap && this.#choiceAt(this.#tap)];
    // A finger cannot hover, so where it might be misread, a first tap only shows the move.
    const isLong = (choice?.spots.length ?? 0) > 1;
    const doubtful = choice && this.picker?.anchor === undefined && (isLong || this.surface.isFine);
    const waits = this.#mode === "play" && this.#touch && doubtful && choice !== shown;
    [this.#cursor, this.#tap] = [undefined, waits ? point : undefined];
    if (waits) this.#follow();
    else this.#take(this.#under(point), choice);
  }

  /**
   * @param {number} spot
   * @param {Choice | undefined} choice
   */
  #take(spot, choice) {
    if (this.#mode === "edit" && spot >= 0) this.#on.edit(spot);
    if (this.#mode !== "play") return;
    const move = this.picker?.take(choice);
    if (move) this.#on.play(move);
    else this.#changePicks();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [spot, arrow] = [this.#focused(), ARROWS[event.key]];
    const enters = event.key === "Enter" || event.key === " ";
    if (spot < 0 || event.altKey || event.metaKey || !(arrow || enters || event.key === "Escape"))
      return;
    event.preventDefault();
    const [shown, from] = [this.#cursor, this.#spots[spot].at];
    [this.#mouse, this.#tap, this.#cursor] = [undefined, undefined, from];
    if (arrow && shown) {
      const effort = (/** @type {Xy} */ [x, y]) => {
        const [dx, dy] = [x - from[0], y - from[1]];
        const [ahead, aside] = [dx * arrow[0] + dy * arrow[1], dx * arrow[1] + dy * arrow[0]];
        // A half step aside is worth less than a step ahead, or some lines could not be reached.
        return ahead > 0.1 ? ahead + 0.9 * aside ** 2 : Infinity;
      };
      this.#cursor = this.#spots[this.#cheapest(effort)]?.at ?? from;
    } else if (enters && shown) {
      this.#take(spot, this.picker?.at(spot));
    } else if (event.key === "Escape" && this.picker) {
      this.picker.chosen = [];
      this.#take(-1, undefined);
    }
    this.#follow();
  }

  #changePicks() {
    this.#showPicks();
    this.#on.picked();
  }

  /** Shows the hint and what has been picked so far, and says what to do next. */
  #showPicks() {
    const { picker } = this;
    if (!picker) return;
    const anchored = picker.anchor === undefined ? undefined : picker.at(picker.anchor);
    const chosen = picker.chosen.filter((choice) => choice.spots.length > 0);
    showGhosts(this.surface.picked, anchored ? [anchored] : chosen);
    this.surface.hinted.replaceChildren(...this.#hintMarks(picker));
    showTray(picker.hand, this.#mode === "play", (outline) => this.#hold(outline));
    this.#follow();
  }

  /**
   * A frame for each spot of the hint, and an arrow towards each that is out of view.
   * @param {Picker} picker
   */
  #hintMarks(picker) {
    if (!this.#hint) return [];
    const [left, top] = this.#view?.origin ?? [0, 0];
    const spots = picker.parts(this.#hint.move).flatMap((choice) => choice.spots);
    const places = this.#hint.points.map(([x, y]) => /** @type {Xy} */ ([left + x, top + y]));
    const unseen = places.filter((place) => this.#under(place) < 0);
    return [
      ...spots.map((spot) => frame(this.#spots[spot].at)),
      ...unseen.map((place) => pointer(picker.scene, place)),
    ];
  }
}
