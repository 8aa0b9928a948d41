import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PROGRAM, launch } from "./browser.js";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Visitor } from "./browser.js" */

const site = await launch();
after(() => site.close());

/**
 * A test in a page of its own, which must leave no error in the console.
 * @param {string} name
 * @param {(visitor: Visitor) => Promise<void>} body
 * @param {BrowserContextOptions} [options]
 */
function visit(name, body, options) {
  test(name, async () => {
    const visitor = await site.visit(options);
    try {
      await body(visitor);
      assert.deepEqual(visitor.faults, []);
    } finally {
      await visitor.page.close();
    }
  });
}

/** @param {Visitor} visitor */
const moves = async (visitor) => (await visitor.view()).turns.map((turn) => turn.move);

visit("the gallery leads to a game, and back", async (visitor) => {
  await visitor.open();
  assert.equal(await visitor.page.locator(".exhibit svg").count(), 12);
  await visitor.page.getByRole("link", { name: "Trap the knight on 14x14" }).click();
  await visitor.settle();
  assert.match(await visitor.text("#title"), /14x14: a knight/);
  await visitor.page.goBack();
  await visitor.page.locator("#gallery").waitFor();
});

visit("the claims are settled one by one, and each opens its position", async (visitor) => {
  await visitor.open("claims");
  await visitor.page.locator("#claim-G4 .confirmed").waitFor();
  assert.match(await visitor.text("#claim-G4"), /cram 3x3: second/);
  await visitor.page.getByRole("link", { name: "Play H8" }).click();
  await visitor.settle();
  assert.match(await visitor.text("#title"), /N pentomino on 5x5/);
  assert.ok(await visitor.page.locator("#claims").isHidden());
});

const WHOLE_GAMES = {
  "game=cram&board=4x4": /has no move.*the second player wins/,
  "game=nimbi&board=2x2": /the second player wins/,
  "game=nim&board=1,2,3": /the second player wins/,
  "game=pentominoes&board=3x5&engine=none": /has no move/,
  "game=animal&board=4x4&shape=elly&engine=O": /O has made Elly: O wins/,
  "game=quadraphage&board=7x7&piece=king&quads=2": /escaped.*the runner wins/,
  "game=dots-and-boxes&board=1x2&engine=none": /Every line is drawn/,
};
for (const [game, ending] of Object.entries(WHOLE_GAMES)) {
  visit(`a whole game: ${game}`, async (visitor) => {
    await visitor.open(game);
    assert.match(await visitor.finish(), ending);
  });
}

visit("a move previews, and can be undone and redone", async (visitor) => {
  await visitor.open("game=cram&board=4x4");
  await visitor.page.mouse.move(...(await visitor.locate("b2", "c2")));
  assert.equal(await visitor.page.locator(".ghost path").count(), 1);
  await visitor.change(() => visitor.click("b2", "c2"));
  const played = await moves(visitor);
  assert.deepEqual([played[0], played.length], ["b2-c2", 2]);
  assert.match(await visitor.text("#basis"), /plays perfectly/);
  await visitor.change(() => visitor.press("Undo"));
  assert.deepEqual(await moves(visitor), []);
  await visitor.change(() => visitor.press("Redo"));
  assert.deepEqual(await moves(visitor), played);
});

visit("the engine says when it has not solved the position", async (visitor) => {
  await visitor.open("game=cram&board=13x13&engine=first");
  await visitor.settle();
  assert.match(await visitor.text("#basis"), /Not solved in time/);
});

visit("the form chooses a variant", async (visitor) => {
  await visitor.open("game=quadraphage&board=8x8&piece=king&engine=none");
  await visitor.page.getByLabel(/^Board/).fill("infinite");
  await visitor.page.getByLabel(/^Piece(?!s)/).selectOption("rook");
  await visitor.page.getByLabel("Longest slide").fill("1000000000");
  await visitor.page.locator("#setup").getByLabel("Who starts").selectOption("runner");
  await visitor.change(() => visitor.press("Start a new game"));
  await visitor.change(() => visitor.click("n1000000000e0"));
  assert.match(await visitor.text("#board"), /At n1000000000e0/);
});

visit("the keyboard alone plays, and turns a domino", async (visitor) => {
  await visitor.open("game=cram&board=3x3&engine=none");
  await visitor.page.locator("#board").focus();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft"]) await visitor.page.keyboard.press(key);
  const before = await visitor.text("#cursor");
  await visitor.page.keyboard.press("r");
  const turned = await visitor.text("#cursor");
  assert.deepEqual([before, turned].sort(), ["a1-a2", "a1-b1"]);
  await visitor.change(() => visitor.page.keyboard.press("Enter"));
  assert.deepEqual(await moves(visitor), [turned]);
});

