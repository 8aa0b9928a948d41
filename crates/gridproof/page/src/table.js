// The screen on which a game is played: the board, its buttons, and the panels beside it.

import { link } from "./address.js";
import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { complain, download, find, onClick, part, show } from "./dom.js";
import { Editor } from "./editor.js";
import { Match } from "./match.js";
import { Proofs } from "./proofs.js";
import { fillSetup, variations } from "./setup.js";
import { HINTS, showStanding } from "./standing.js";

/** @import { Address } from "./address.js" */
/** @import { Exhibit } from "./api.js" */

const TABS = ["game", "analysis", "editor", "proof", "share"];
/** How many cells of the plane can be shown on each side of the play. */
const RADII = [3, 5, 7, 10, 14, 20];
const USUAL_RADIUS = 7;

export class Table {
  #tab = "game";
  #match = new Match(() => this.#show());
  #editor = new Editor(this.#match);
  #board = new Board({
    play: (move) => this.#play(move),
    edit: (spot) => this.#editor.apply(spot),
    picked: () => this.#analyse(),
  });
  #analysis = new Analysis(this.#match, this.#board, (move) => this.#play(move));
  #proofs = new Proofs(this.#match, () => {
    this.#tab = "proof";
    if (part("table").hidden) history.pushState(null, "");
  });
  /** @type {unknown} The start that the form was last filled from. */
  #formStart;
  /** How often the table has been left. */
  #visits = 0;
  #exhibits;

  /** @param {Exhibit[]} exhibits */
  constructor(exhibits) {
    this.#exhibits = exhibits;
    this.#wireTools();
    this.#wireTabs();
    this.#wireSharing();
  }

  /**
   * Shows the game of a link. Says whether there is a game on the table.
   * @param {Address} address
   */
  async open({ setup, engine, proof, tab }) {
    this.close();
    this.#tab = TABS.find((known) => known === tab) ?? "game";
    const visit = this.#visits;
    const paused = this.#tab === "editor";
    const begun = await this.#match.begin(setup, { machine: engine, paused: paused || proof });
    if (begun && proof) {
      await this.#proofs.seat(0);
      if (visit === this.#visits) await this.#match.update({ paused });
    }
    return begun;
  }

  /** Ends all work on the game. */
  close() {
    this.#visits += 1;
    this.#match.abandon();
    this.#match.view = undefined;
    this.#analysis.stop();
    this.#proofs.cancel();
  }

  #show() {
    const match = this.#match;
    const { view, state } = match;
    const exhibit = this.#exhibits.find(({ game }) => game === view?.reached.game);
    if (!view || !exhibit) return;
    show("table");
    document.title = `${exhibit.title} · gridproof`;
    part("title").textContent = view.scene.title;
    part("rules").textContent = [exhibit.rules, ...variations(state.start)].join(" ");

    const playable = !view.winner && !match.machineToMove;
    const editable = this.#tab === "editor" && view.scene.pictures.length > 0;
    const mode = playable ? "play" : "watch";
    this.#board.show(view.scene, editable ? "edit" : mode);
    showStanding(match, view);
    const enabled = {
      undo: match.previous !== undefined,
      redo: match.next !== undefined,
      hint: playable,
      restart: state.line.length > match.earliest,
    };
    for (const [id, on] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !on;
    const example = view.scene.pick.by === "several" ? undefined : view.scene.choices[0]?.name;
    find("typed", HTMLInputElement).placeholder = example
      ? `Or type: ${example}`
      : "Or type a move";
    part("zoom").hidden = view.reached.boards[0] !== "infinite";

    for (const tab of TABS) {
      part(`tab-${tab}`).ariaSelected = String(tab === this.#tab);
      part(`tab-${tab}`).tabIndex = tab === this.#tab ? 0 : -1;
      part(`panel-${tab}`).hidden = tab !== this.#tab;
    }
    if (this.#formStart !== state.start) {
      const first = exhibit.options.some((key) => key.startsWith("first"))
        ? view.players[0]
        : undefined;
      fillSetup(find("setup", HTMLFormElement), exhibit, { ...state.start, first }, (setup) =>
        this.#act(() => match.begin(setup)),
      );
      this.#formStart = state.start;
    }
    this.#editor.show(exhibit, view);
    this.#proofs.show();
    this.#analyse();

    const { setup, proof } = match.showing;
    const remade = Boolean(proof) && state.proof?.from === 0 && !state.proof.opened;
    const tab = this.#tab === "analysis" ? this.#tab : undefined;
    history.replaceState(null, "", link({ setup, engine: state.machine, proof: remade, tab }));
    find("link", HTMLInputElement).value = location.href;
    part("copy").textContent = "Copy the link";
  }

  #analyse() {
    if (this.#tab === "analysis") this.#analysis.refresh();
    else this.#analysis.stop();
  }

  /**
   * Does something that a person asked for, which outdates the last complaint.
   * @template T
   * @param {() => T} action
   */
  #act(action) {
    part("fault").hidden = true;
    return action();
  }

  /** @param {string} move */
  async #play(move) {
    if (this.#match.machineToMove) return false;
    this.#board.hold();
    return this.#act(() => this.#match.play(move));
  }

  async #hint() {
    const match = this.#match;
    part("basis").textContent = "Looking for a hint…";
    const { move, basis } = await api.move(match.showing.setup, undefined, match.signal);
    part("basis").textContent = `Try ${move}: ${HINTS[basis]}.`;
    this.#board.hint(move);
  }

  #wireTools() {
    const match = this.#match;
    onClick("undo", () => this.#act(() => match.goTo(match.previous ?? 0)));
    onClick("redo", () => this.#act(() => match.goTo(match.next ?? 0)));
    onClick("restart", () => this.#act(() => match.resume(match.earliest)));
    onClick("hint", () => this.#hint().catch(complain));
    const zoom = (/** @type {number} */ step) => {
      const { style } = match.state;
      const radius = RADII[RADII.indexOf(style.radius ?? USUAL_RADIUS) + step] ?? style.radius;
      return match.update({ style: { ...style, radius } });
    };
    onClick("zoom-out", () => zoom(1));
    onClick("zoom-in", () => zoom(-1));

    const side = find("side", HTMLSelectElement);
    side.addEventListener("change", () => {
      // A proof answers only for games in which it has made all of its side's moves.
      const { proof, played } = match.state;
      const kept = proof?.players.includes(side.value) ? proof.from : played;
      return this.#act(() => match.resume(kept, { machine: side.value }));
    });
    const typed = find("typed", HTMLInputElement);
    part("typing").addEventListener("submit", async (event) => {
      event.preventDefault();
      const move = typed.value
        .trim()
        .replace(/\s*:\s*/g, ":")
        .split(/\s*-\s+|\s+-?\s*|,/)
        .filter(Boolean)
        .join("-");
      if (move && (await this.#play(move))) typed.value = "";
    });
    document.addEventListener("keydown", (event) => {
      const typing =
        event.target instanceof Element && event.target.matches("input, select, textarea");
      if (typing || part("table").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "r") this.#board.turn();
      const id = new Map([
        ["u", "undo"],
        ["y", "redo"],
        ["h", "hint"],
      ]).get(event.key);
      if (id) part(id).click();
    });
  }

  #wireTabs() {
    const select = (/** @type {string} */ tab) => {
      const paused = tab === "editor";
      this.#tab = tab;
      part(`tab-${tab}`).focus();
      if (paused === this.#match.state.paused) this.#show();
      else void this.#match.update({ paused });
    };
    for (const tab of TABS) onClick(`tab-${tab}`, () => select(tab));
    part("tabs").addEventListener("keydown", ({ key }) => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      if (step) select(TABS[(TABS.indexOf(this.#tab) + step + TABS.length) % TABS.length]);
    });
  }

  #wireSharing() {
    const match = this.#match;
    onClick("copy", async () => {
      find("link", HTMLInputElement).select();
      await navigator.clipboard
        .writeText(location.href)
        .then(() => (part("copy").textContent = "Copied"), complain);
    });
    const numbers = find("numbers", HTMLInputElement);
    numbers.addEventListener("change", () =>
      match.update({ style: { ...match.state.style, numbers: numbers.checked } }),
    );
    for (const [format, ending] of [
      ["svg", "svg"],
      ["png", "png"],
      ["tikz", "tex"],
    ]) {
      const save = (/** @type {Blob} */ figure) =>
        download(figure, `${match.state.start.game}.${ending}`);
      onClick(`export-${format}`, () => api.figure(match.showing, format).then(save, complain));
    }
  }
}
