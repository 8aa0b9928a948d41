// Starts the page, and shows the gallery or the game that the address names.

import { read } from "./address.js";
import * as api from "./api.js";
import { complain, onClick, part } from "./dom.js";
import { fillGallery } from "./gallery.js";
import { Table } from "./table.js";

function wireTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = localStorage.getItem("theme") ?? "";
  onClick("theme", () => {
    const dark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    localStorage.setItem("theme", dataset.theme);
  });
}

async function start() {
  onClick("dismiss", () => (part("fault").hidden = true));
  const exhibits = await api.gallery();
  fillGallery(exhibits);
  const table = new Table(exhibits);
  const follow = async () => {
    const { hash } = location;
    const address = read(hash);
    part("fault").hidden = true;
    scrollTo(0, 0);
    if ((address && (await table.open(address))) || hash !== location.hash) return;
    table.close();
    [part("gallery").hidden, part("table").hidden] = [false, true];
    document.title = "gridproof";
  };
  addEventListener("hashchange", follow);
  await follow();
}

start().catch(complain);
wireTheme();
