// The server's routes and their types. docs/http.md describes them.

import { capitalised } from "./dom.js";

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
 * @typedef {{player: string, move: string}} Turn
 * @typedef {{players: [string, string], to_move: string, turns: Turn[], winner: string | null,
 *   ending: string | null, reached: Setup, diagram: string, scene: Scene, goal: Scene | null,
 *   plan: string | null}} View
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{move: string, basis: Outcome | "proof" | "judgement"}} Reply
 * @typedef {{setup: Setup, style: Style, proof?: {id: number, player: string}}} Showing
 *
 * @typedef {{outcome: Outcome, length: number | null, value: string | null, score: number | null,
 *   best_move: string | null, thermograph: Scene | null}} Worth
 * @typedef {Worth & {about: "move", choice: string, move: string}} MoveWorth
 * @typedef {Worth & {about: "region", cells: string[]}} RegionWorth
 * @typedef {MoveWorth | RegionWorth | (Worth & {about: "position"})
 *   | {about: "end", complete: boolean}} Finding
 *
 * @typedef {{player: string, to_move: boolean, setup: Setup}} Seat
 * @typedef {{id: number, about: string, summary: string, seats: Seat[],
 *   claim: Record<string, string | number>}} Theorem
 *
 * @typedef {{id: string, statement: string, setup: Setup}} Claim
 * @typedef {{verdict: string, result: string, command: string, seconds: number, tested?: string,
 *   settled_by?: string, remark?: string}} Report
 *
 * @typedef {{title: string, setup: Setup, engine: string, proof?: boolean}} Start
 * @typedef {{game: string, title: string, family: string, rules: string, board: string,
 *   options: string[], tools: string, starts: Start[], scene: Scene}} Exhibit
 */

/**
 * Sends a request, and throws the server's reason if it is refused.
 * @param {string} route
 * @param {RequestInit} request
 */
async function send(route, request) {
  const response = await fetch(`api/${route}`, request).catch((/** @type {unknown} */ fault) => {
    if (request.signal?.aborted) throw fault;
    throw new Error("The server does not answer. Is `gridproof serve` still running?");
  });
  if (response.ok) return response;
  /** @type {{place: string, cause: string, example?: string}} */
  const { place, cause, example } = await response.json();
  throw new Error(`${capitalised(place)}: ${cause}${example ? `\nFor example: ${example}` : ""}`);
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return send(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @type {() => Promise<Exhibit[]>} */
export const gallery = async () => (await send("gallery", {})).json();

/** @type {(signal: AbortSignal) => Promise<Claim[]>} */
export const claims = async (signal) => (await send("claims", { signal })).json();

/** @type {(id: string, signal: AbortSignal) => Promise<Report>} */
export const claim = async (id, signal) => (await post("claim", { id }, signal)).json();

/** @type {(showing: Showing, signal: AbortSignal) => Promise<View>} */
export const position = async (showing, signal) => (await post("position", showing, signal)).json();

/** @type {(setup: Setup, proof: number | undefined, signal: AbortSignal) => Promise<Reply>} */
export const move = async (setup, proof, signal) =>
  (await post("move", { setup, proof }, signal)).json();

/** @type {(showing: Showing, format: string) => Promise<Blob>} */
export const figure = async (showing, format) =>
  (await post("figure", { ...showing, format })).blob();

/** @type {(setup: Setup, signal: AbortSignal) => Promise<Blob>} */
export const prove = async (setup, signal) => (await post("prove", { setup }, signal)).blob();

/** @type {(file: Blob, signal: AbortSignal) => Promise<Theorem>} */
export const check = async (file, signal) =>
  (await send("check", { method: "POST", body: file, signal })).json();

/**
 * The findings of an analysis, in batches as they arrive.
 * @param {{setup: Setup, style: Style, chosen: string[]}} question
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Finding[]>}
 */
export async function* analysis(question, signal) {
  const { body } = await post("analysis", question, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}
