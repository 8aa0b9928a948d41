// The players' names and tokens.

import { count, html } from "./dom.js";

/** @import { View } from "./messages.js" */

const LEADERS = ["first", "vertical", "left", "O", "black", "runner"];

/** @type {Record<string, string | undefined>} */
const TITLES = {
  first: "the first player",
  second: "the second player",
  vertical: "Vertical",
  horizontal: "Horizontal",
  left: "Left",
  right: "Right",
  black: "Black",
  white: "White",
  runner: "the runner",
  eater: "the eater",
};

/**
 * A player as a sentence names him.
 * @param {string} player
 */
export const named = (player) => TITLES[player] ?? player;

/**
 * A small mark in a player's colour.
 * @param {string} player
 */
export const token = (player) =>
  html("span", { class: LEADERS.includes(player) ? "token" : "token two" });

/** @type {(view: View, player: string | undefined) => string} */
export const opponent = ({ players }, player) => players[player === players[0] ? 1 : 0];

/**
 * How a scoring game ends with best play, as a clause.
 * @param {View} view
 * @param {number} score
 * @param {string} player Whose lead it is, in dots and boxes.
 */
export function scored(view, score, player) {
  if (view.reached.scoring) return `the runner scores ${count(score, "point")}`;
  const leader = named(score > 0 ? player : opponent(view, player));
  if (score === 0) return "the boxes are shared equally";
  return `${leader} ends ${count(Math.abs(score), "box", "boxes")} ahead`;
}
