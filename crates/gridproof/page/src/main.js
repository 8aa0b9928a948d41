// Starts the page, and shows the gallery, the claims or the game that the address names.

import { read } from "./address.js";
import * as api from "./api.js";
import { Claims } from "./claims.js";
import { complain, onClick, part, show } from "./dom.js";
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
  const [table, claims] = [new Table(exhibits), new Claims()];
  const follow = async () => {
    const { hash } = location;
    const address = read(hash);
    part("fault").hidden = true;
    claims.close();
    scrollTo(0, 0);
    if ((address && (await table.open(address))) || hash !== location.hash) return;
    table.close();
    show(hash === "#claims" ? "claims" : "gallery");
    document.title = "gridproof";
    if (hash === "#claims") claims.open().catch(complain);
  };
  addEventListener("hashchange", follow);
  await follow();
}

start().catch(complain);
wireTheme();
