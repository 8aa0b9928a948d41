#!/usr/bin/env node
// Times the engine in WebAssembly against its native self, on one thread, with the same calls.
//
//   cargo build --release && bindings/web/build /tmp/site && bench/web.mjs /tmp/site
//
// Each call solves a position and finds its main line, in a new engine. Node.js runs WebAssembly as
// Chrome does. Run it on a machine that is otherwise idle.

import { fileURLToPath } from "node:url";
import { loadEngine } from "../crates/gridproof/page/serverless/node.js";

process.env.GRIDPROOF ??= fileURLToPath(new URL("../target/release/gridproof", import.meta.url));
const { serve } = await import("../crates/gridproof/page/tests/hosts.js");

/** What each of the server's searches gets of its 2 GB. */
const MEGABYTES = 500;
const RUNS = 3;
const POSITIONS = [
  { game: "cram", boards: ["5x7"] },
  { game: "cram", boards: ["5x5"], misere: true },
  { game: "domineering", boards: ["8x8"] },
  { game: "nimbi", boards: ["4x5"], misere: true },
  { game: "tiles", boards: ["6x6"], tile: ["##|#."] },
  { game: "pentominoes", boards: ["6x6"] },
  { game: "animal", boards: ["6x6"], shape: "skinny" },
  { game: "quadraphage", boards: ["8x8"], piece: "duke", quads: 1 },
  { game: "dots-and-boxes", boards: ["3x3"] },
];

/** @type {(call: () => {status: number} | Promise<{status: number}>) => Promise<number>} */
async function seconds(call) {
  const start = performance.now();
  const { status } = await call();
  if (status !== 200) throw new Error(`a call was refused with status ${status}`);
  return (performance.now() - start) / 1000;
}

/** @param {string} body */
async function native(body) {
  const server = await serve();
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  await fetch(`${server.address}api/position`, request);
  return seconds(() => fetch(`${server.address}api/explanation`, request)).finally(server.close);
}

/** @param {string} body */
async function inWasm(body) {
  const engine = await loadEngine(process.argv[2], MEGABYTES);
  return seconds(() => engine.call("explanation", Buffer.from(body))).finally(() => engine.free());
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

if (process.argv.length !== 3) throw new Error("give the folder that bindings/web/build wrote");
console.log("| Position | Native | WebAssembly | Ratio |\n|---|--:|--:|--:|");
const ratios = [];
for (const setup of POSITIONS) {
  const body = JSON.stringify({ setup });
  /** @type {number[][]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push([await native(body), await inWasm(body)]);
  const [own, web] = [0, 1].map((side) => median(runs.map((times) => times[side])));
  const name = Object.entries(setup).map(([option, it]) => (it === true ? option : it));
  const cells = [name.join(" ").replace("|", "/"), `${own.toFixed(3)} s`, `${web.toFixed(3)} s`];
  console.log(`| ${cells.join(" | ")} | ${(web / own).toFixed(1)} |`);
  ratios.push(web / own);
}
console.log(
  `\nMedian ratio ${median(ratios).toFixed(1)}, worst ${Math.max(...ratios).toFixed(1)}.`,
);