visit(
  "a phone shows a domino at one tap and plays it at the next",
  async (visitor) => {
    await visitor.open("game=domineering&board=8x8&engine=none");
    const tap = async () => visitor.page.touchscreen.tap(...(await visitor.locate("c3", "c4")));
    await tap();
    await visitor.page.getByText("Tap again to play c3-c4").waitFor();
    await visitor.change(tap);
    assert.deepEqual(await moves(visitor), ["c3-c4"]);
    assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);

visit("analysis marks every move, and values the regions", async (visitor) => {
  await visitor.open("game=domineering&board=3x3&engine=none");
  await visitor.tab("Analysis");
  await visitor.page.locator("#progress:not(.busy)").getByText("6 of 6").waitFor();
  const wins = await visitor.page.locator("#findings button:has(.win)").allTextContents();
  assert.deepEqual(
    wins.map((text) => text.slice(1, 6)),
    ["b1-b2", "b2-b3"],
  );
  assert.equal(await visitor.page.locator("#board .finding.loss").count(), 4);

  await visitor.open("game=domineering&board=..%23.|..%23.&engine=none&tab=analysis");
  await visitor.page.locator("#regions .value").nth(1).waitFor();
  assert.deepEqual(await visitor.page.locator("#regions .value").allTextContents(), ["+-1", "1"]);
  assert.equal(await visitor.page.locator("#regions .thermograph").count(), 2);
});

visit("the editor sets holes, stones and an animal", async (visitor) => {
  await visitor.open("game=animal&board=3x3&shape=domino&engine=none");
  await visitor.tab("Editor");
  await visitor.change(() => visitor.click("a1"));
  await visitor.press("X stone");
  await visitor.change(() => visitor.click("b2"));
  await visitor.press("Row 2, column 1");
  await visitor.change(() => visitor.press("Play for this animal"));
  const { boards, shape } = (await visitor.view()).reached;
  assert.deepEqual(boards, ["#..|.X.|..."]);
  assert.equal(String(shape).replace(/[^#]/g, ""), "###");
  assert.match(await visitor.text("#title"), /El on 3x3/);
});

visit("a shared link reproduces the game, and its figures can be saved", async (visitor) => {
  await visitor.open("game=animal&board=5x5&shape=knobby&torus=true&engine=none");
  await visitor.move();
  await visitor.move();
  await visitor.tab("Share");
  const [link, diagram] = [
    await visitor.page.locator("#link").inputValue(),
    await visitor.text("#diagram"),
  ];
  const starts = { SVG: /^<svg/, PNG: /^.PNG/, TikZ: /\\begin\{tikzpicture\}/ };
  for (const [format, start] of Object.entries(starts)) {
    assert.match(readFileSync(await visitor.download(format), "latin1"), start);
  }
  await visitor.open(link.split("#")[1]);
  assert.equal(await visitor.text("#diagram"), diagram);
  assert.match(diagram, /1 O X \./);
  assert.match(await visitor.text("#title"), /torus/);
});

visit(
  "a downloaded proof is valid, and when opened wins with its card in view",
  async (visitor) => {
    await visitor.open("game=animal&board=5x5&shape=elly&weak=true&engine=none");
    await visitor.tab("Proof");
    const file = await visitor.download("Download the proof");
    assert.match(execFileSync(PROGRAM, ["check", file], { encoding: "utf8" }), /O wins/);
    await visitor.open();
    await visitor.page.locator("#proof-file").setInputFiles(file);
    await visitor.settle();
    assert.match(await visitor.text("#theorem"), /valid.*playing O/);
    assert.notEqual(
      await visitor.page.locator('#board [fill="var(--zone)"]').getAttribute("d"),
      "",
    );
    assert.match(await visitor.finish(), /O wins/);
  },
);

visit("a link makes its proof again, and the pairing is drawn", async (visitor) => {
  await visitor.open("game=animal&board=infinite&shape=fatty&weak=true&engine=X&proof=true");
  await visitor.page.locator('#board path[stroke="var(--plan)"][d^="M"]').waitFor();
  await visitor.change(() => visitor.click("0:0"));
  assert.equal((await moves(visitor)).length, 2);
});

visit("markup in a link stays text", async (visitor) => {
  const name = "<i>x</i>";
  const board = `#positions\n${name} b\n#times\nt\n#blackturns\nt\n#blackwins\n${name}`;
  await visitor.open(String(new URLSearchParams({ game: "positional", board, moves: name })));
  assert.match(await visitor.text("#moves"), /<i>x<\/i>/);
  assert.equal(await visitor.page.locator("#moves i, #board i").count(), 0);

  await visitor.open(String(new URLSearchParams({ game: name, board: "3x3" })));
  assert.match(await visitor.text("#fault-text"), /unknown game `<i>x<\/i>`/);
  assert.match(visitor.faults.pop() ?? "", /status of 400/);
});
