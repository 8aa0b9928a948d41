// The screen on which a game is played. It shows the match's state in each of its parts, and keeps
// that state in the browser's history, where a reload and Back find it.

import { addressOf, gameAt, link } from "./address.js";
import { Analysis } from "./analysis.js";
import { Board } from "./board.js";
import { find, part, show } from "./dom.js";
import { Editor } from "./editor.js";
import { resumed, setupOf } from "./game.js";
import { begun } from "./history.js";
import { Match } from "./match.js";
import { Moves } from "./moves.js";
import { Proofs } from "./proofs.js";
import { Puzzles } from "./puzzles.js";
import { keepRecent } from "./recent.js";
import { SetupForm } from "./setup.js";
import { Share } from "./share.js";
import { showStanding } from "./standing.js";
import { TABS, showTab, wireTabs } from "./tabs.js";
import { Tools } from "./tools.js";
import { Why } from "./why.js";

/** @import { Address } from "./address.js" */
/** @import { Game } from "./game.js" */
/** @import { History } from "./history.js" */
/** @import { State } from "./match.js" */
/** @import { Exhibit } from "./messages.js" */
/** @import { Task } from "./task.js" */

export class Table {
  #tab = "game";
  #embed = false;
  /** The position on the board, as text. */
  #position = "";
  /** @type {State | undefined} The state that the browser has been given. */
  #saved;
  #redraw = () => this.#show();
  #toBoard = () => this.#select("game", true);
  #match = new Match(this.#redraw);
  #editor = new Editor(this.#match, this.#toBoard);
  #board = new Board({
    play: (move) => this.#match.play(move),
    edit: (spot) => this.#editor.apply(spot),
    picked: () => this.#analyse(),
  });
  #tools = new Tools(this.#match, this.#board, this.#redraw);
  #moves = new Moves(this.#match);
  #form = new SetupForm(this.#match, this.#toBoard);
  #analysis = new Analysis(this.#match, this.#board);
  #why = new Why(this.#match, revealBoard);
  #puzzles = new Puzzles(this.#match, revealBoard);
  #share = new Share(this.#match, () => this.#analysis.badges, this.#redraw);
  #proofs;
  #exhibits;
  #site;

  /**
   * @param {Exhibit[]} exhibits
   * @param {Task} site Where the failure to open a game is shown.
   * @param {() => void} leaving Called when a proof's file takes the reader from another screen.
   */
  constructor(exhibits, site, leaving) {
    this.#exhibits = exhibits;
    this.#site = site;
    this.#proofs = new Proofs(this.#match, revealBoard, (game) => {
      leaving();
      return this.#seat(game);
    });
    wireTabs((tab) => this.#select(tab));
  }

  /**
   * Shows the game of a link, with the history that it had here before. Says whether it could.
   * @param {Address} address
   * @param {History | null} saved
   */
  async open(address, saved) {
    this.#tab = TABS.find((known) => known === address.tab) ?? "game";
    this.#embed = Boolean(address.embed);
    document.body.classList.toggle("embedded", this.#embed);
    const opened = await this.#match.open(
      saved?.games ? saved : begun(gameAt(address)),
      this.#site,
    );
    if (opened && address.why) this.#why.open();
    return opened;
  }

  /** Ends all work on the game. */
  close() {
    this.#match.close();
    this.#forget();
    this.#analysis.stop();
    this.#position = "";
    document.body.classList.remove("embedded");
  }

  /**
   * Begins the game of a proof that was opened.
   * @param {Game} game
   */
  #seat(game) {
    [this.#tab, this.#embed] = ["proof", false];
    if (this.#match.state) return this.#match.push(() => game);
    history.pushState(null, "");
    return this.#match.open(begun(game), this.#site);
  }

  /**
   * @param {string} tab
   * @param {boolean} [toBoard] Whether play goes on, so that the board must be in view.
   */
  #select(tab, toBoard) {
    if (tab === "share" && this.#tab !== tab) this.#share.showsMarks = this.#tab === "analysis";
    [this.#tab, this.#saved] = [tab, undefined];
    this.#show();
    if (toBoard) revealBoard();
  }

  /** Drops all that was asked or said about the last position. */
  #forget() {
    for (const panel of [this.#tools, this.#why, this.#puzzles, this.#proofs, this.#share])
      panel.reset();
  }

  #show() {
    const match = this.#match;
    const { state } = match;
    if (!state) return;
    const { game, view } = state;
    const [own, general] = [game.start, view.reached].map((setup) =>
      this.#exhibits.find((exhibit) => exhibit.game === setup.game),
    );
    const exhibit = own ?? general ?? this.#exhibits[0];
    const [isFirst, position] = [!this.#position, JSON.stringify(setupOf(game))];
    if (position !== this.#position && !isFirst) this.#forget();
    this.#position = position;

    show("table");
    document.title = `${view.scene.title} · gridproof`;
    part("title").textContent = view.scene.title;
    part("rules").textContent = view.rules;
    showTab(this.#tab);
    const isEditing = this.#tab === "editor" && view.scene.pictures.length > 0;
    const mode = match.isPlayable ? "play" : "watch";
    this.#board.show(view, position, isEditing ? "edit" : mode);
    showStanding(match, state, this.#tools.hint, {
      why: () => this.#explain(),
      release: () => this.#release(),
      play: (move) => match.play(move),
    });
    this.#tools.show(state);
    this.#moves.show(game);
    this.#form.show(exhibit, state);
    this.#editor.show(exhibit, state);
    this.#proofs.show(game);
    this.#analyse();
    if (state !== this.#saved) this.#save(state);
    if (isFirst) {
      scrollTo(0, 0);
      if (!this.#embed) revealBoard();
    }
  }

  /** @param {State} state */
  #save(state) {
    const address = addressOf(state.game);
    const tab = this.#tab === "game" ? undefined : this.#tab;
    history.replaceState(state.history, "", link({ ...address, tab, embed: this.#embed }));
    find("whole-page", HTMLAnchorElement).href = link(address);
    this.#share.show(state.game);
    if (!this.#embed) keepRecent(state);
    this.#saved = state;
  }

  #analyse() {
    const isShared = this.#tab === "share" && this.#share.showsMarks;
    if (this.#tab === "analysis" || isShared) this.#analysis.refresh();
    else this.#analysis.stop();
  }

  #explain() {
    this.#select("analysis");
    this.#why.open();
    part("panel-analysis").scrollIntoView({ block: "nearest" });
  }

  /** Lets the machine move from the position on the board. */
  async #release() {
    const match = this.#match;
    if ((await match.push((game) => resumed(game, game.played))) && !match.isThinking)
      match.askAgain();
  }
}

/** Scrolls as little as will show the whole board. */
function revealBoard() {
  part("stage").scrollIntoView({ block: "nearest" });
}
