// The tabs beside the board.

import { onClick, part } from "./dom.js";

export const TABS = ["game", "analysis", "editor", "puzzle", "proof", "share"];

/** @param {(tab: string) => void} select */
export function wireTabs(select) {
  for (const [index, tab] of TABS.entries()) {
    onClick(`tab-${tab}`, () => select(tab));
    part(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      const next = part(`tab-${TABS.at((index + step) % TABS.length)}`);
      if (!step) return;
      next.focus();
      next.click();
    });
  }
}

/** @param {string} selected */
export function showTab(selected) {
  for (const tab of TABS) {
    part(`tab-${tab}`).ariaSelected = String(tab === selected);
    part(`tab-${tab}`).tabIndex = tab === selected ? 0 : -1;
    part(`panel-${tab}`).hidden = tab !== selected;
  }
}
