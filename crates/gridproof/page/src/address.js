// A game as the part of an address after the #, so that a link reproduces it.

/** @import { Setup } from "./api.js" */

/**
 * @typedef {object} Address
 * @property {Setup} setup The start, and the moves made since.
 * @property {string} [engine] The side that no person plays, or `none`.
 * @property {boolean} [proof] Whether a proof of the start plays that side.
 * @property {string} [tab]
 */

const FLAGS = ["misere", "no_echo", "no_centre", "weak", "avoid", "torus", "scoring"];
const NUMBERS = ["quads", "range"];
const TEXTS = ["first", "shape", "piece", "leap", "pieces"];

/** @param {Address} address */
export function link({ setup, engine, proof, tab }) {
  const options = [...TEXTS, ...NUMBERS, ...FLAGS].map((name) => [name, setup[name]]);
  const pairs = [
    ["game", setup.game],
    ...setup.boards.map((board) => ["board", board]),
    ...options,
    ["moves", setup.moves?.join(" ")],
    ...Object.entries({ engine, proof, tab }),
  ];
  const given = pairs.filter(([, value]) => value);
  return `#${new URLSearchParams(given.map((pair) => pair.map(String)))}`;
}

/**
 * The game that a link names, if it names one. The server judges whether it is legal.
 * @param {string} hash
 * @returns {Address | undefined}
 */
export function read(hash) {
  const words = new URLSearchParams(hash.slice(1));
  const text = (/** @type {string} */ name) => words.get(name) ?? undefined;
  const flag = (/** @type {string} */ name) => !["false", "0", undefined].includes(text(name));
  const game = text("game");
  if (!game) return undefined;
  /** @type {Setup} */
  const setup = { game, boards: words.getAll("board"), moves: text("moves")?.match(/\S+/g) ?? [] };
  for (const name of TEXTS) setup[name] = text(name);
  for (const name of NUMBERS) setup[name] = number(text(name));
  for (const name of FLAGS) setup[name] = flag(name);
  return { setup, engine: text("engine"), proof: flag("proof"), tab: text("tab") };
}

/**
 * A whole number as such, and anything else as it was typed, for the server to refuse.
 * @param {string | undefined} text
 */
export const number = (text) =>
  text && /^\d{1,15}$/.test(text) ? Number(text) : text || undefined;
