// Drawing the engine's scenes, in the page's colours.

import { svg } from "./dom.js";

/** @import { Mark, Scene, Xy } from "./messages.js" */

/** Text is set at this size and then scaled, as browsers round very small type. */
const TYPE = 20;

/** @param {Mark} mark */
export function drawn(mark) {
  const colour = `var(--${mark.tint})`;
  switch (mark.kind) {
    case "fill":
      return svg("path", { d: mark.path, fill: colour });
    case "stroke":
      return svg("path", {
        d: mark.path,
        fill: "none",
        stroke: colour,
        "stroke-width": mark.width,
        "stroke-dasharray": mark.dashed ? 0.14 : undefined,
      });
    case "text": {
      const transform = placed(mark.at, mark.size / TYPE);
      const look = { "font-size": TYPE, "text-anchor": mark.anchor, fill: colour };
      return svg("text", { transform, ...look }, mark.text);
    }
  }
}

/** @type {(at: Xy, scale: number) => string} */
export const placed = ([x, y], scale) => `translate(${x} ${y}) scale(${scale})`;

/** @type {(bounds: [Xy, Xy]) => string} */
export const viewBox = ([[left, top], [right, bottom]]) =>
  `${left} ${top} ${right - left} ${bottom - top}`;

/**
 * A scene as a picture of its own.
 * @param {Scene} scene
 * @param {string} [kind] Its class.
 */
export function picture(scene, kind) {
  const frame = {
    viewBox: viewBox(scene.bounds),
    role: "img",
    "aria-label": scene.title,
    class: kind,
  };
  return svg("svg", frame, ...[...scene.ground, ...scene.pieces].map(drawn));
}

/** @type {(points: Xy[]) => Xy} */
export const centroid = (points) => [
  points.reduce((sum, [x]) => sum + x, 0) / points.length,
  points.reduce((sum, [, y]) => sum + y, 0) / points.length,
];

/** @type {(a: Xy, b: Xy) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
