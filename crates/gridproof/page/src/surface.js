// The board's picture on the screen: its layers, its size, and where a pointer is in it.

import { find, part, svg } from "./dom.js";
import { drawn, viewBox } from "./picture.js";

/** @import { Mark, Scene, Xy } from "./messages.js" */

/** The largest cell, and the smallest that a finger can be trusted to hit, in pixels. */
const LARGEST = 96;
const FINGER = 30;

export class Surface {
  element = find("board", SVGSVGElement);
  picked = svg("g", { class: "picked" });
  hinted = svg("g", { class: "hinted" });
  ghost = svg("g", { class: "ghost" });
  findings = svg("g");
  ring = svg("g");
  /** How many times larger than its frame the board is. */
  magnification = 1;
  #picture = svg("g");

  constructor() {
    this.element.append(
      this.#picture,
      this.picked,
      this.hinted,
      this.ghost,
      this.findings,
      this.ring,
    );
  }

  /** @param {Scene} scene */
  draw({ bounds, ground, pieces }) {
    const [[left, top], [right, bottom]] = bounds;
    if (viewBox(bounds) !== this.element.getAttribute("viewBox")) this.magnify(1);
    this.element.setAttribute("viewBox", viewBox(bounds));
    this.element.style.maxWidth = `${LARGEST * Math.max(right - left, 1)}px`;
    this.element.style.aspectRatio = `${right - left} / ${bottom - top}`;
    this.#picture.replaceChildren(...[...ground, ...pieces].map(drawn));
  }

  /** Whether a finger could hit the wrong cell. */
  get isFine() {
    return (this.element.getScreenCTM()?.a ?? 0) < FINGER;
  }

  /**
   * Enlarges the board within its frame, about the middle of what is in view.
   * @param {number} magnification
   */
  magnify(magnification) {
    const frame = part("frame");
    const ratio = magnification / this.magnification;
    const [width, height] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const [x, y] = [frame.scrollLeft + width, frame.scrollTop + height];
    this.magnification = magnification;
    frame.style.setProperty("--scale", String(magnification));
    frame.scrollTo(x * ratio - width, y * ratio - height);
  }

  /** @type {(event: MouseEvent) => Xy} */
  point(event) {
    const toScene = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScene);
    return [x, y];
  }
}

/** @type {(layer: Element, choices: {ghost: Mark}[]) => void} */
export const showGhosts = (layer, choices) =>
  layer.replaceChildren(...choices.map((choice) => drawn(choice.ghost)));

/** @param {Xy} at */
export const frame = ([x, y]) =>
  svg("rect", { class: "ring", x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.14 });

/**
 * An arrow at the edge of a scene, towards a place outside it.
 * @param {Scene} scene
 * @param {Xy} place
 */
export function pointer({ bounds: [[left, top], [right, bottom]] }, [x, y]) {
  const middle = [(left + right) / 2, (top + bottom) / 2];
  const [dx, dy] = [x - middle[0], y - middle[1]];
  const share = Math.min(
    ((right - left) / 2 - 0.2) / Math.abs(dx),
    ((bottom - top) / 2 - 0.2) / Math.abs(dy),
  );
  const angle = (Math.atan2(dy, dx) * 180) / Math.PI;
  const transform = `translate(${middle[0] + dx * share} ${middle[1] + dy * share}) rotate(${angle})`;
  return svg("path", { class: "pointer", d: "M0 0-.9-.6V-.22H-1.7V.22H-.9V.6Z", transform });
}
