// What the page says is true of the very game on the table.

import assert from "node:assert/strict";
import { visit } from "../browser.js";

const LOSES = [/moves last loses/, /wins/];
const ANIMAL = "animal&board=4x4&shape=el";
const KING = "quadraphage&board=6x6&piece=king&quads=3";

/** For each variant, what its rules must say, and what they must not. */
const RULES = {
  "cram&board=3x3": [/moves last wins/, /loses/],
  "cram&board=3x3&misere=true": LOSES,
  "cram&board=4x5&no_centre=true": [/first move may not be its own image/, /none is denied/],
  "cram&board=5x5&no_centre=true": [/none is denied/, /may not|centre denied/],
  "cram&board=4x4&no_echo=true": [/second move may not/, /first move may not/],
  "cram&board=3x3&torus=true": [/joined to the opposite/, /left and right/],
  "cram&board=3x3&cylinder=true": [/left and right edges/, /opposite/],
  "domineering&board=3x3&misere=true": LOSES,
  "nimbi&board=3x3&misere=true": LOSES,
  "partisan-nimbi&board=3x3&misere=true": LOSES,
  "bynum&board=3x3&misere=true": LOSES,
  "nim&board=3,4&misere=true": LOSES,
  "pentominoes&board=4x5&misere=true": LOSES,
  "tiles&board=3x3&tile=%23%23%23&misere=true": LOSES,
  "arc-kayles&board=1-2+2-3&misere=true": LOSES,
  [ANIMAL]: [/winner is the first to own/, /loser|blocks/],
  [`${ANIMAL}&weak=true`]: [/X only blocks/, /draw|first to own/],
  [`${ANIMAL}&avoid=true`]: [/loser is the first to own/, /winner|wins/],
  [`${ANIMAL}&torus=true`]: [/wrap round/, /plane/],
  [`${ANIMAL}&bias=2,1`]: [/2 cells for O, and 1 for X/, /loser/],
  "qubic&board=3x3x3&avoid=true": [/loser is the first to own/, /winner|wins/],
  "animal&board=infinite&shape=el&weak=true": [/for ever/, /fills/],
  [KING]: [/standing on the border/, /scores/],
  [`${KING}&scoring=true`]: [/scores a point/, /plane/],
  "quadraphage&board=infinite&piece=rook&range=3": [/moving for ever/, /border/],
};

visit("each variant has its own rules", async (visitor) => {
  for (const [game, [said, unsaid]] of Object.entries(RULES)) {
    await visitor.begin(`game=${game}&engine=none`);
    const text = `${await visitor.text("#title")} ${await visitor.text("#rules")}`;
    assert.match(text, said, game);
    assert.doesNotMatch(text, unsaid, game);
  }
});

visit("Silverman's game speaks of scores, and the eater's best come first", async (visitor) => {
  await visitor.begin(
    "game=quadraphage&board=5x5&piece=king&quads=1&scoring=true&engine=none&moves=a1+b2",
  );
  await visitor.press("Hint");
  await visitor.sees("#basis", /with best play the runner scores \d+ points/);
  await visitor.tab("Analysis");
  await visitor.sees("#progress.done", "23 of 23");
  const scores = (await visitor.page.locator("#findings b").allTextContents()).map(Number);
  assert.deepEqual(
    scores,
    scores.toSorted((a, b) => a - b),
  );
  assert.ok(scores[0] < scores[22]);
});

visit("a cell of Nimbi shows the best run that ends on it", async (visitor) => {
  await visitor.begin("game=nimbi&board=3x4&engine=none&tab=analysis");
  await visitor.page.locator("#progress.done").waitFor();
  assert.match(await visitor.text("#verdict"), /first player wins/);
  const wins = await visitor.page.locator("#findings button:has(.win)").allTextContents();
  const ends = new Set(
    wins.map((text) => text.match(/[a-d]\d/g) ?? []).flatMap((run) => [run[0], run.at(-1)]),
  );
  assert.ok(ends.size > 0);
  assert.equal(await visitor.page.locator("#board .finding.win").count(), ends.size);
});

visit("the claims are counted and filtered, and Back keeps one's place", async (visitor) => {
  const { page } = visitor;
  await visitor.open("claims");
  await page.locator("#claim-G2 .verdict:not(.busy)").filter({ hasNotText: "waiting" }).waitFor();
  await visitor.press("Cancel");
  await page.locator("#filters button").nth(1).click();
  const shown = await page.locator("#items li:visible").count();
  assert.equal(shown, parseInt(await visitor.text("#filters [aria-pressed=true]")));
  await page.locator("#filters button").first().click();

  const link = page.getByRole("link", { name: "Play H8" });
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await link.click();
  await visitor.settle();
  assert.match(await visitor.text("#title"), /N pentomino on 5x5/);
  await page.goBack();
  await page.locator("#claims").waitFor();
  assert.ok(place > 1000 && Math.abs((await page.evaluate(() => scrollY)) - place) < 400);
});
