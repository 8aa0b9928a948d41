// A game as the part of an address after the #, so that a link reproduces it.

import { invalid } from "./faults.js";
import { newGame, playingProof, setupOf } from "./game.js";
import { WORDING } from "./options.js";

/** @import { Game } from "./game.js" */
/** @import { Option, Setup } from "./messages.js" */

/**
 * @typedef {object} Address
 * @property {Setup} setup The start, and the moves made since.
 * @property {string} [engine] The side that no person plays, or `none`.
 * @property {boolean} [proof] Whether a proof plays that side.
 * @property {number} [puzzle] In how many turns the game is to be won.
 * @property {number} [from] After how many moves the proof or the puzzle begins.
 * @property {string} [tab]
 * @property {boolean} [why] Whether the explanation is open.
 * @property {boolean} [embed] Whether only the board is shown.
 */

/** @type {Record<string, Option["kind"]>} */
const OWN = {
  game: "text",
  board: "texts",
  moves: "text",
  engine: "text",
  proof: "flag",
  puzzle: "number",
  from: "number",
  tab: "text",
  why: "flag",
  embed: "flag",
};

/** @param {Address} address */
export function link({ setup: { game, boards, moves, ...options }, ...rest }) {
  const own = Object.entries(rest).filter(([name]) => name in OWN);
  const parts = Object.entries({ game, board: boards, ...options, moves: moves?.join(" ") });
  const given = [...parts, ...own].filter(([name, it]) => it || (it === 0 && name in options));
  const pairs = given.flatMap(([name, all]) => [all].flat().map((it) => [name, String(it)]));
  return `#${new URLSearchParams(pairs)}`;
}

/**
 * The game that a link names, if it names one. The engine judges whether it is legal.
 * @param {string} hash
 * @param {Option[]} options Those of all the games.
 * @returns {Address | undefined}
 */
export function read(hash, options) {
  const words = new URLSearchParams(hash.slice(1));
  if (!words.get("game")) return undefined;
  const kinds = new Map([
    ...options.map(({ name, kind }) => /** @type {const} */ ([name, kind])),
    ...Object.entries(OWN),
  ]);
  const entries = [...words].map(([name, text]) => {
    const kind = kinds.get(name);
    if (!kind) throw invalid(`The link has a part called “${name}”, which no game takes.`);
    if (kind === "flag") return [name, !["false", "0"].includes(text)];
    if (kind === "number") return [name, number(name, text)];
    return [name, kind === "texts" ? words.getAll(name) : text];
  });
  const {
    board = [],
    moves,
    engine,
    proof,
    puzzle,
    from,
    tab,
    why,
    embed,
    ...rest
  } = Object.fromEntries(entries);
  const setup = { ...rest, boards: board, moves: moves?.match(/\S+/g) ?? [] };
  return { setup, engine, proof, puzzle, from, tab, why, embed };
}

/**
 * The whole number that was typed for an option, if anything was.
 * @param {string} name
 * @param {string} text
 */
export function number(name, text) {
  if (/^\d{0,15}$/.test(text)) return text ? Number(text) : undefined;
  throw invalid(
    `${WORDING[name]?.label ?? name}: give a whole number of at most 15 digits. For example: 3`,
  );
}

/**
 * A link that names a position to study does not let the machine move at once.
 * @param {Address} address
 */
export function gameAt({ setup, engine, proof, puzzle, from: wanted = 0, tab }) {
  const from = Math.min(wanted, setup.moves?.length ?? 0);
  return newGame(setup, {
    machine: engine,
    held: tab === "analysis" || tab === "editor",
    proving: proof ? from : undefined,
    puzzle: puzzle ? { turns: puzzle, from } : undefined,
  });
}

/** @type {(game: Game) => Address} */
export function addressOf(game) {
  const playing = playingProof(game);
  const proved = game.proving ?? (playing?.opened === false ? playing.from : undefined);
  const puzzle = proved === undefined ? game.puzzle : undefined;
  return {
    setup: setupOf(game),
    engine: game.machine,
    proof: proved !== undefined,
    puzzle: puzzle?.turns,
    from: proved ?? puzzle?.from,
  };
}
