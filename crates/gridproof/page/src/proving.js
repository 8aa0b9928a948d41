// Making and checking proofs, and giving one back to an engine that has forgotten it.

import * as api from "./api.js";
import { Fault } from "./faults.js";
import { setupOf } from "./game.js";
import { opponent } from "./players.js";
import { keepProof, keptProof } from "./storage.js";

/** @import { Game, Proof } from "./game.js" */
/** @import { View } from "./messages.js" */

/**
 * Checks a proof, and keeps its file.
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
export async function accept(file, signal) {
  const theorem = await api.check(file, signal);
  await keepProof(theorem.id, file);
  signal.throwIfAborted();
  return theorem;
}

/**
 * The game in which a new proof of the position after `from` moves plays the winner's side.
 * @param {Game} game
 * @param {View} view
 * @param {number} from
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function proved(game, view, from, signal) {
  const theorem = await accept(await api.prove(setupOf(game, from), signal), signal);
  const mover = game.line[from]?.player ?? view.to_move;
  const players = theorem.seats.map((seat) => (seat.to_move ? mover : opponent(view, mover)));
  const machine = players.find((player) => player === game.machine) ?? players[0] ?? game.machine;
  return { ...game, proof: { theorem, from, players, opened: false }, proving: undefined, machine };
}

/** @param {Proof} proof */
export async function fileOf({ theorem }) {
  const file = await keptProof(theorem.id);
  if (file) return file;
  throw new Fault("This browser no longer has the proof's file. Open it again.", 400, "proof");
}

/**
 * Makes a call that may name a proof. The engine keeps few, and none over a restart, so if it has lost
 * this one, it checks the file again.
 * @template T
 * @param {Proof | undefined} proof
 * @param {AbortSignal} signal
 * @param {() => Promise<T>} call
 */
export async function withProof(proof, signal, call) {
  try {
    return await call();
  } catch (fault) {
    if (!proof || !(fault instanceof Fault) || fault.status !== 404) throw fault;
    await api.check(await fileOf(proof), signal);
    return call();
  }
}
