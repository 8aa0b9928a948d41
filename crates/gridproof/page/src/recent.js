// The last few games that were played in this browser, to go back to.

import { recall, remember } from "./storage.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./match.js" */

const KEPT = 3;

/** @type {() => {id: number, title: string, game: Game}[]} */
export const recentGames = () => recall("games") ?? [];

/**
 * Keeps a game in which a person has done something, until it is over.
 * @param {State} state
 */
export function keepRecent({ history: { id, games }, game, view }) {
  if (games.length === 1) return;
  const others = recentGames().filter((other) => other.id !== id);
  const own = view.winner ? [] : [{ id, title: view.scene.title, game }];
  remember("games", [...own, ...others].slice(0, KEPT));
}
