// The Game tab: who plays which side, and the form that chooses a board and a variant.

import { number } from "./address.js";
import { capitalised, find, html, part, refill } from "./dom.js";
import { newGame, resumed } from "./game.js";
import { WORDING } from "./options.js";
import { named } from "./players.js";
import { Task } from "./task.js";

/** @import { Match, State } from "./match.js" */
/** @import { Exhibit, Option, Setup, View } from "./messages.js" */

export class SetupForm {
  /** What the form was last filled from. */
  #filled = "";
  #task = new Task("setup-notice");
  #match;
  #toBoard;

  /**
   * @param {Match} match
   * @param {() => void} toBoard
   */
  constructor(match, toBoard) {
    this.#match = match;
    this.#toBoard = toBoard;
    const side = find("side", HTMLSelectElement);
    side.addEventListener("change", () => {
      const machine = side.value;
      void match.push((game) => {
        // A proof answers only for games in which it has made all of its side's moves.
        const from = game.proof?.players.includes(machine) ? game.proof.from : game.played;
        const kept = from < game.played ? resumed(game, from) : game;
        return { ...kept, machine, held: false, reply: undefined, puzzle: undefined };
      });
    });
  }

  /**
   * @param {Exhibit} exhibit
   * @param {State} state
   */
  show(exhibit, state) {
    const { history, game, view } = state;
    showSides(state);
    // A choice that was not applied goes with the next step, so that the form tells the truth.
    const step = JSON.stringify([history.id, history.at, game.start]);
    if (step === this.#filled) return;
    this.#filled = step;
    if (!this.#task.isBusy) this.#task.stop();
    const isAlias = game.start.game !== exhibit.game;
    const boards = game.start.boards.length > 0 ? game.start.boards : view.scene.pictures;
    const start = { ...(isAlias ? { shape: view.reached.shape } : {}), ...game.start, boards };
    this.#fill(exhibit, start, view);
  }

  /**
   * @param {Exhibit} exhibit
   * @param {Setup} start
   * @param {View} view
   */
  #fill(exhibit, start, view) {
    const form = find("setup", HTMLFormElement);
    const isFile = exhibit.game === "positional";
    const board = isFile ? html("textarea", { rows: 9 }) : html("input", { autocapitalize: "off" });
    board.value = start.boards.join(" + ");
    board.spellcheck = false;
    const fields = offered(exhibit, view).map((option) => field(option, start, view));
    const piece = () => fields.find(({ name }) => name === "piece")?.control.value ?? "";
    const reveal = () => {
      for (const { row, name } of fields)
        row.hidden = WORDING[name]?.pieces?.includes(piece()) === false;
    };
    const read = () => {
      const given = fields.filter(({ row }) => !row.hidden).map((it) => [it.name, it.read()]);
      const boards = isFile ? [board.value] : board.value.split("+").map((text) => text.trim());
      return { game: exhibit.game, boards, ...Object.fromEntries(given) };
    };
    const begin = () => this.#match.push(({ machine }) => newGame(read(), { machine }), this.#task);

    form.oninput = async ({ target }) => {
      reveal();
      if (!(target instanceof HTMLInputElement && target.type === "checkbox")) {
        part("pending").hidden = false;
      } else if (!(await begin())) {
        // A box is ticked only while its rule holds.
        target.checked = !target.checked;
      }
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (await begin()) this.#toBoard();
    };
    reveal();
    part("pending").hidden = true;
    const help = html("span", { class: "aside" }, exhibit.board);
    const [flags, others] = [true, false].map((isFlag) =>
      fields
        .filter(({ control }) => (control.type === "checkbox") === isFlag)
        .map(({ row }) => row),
    );
    refill(part("fields"), [
      html("label", { class: "field" }, "Board", board, help),
      ...others,
      ...flags,
    ]);
  }
}

/**
 * The options that have a control. Who starts has one only where the sides have names.
 * @type {(exhibit: Exhibit, view: View) => Option[]}
 */
export const offered = (exhibit, view) =>
  exhibit.options.filter(({ name }) => name !== "first" || view.players[0] !== "first");

/** @param {State} state */
function showSides({ game, view }) {
  const [one, two] = view.players;
  /** @type {(person: string, machine: string) => [string, string]} */
  const against = (person, machine) => {
    const rival = game.proof?.players.includes(machine) ? "proof" : "engine";
    return [machine, `${capitalised(named(person))}, against the ${rival}`];
  };
  const sides = [against(one, two), against(two, one), ["none", "Both sides, for two people"]];
  const select = find("side", HTMLSelectElement);
  if (select.textContent !== sides.map(([, text]) => text).join(""))
    select.replaceChildren(...sides.map(([value, text]) => html("option", { value }, text)));
  select.value = game.machine ?? "none";
}

/**
 * One option's control, set as in `setup`.
 * @param {Option} option
 * @param {Setup} setup
 * @param {View} view
 */
function field({ name, kind, help }, setup, view) {
  const { label, note, blank, choices } = WORDING[name] ?? { label: help };
  const title = html("span", {}, label, note ? html("span", { class: "aside" }, `: ${note}`) : "");
  if (kind === "flag") {
    const control = html("input", { type: "checkbox" });
    control.checked = Boolean(setup[name]);
    const row = html("label", { class: "flag" }, control, title);
    return { name, row, control, read: () => control.checked || undefined };
  }
  const given = [setup[name] ?? ""].flat().join(" ");
  const looks = { placeholder: blank, inputmode: kind === "number" ? "numeric" : undefined };
  /** @type {HTMLInputElement | HTMLSelectElement} */
  let control = html("input", { value: given, autocapitalize: "off", ...looks });
  if (choices) control = choice(choices, given);
  if (name === "first") control = sideChoice(view, view.players[0]);
  const read = () => {
    const text = control.value.trim();
    if (name === "first" && !given && text === view.players[0]) return undefined;
    if (kind === "texts") return text.match(/\S+/g) ?? undefined;
    return kind === "number" ? number(name, text) : text || undefined;
  };
  return { name, row: html("label", { class: "field" }, title, control), control, read };
}

/** @type {(view: View, selected: string) => HTMLSelectElement} */
export const sideChoice = ({ players }, selected) =>
  choice(Object.fromEntries(players.map((side) => [side, capitalised(named(side))])), selected);

/**
 * @param {Record<string, string>} labels
 * @param {string} given It is added if it is not among them.
 */
function choice(labels, given) {
  const known = Object.keys(labels).find((value) => value.toLowerCase() === given.toLowerCase());
  const all = known === undefined && given ? { [given]: `Your own: ${given}`, ...labels } : labels;
  const options = Object.entries(all).map(([value, text]) => html("option", { value }, text));
  const select = html("select", {}, ...options);
  if (known !== undefined) select.value = known;
  return select;
}
