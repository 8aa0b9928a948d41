// The page's words for the games' options. The engine lists the options, and one that is not
// named here is shown with the engine's own line of help.

/**
 * @typedef {object} Wording
 * @property {string} label
 * @property {string} [note] What it means, after the label.
 * @property {Record<string, string>} [choices] The label of each value.
 * @property {string} [blank] What leaving it empty means.
 * @property {string[]} [pieces] The fleeing pieces that it applies to, if not all.
 */

const ANIMALS = "Elam Domino Tic El Skinny Elly Knobby Tippy Fatty Snaky".split(" ");
const SHAPES = Object.fromEntries([
  ...ANIMALS.map((name) => [name.toLowerCase(), name]),
  ...[..."FILNPTUVWXYZ"].map((letter) => [letter, `The ${letter} pentomino`]),
  ...[3, 4, 5, 6].map((count) => [`row${count}`, `${count} in a row`]),
]);
const PIECES = {
  king: "King",
  duke: "Duke (orthogonal king)",
  knight: "Knight",
  rook: "Rook",
  bishop: "Bishop",
  queen: "Queen",
  "": "Another leaper",
};

/** @type {Record<string, Wording | undefined>} */
export const WORDING = {
  moves: { label: "Moves" },
  first: { label: "Who starts" },
  shape: { label: "Animal", choices: SHAPES },
  k: { label: "How many in a row" },
  bias: { label: "Stones a turn", note: "O's, then X's", blank: "1,1" },
  opening: { label: "Stones in O's first turn", blank: "as in any other" },
  piece: { label: "Piece", choices: PIECES },
  leap: { label: "Leap", blank: "such as 1,3", pieces: [""] },
  range: { label: "Longest slide", blank: "no limit", pieces: ["rook", "bishop", "queen"] },
  quads: { label: "Quads a turn", blank: "1" },
  pieces: { label: "Pieces", note: "their letters", blank: "all twelve" },
  tile: { label: "Tiles for both", note: "draw them in the Editor", blank: "none" },
  left: { label: "Left's tiles", blank: "none" },
  right: { label: "Right's tiles", blank: "none" },
  misere: { label: "Misère", note: "what would win loses" },
  no_echo: { label: "No echo", note: "the reply may not mirror the opening" },
  no_centre: { label: "No opening in the centre" },
  weak: { label: "Weak", note: "X only blocks" },
  avoid: { label: "Avoidance", note: "making the shape loses" },
  cylinder: { label: "Cylinder", note: "left and right edges join" },
  torus: { label: "Torus", note: "the board wraps round both ways" },
  scoring: { label: "Silverman's game", note: "an escape scores a point for each quad" },
  win_in: { label: "Win in" },
};
