// The one history of the table. Each move, edit, restart and change of sides adds a game to it, and
// the machine's replies belong to the step that they answer.

import { beginning, lookingAt } from "./game.js";

/** @import { Game } from "./game.js" */
/** @typedef {{id: number, games: Game[], at: number}} History */

const LONGEST = 200;

/** @type {(game: Game) => History} */
export const begun = (game) => ({ id: Math.random(), games: [game], at: 0 });

/** @param {History} history */
export const present = ({ games, at }) => games[at];

/**
 * Adds a step that can be undone, unless it changes nothing.
 * @type {(history: History, game: Game) => History}
 */
export function pushed(history, game) {
  if (JSON.stringify(game) === JSON.stringify(present(history))) return history;
  const games = [...history.games.slice(0, history.at + 1), game].slice(-LONGEST);
  return { ...history, games, at: games.length - 1 };
}

/**
 * Changes the present step.
 * @type {(history: History, game: Game) => History}
 */
export const amended = (history, game) => ({
  ...history,
  games: history.games.with(history.at, game),
});

/**
 * One step back. Before the first step lie the moves that came with it, as those of a link do.
 * @type {(history: History) => History | undefined}
 */
export function undone(history) {
  if (history.at > 0) return { ...history, at: history.at - 1 };
  const game = present(history);
  const own = game.line.slice(0, game.played).findLastIndex((turn) => turn.player !== game.machine);
  const played = Math.max(own, beginning(game));
  if (played >= game.played) return undefined;
  return { ...history, games: [lookingAt(game, played), ...history.games] };
}

/** @type {(history: History) => History | undefined} */
export const redone = (history) =>
  history.at + 1 < history.games.length ? { ...history, at: history.at + 1 } : undefined;
