// The game in words: whose turn it is, how the machine is playing, and the moves so far.

import { button, capitalised, find, html, part, refill } from "./dom.js";
import { picture } from "./picture.js";
import { named, token } from "./players.js";

/** @import { View } from "./api.js" */
/** @import { Match } from "./match.js" */

const BASES = {
  win: "Solved: the engine wins from here, and plays perfectly.",
  draw: "Solved: the engine plays perfectly, and holds at least a draw.",
  loss: "Solved: the engine loses to best play, and resists as long as it can.",
  proof: "That move came from a checked proof, with no search.",
  judgement: "Not solved in time: the engine is playing by rules of thumb.",
};

export const HINTS = {
  win: "it wins by force",
  draw: "it holds the draw",
  loss: "every move loses to best play, but this holds out longest",
  proof: "it follows a proof",
  judgement: "a guess, as the position was not solved in time",
};

/**
 * @param {Match} match
 * @param {View} view
 */
export function showStanding(match, view) {
  const { basis } = match.state;
  const status = part("status");
  status.replaceChildren(
    ...(view.ending ? [view.ending] : [token(view.to_move), turn(match, view)]),
  );
  status.classList.toggle("over", Boolean(view.ending));
  status.classList.toggle("busy", match.thinking);
  part("basis").textContent = view.ending ? "" : (view.plan ?? (basis ? BASES[basis] : ""));
  part("goal").hidden = !view.goal;
  if (view.goal)
    part("goal").replaceChildren(picture(view.goal), html("figcaption", {}, "The animal"));
  part("diagram").textContent = view.diagram;
  showSides(match, view);
  showMoves(match);
}

/** @type {(match: Match, view: View) => string} */
function turn(match, view) {
  const [mover, rival] = [named(view.to_move), match.showing.proof ? "proof" : "engine"];
  if (match.thinking) return `The ${rival} is moving for ${mover}`;
  if (match.machineToMove || match.state.machine === "none") return `${capitalised(mover)} to move`;
  return `Your move, as ${mover}`;
}

/** @type {(match: Match, view: View) => void} */
function showSides({ state }, { players: [one, two] }) {
  const against = (/** @type {string} */ person, /** @type {string} */ machine) => {
    const rival = state.proof?.players.includes(machine) ? "proof" : "engine";
    return html(
      "option",
      { value: machine },
      `${capitalised(named(person))}, against the ${rival}`,
    );
  };
  const select = find("side", HTMLSelectElement);
  select.replaceChildren(
    against(one, two),
    against(two, one),
    html("option", { value: "none" }, "Both sides, for two people"),
  );
  select.value = state.machine ?? "none";
}

/** @param {Match} match */
function showMoves(match) {
  const { played } = match.state;
  const items = match.turns.map(({ player, move }, index) => {
    const looks = {
      "aria-current": index + 1 === played,
      class: index < played ? undefined : "undone",
    };
    const entry = button(
      looks,
      () => match.goTo(index + 1),
      html("small", {}, String(index + 1)),
      token(player),
      move,
    );
    entry.disabled = index + 1 < match.earliest;
    return html("li", {}, entry);
  });
  refill(part("moves"), items);
  if (played === items.length) part("moves").scrollTop = part("moves").scrollHeight;
}
