// A small screen, and a finger.

import assert from "node:assert/strict";
import { visit } from "../browser.js";

/** @import { Visitor } from "../visitor.js" */

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/**
 * The board's height, once it is seen to be wholly on the screen.
 * @param {Visitor} visitor
 */
async function boardInView({ page }) {
  const { y = -1, height = 0 } = (await page.locator("#board").boundingBox()) ?? {};
  assert.ok(y >= 0 && y + height <= (page.viewportSize()?.height ?? 0) + 1, `${y} ${height}`);
  return height;
}

visit(
  "a phone shows a domino at one tap, and plays it at the next",
  async (visitor) => {
    await visitor.begin("game=domineering&board=8x8&engine=none");
    assert.doesNotMatch(await visitor.text("#guide"), /click|key/i);
    const tap = async () => visitor.page.touchscreen.tap(...(await visitor.locate("c3", "c4")));
    await tap();
    await visitor.sees("#guide", "Tap again to play c3-c4");
    await visitor.change(tap);
    assert.deepEqual(await visitor.moves(), ["c3-c4"]);

    await visitor.page.getByLabel(/^Board/).fill("7x7");
    await visitor.step("Start a new game");
    await boardInView(visitor);
    await visitor.page.setViewportSize({ width: 640, height: 360 });
    await visitor.begin("game=domineering&board=6x6");
    assert.ok((await boardInView(visitor)) > 280);
  },
  PHONE,
);

visit(
  "on a phone every tab fits, and every button is large enough",
  async (visitor) => {
    await visitor.begin("game=animal&board=3x3&shape=el&moves=b2+a1");
    for (const tab of ["Game", "Analysis", "Editor", "Puzzle", "Proof", "Share"]) {
      await visitor.tab(tab);
      assert.equal(
        await visitor.page.evaluate(() => document.documentElement.scrollWidth),
        360,
        tab,
      );
      const small = await visitor.page
        .locator("button:visible:not(.inline), select:visible")
        .evaluateAll((/** @type {HTMLElement[]} */ all) =>
          all
            .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
            .map((it) => it.textContent),
        );
      assert.deepEqual(small, [], tab);
    }
  },
  PHONE,
);
