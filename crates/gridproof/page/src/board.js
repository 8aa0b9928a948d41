// The board on the screen, under a pointer, a finger or the keyboard.

import { button, find, part, refill, svg } from "./dom.js";
import { Picker } from "./picker.js";
import { distance, drawn, viewBox } from "./picture.js";

/** @import { Choice, Scene, Xy } from "./api.js" */

/**
 * @typedef {object} Listeners
 * @property {(move: string) => unknown} play
 * @property {(spot: number) => unknown} edit
 * @property {() => void} picked Part of a move has changed.
 */

/** @type {Record<string, Xy | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How near a spot the pointer must be, in cells. */
const REACH = 0.75;
/** The largest cell, and the smallest that a finger can be trusted to hit, in pixels. */
const LARGEST = 96;
const FINGER = 30;

export class Board {
  /** @type {Picker | undefined} */
  picker;
  /** The layer for an analysis. */
  findings = svg("g");
  #surface = find("board", SVGSVGElement);
  #picture = svg("g");
  #picked = svg("g", { class: "picked" });
  #hinted = svg("g", { class: "hinted" });
  #ghost = svg("g", { class: "ghost" });
  #ring = svg("g");
  /** @type {"play" | "edit" | "watch"} */
  #mode = "watch";
  /** @type {Xy | undefined} Where the keyboard's cursor was last. */
  #cursor;
  /** @type {Choice | undefined} What a first tap has shown. */
  #tapped;
  /** @type {Xy | undefined} Where the mouse is. */
  #mouse;
  #touch = false;
  #on;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#on = listeners;
    const surface = this.#surface;
    surface.append(
      this.#picture,
      this.#picked,
      this.#hinted,
      this.#ghost,
      this.findings,
      this.#ring,
    );
    surface.addEventListener(
      "pointerdown",
      (event) => (this.#touch = event.pointerType === "touch"),
    );
    for (const kind of /** @type {const} */ (["pointermove", "pointerleave"])) {
      surface.addEventListener(kind, (event) => {
        if (event.pointerType === "touch") return;
        this.#mouse = kind === "pointermove" ? this.#point(event) : undefined;
        this.#follow();
      });
    }
    surface.addEventListener("click", (event) => this.#click(this.#point(event)));
    surface.addEventListener("keydown", (event) => this.#key(event));
    surface.addEventListener("blur", () => this.#ring.replaceChildren());
  }

  /**
   * @param {Scene} scene
   * @param {"play" | "edit" | "watch"} mode
   */
  show(scene, mode) {
    this.picker = new Picker(scene);
    this.#mode = mode;
    this.#tapped = undefined;
    const [[left, top], [right, bottom]] = scene.bounds;
    this.#surface.setAttribute("viewBox", viewBox(scene.bounds));
    this.#surface.style.maxWidth = `${LARGEST * Math.max(right - left, 1)}px`;
    this.#surface.style.aspectRatio = `${right - left} / ${bottom - top}`;
    this.#surface.classList.toggle("editing", mode === "edit");
    this.#picture.replaceChildren(...[...scene.ground, ...scene.pieces].map(drawn));
    this.#hinted.replaceChildren();
    this.#showPicks();
  }

  /** Takes no more moves until the next scene. */
  hold() {
    this.#mode = "watch";
    this.preview([]);
  }

  /** @param {Choice[]} choices */
  preview(choices) {
    this.#ghost.replaceChildren(...choices.map((choice) => drawn(choice.ghost)));
  }

  /** @param {string} move */
  hint(move) {
    const spots = this.picker?.parts(move).flatMap((choice) => choice.spots) ?? [];
    this.#hinted.replaceChildren(...spots.map((spot) => this.#frame(spot)));
  }

  /** Turns the piece in hand. */
  turn() {
    if (this.picker) this.picker.turned += 1;
    this.#showPicks();
    this.#on.picked();
  }

  get #spots() {
    return this.picker?.scene.spots ?? [];
  }

  /** @type {(event: MouseEvent) => Xy} */
  #point(event) {
    const toScene = this.#surface.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScene);
    return [x, y];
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

  /** The spot at the keyboard's cursor, which starts in the middle. */
  #focused() {
    const [[left, top], [right, bottom]] = this.picker?.scene.bounds ?? [
      [0, 0],
      [0, 0],
    ];
    const point = this.#cursor ?? [(left + right) / 2, (top + bottom) / 2];
    return this.#cheapest((at) => distance(at, point));
  }

  /** @param {number} spot */
  #frame(spot) {
    const [x, y] = this.#spots[spot].at;
    return svg("rect", {
      class: "ring",
      x: x - 0.47,
      y: y - 0.47,
      width: 0.94,
      height: 0.94,
      rx: 0.14,
    });
  }

