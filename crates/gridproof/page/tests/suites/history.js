// Nothing that a person did is lost.

import assert from "node:assert/strict";
import { visit } from "../browser.js";

visit("every kind of step is undone and redone, across a reload and Back", async (visitor) => {
  const { page } = visitor;
  await visitor.begin("game=domineering&board=4x4");
  const states = [await visitor.text("#diagram")];
  const steps = [
    () => visitor.click("b1", "b2"),
    () => visitor.press("Restart"),
    () => visitor.click("a1", "a2"),
    () => page.locator("#side").selectOption("vertical"),
    () =>
      page
        .getByLabel(/^Board/)
        .fill("3x5")
        .then(() => visitor.press("Start a new game")),
  ];
  for (const step of steps) {
    await visitor.change(step);
    states.push(await visitor.text("#diagram"));
  }
  await visitor.tab("Editor");
  await visitor.change(() => visitor.click("e3"));
  const edited = await visitor.text("#diagram");

  await page.reload();
  await visitor.settle();
  await page.getByRole("link", { name: "Claims" }).click();
  await page.goBack();
  await visitor.settle();
  assert.ok(await page.locator("#panel-editor").isVisible());
  for (const state of states.toReversed()) {
    await visitor.step("Undo");
    assert.equal(await visitor.text("#diagram"), state);
  }
  assert.ok(await page.locator("#undo").isDisabled());
  while (await page.locator("#redo").isEnabled()) await visitor.step("Redo");
  assert.equal(await visitor.text("#diagram"), edited);
});

visit("the gallery offers a game that was left", async (visitor) => {
  await visitor.open();
  await visitor.page.getByRole("link", { name: "The classic 3, 4, 5" }).click();
  await visitor.settle();
  await visitor.move();
  const moves = await visitor.moves();
  await visitor.open();
  await visitor.page.locator("#recent-games button").click();
  await visitor.settle();
  assert.deepEqual(await visitor.moves(), moves);
});

visit(
  "the start can be reached when the engine opens, and no position is dead",
  async (visitor) => {
    await visitor.begin("game=cram&board=3x4&engine=first");
    await visitor.step("Start");
    assert.deepEqual(await visitor.moves(), []);
    assert.match(await visitor.text("#basis"), /in the list. Move for the first player yourself/);
    await visitor.change(() => visitor.click("a3", "b3"));
    assert.deepEqual(await visitor.moves(), ["a3-b3"]);

    await visitor.tab("Editor");
    await visitor.type("a1-b1");
    assert.equal((await visitor.moves()).length, 3);
    await visitor.step("One move earlier");
    await visitor.step("let the engine move");
    assert.equal((await visitor.moves()).length, 3);
  },
);

visit("quick edits over a slow link are all kept, and the engine waits", async (visitor) => {
  await visitor.begin("game=domineering&board=4x4&engine=horizontal");
  await visitor.tab("Editor");
  const places = [];
  for (const cell of ["a1", "b1", "c1", "d1", "a2", "b2"]) places.push(await visitor.locate(cell));
  await visitor.trouble("position", 300);
  for (const place of places) await visitor.page.mouse.click(...place);
  await visitor.page.waitForURL((url) => decodeURIComponent(url.hash).includes("####|##..|"));
  await visitor.change(() => visitor.page.getByLabel("Who is to move").selectOption("horizontal"));
  await visitor.tab("Analysis");
  await visitor.sees("#progress.done", "7 of 7 moves");
  assert.deepEqual(await visitor.moves(), []);
});

visit("after a played game the Editor starts afresh, with one's own animal", async (visitor) => {
  await visitor.begin("game=animal&board=3x3&shape=domino&moves=a1+c3+a2&engine=X");
  await visitor.tab("Editor");
  await visitor.change(() => visitor.click("c1"));
  assert.deepEqual((await visitor.view()).reached.boards, ["O.#|O..|..X"]);
  await visitor.step("Clear the board");
  assert.match(await visitor.text("#status"), /Your move, as O/);
  await visitor.step("Undo");

  await visitor.press("Row 2, column 1");
  await visitor.step("Play for this animal");
  assert.match(await visitor.text("#title"), /El on 3x3/);
  await visitor.change(() => visitor.click("b2"));
  const { turns, reached } = await visitor.view();
  assert.deepEqual(turns[0], { player: "O", move: "b2" });
  assert.equal(reached.boards[0].replace(/[.|]/g, "").length, 2);
});

visit("a box is ticked only while its rule holds", async (visitor) => {
  await visitor.begin("game=animal&board=4x4&shape=el&engine=none");
  await visitor.change(() => visitor.page.getByLabel(/^Weak/).click());
  assert.match(await visitor.text("#rules"), /X only blocks/);
  await visitor.page.getByLabel(/^Avoidance/).click();
  await visitor.page.locator("#setup-notice .fault").waitFor();
  assert.equal(await visitor.page.getByLabel(/^Avoidance/).isChecked(), false);
  await visitor.step("Undo");
  assert.equal(await visitor.page.getByLabel(/^Weak/).isChecked(), false);
  assert.equal(await visitor.page.locator(".fault").count(), 0);
});
