// The game being played: its moves, who plays which side, and the machine's replies.

import * as api from "./api.js";
import { complain } from "./dom.js";

/** @import { Reply, Setup, Showing, Style, Theorem, Turn, View } from "./api.js" */

/**
 * @typedef {object} Proof An accepted proof.
 * @property {Theorem} theorem
 * @property {Blob} file
 * @property {number} from The number of moves that lead to its position.
 * @property {string[]} players The sides that it can play.
 * @property {boolean} opened Whether it came from a file, so that a link cannot remake it.
 *
 * @typedef {object} State
 * @property {Setup} start The game and its boards, without moves.
 * @property {string[]} line The moves, with those that were taken back.
 * @property {number} played How many of them are on the board.
 * @property {string} [machine] The side that no person plays, or `none`. By default, the second.
 * @property {Proof} [proof]
 * @property {Style} style
 * @property {boolean} paused Whether the machine waits, as it does while the board is edited.
 * @property {Reply["basis"]} [basis] Why the machine made its last move.
 */

/** A reply that came at once would be easy to miss. */
const LEAST_PAUSE_MS = 350;

export class Match {
  /** @type {State} */
  state = { start: { game: "", boards: [] }, line: [], played: 0, style: {}, paused: false };
  /** @type {View | undefined} */
  view;
  /** @type {Turn[]} The line's moves with their players. */
  turns = [];
  #requests = new AbortController();
  #changed;

  /** @param {() => void} changed Called whenever there is a new view. */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Ends whatever the server is doing for the present position. */
  abandon() {
    this.#requests.abort();
    this.#requests = new AbortController();
  }

  /** Aborted when the position changes. */
  get signal() {
    return this.#requests.signal;
  }

  get showing() {
    return showing(this.state);
  }

  get machineToMove() {
    return this.view?.to_move === this.state.machine && !this.view?.winner;
  }

  get thinking() {
    return this.machineToMove && !this.state.paused && this.state.played === this.state.line.length;
  }

  /**
   * Makes a change, unless the server refuses it. Says whether it was made.
   * @param {Partial<State>} change
   */
  async update(change) {
    this.abandon();
    const { signal } = this;
    const state = { ...this.state, ...change };
    try {
      const view = await api.position(showing(state), signal);
      if (![...view.players, "none"].includes(state.machine ?? "")) state.machine = view.players[1];
      if (state.played === state.line.length) this.turns = view.turns;
      [this.state, this.view] = [state, view];
    } catch (fault) {
      complain(fault);
      if (signal.aborted || !this.view) return false;
    }
    const made = this.state === state;
    this.#changed();
    // After a refused reply, asking again would only be refused again.
    if (this.thinking && (made || !change.basis)) this.#reply(signal).catch(complain);
    return made;
  }

  /**
   * Begins another game.
   * @param {Setup} setup
   * @param {Partial<State>} [change]
   */
  begin({ moves = [], ...start }, change) {
    const fresh = { line: moves, played: moves.length, proof: undefined, basis: undefined };
    return this.update({ start: /** @type {Setup} */ (start), ...fresh, ...change });
  }

  /**
   * @param {string} move
   * @param {Partial<State>} [change]
   */
  play(move, change) {
    const line = [...this.state.line.slice(0, this.state.played), move];
    return this.update({ line, played: line.length, ...change });
  }

  /** @param {number} played */
  goTo(played) {
    return this.update({ played, basis: undefined });
  }

  /**
   * Drops the moves after the first so many, and goes on from there.
   * @param {number} played
   * @param {Partial<State>} [change]
   */
  resume(played, change) {
    return this.update({
      line: this.state.line.slice(0, played),
      played,
      basis: undefined,
      ...change,
    });
  }

  /** The fewest moves that may stay on the board. */
  get earliest() {
    return this.state.proof?.from ?? 0;
  }

  /** Where undoing leads: to just before a person's last move. */
  get previous() {
    const { played, machine } = this.state;
    const index = this.turns.findLastIndex((turn, at) => at < played && turn.player !== machine);
    return index >= this.earliest ? index : undefined;
  }

  /** Where redoing leads: past the next move and the machine's replies to it. */
  get next() {
    const { played, machine, line } = this.state;
    const index = this.turns.findIndex((turn, at) => at > played && turn.player !== machine);
    if (played === line.length) return undefined;
    return index < 0 ? line.length : index;
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const { setup, proof } = this.showing;
    const pause = new Promise((done) => setTimeout(done, LEAST_PAUSE_MS));
    const [{ move, basis }] = await Promise.all([api.move(setup, proof?.id, signal), pause]);
    if (!signal.aborted) await this.play(move, { basis });
  }
}

/** @type {(state: State) => Showing} */
function showing({ start, line, played, machine, proof, style }) {
  const setup = { ...start, moves: line.slice(0, played) };
  if (!machine || !proof?.players.includes(machine)) return { setup, style };
  return { setup, style, proof: { id: proof.theorem.id, player: machine } };
}