  /** Previews the move under the mouse, or else at the keyboard's cursor. */
  #follow() {
    const keyed = !this.#mouse && this.#cursor && document.activeElement === this.#surface;
    let spot = keyed ? this.#focused() : -1;
    if (this.#mouse) spot = this.#under(this.#mouse);
    const choice =
      spot >= 0 && this.#mode === "play" ? this.picker?.at(spot, this.#mouse) : undefined;
    this.preview(choice ? [choice] : []);
    const ringed = spot >= 0 && (keyed || this.#mode === "edit");
    this.#ring.replaceChildren(...(ringed ? [this.#frame(spot)] : []));
    if (keyed && spot >= 0) {
      part("cursor").textContent = choice?.name ?? `${this.#spots[spot].name}, no move`;
    }
  }

  /** @param {Xy} point */
  #click(point) {
    const spot = this.#under(point);
    const choice = spot < 0 ? undefined : this.picker?.at(spot, point);
    this.#cursor = undefined;
    // A finger cannot hover, so where it might be misread, a first tap only shows the move.
    const small = (this.#surface.getScreenCTM()?.a ?? 0) < FINGER;
    const doubtful =
      choice && this.picker?.anchor === undefined && (small || choice.spots.length > 1);
    if (this.#mode === "play" && this.#touch && doubtful && choice !== this.#tapped) {
      this.#tapped = choice;
      this.preview([choice]);
      part("guide").textContent = `Tap again to play ${choice.name}.`;
    } else {
      this.#take(spot, choice);
    }
  }

  /**
   * @param {number} spot
   * @param {Choice | undefined} choice
   */
  #take(spot, choice) {
    if (this.#mode === "edit" && spot >= 0) this.#on.edit(spot);
    if (this.#mode !== "play") return;
    const move = this.picker?.take(choice);
    if (move) {
      this.#on.play(move);
    } else {
      this.#showPicks();
      this.#on.picked();
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [spot, arrow] = [this.#focused(), ARROWS[event.key]];
    const enters = event.key === "Enter" || event.key === " ";
    if (spot < 0 || event.altKey || event.metaKey || !(arrow || enters || event.key === "Escape"))
      return;
    event.preventDefault();
    const [shown, from] = [this.#cursor, this.#spots[spot].at];
    [this.#mouse, this.#cursor] = [undefined, from];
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

  /** Shows what has been picked so far, and says what to do next. */
  #showPicks() {
    const { picker } = this;
    if (!picker) return;
    const anchored = picker.anchor === undefined ? undefined : picker.at(picker.anchor);
    const picks = anchored ? [anchored] : picker.chosen;
    this.#picked.replaceChildren(...picks.map((choice) => drawn(choice.ghost)));
    const guides = { play: picker.guide, edit: "Click a cell to change it.", watch: "\u00a0" };
    part("guide").textContent = guides[this.#mode];
    this.#fillTray(picker);
    this.#follow();
  }

  /** @param {Picker} picker */
  #fillTray(picker) {
    const piece = (/** @type {string} */ letter) => {
      const [sample] = picker.placements(letter);
      const [x, y] = picker.centre(sample);
      const icon = svg("svg", { viewBox: `${x - 2.8} ${y - 2.8} 5.6 5.6` }, drawn(sample.ghost));
      const held = letter === picker.piece;
      const take = () => {
        if (!held) [picker.piece, picker.turned] = [letter, -1];
        this.turn();
      };
      return button({ "aria-label": letter, title: letter, "aria-pressed": held }, take, icon);
    };
    const turn = button({ "aria-keyshortcuts": "r" }, () => this.turn(), "Turn");
    refill(part("tray"), [...[...picker.pieces.keys()].map(piece), turn]);
    part("tray").hidden = picker.pieces.size === 0;
    part("tray").inert = this.#mode !== "play";
  }
}
