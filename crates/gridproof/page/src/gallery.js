// The front page: every game, with some famous starting points.

import { addressOf, link } from "./address.js";
import { button, count, html, part } from "./dom.js";
import { begun } from "./history.js";
import { picture } from "./picture.js";
import { recentGames } from "./recent.js";

/** @import { Exhibit } from "./messages.js" */

/** @param {Exhibit[]} exhibits */
export function fillGallery(exhibits) {
  for (const family of new Set(exhibits.map((exhibit) => exhibit.family))) {
    const cards = exhibits.filter((exhibit) => exhibit.family === family).map(card);
    part("exhibits").append(html("h2", {}, family), html("div", { class: "family" }, ...cards));
  }
}

/** @param {() => void} follow Shows what the address names. */
export function showRecent(follow) {
  const entries = recentGames().map(({ id, title, game }) => {
    const resume = () => {
      history.pushState({ ...begun(game), id }, "", link(addressOf(game)));
      follow();
    };
    return button({}, resume, title, html("small", {}, count(game.played, "move")));
  });
  part("recent-games").replaceChildren(...entries);
  part("recent").hidden = entries.length === 0;
}

/** @param {Exhibit} exhibit */
function card({ title, rules, starts, scene }) {
  const href = link(starts[0]);
  const items = starts.map((start) =>
    html("li", {}, html("a", { href: link(start) }, start.title)),
  );
  return html(
    "article",
    { class: "exhibit" },
    html("a", { href, tabindex: -1 }, picture(scene)),
    html("div", {}, html("h3", {}, html("a", { href }, title)), html("p", {}, rules)),
    html("ul", {}, ...items),
  );
}
