// The players' names and tokens.

import { html } from "./dom.js";

const LEADERS = ["first", "vertical", "O", "black", "runner"];

/** @type {Record<string, string | undefined>} */
const TITLES = {
  first: "the first player",
  second: "the second player",
  vertical: "Vertical",
  horizontal: "Horizontal",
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
