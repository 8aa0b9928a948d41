// The pieces that can be placed, under the board.

import { button, part, refill, svg } from "./dom.js";

/** @import { Hand } from "./hand.js" */
/** @import { Xy } from "./messages.js" */

/**
 * A small picture of some cells.
 * @param {Xy[]} cells
 * @param {string} tint
 */
export function shapeIcon(cells, tint) {
  const [width, height] = [0, 1].map((axis) => 1 + Math.max(...cells.map((cell) => cell[axis])));
  const side = Math.max(width, height, 4);
  const viewBox = `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`;
  const squares = cells.map(([x, y]) => `M${x + 0.05} ${y + 0.05}h.9v.9h-.9z`).join("");
  return svg(
    "svg",
    { viewBox, class: "shape" },
    svg("path", { d: squares, fill: `var(--${tint})` }),
  );
}

/**
 * @param {Hand | undefined} hand
 * @param {boolean} isLive
 * @param {(outline: string | undefined) => void} hold
 */
export function showTray(hand, isLive, hold) {
  const tray = part("tray");
  tray.hidden = !hand?.held;
  tray.inert = !isLive;
  if (!hand?.held) return;
  const pieces = hand.pieces.map(({ key, cells, choices: [sample] }, index) => {
    const name = sample.piece?.match(/[A-Z]/)?.[0] ?? `Tile ${index + 1}`;
    const looks = { "aria-label": name, title: name, "aria-pressed": key === hand.held };
    return button(looks, () => hold(key), shapeIcon(cells, sample.ghost.tint));
  });
  /** @type {(name: string, key: string, outline: string | undefined) => HTMLElement} */
  const change = (name, key, outline) =>
    button(
      { "aria-keyshortcuts": key, disabled: outline ? undefined : "" },
      () => hold(outline),
      name,
    );
  refill(tray, [...pieces, change("Turn", "r", hand.turned), change("Flip", "f", hand.flipped)]);
}
