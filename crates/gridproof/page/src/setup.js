// The form that chooses a game's board and variant.

import { number } from "./address.js";
import { html, refill } from "./dom.js";

/** @import { Exhibit, Setup } from "./api.js" */

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {"flag" | "text" | "number" | Record<string, string>} kind A choice lists its labels.
 * @property {string} [name] The option that it sets, if that is not the field's own name.
 * @property {string} [blank] What leaving it empty means.
 * @property {string[]} [pieces] The pieces that it applies to, if not all.
 */

const ANIMALS = [
  "Elam",
  "Domino",
  "Tic",
  "El",
  "Skinny",
  "Elly",
  "Knobby",
  "Tippy",
  "Fatty",
  "Snaky",
];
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

/** @type {Record<string, Field>} */
const FIELDS = {
  first_side: {
    name: "first",
    label: "Who starts",
    kind: { vertical: "Vertical", horizontal: "Horizontal" },
  },
  first_stone: { name: "first", label: "Who starts", kind: { O: "O", X: "X" } },
  first_chaser: {
    name: "first",
    label: "Who starts",
    kind: { eater: "The eater", runner: "The runner" },
  },
  shape: { label: "Animal", kind: SHAPES },
  piece: { label: "Piece", kind: PIECES },
  leap: { label: "Leap", kind: "text", blank: "such as 1,3", pieces: [""] },
  range: {
    label: "Longest slide",
    kind: "number",
    blank: "no limit",
    pieces: ["rook", "bishop", "queen"],
  },
  quads: { label: "Quads a turn", kind: "number", blank: "1" },
  pieces: { label: "Pieces, by their letters", kind: "text", blank: "all twelve" },
  misere: { label: "Misère: the last move loses", kind: "flag" },
  no_echo: { label: "The reply may not mirror the opening", kind: "flag" },
  no_centre: { label: "No opening in the centre", kind: "flag" },
  weak: { label: "Weak: X only blocks", kind: "flag" },
  avoid: { label: "Avoidance: making the shape loses", kind: "flag" },
  torus: { label: "Torus: the board wraps round", kind: "flag" },
  scoring: { label: "Silverman's game: an escape scores a point for each quad", kind: "flag" },
};

/**
 * Fills a form with the options of `start`. Submitting it calls `begin`.
 * @param {HTMLFormElement} form
 * @param {Exhibit} exhibit
 * @param {Setup} start
 * @param {(setup: Setup) => unknown} begin
 */
export function fillSetup(form, exhibit, start, begin) {
  const isFile = exhibit.game === "positional";
  const board = isFile ? html("textarea", { rows: 9 }) : html("input", { autocapitalize: "off" });
  board.value = start.boards.join(" + ");
  board.spellcheck = false;
  const fields = exhibit.options.map((key) => field(key, start));
  const piece = () => fields.find(({ name }) => name === "piece")?.control.value ?? "";
  const reveal = () =>
    fields.forEach(({ row, pieces }) => (row.hidden = pieces?.includes(piece()) === false));
  reveal();
  form.onchange = reveal;
  form.onsubmit = (event) => {
    event.preventDefault();
    const options = fields.filter(({ row }) => !row.hidden).map(({ name, read }) => [name, read()]);
    const boards = isFile ? [board.value] : board.value.split("+").map((text) => text.trim());
    begin({ game: exhibit.game, boards, ...Object.fromEntries(options) });
  };
  refill(form, [
    html(
      "label",
      { class: "field" },
      "Board",
      board,
      html("span", { class: "aside" }, exhibit.board),
    ),
    ...fields.map(({ row }) => row),
    html("button", { class: "primary" }, "Start a new game"),
  ]);
}

/**
 * A sentence for each way in which `setup` departs from its game's usual rules.
 * @param {Setup} setup
 */
export const variations = (setup) =>
  Object.entries(FIELDS)
    .filter(([name, { kind }]) => kind === "flag" && setup[name])
    .map(([, { label }]) => `${label}.`);

/**
 * One option's control, set as in `setup`.
 * @param {string} key
 * @param {Setup} setup
 */
export function field(key, setup) {
  const { label, kind, name = key, blank, pieces } = FIELDS[key];
  const given = String(setup[name] ?? "");
  if (kind === "flag") {
    const control = html("input", { type: "checkbox" });
    control.checked = Boolean(setup[name]);
    const row = html("label", { class: "flag" }, control, label);
    return { name, row, control, pieces, read: () => control.checked };
  }
  const control =
    typeof kind === "object"
      ? choice(kind, given)
      : html("input", {
          value: given,
          placeholder: blank,
          inputmode: kind === "number" ? "numeric" : "text",
        });
  const read = () =>
    kind === "number" ? number(control.value.trim()) : control.value || undefined;
  return { name, row: html("label", { class: "field" }, label, control), control, pieces, read };
}

/**
 * @param {Record<string, string>} labels
 * @param {string} given It is added if it is not among them.
 */
function choice(labels, given) {
  const known = Object.keys(labels).find((value) => value.toLowerCase() === given.toLowerCase());
  const all = known === undefined && given ? { [given]: `Your own: ${given}`, ...labels } : labels;
  const select = html(
    "select",
    {},
    ...Object.entries(all).map(([value, text]) => html("option", { value }, text)),
  );
  if (known !== undefined) select.value = known;
  return select;
}
