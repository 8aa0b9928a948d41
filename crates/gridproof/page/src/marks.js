// What an analysis draws on the board: a badge for each move, and a tag for each region.

import { svg } from "./dom.js";
import { centroid, distance, placed } from "./picture.js";

/** @import { Badge, MoveWorth, RegionWorth, Scene, Worth, Xy } from "./messages.js" */
/** @import { Picker } from "./picker.js" */

const OUTCOMES = ["win", "draw", "loss"];
const SHAPES = {
  win: "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0 -24 0",
  draw: "M-10 -10H10V10H-10Z",
  loss: "M0 -13L13 0L0 13L-13 0Z",
};

/** @param {Worth} worth */
export const letter = (worth) => worth.outcome[0].toUpperCase();

/** @param {Worth} worth */
export const measure = (worth) => String(worth.value ?? worth.score ?? worth.length ?? "");

/** @param {number} index */
export const regionName = (index) =>
  index < 26 ? String.fromCharCode(65 + index) : String(index + 1);

/**
 * Wins first and losses last, and the better score; quick wins before slow ones, and slow losses
 * before quick ones.
 * @type {(a: MoveWorth, b: MoveWorth) => number}
 */
export function byMerit(a, b) {
  const sooner = (a.length ?? 0) - (b.length ?? 0);
  return (
    OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome) ||
    (b.gain ?? 0) - (a.gain ?? 0) ||
    (a.outcome === "win" ? sooner : -sooner) ||
    a.move.localeCompare(b.move, "en", { numeric: true })
  );
}

/**
 * A badge for each place that can be picked next. Before a run is begun, a cell stands for the best of
 * the runs that end on it.
 * @param {Picker} picker
 * @param {Map<string, MoveWorth>} moves By the name of the choice.
 * @param {boolean} measured Whether they show values, scores or lengths in place of letters.
 * @returns {Badge[]}
 */
export function badges(picker, moves, measured) {
  const runs = picker.pick.by === "ends" && picker.anchor === undefined ? picker.scene.choices : [];
  const ends = runs.flatMap(({ name, spots }) =>
    [spots[0], spots.at(-1)].map((end) => ({ name, end })),
  );
  const byEnd = Map.groupBy(ends, ({ end }) => end);
  return picker.open.flatMap((choice) => {
    const worths = (byEnd.get(choice.spots[0]) ?? [choice]).map(({ name }) => moves.get(name));
    const [best] = worths.filter((worth) => worth !== undefined).sort(byMerit);
    if (!best || (best.outcome !== "win" && worths.includes(undefined))) return [];
    const detail = measure(best).length <= 4 ? measure(best) : "";
    const text = measured ? detail || "…" : letter(best);
    return [{ at: picker.target(choice), outcome: best.outcome, text }];
  });
}

/** @type {(badge: Badge, isSmall: boolean) => SVGElement} */
export const drawnBadge = ({ outcome, text, at }, isSmall) =>
  mark(outcome, SHAPES[outcome], text, at, isSmall ? 0.019 : 0.027);

/** @type {(scene: Scene, regions: RegionWorth[]) => SVGElement[]} */
export function regionTags(scene, regions) {
  const places = new Map(scene.spots.map((spot) => [spot.name, spot.at]));
  const isCrowded = scene.pick.by === "ends" || scene.choices.some(({ spots }) => spots.length > 2);
  return regions.flatMap((region, index) => {
    const cells = region.cells.map((name) => places.get(name)).filter((at) => at !== undefined);
    if (cells.length === 0) return [];
    const middle = centroid(cells);
    const [x, y] = cells.reduce((a, b) =>
      distance(b, middle) < distance(a, middle) - 0.01 ? b : a,
    );
    const at = /** @type {Xy} */ ([x, isCrowded ? y - 0.42 : y]);
    return [mark("region", "M-9 -8H9V8H-9Z", regionName(index), at, 0.019)];
  });
}

/** @type {(kind: string, shape: string, text: string, at: Xy, scale: number) => SVGElement} */
function mark(kind, shape, text, at, scale) {
  const size = [13, 13, 12, 9, 7.5][text.length];
  return svg(
    "g",
    { class: `finding ${kind}`, transform: placed(at, scale) },
    svg("path", { d: shape }),
    svg("text", { y: 0.36 * size, "font-size": size }, text),
  );
}
