// The table's history, the view of its present game, and the machine's replies.
//
// Every change waits its turn in one queue, and counts only once the engine has drawn its result. So
// none is lost to a slow network, and a refused one leaves all as it was.

import * as api from "./api.js";
import { Fault } from "./faults.js";
import { named, playingProof, setupOf, showing, withMove, withoutProof } from "./game.js";
import { amended, present, pushed } from "./history.js";
import { proved, withProof } from "./proving.js";
import { Task } from "./task.js";

/** @import { Game } from "./game.js" */
/** @import { History } from "./history.js" */
/** @import { Style, View } from "./messages.js" */

/**
 * @typedef {{history: History, game: Game, view: View}} State
 * @typedef {(state: State) => History | undefined} Change Gives nothing if it no longer applies.
 */

/** A reply that came at once would be easy to miss. */
const LEAST_PAUSE_MS = 350;
const INSTEAD = "Play the engine instead";

export class Match {
  /** @type {State | undefined} */
  state;
  /** @type {Style} */
  style = {};
  /** @type {(() => History | undefined)[]} */
  #queue = [];
  /** @type {{task: Task, done: Promise<boolean>} | undefined} The work on the queue. */
  #working;
  #changes = new Task("change-notice");
  #reply;
  /** What the machine was last asked about. */
  #asked = "";
  #changed;

  /** @param {() => void} changed Called whenever there is something new to show. */
  constructor(changed) {
    this.#changed = changed;
    this.#reply = new Task("reply-notice", changed);
  }

  /** Whether the machine is at work on its move. */
  get isThinking() {
    return this.#reply.isBusy;
  }

  get isMachinesTurn() {
    const { game, view } = this.state ?? {};
    return Boolean(view && !view.winner && view.to_move === game?.machine);
  }

  /** Whether a person may move. He may for an engine that waits, but never for a proof. */
  get isPlayable() {
    const { game, view } = this.state ?? {};
    if (!game || view?.winner || this.isThinking || game.proving !== undefined) return false;
    return !(this.isMachinesTurn && playingProof(game));
  }

  /**
   * Puts another history on the table.
   * @param {History} history
   * @param {Task} task Where a failure is shown.
   */
  open(history, task) {
    this.close();
    return this.#enqueue(() => history, task, "Loading the game");
  }

  /** Ends all work on the game. */
  close() {
    this.#working?.task.stop();
    this.#reply.stop();
    [this.state, this.#asked] = [undefined, ""];
  }

  /**
   * Makes a change after those that wait. Says whether all were made.
   * @param {Change} change
   * @param {Task} task Where a failure is shown.
   */
  change(change, task = this.#changes) {
    return this.#enqueue(() => this.state && change(this.state), task);
  }

  /**
   * Adds a step to the history.
   * @param {(game: Game, view: View) => Game} step
   * @param {Task} [task]
   */
  push(step, task) {
    return this.change(({ history, game, view }) => pushed(history, step(game, view)), task);
  }

  /**
   * Plays a person's move, if the position that he saw still stands by then.
   * @param {string} move
   */
  play(move) {
    const seen = this.state && question(this.state.game);
    return this.change(({ history, game }) =>
      question(game) === seen && this.isPlayable
        ? pushed(history, withMove(game, move))
        : undefined,
    );
  }

  /** @param {Style} style */
  restyle(style) {
    this.style = { ...this.style, ...style };
    return this.change(({ history }) => history);
  }

  /** Asks the machine again, for a move that it failed to make. */
  askAgain() {
    this.#asked = "";
    this.#goOn();
  }

  /**
   * @param {() => History | undefined} change
   * @param {Task} task
   * @param {string} [notice]
   */
  #enqueue(change, task, notice) {
    if (this.#working?.task.isBusy && this.#queue.length > 0) {
      this.#queue.push(change);
    } else {
      // Whatever failed before is given up.
      this.#working?.task.stop();
      this.#queue = [change];
      this.#working = { task, done: task.run((signal) => this.#work(signal), notice) };
    }
    return this.#working.done;
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    for (const queue = this.#queue; queue.length > 0; queue.shift()) {
      const history = queue[0]();
      if (!history) continue;
      const wanted = present(history);
      const ask = () => api.position(showing(wanted, this.style), signal);
      const view = await withProof(wanted.proof, signal, ask).catch((fault) => {
        if (fault instanceof Fault && fault.place === "proof") {
          const without = () => pushed(history, withoutProof(wanted));
          fault.remedies.push([INSTEAD, () => this.#enqueue(without, this.#changes)]);
        }
        throw fault;
      });
      const game = named(wanted, view);
      this.state = { history: amended(history, game), game, view };
      this.#goOn();
      this.#changed();
    }
  }

  /** Lets the machine prove or move, if that is due and it has not been asked already. */
  #goOn() {
    if (!this.state) return;
    const { game, view } = this.state;
    const isDue = this.isMachinesTurn && !game.held && game.played === game.line.length;
    const asked = question(game);
    if (asked + isDue === this.#asked) return;
    this.#asked = asked + isDue;
    this.#reply.stop();

    /** @param {Game} next */
    const answer = (next) =>
      this.change((now) => (question(now.game) === asked ? amended(now.history, next) : undefined));
    /** @type {[string, () => unknown][]} */
    const instead = [[INSTEAD, () => this.push(withoutProof)]];
    const { proving } = game;
    const proof = playingProof(game);
    if (proving !== undefined) {
      const prove = async (/** @type {AbortSignal} */ signal) =>
        answer(await proved(game, view, proving, signal));
      void this.#reply.run(prove, "Looking for a proof", instead);
    } else if (isDue) {
      const move = async (/** @type {AbortSignal} */ signal) => {
        const pause = new Promise((done) => setTimeout(done, LEAST_PAUSE_MS));
        const ask = () => api.move({ setup: setupOf(game), proof: proof?.theorem.id }, signal);
        const [reply] = await Promise.all([withProof(proof, signal, ask), pause]);
        signal.throwIfAborted();
        await answer({ ...withMove(game, reply.move), reply });
      };
      void this.#reply.run(move, undefined, proof ? instead : []);
    }
  }
}

/**
 * The same text for games in which the same move is due from the same player.
 * @param {Game} game
 */
const question = (game) =>
  JSON.stringify([setupOf(game), game.machine, game.proof?.theorem.id, game.proving]);
