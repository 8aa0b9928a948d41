// Analysis, reasons, puzzles, games of one's own, and figures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { visit } from "../browser.js";

visit("an analysis marks every move, and goes into a figure", async (visitor) => {
  await visitor.begin("game=domineering&board=3x3&engine=none&tab=analysis");
  await visitor.sees("#progress.done", "6 of 6");
  const wins = await visitor.page.locator("#findings button:has(.win)").allTextContents();
  assert.deepEqual(
    wins.map((text) => text.slice(1, 6)),
    ["b1-b2", "b2-b3"],
  );
  assert.equal(
    (await visitor.page.locator("#board .finding").allTextContents()).sort().join(""),
    "LLLLWW",
  );

  await visitor.tab("Share");
  const saved = async (/** @type {string} */ format) =>
    readFileSync((await visitor.download(format)).path, "latin1");
  assert.equal((await saved("SVG")).match(/>[WL]</g)?.length, 6);
  assert.match(await saved("PNG"), /^.PNG/);
  assert.match(await saved("TikZ"), /\\begin\{tikzpicture\}/);
  await visitor.open((await visitor.page.locator("#link").inputValue()).split("#")[1]);
  await visitor.sees("#verdict", "Vertical wins");
});

visit("regions have values, in words too", async (visitor) => {
  await visitor.begin("game=domineering&board=..%23.|..%23.&engine=none&tab=analysis");
  await visitor.page.locator("#progress.done").waitFor();
  assert.deepEqual(await visitor.page.locator("#regions .value").allTextContents(), ["+-1", "1"]);
  assert.match(await visitor.text("#regions"), /exactly a lead of 1 move for Vertical/);
  assert.equal(await visitor.page.locator("#regions .thermograph").count(), 1);
});

visit("Why? gives reasons, a picture and a line to step through", async (visitor) => {
  await visitor.begin("game=cram&board=2x4");
  await visitor.move();
  await visitor.press("Why?");
  await visitor.sees("#reasons", "Main line");
  assert.equal(await visitor.page.locator("#reasons svg").count(), 1);
  await visitor.step("Step through the main line");
  while (await visitor.page.locator("#later").isEnabled()) await visitor.step("One move later");
  assert.match(await visitor.text("#status"), /second player wins/);
});

visit("a puzzle is solved by its one move, and has a sheet", async (visitor) => {
  await visitor.begin("game=mnk&board=3x3&k=3&tab=puzzle");
  assert.match(readFileSync((await visitor.download("A sheet of six")).path, "utf8"), />6\. /);
  await visitor.step("New puzzle");
  await visitor.open((await visitor.page.evaluate(() => location.hash)).slice(1));
  await visitor.sees("#basis", "Puzzle: win in 2 turns. Only one");
  for (let turn = 0; turn < 2; turn++) {
    await visitor.press("Hint");
    await visitor.step("Play it");
  }
  assert.match(await visitor.text("#status"), /Puzzle solved/);
});

visit("a tile of one's own is drawn and played", async (visitor) => {
  await visitor.begin("game=tiles&board=3x3&tile=%23%23%23&engine=none&tab=editor");
  for (const cell of ["Row 2, column 2", "Row 3, column 2", "Row 3, column 3"])
    await visitor.press(cell);
  await visitor.step("Add for both");
  await visitor.step("Remove the tile ### for both");
  await visitor.tab("Game");
  await visitor.change(() => visitor.click("a1"));
  assert.match((await visitor.moves())[0], /^a1-(b1-a2|b1-b2|a2-b2)$/);
});

visit("a domino wraps round a torus, and a biased turn has two stones", async (visitor) => {
  await visitor.begin("game=cram&board=3x4&torus=true&engine=none");
  const [[x, y], [next]] = [await visitor.locate("a2"), await visitor.locate("b2")];
  await visitor.change(() => visitor.page.mouse.click(x - 0.4 * (next - x), y));
  assert.deepEqual(await visitor.moves(), ["a2-d2"]);

  await visitor.begin("game=animal&board=4x4&shape=skinny&engine=X");
  await visitor.page.getByLabel("Stones a turn").fill("2,1");
  await visitor.step("Start a new game");
  await visitor.move();
  await visitor.move();
  assert.deepEqual(
    (await visitor.view()).turns.map((turn) => turn.player),
    ["O", "O", "X"],
  );
});
