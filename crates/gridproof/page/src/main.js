// Starts the page, and shows the gallery, the claims or the game that the address names.

import { read } from "./address.js";
import * as api from "./api.js";
import { Claims } from "./claims.js";
import { onClick, show } from "./dom.js";
import { fillGallery, showRecent } from "./gallery.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table.js";
import { Task } from "./task.js";

/** @import { Exhibit } from "./messages.js" */

function wireTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = recall("theme") ?? "";
  onClick("theme", () => {
    const dark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    remember("theme", dataset.theme);
  });
}

/**
 * @param {Exhibit[]} exhibits
 * @param {Task} site Where the failures of the whole page are shown.
 */
function route(exhibits, site) {
  const options = exhibits.flatMap((exhibit) => exhibit.options);
  const [claims, table] = [new Claims(), new Table(exhibits, site, () => claims.close())];
  /** @type {Map<string, number>} How far each list was scrolled when it was left. */
  const places = new Map();
  const follow = async () => {
    const { hash } = location;
    const left = document.querySelector("main:not([hidden])");
    if (left) places.set(left.id, scrollY);
    claims.close();
    table.close();
    /** @type {ReturnType<typeof read>} */
    let address;
    await site.run(async () => (address = read(hash, options)));
    if ((address && (await table.open(address, history.state))) || hash !== location.hash) return;
    const list = hash === "#claims" ? "claims" : "gallery";
    show(list);
    document.title = "gridproof";
    if (list === "claims") claims.open();
    else showRecent(follow);
    scrollTo(0, hash.includes("game=") ? 0 : (places.get(list) ?? 0));
  };
  history.scrollRestoration = "manual";
  addEventListener("popstate", follow);
  void follow();
}

wireTheme();
void new Task("start-notice").run(async (signal) => {
  const exhibits = await api.gallery(signal);
  fillGallery(exhibits);
  route(exhibits, new Task("site-notice"));
});
