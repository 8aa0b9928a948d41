// The Analysis tab: the worth of the position, its regions and its moves, as the findings arrive.

import * as api from "./api.js";
import { button, capitalised, count, find, html, part, refill } from "./dom.js";
import { tooBig } from "./faults.js";
import { setupOf } from "./game.js";
import { badges, byMerit, drawnBadge, letter, measure, regionName, regionTags } from "./marks.js";
import { picture } from "./picture.js";
import { named, opponent, scored } from "./players.js";
import { withProof } from "./proving.js";
import { Task } from "./task.js";

/** @import { Board } from "./board.js" */
/** @import { Match } from "./match.js" */
/** @import { Badge, End, MoveWorth, RegionWorth, View, Worth } from "./messages.js" */
/** @import { Picker } from "./picker.js" */

/** The most moves in the list. The board shows them all. */
const LISTED = 300;
const REDRAW_MS = 120;

export class Analysis {
  /** @type {Badge[]} What is drawn on the board. */
  badges = [];
  /** @type {Worth | undefined} */
  #position;
  /** @type {Map<string, MoveWorth>} By the name of the choice. */
  #moves = new Map();
  /** @type {Map<string, RegionWorth>} By the first cell. */
  #regions = new Map();
  /** @type {End | undefined} */
  #end;
  /** What is being analysed, as text. */
  #question = "";
  #task = new Task("analysis-notice", () => this.#draw());
  #measured = find("measured", HTMLInputElement);
  #match;
  #board;

  /**
   * @param {Match} match
   * @param {Board} board
   */
  constructor(match, board) {
    this.#match = match;
    this.#board = board;
    this.#measured.addEventListener("change", () => this.#draw());
  }

