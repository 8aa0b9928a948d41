// The worth of the position, its regions and its moves, shown as the findings arrive.

import * as api from "./api.js";
import { button, capitalised, complain, html, part, refill, svg } from "./dom.js";
import { centroid, distance, picture, placed } from "./picture.js";
import { named } from "./players.js";

/** @import { MoveWorth, RegionWorth, View, Worth, Xy } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Match } from "./match.js" */

const OUTCOMES = ["win", "draw", "loss"];
const SHAPES = {
  win: "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0 -24 0",
  draw: "M-10 -10H10V10H-10Z",
  loss: "M0 -13L13 0L0 13L-13 0Z",
};
/** The most moves in the list. The board shows them all. */
const LISTED = 300;
const REDRAW_MS = 120;

export class Analysis {
  /** @type {Worth | undefined} */
  #position;
  /** @type {Map<string, MoveWorth>} By the name of the choice. */
  #moves = new Map();
  /** @type {RegionWorth[]} */
  #regions = [];
  /** @type {boolean | undefined} Once it has ended, whether all was found. */
  #complete;
  /** @type {string | undefined} */
  #question;
  #request = new AbortController();
  #match;
  #board;
  #play;

  /**
   * @param {Match} match
   * @param {Board} board
   * @param {(move: string) => unknown} play
   */
  constructor(match, board, play) {
    this.#match = match;
    this.#board = board;
    this.#play = play;
  }

  stop() {
    this.#request.abort();
    this.#request = new AbortController();
    [this.#question, this.#position, this.#complete] = [undefined, undefined, undefined];
    [this.#moves, this.#regions] = [new Map(), []];
    this.#board.findings.replaceChildren();
  }

  /** Analyses the position on the board, unless that is in hand already. */
  refresh() {
    const { setup, style } = this.#match.showing;
    const chosen = this.#board.picker?.chosen.map((choice) => choice.name) ?? [];
    const question = { setup, style: { radius: style.radius }, chosen };
    const idle = this.#match.thinking || this.#match.view?.winner;
    if (idle || JSON.stringify(question) !== this.#question) {
      this.stop();
      if (!idle) this.#run(question).catch(complain);
    }
    this.#draw();
  }

  /** @param {Parameters<typeof api.analysis>[0]} question */
  async #run(question) {
    const { signal } = this.#request;
    this.#question = JSON.stringify(question);
    for await (const findings of api.analysis(question, signal)) {
      if (signal.aborted) return;
      for (const found of findings) {
        if (found.about === "position") this.#position = found;
        else if (found.about === "move") this.#moves.set(found.choice, found);
        else if (found.about === "region") this.#regions.push(found);
        else this.#complete = found.complete;
      }
      this.#draw();
      // Findings gather meanwhile, so that a flood of them is drawn in few steps.
      await new Promise((done) => setTimeout(done, REDRAW_MS));
    }
  }

  #draw() {
    const { view } = this.#match;
    if (!view) return;
    const moves = [...this.#moves.values()].sort(byMerit);
    part("verdict").replaceChildren(...this.#verdict(view));
    part("regions").replaceChildren(...this.#regions.map(regionEntry));
    refill(
      part("findings"),
      moves.slice(0, LISTED).map((move) => this.#entry(move)),
    );
    part("meaning").textContent = meaning(view, moves);
    const { choices } = view.scene;
    const counted = `${moves.length} of ${choices.length - (this.#board.picker?.chosen.length ?? 0)} moves solved`;
    const ending =
      this.#complete === false ? "; the rest is beyond the time or memory allowed." : ".";
    part("progress").textContent = this.#question ? counted + ending : "";
    part("progress").classList.toggle("busy", this.#complete === undefined);
    this.#markBoard(view);
  }

  /** @param {View} view */
  #verdict(view) {
    const worth = this.#position;
    if (!worth) {
      const waiting = this.#complete === undefined ? "Not solved yet." : "Not solved.";
      return [html("p", {}, view.ending ?? waiting)];
    }
    const other = view.players.find((player) => player !== view.to_move) ?? "";
    const winner = capitalised(named(worth.outcome === "win" ? view.to_move : other));
    const turns =
      worth.length === null ? "" : ` in ${worth.length} ${worth.length === 1 ? "turn" : "turns"}`;
    const facts = [
      html(
        "strong",
        {},
        worth.outcome === "draw" ? "A draw with best play." : `${winner} wins${turns}.`,
      ),
      ...fact("Value", worth.value),
      ...fact("Score", worth.score),
      ...fact("Best move", worth.best_move),
    ];
    return [html("p", {}, ...facts), ...thermograph(worth)];
  }

  /** @param {MoveWorth} worth */
  #entry(worth) {
    const { outcome, move } = worth;
    const sign = html(
      "i",
      { class: `badge ${outcome}`, role: "img", "aria-label": outcome },
      letter(worth),
    );
    const entry = button(
      {},
      () => this.#play(move),
      sign,
      move,
      html("b", {}, brief(measure(worth), 24) ?? "…"),
    );
    const parts = () => this.#board.picker?.parts(move) ?? [];
    for (const kind of ["pointerenter", "focus"])
      entry.addEventListener(kind, () => this.#board.preview(parts()));
    for (const kind of ["pointerleave", "blur"])
      entry.addEventListener(kind, () => this.#board.preview([]));
    entry.title = measure(worth);
    return entry;
  }

  /** @param {View} view */
  #markBoard({ scene }) {
    const { picker, findings } = this.#board;
    if (!picker) return;
    const badges = picker.open.flatMap((choice) => {
      const worth = this.#moves.get(choice.name);
      if (!worth) return [];
      const text = brief(measure(worth), 4) || letter(worth);
      const scale = choice.spots.length > 1 && picker.anchor === undefined ? 0.019 : 0.027;
      return [badge(worth.outcome, SHAPES[worth.outcome], text, picker.target(choice), scale)];
    });
    const places = new Map(scene.spots.map((spot) => [spot.name, spot.at]));
    const tags = this.#regions.map((region, index) => {
      const cells = region.cells.map((name) => places.get(name)).filter((at) => at !== undefined);
      const middle = centroid(cells);
      const [x, y] = cells.reduce((a, b) =>
        distance(b, middle) < distance(a, middle) - 0.01 ? b : a,
      );
      const text = [regionName(index), brief(region.value ?? "", 4)].filter(Boolean).join(" ");
      const half = 3.6 * text.length + 4;
      const shape = `M${-half} -8H${half}V8H${-half}Z`;
      const clear = scene.pick.by === "ends" || scene.choices.some(({ spots }) => spots.length > 2);
      return badge("region", shape, text, [x, clear ? y - 0.42 : y], 0.019, 12);
    });
    findings.replaceChildren(...badges, ...tags);
  }
}

/**
 * @param {string} kind
 * @param {string} shape
 * @param {string} text
 * @param {Xy} at
 * @param {number} scale
 */
function badge(kind, shape, text, at, scale, size = [13, 13, 12, 9, 7.5][text.length]) {
  const label = svg("text", { y: 0.36 * size, "font-size": size }, text);
  return svg(
    "g",
    { class: `finding ${kind}`, transform: placed(at, scale) },
    svg("path", { d: shape }),
    label,
  );
}

/** @param {Worth} worth */
const letter = (worth) => worth.outcome[0].toUpperCase();

/** @param {Worth} worth */
const measure = (worth) => String(worth.value ?? worth.score ?? worth.length ?? "");

/** @type {(text: string, longest: number) => string | undefined} */
const brief = (text, longest) => (text.length <= longest ? text : undefined);

/** @param {number} index */
const regionName = (index) => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));

