// Making moves.

import assert from "node:assert/strict";
import { visit } from "../browser.js";

const WHOLE_GAMES = {
  "game=cram&board=2x2": /^The engine wins. The first player has no move/,
  "game=cram&board=1x2": /^You win!/,
  "game=nimbi&board=2x2": /the second player wins/,
  "game=nim&board=1,2,3": /the second player wins/,
  "game=pentominoes&board=3x5&engine=none": /has no move/,
  "game=animal&board=3x3&shape=el&engine=O": /O has made El: O wins/,
  "game=quadraphage&board=5x5&piece=king&quads=2": /escaped.*the runner wins/,
  "game=dots-and-boxes&board=1x1&engine=none": /Every line is drawn/,
};
visit("whole games are played to their ends", async (visitor) => {
  for (const [game, ending] of Object.entries(WHOLE_GAMES)) {
    await visitor.begin(game);
    assert.match(await visitor.finish(), ending, game);
  }
});

visit("the keyboard alone plays, turns a domino and undoes, in either case", async (visitor) => {
  await visitor.begin("game=cram&board=3x3&engine=none");
  await visitor.page.locator("#board").focus();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft"]) await visitor.page.keyboard.press(key);
  const before = await visitor.text("#cursor");
  await visitor.page.keyboard.press("R");
  const turned = await visitor.text("#cursor");
  assert.deepEqual([before, turned].sort(), ["a1-a2", "a1-b1"]);
  await visitor.change(() => visitor.page.keyboard.press("Enter"));
  assert.deepEqual(await visitor.moves(), [turned]);
  await visitor.change(() => visitor.page.keyboard.press("U"));
  assert.deepEqual(await visitor.moves(), []);
});

visit("the form chooses a variant, and a distant hint has a pointer", async (visitor) => {
  await visitor.begin("game=quadraphage&board=8x8&piece=king&engine=none");
  await visitor.page.getByLabel(/^Board/).fill("infinite");
  await visitor.page.getByLabel(/^Piece(?!s)/).selectOption("rook");
  await visitor.page.getByLabel("Longest slide").fill("1000000000");
  await visitor.page.getByLabel("Who starts").selectOption("runner");
  await visitor.step("Start a new game");
  await visitor.change(() => visitor.click("n1000000000e0"));
  assert.match(await visitor.text("#board"), /At n1000000000e0/);

  await visitor.begin("game=animal&board=infinite&shape=domino&moves=0:0+90:0&engine=none");
  await visitor.press("Hint");
  await visitor.sees("#basis", /^Try -?[01]:-?[01]/);
  assert.equal(await visitor.page.locator("#board .pointer").count(), 1);
});

visit("a pentomino turns and flips, and its hint is played by clicking it", async (visitor) => {
  await visitor.begin("game=pentominoes&board=4x5&pieces=FLP&engine=none");
  await visitor.press("L");
  const held = () => visitor.page.locator("#tray [aria-pressed=true] path").getAttribute("d");
  const forms = new Set();
  for (const name of ["Turn", "Turn", "Turn", "Flip", "Turn", "Turn", "Turn", "Turn"]) {
    forms.add(await held());
    await visitor.press(name);
  }
  assert.equal(forms.size, 8);
  const last = await held();
  await visitor.tab("Share");
  await visitor.page.getByLabel("Number the moves").check();
  assert.equal(await held(), last);

  await visitor.press("Hint");
  await visitor.sees("#basis", "Try ");
  const hint = (await visitor.text("#basis")).split(/[ :]/)[1];
  await visitor.change(() => visitor.click(hint.split("-")[4]));
  assert.deepEqual(await visitor.moves(), [hint]);
});

visit("a hint and half-picked quads outlast another tab and a zoom", async (visitor) => {
  await visitor.begin("game=quadraphage&board=infinite&piece=rook&range=2&quads=3&engine=none");
  await visitor.click("n1e0");
  await visitor.press("Hint");
  await visitor.sees("#basis", "Try ");
  await visitor.tab("Proof");
  const bounds = await visitor.page.locator("#board").getAttribute("viewBox");
  await visitor.press("Zoom out");
  await visitor.page.locator(`#board:not([viewBox="${bounds}"])`).waitFor();
  assert.match(await visitor.text("#guide"), /2 to go/);
  assert.equal(await visitor.page.locator(".picked path").count(), 1);
  assert.equal(await visitor.page.locator(".hinted .ring").count(), 3);
});

visit("markup in a link stays text", async (visitor) => {
  const name = "<i>x</i>";
  const board = `#positions\n${name} b\n#times\nt\n#blackturns\nt\n#blackwins\n${name}`;
  await visitor.open(String(new URLSearchParams({ game: "positional", board, moves: name })));
  assert.match(await visitor.text("#moves"), /<i>x<\/i>/);
  assert.equal(await visitor.page.locator("#moves i, #board i").count(), 0);
  await visitor.open(String(new URLSearchParams({ game: name, board: "3x3" })));
  await visitor.sees(".fault", "unknown game “<i>x</i>”");
});