  stop() {
    this.#task.stop();
    [this.#question, this.#position, this.#end] = ["", undefined, undefined];
    [this.#moves, this.#regions, this.badges] = [new Map(), new Map(), []];
    this.#board.surface.findings.replaceChildren();
  }

  /** Analyses the position on the board, unless that is in hand already. */
  refresh() {
    const { state, style, isThinking } = this.#match;
    if (!state) return;
    const { game, view } = state;
    const asked = {
      setup: setupOf(game),
      style: { radius: style.radius },
      chosen: this.#board.picker?.chosen.map((choice) => choice.name) ?? [],
      proof: game.proof?.theorem.id,
    };
    const question = isThinking || view.winner ? "" : JSON.stringify(asked);
    if (question !== this.#question) this.stop();
    if (question !== this.#question) {
      this.#question = question;
      const run = (/** @type {AbortSignal} */ signal) =>
        withProof(game.proof, signal, () => this.#run(asked, signal));
      void this.#task.run(run, "Analysing");
    }
    this.#draw();
  }

  /**
   * @param {Parameters<typeof api.analysis>[0]} asked
   * @param {AbortSignal} signal
   */
  async #run(asked, signal) {
    for await (const findings of api.analysis(asked, signal)) {
      for (const found of findings) {
        if (found.about === "position") this.#position = found;
        else if (found.about === "move") this.#moves.set(found.choice, found);
        else if (found.about === "region") this.#regions.set(found.cells[0], found);
        else this.#end = found;
      }
      this.#draw();
      // Findings gather meanwhile, so that a flood of them is drawn in few steps.
      if (!this.#end) await new Promise((done) => setTimeout(done, REDRAW_MS));
    }
  }

  #draw() {
    const [view, { picker, surface }] = [this.#match.state?.view, this.#board];
    if (!view || !picker) return;
    const moves = [...this.#moves.values()].sort(byMerit);
    // In the order of the board, whichever was valued first.
    const regions = view.scene.spots.flatMap((spot) => this.#regions.get(spot.name) ?? []);
    const waiting = this.#task.isBusy || this.#match.isThinking ? "Not solved yet." : "Not solved.";
    part("verdict").textContent =
      view.ending ?? (this.#position ? verdict(view, this.#position) : waiting);
    part("why").hidden = Boolean(view.winner);
    part("facts").replaceChildren(...(this.#position ? facts(view, this.#position) : []));
    part("regions").replaceChildren(...regions.map(regionEntry));
    part("reading").hidden = ![this.#position, ...moves].some((worth) => worth?.value);
    refill(
      part("findings"),
      moves.slice(0, LISTED).map((move) => this.#entry(move)),
    );
    part("meaning").textContent = meaning(view, picker, moves);
    const what = measuredBy(moves);
    part("measured-label").hidden = !what;
    part("progress").textContent = this.#question && this.#progress(picker);
    part("progress").classList.toggle("done", Boolean(this.#end));

    this.badges = badges(picker, this.#moves, this.#measured.checked && Boolean(what));
    const isSmall =
      picker.anchor === undefined && picker.open.some(({ spots }) => spots.length > 1);
    surface.findings.replaceChildren(
      ...this.badges.map((badge) => drawnBadge(badge, isSmall)),
      ...regionTags(view.scene, regions),
    );
  }

  /** @param {Picker} picker */
  #progress({ scene, chosen, pick }) {
    const isListed = pick.by !== "several" || chosen.length + 1 === pick.count;
    const solved = `${this.#moves.size} of ${count(scene.choices.length - chosen.length, "move")} solved.`;
    const reason = this.#end?.reason;
    const stopped = reason && `Something is left open: ${reason}. ${tooBig(reason)}`;
    return [isListed && solved, stopped].filter(Boolean).join(" ");
  }

  /** @param {MoveWorth} worth */
  #entry(worth) {
    const { outcome, move } = worth;
    const sign = html(
      "i",
      { class: `badge ${outcome}`, role: "img", "aria-label": outcome },
      letter(worth),
    );
    const detail = html("b", {}, measure(worth).length <= 24 ? measure(worth) : "…");
    const entry = button(
      { title: measure(worth) },
      () => this.#match.play(move),
      sign,
      move,
      detail,
    );
    const parts = () => this.#board.picker?.parts(move) ?? [];
    for (const kind of ["pointerenter", "focus"])
      entry.addEventListener(kind, () => this.#board.preview(parts()));
    for (const kind of ["pointerleave", "blur"])
      entry.addEventListener(kind, () => this.#board.preview([]));
    return entry;
  }
}

/** @type {(view: View, worth: Worth) => string} */
function verdict(view, { outcome, length }) {
  if (outcome === "draw") return "A draw with best play.";
  const winner = outcome === "win" ? view.to_move : opponent(view, view.to_move);
  return `${capitalised(named(winner))} wins${length === null ? "" : ` in ${count(length, "more turn")}`}.`;
}

/** @type {(title: string, text: string | null, after?: string | null) => HTMLElement[]} */
const fact = (title, text, after) =>
  text === null
    ? []
    : [
        html(
          "p",
          {},
          `${title}: `,
          html("span", { class: "value" }, text),
          after ? html("span", { class: "aside" }, after) : "",
        ),
      ];

/**
 * A number's thermograph is one upright line, which tells nothing.
 * @param {Worth} worth
 */
const thermograph = ({ thermograph: scene, value }) =>
  scene && !/^-?[\d/]+$/.test(value ?? "") ? [picture(scene, "thermograph")] : [];

/** @type {(view: View, worth: Worth) => Element[]} */
const facts = (view, worth) => [
  ...(worth.score === null
    ? []
    : [html("p", {}, `With best play ${scored(view, worth.score, view.to_move)}.`)]),
  ...fact("Best move", worth.best_move),
  ...fact("Value", worth.value, worth.meaning),
  ...thermograph(worth),
];

/** @type {(region: RegionWorth, index: number) => HTMLElement} */
const regionEntry = (region, index) =>
  html(
    "div",
    {},
    ...fact(`Region ${regionName(index)}`, region.value ?? "unknown", region.meaning),
    ...thermograph(region),
  );

/**
 * What stands after each move in the list.
 * @param {MoveWorth[]} moves
 */
function measuredBy(moves) {
  if (moves.some((move) => move.value !== null)) return "the value that it leaves";
  if (moves.some((move) => move.score !== null)) return "the final score";
  return moves.some((move) => move.length !== null) ? "the turns that the winner then needs" : "";
}

/** @type {(view: View, picker: Picker, moves: MoveWorth[]) => string} */
function meaning(view, { pick, anchor, hand }, moves) {
  const what = measuredBy(moves);
  const sentences = [
    `The marks are for ${named(view.to_move)}, who is to move.`,
    pick.by === "several" &&
      moves.length === 0 &&
      "Pick all but one cell to see the worth of the last.",
    pick.by === "ends" &&
      anchor === undefined &&
      "A cell shows the best of the runs that end on it.",
    hand && "The board shows the piece in hand, and the list shows all.",
    what && `After each move in the list stands ${what}.`,
  ];
  return view.winner ? "" : sentences.filter(Boolean).join(" ");
}
