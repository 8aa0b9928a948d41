// The Share tab: a link, a frame for a course page, and figures.

import { addressOf, link } from "./address.js";
import * as api from "./api.js";
import { download, fileStem, find, onClick, part } from "./dom.js";
import { invalid } from "./faults.js";
import { playingProof, showing } from "./game.js";
import { withProof } from "./proving.js";
import { Task } from "./task.js";

/** @import { Game } from "./game.js" */
/** @import { Match } from "./match.js" */
/** @import { Badge } from "./messages.js" */

const ENDINGS = { svg: "svg", png: "png", tikz: "tex" };
const FRAME = 'title="A game board" width="480" height="680" style="max-width: 100%; border: 0"';
const LOOPBACK = ["127.0.0.1", "[::1]", "localhost"];

export class Share {
  #marks = find("export-marks", HTMLInputElement);
  #tab = find("link-tab", HTMLSelectElement);
  #task = new Task("share-notice");

  /**
   * @param {Match} match
   * @param {() => Badge[]} badges The marks of the analysis on the board.
   * @param {() => void} changed
   */
  constructor(match, badges, changed) {
    for (const id of ["link", "frame-code"])
      onClick(`copy-${id}`, () => this.#task.run(() => copy(id)));
    this.#tab.addEventListener("change", () => match.state && this.show(match.state.game));
    this.#marks.addEventListener("change", changed);
    const numbers = find("numbers", HTMLInputElement);
    numbers.addEventListener("change", () => match.restyle({ numbers: numbers.checked }));
    for (const [format, ending] of Object.entries(ENDINGS)) {
      const save = async (/** @type {AbortSignal} */ signal) => {
        if (!match.state) return;
        const { game, view } = match.state;
        const asked = { ...showing(game, match.style), format, badges: badges() };
        const figure = await withProof(game.proof, signal, () => api.figure(asked, signal));
        download(figure, `${fileStem(view.scene.title)}.${ending}`);
      };
      onClick(`export-${format}`, () => this.#task.run(save));
    }
  }

  /** Whether the analysis stays on the board, and so goes into the figures and the link. */
  get showsMarks() {
    return this.#marks.checked;
  }

  set showsMarks(on) {
    this.#marks.checked = on;
    this.#tab.value = on ? "analysis" : "";
  }

  /** Stops work on the last position. */
  reset() {
    this.#task.stop();
  }

  /** @param {Game} game */
  show(game) {
    const address = addressOf(game);
    const whole = (/** @type {string} */ hash) => new URL(hash, location.href).href;
    const framed = whole(link({ ...address, embed: true })).replaceAll("&", "&amp;");
    find("link", HTMLInputElement).value = whole(link({ ...address, tab: this.#tab.value }));
    find("frame-code", HTMLInputElement).value = `<iframe src="${framed}" ${FRAME}></iframe>`;
    for (const id of ["link", "frame-code"]) part(`copy-${id}`).textContent = "Copy";
    part("only-here").hidden = !LOOPBACK.includes(location.hostname);
    part("no-file").hidden = !playingProof(game)?.opened;
  }
}

/** @param {string} id A field. */
async function copy(id) {
  const field = find(id, HTMLInputElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    throw invalid(
      "This browser does not let the page copy. The text is selected: copy it yourself.",
    );
  }
  part(`copy-${id}`).textContent = "Copied";
}
