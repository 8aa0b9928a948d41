// The engine's calls. Each takes a signal that ends it, and throws a fault if it fails.

import { Fault, refused } from "./faults.js";
import { MACHINE, send } from "./transport.js";

/** @import * as M from "./messages.js" */

/**
 * @param {string} route
 * @param {object | Blob | undefined} body
 * @param {AbortSignal} signal
 */
async function call(route, body, signal) {
  const response = await send(route, { body, signal });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => undefined);
  if (refusal?.cause) throw refused(response.status, refusal);
  throw new Fault(`Something went wrong on the way to ${MACHINE} (error ${response.status}).`);
}

/** @param {Parameters<typeof call>} request */
async function json(...request) {
  const answer = await (await call(...request)).json();
  request[2].throwIfAborted();
  return answer;
}

/**
 * @template Asked, Answer
 * @typedef {(asked: Asked, signal: AbortSignal) => Promise<Answer>} Call
 */

/** @type {(signal: AbortSignal) => Promise<M.Exhibit[]>} */
export const gallery = (signal) => json("gallery", undefined, signal);

/** @type {(signal: AbortSignal) => Promise<M.Claim[]>} */
export const claims = (signal) => json("claims", undefined, signal);

/** @type {Call<string, M.Report>} */
export const claim = (id, signal) => json("claim", { id }, signal);

/** @type {Call<M.Showing, M.View>} */
export const position = (showing, signal) => json("position", showing, signal);

/** @type {Call<{setup: M.Setup, proof?: number}, M.Reply>} */
export const move = (asked, signal) => json("move", asked, signal);

/** @type {Call<{setup: M.Setup, proof?: number}, M.Hint>} */
export const hint = (asked, signal) => json("hint", asked, signal);

/** @type {Call<M.Setup, M.Explanation>} */
export const explanation = (setup, signal) => json("explanation", { setup }, signal);

/** @type {Call<{setup: M.Setup, win_in: number, count: number, seed: number}, M.Puzzles>} */
export const puzzles = (asked, signal) => json("puzzles", asked, signal);

/** @type {Call<M.Showing & {format: string, badges: M.Badge[]}, Blob>} */
export const figure = async (asked, signal) => (await call("figure", asked, signal)).blob();

/** @type {Call<M.Setup, Blob>} */
export const prove = async (setup, signal) => (await call("prove", { setup }, signal)).blob();

/** @type {Call<Blob, M.Theorem>} */
export const check = (file, signal) => json("check", file, signal);

/**
 * The findings of an analysis, in batches as they arrive. The last finding is its end.
 * @param {{setup: M.Setup, style: M.Style, chosen: string[], proof?: number}} asked
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<M.Finding[]>}
 */
export async function* analysis(asked, signal) {
  const { body } = await call("analysis", asked, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const chunk = await reader?.read().catch((fault) => {
      // A broken connection is a TypeError, whose words differ from browser to browser.
      if (!(fault instanceof TypeError)) throw fault;
    });
    signal.throwIfAborted();
    if (!chunk?.value) throw new Fault(`The analysis broke off on ${MACHINE}.`);
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    const findings = lines.map((line) => JSON.parse(line));
    yield findings;
    if (findings.at(-1)?.about === "end") return;
  }
}
