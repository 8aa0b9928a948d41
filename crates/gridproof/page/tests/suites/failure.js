// A request of each kind fails, says so, and can be tried again.

import assert from "node:assert/strict";
import { visit } from "../browser.js";

/** @import { Visitor } from "../visitor.js" */

/**
 * @param {Visitor} visitor
 * @param {string} route
 * @param {() => Promise<unknown>} cause
 */
async function failOnce(visitor, route, cause) {
  await visitor.trouble(route);
  await cause();
  await visitor.page.locator(".fault").waitFor();
  assert.equal(await visitor.page.locator(".busy:visible").count(), 0, route);
  await visitor.press("Try again");
  await visitor.page.locator(".fault").waitFor({ state: "detached" });
}

visit("a move, a reply and a hint fail, and are tried again", async (visitor) => {
  await visitor.begin("game=cram&board=4x4");
  const place = await visitor.locate("a1", "b1");
  await visitor.change(() =>
    failOnce(visitor, "position", () => visitor.page.mouse.click(...place)),
  );
  await visitor.change(() => failOnce(visitor, "move", () => visitor.click("a2", "b2")));
  assert.equal((await visitor.moves()).length, 4);
  await failOnce(visitor, "hint", () => visitor.press("Hint"));
  await visitor.sees("#basis", "Try ");
});

visit("the work of each tab fails, and is tried again", async (visitor) => {
  await visitor.begin("game=domineering&board=3x4&engine=none");
  await failOnce(visitor, "analysis", () => visitor.tab("Analysis"));
  await visitor.sees("#progress.done", "8 of 8");
  await failOnce(visitor, "explanation", () => visitor.press("Why?"));
  await visitor.sees("#reasons", "Main line");
  await visitor.tab("Share");
  await Promise.all([
    visitor.page.waitForEvent("download"),
    failOnce(visitor, "figure", () => visitor.press("SVG")),
  ]);
  await visitor.tab("Proof");
  for (const route of ["prove", "check"]) {
    await failOnce(visitor, route, () => visitor.press("Prove this position and play it"));
    await visitor.sees("#theorem", "valid");
    await visitor.step("Undo");
  }
  await visitor.tab("Puzzle");
  await failOnce(visitor, "puzzles", () => visitor.press("New puzzle"));
  await visitor.sees("#basis", "Puzzle: win in 2 turns");
});

visit("the claims fail, and are tried again", async (visitor) => {
  await visitor.open();
  const open = () => visitor.page.getByRole("link", { name: "Claims" }).click();
  await failOnce(visitor, "claims", open);
  await visitor.sees("#filters", "confirmed");
  await visitor.page.goBack();
  await failOnce(visitor, "claim", open);
  await visitor.page.locator("#claims .busy").first().waitFor();
});

visit("a long search is cancelled, and the game goes on", async (visitor) => {
  await visitor.begin("game=cram&board=11x13&misere=true&tab=proof");
  await visitor.press("Prove this position and play it");
  await visitor.press("Cancel");
  await visitor.sees("#proof-notice", "Cancelled");
  await visitor.move();
  assert.match(await visitor.text("#basis"), /Not solved in time/);
  assert.equal(await visitor.page.locator(".notice").count(), 0);
});

visit("a refusal speaks of the form's fields, and goes with its cause", async (visitor) => {
  await visitor.begin("game=quadraphage&board=8x8&piece=rook&engine=none");
  for (const [typed, said] of /** @type {const} */ ([
    ["far", /^Longest slide: give a whole number/],
    ["0", /^Longest slide: .* For example: \d+Dismiss$/],
  ])) {
    await visitor.page.getByLabel("Longest slide").fill(typed);
    await visitor.press("Start a new game");
    await visitor.sees(".fault", said);
  }
  await visitor.move();
  assert.equal(await visitor.page.locator(".fault").count(), 0);
  assert.equal(await visitor.page.getByLabel("Longest slide").inputValue(), "");
});