/** @type {(title: string, value: string | number | null) => (string | Node)[]} */
const fact = (title, value) =>
  value === null ? [] : [html("br"), `${title}: `, html("span", { class: "value" }, String(value))];

/** @param {Worth} worth */
const thermograph = (worth) =>
  worth.thermograph ? [picture(worth.thermograph, "thermograph")] : [];

/** @type {(region: RegionWorth, index: number) => HTMLElement} */
function regionEntry(region, index) {
  const value = html("span", { class: "value" }, region.value ?? "unknown");
  const title = html(
    "p",
    {},
    html("strong", {}, `Region ${regionName(index)}`),
    ` from ${region.cells[0]}: `,
    value,
  );
  return html("div", {}, title, ...thermograph(region));
}

/**
 * Wins first and losses last; quick wins before slow ones, and slow losses before quick ones.
 * @type {(a: MoveWorth, b: MoveWorth) => number}
 */
function byMerit(a, b) {
  const sooner = (a.length ?? 0) - (b.length ?? 0);
  return (
    OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome) ||
    (b.score ?? 0) - (a.score ?? 0) ||
    (a.outcome === "win" ? sooner : -sooner) ||
    a.move.localeCompare(b.move, "en", { numeric: true })
  );
}

/** @type {(view: View, moves: MoveWorth[]) => string} */
function meaning({ scene, to_move }, moves) {
  const side = `For ${named(to_move)}, who is to move.`;
  if (scene.pick.by === "several" && moves.length === 0)
    return `${side} Pick all but one cell to see the worth of the last.`;
  if (moves.some((move) => move.value !== null))
    return `${side} Each move shows the value that it leaves.`;
  if (moves.some((move) => move.score !== null)) return `${side} Each move shows the final score.`;
  if (moves.some((move) => move.length !== null))
    return `${side} Each move shows how many more turns the winner then needs.`;
  return side;
}
