// Making, opening and saving proofs, and seating one as the opponent.

import * as api from "./api.js";
import { capitalised, complain, download, find, html, onClick, part } from "./dom.js";
import { named } from "./players.js";

/** @import { Seat, Theorem } from "./api.js" */
/** @import { Match } from "./match.js" */

export class Proofs {
  #request = new AbortController();
  #match;

  /**
   * @param {Match} match
   * @param {() => void} opening Called when a file is about to begin a new game.
   */
  constructor(match, opening) {
    this.#match = match;
    const picker = find("proof-file", HTMLInputElement);
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      if (file)
        await this.#work("Checking the proof", (signal) => this.#open(file, signal, opening));
      picker.value = "";
    });
    for (const id of ["open-proof", "open-another"]) onClick(id, () => picker.click());
    onClick("prove", () => this.seat(match.state.played));
    onClick("download-proof", () =>
      this.#work("Looking for a proof", (signal) => this.#save(signal)),
    );
    onClick("cancel", () => this.cancel());
  }

  cancel() {
    this.#request.abort();
    this.#request = new AbortController();
    [part("working").hidden, part("table").inert] = [true, false];
  }

  /**
   * Proves the position after the first so many moves, and lets the proof play the winner's side.
   * @param {number} from
   */
  seat(from) {
    const match = this.#match;
    const { start, line, played, machine } = match.state;
    const mover = match.turns[from]?.player ?? match.view?.to_move ?? "";
    const other = match.view?.players.find((player) => player !== mover) ?? "";
    return this.#work("Looking for a proof", async (signal) => {
      const file = await api.prove({ ...start, moves: line.slice(0, from) }, signal);
      const theorem = await api.check(file, signal);
      const players = theorem.seats.map((seat) => (seat.to_move ? mover : other));
      const proof = { theorem, file, from, players, opened: false };
      const side = players.find((player) => player === machine) ?? players[0] ?? machine;
      await match.begin({ ...start, moves: line.slice(0, played) }, { proof, machine: side });
    });
  }

  show() {
    const { proof, machine } = this.#match.state;
    if (!proof) return part("theorem").replaceChildren();
    const { about, summary } = proof.theorem;
    const sides = proof.players.map(named).join(" or ");
    let role = `It can play ${sides}: choose the other side under Game.`;
    if (!sides) role = "It holds no strategy to play against.";
    if (machine && proof.players.includes(machine)) role = `It is playing ${named(machine)}.`;
    return part("theorem").replaceChildren(
      html("strong", {}, "The proof is valid."),
      html("p", {}, `${about}. ${claims(proof.theorem)}`),
      html("p", { class: "aside" }, summary),
      html("p", {}, role),
    );
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   * @param {() => void} opening
   */
  async #open(file, signal, opening) {
    const theorem = await api.check(file, signal);
    /** @type {Seat | undefined} Given the choice, the person moves first. */
    const seat = theorem.seats.find((it) => !it.to_move) ?? theorem.seats[0];
    if (!seat)
      throw new Error(
        `The proof is valid, but holds no strategy to play against. ${theorem.about}. ${claims(theorem)}`,
      );
    const players = theorem.seats
      .filter((it) => it.setup.first === seat.setup.first)
      .map((it) => it.player);
    const proof = { theorem, file, from: seat.setup.moves?.length ?? 0, players, opened: true };
    opening();
    await this.#match.begin(seat.setup, { proof, machine: seat.player, paused: false });
  }

  /** @param {AbortSignal} signal */
  async #save(signal) {
    const { state, showing } = this.#match;
    download(
      state.proof?.file ?? (await api.prove(showing.setup, signal)),
      `${state.start.game}.proof`,
    );
  }

  /**
   * Does long work behind a notice, whose button cancels it. Meanwhile the game waits.
   * @param {string} notice
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #work(notice, work) {
    this.cancel();
    const { signal } = this.#request;
    part("working-text").textContent = notice;
    [part("working").hidden, part("fault").hidden] = [false, true];
    const focused = document.activeElement;
    part("table").inert = true;
    await work(signal).catch(complain);
    if (!signal.aborted) this.cancel();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
}

/**
 * What a proof shows, in sentences.
 * @param {Theorem} theorem
 */
function claims({ claim: { winner, ...measures } }) {
  const outcome =
    winner === "draw" ? "It is a draw." : `${capitalised(named(String(winner)))} wins.`;
  const facts = Object.entries(measures).map(
    ([name, value]) => `${capitalised(name.replaceAll("_", " "))}: ${value}.`,
  );
  return [...(winner ? [outcome] : []), ...facts].join(" ");
}
