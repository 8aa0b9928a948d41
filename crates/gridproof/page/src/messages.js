// The types of what the calls take and give. docs/http.md describes them.

/**
 * @typedef {[number, number]} Xy
 * @typedef {{game: string, boards: string[], moves?: string[], [option: string]: unknown}} Setup
 * @typedef {{labels?: boolean, numbers?: boolean, radius?: number}} Style
 *
 * @typedef {{kind: "fill", path: string, tint: string}
 *   | {kind: "stroke", path: string, tint: string, width: number, dashed: boolean}
 *   | {kind: "text", text: string, at: Xy, size: number, anchor: string, tint: string}} Mark
 * @typedef {{name: string, at: Xy}} Spot
 * @typedef {{name: string, spots: number[], ghost: Mark, piece?: string}} Choice
 * @typedef {{by: "pointing"} | {by: "ends"} | {by: "several", count: number}} Pick
 * @typedef {{title: string, bounds: [Xy, Xy], ground: Mark[], pieces: Mark[], spots: Spot[],
 *   choices: Choice[], pick: Pick, pictures: string[]}} Scene
 *
 * @typedef {{player?: string, move: string}} Turn
 * @typedef {{players: [string, string], to_move: string, turns: Turn[], winner: string | null,
 *   ending: string | null, reached: Setup, rules: string, diagram: string, origin: Xy | null,
 *   scene: Scene, goal: Scene | null, plan: string | null}} View
 * @typedef {{setup: Setup, style: Style, proof?: {id: number, player: string}}} Showing
 *
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{move: string, basis: Outcome | "proof" | "judgement", score?: number}} Reply
 * @typedef {Reply & {points: Xy[]}} Hint
 * @typedef {{at: Xy, outcome: Outcome, text: string}} Badge
 *
 * @typedef {{outcome: Outcome, length: number | null, value: string | null,
 *   meaning: string | null, score: number | null, gain: number | null, best_move: string | null,
 *   thermograph: Scene | null}} Worth
 * @typedef {Worth & {about: "move", choice: string, move: string}} MoveWorth
 * @typedef {Worth & {about: "region", cells: string[]}} RegionWorth
 * @typedef {{about: "end", complete: boolean, reason?: string}} End
 * @typedef {MoveWorth | RegionWorth | (Worth & {about: "position"}) | End} Finding
 *
 * @typedef {{why: string[], line: string[] | null, scene: Scene}} Explanation
 * @typedef {{setups: Setup[], sheet: string, answers: string}} Puzzles
 *
 * @typedef {{player: string, to_move: boolean, setup: Setup}} Seat
 * @typedef {{id: number, about: string, summary: string, seats: Seat[],
 *   claim: Record<string, string | number>}} Theorem
 *
 * @typedef {{id: string, statement: string, setup: Setup}} Claim
 * @typedef {{verdict: string, result: string, command: string, seconds: number, tested?: string,
 *   settled_by?: string, remark?: string}} Report
 *
 * @typedef {{name: string, kind: "flag" | "number" | "text" | "texts", help: string}} Option
 * @typedef {{title: string, setup: Setup, engine: string, proof?: boolean, tab?: string}} Start
 * @typedef {{game: string, title: string, family: string, rules: string, board: string,
 *   options: Option[], tools: string, starts: Start[], scene: Scene}} Exhibit
 *
 * @typedef {{place: string, cause: string, example?: string, option?: string}} Refusal
 */

export {};
