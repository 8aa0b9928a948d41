// One state of the game on the table. It is plain data, and is never changed in place.

/** @import { Reply, Setup, Showing, Style, Theorem, Turn, View } from "./messages.js" */

/**
 * @typedef {object} Proof An accepted proof.
 * @property {Theorem} theorem
 * @property {number} from The number of moves that lead to its position.
 * @property {string[]} players The sides that it can play.
 * @property {boolean} opened Whether it came from a file, so that a link cannot remake it.
 *
 * @typedef {object} Puzzle
 * @property {number} turns In how many turns it is to be won.
 * @property {number} from The number of moves that lead to its position.
 * @property {Setup} [source] The game that it was found in.
 *
 * @typedef {object} Game
 * @property {Setup} start The game and its boards, without moves.
 * @property {Turn[]} line The moves, with any that lie ahead of the board.
 * @property {number} played How many of them are on the board.
 * @property {string} [machine] The side that no person plays, or `none`. By default, the second.
 * @property {boolean} [held] Whether the machine waits to be asked, as it does after an edit.
 * @property {Reply} [reply] The machine's last move, and its grounds.
 * @property {Proof} [proof]
 * @property {number} [proving] After how many moves a link asks for a proof, which is still to make.
 * @property {Puzzle} [puzzle]
 */

/** @type {(setup: Setup, more?: Partial<Game>) => Game} */
export function newGame({ moves = [], ...start }, more) {
  const line = moves.map((move) => ({ move }));
  return { start: /** @type {Setup} */ (start), line, played: line.length, ...more };
}

/**
 * The game with so many of its moves.
 * @type {(game: Game, played?: number) => Setup}
 */
export const setupOf = (game, played = game.played) => ({
  ...game.start,
  moves: game.line.slice(0, played).map((turn) => turn.move),
});

/** @type {(game: Game, played: number) => Game} */
export const lookingAt = (game, played) => ({ ...game, played, reply: undefined });

/**
 * The game as it goes on after its first so many moves. A proof or a puzzle that begins later is gone.
 * @type {(game: Game, played: number) => Game}
 */
export function resumed(game, played) {
  const [proof, puzzle] = [game.proof, game.puzzle];
  return {
    ...lookingAt(game, played),
    line: game.line.slice(0, played),
    held: false,
    proof: proof && proof.from <= played ? proof : undefined,
    puzzle: puzzle && puzzle.from <= played ? puzzle : undefined,
  };
}

/** @type {(game: Game, move: string) => Game} */
export function withMove(game, move) {
  const { line, played, ...rest } = resumed(game, game.played);
  return { ...rest, line: [...line, { move }], played: played + 1 };
}

/** @type {(game: Game) => Game} */
export const withoutProof = (game) => ({ ...game, proof: undefined, proving: undefined });

/**
 * How many moves a restart keeps.
 * @param {Game} game
 */
export const beginning = (game) => game.proof?.from ?? game.proving ?? game.puzzle?.from ?? 0;

/**
 * The proof, if it now plays the machine's side.
 * @param {Game} game
 */
export const playingProof = ({ proof, machine = "", played }) =>
  proof?.players.includes(machine) && proof.from <= played ? proof : undefined;

/** @type {(game: Game, style: Style) => Showing} */
export function showing(game, style) {
  const [id, player = ""] = [playingProof(game)?.theorem.id, game.machine];
  return { setup: setupOf(game), style, proof: id === undefined ? undefined : { id, player } };
}

/**
 * The game with its moves and its sides as the engine's view of it names them.
 * @type {(game: Game, view: View) => Game}
 */
export function named(game, { turns, players, to_move }) {
  const waiting = players[game.puzzle && to_move === players[1] ? 0 : 1];
  return {
    ...game,
    line: [...turns, ...game.line.slice(game.played)],
    played: turns.length,
    machine: [...players, "none"].find((side) => side === game.machine) ?? waiting,
  };
}

/**
 * The same game on empty boards of the same sizes.
 * @type {(game: Game, view: View) => Setup}
 */
export function cleared({ start }, { scene }) {
  const size = (/** @type {string} */ rows) =>
    `${rows.split("|").length}x${rows.split("|")[0].length}`;
  return scene.pictures.length > 0 ? { ...start, boards: scene.pictures.map(size) } : start;
}
